"""This package renders scenes of cards, trains the networks on them, and exports them.

It is not a public interface. `__main__.py` runs these steps, in the rounds that `recipe.py` lists:

1. Rendering. `scenes.py` composes each scene, and `shards.py` stores them.
   - `art.py` loads the card faces, fonts and backgrounds. `art_builder` can build a folder of them.
   - `deck_styles.py` and `large_print.py` invent a deck. `faces.py` and `large_faces.py` draw it.
   - `layouts.py` places the cards, and `distractors.py` draws other things for the table.
   - `canvas.py` paints it all in perspective and keeps the ground truth. `occlusion.py` covers some
     indices, and `camera.py` adds light, blur and noise.
2. Mining. `hard_negatives.py` collects a finder's false positives, for its reader to learn from.
3. Training. `jobs.py` gives `trainer.py` a network (`finder_net.py`, `reader_net.py`,
   `face_nets.py`) and its batches (the modules named `dataset`). `pretrained.py` loads weights to
   start from.
4. Exporting. `export.py` writes a folder that `CardReader` can load, with `quantisation.py`.

`tables.py` renders the scenes that the benchmarks measure on. The words *index*, *frame*, *finder*
and *reader* are explained in `vision/reader.py` and `vision/affine.py`.
"""
