"""This package renders scenes of cards, trains the networks on them, and fits fusion to those.

It is not a public interface. `__main__.py` runs steps 1 to 4 in the rounds that `recipe.py` lists,
and then step 5.

1. Rendering. `scenes.py` composes each scene, and `shards.py` stores them.
   - `art.py` loads the card faces, fonts and backgrounds. `art_builder` can build a folder of them.
   - `deck_styles.py`, `large_print.py` and `suit_shapes.py` invent a deck. `faces.py` and
     `large_faces.py` draw it.
   - `layouts.py` places the cards, and `distractors.py` draws other things for the table.
   - `canvas.py` paints it all in perspective and keeps the ground truth. `occlusion.py` covers some
     indices, and `camera.py` adds light, blur and noise.
2. Mining. `hard_negatives.py` collects a finder's false positives, for its classifier to reject.
3. Training. `jobs.py` gives `trainer.py` a network (`finder_net.py`, `classifier_net.py`,
   `face_nets.py`) and its batches (the modules named `tiles` for a finder, and `crops` for a
   classifier). `pretrained.py` loads weights to start from.
4. Exporting. `export.py` writes the networks as ONNX, with `quantisation.py`.
5. Fitting. `fitting_scenes.py` reads held-out scenes with them, `misreadings.py` adds mistakes, and
   `fitting.py` fits fusion.

`tables.py` renders tables of five cards. The words *index*, *face*, *finder* and *classifier* are
explained in `vision/reader.py`, and *patch* in `vision/image/affine.py`.
"""
