"""Render scenes from an art folder, train the finder and the reader, and export them as ONNX.

Run the same command again to resume. docs/training.md has the details.
"""

import argparse
import importlib.util
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import as_completed
from functools import partial
from pathlib import Path

from vision.training import recipe
from vision.training.art import ArtError, load_art
from vision.training.hard_negatives import mine_shard
from vision.training.offline import confine_ultralytics
from vision.training.shards import render_shard
from vision.training.workers import every_core


def _side_by_side(title: str, tasks: Sequence[Callable[[], None]]) -> None:
    with every_core() as pool:
        try:
            for done, task in enumerate(as_completed([pool.submit(task) for task in tasks]), 1):
                task.result()
                print(f"{title}: {done}/{len(tasks)}", file=sys.stderr, flush=True)
        finally:
            pool.shutdown(cancel_futures=True)


def _round(run: recipe.Run, number: int, art: Path, fonts: Path | None) -> None:
    from vision.training import export, jobs

    title, scenes = f"round {number}", run.rounds[number - 1].scenes_per_shard
    rendering = [
        partial(render_shard, shard, art, fonts, [run.seed, number, n], scenes)
        for n, shard in enumerate(run.shards(number))
    ]
    _side_by_side(f"{title}, rendering", rendering)
    if number > 1:
        models = run.export(number - 1)
        mining = [partial(mine_shard, s, models, run.mined(s)) for s in run.shards(number)]
        _side_by_side(f"{title}, mining false alarms", mining)
    training = [partial(job, run, number) for job in (jobs.train_finder, jobs.train_reader)]
    _side_by_side(f"{title}, training", training)
    checkpoints = run.checkpoint("finder", number), run.checkpoint("reader", number)
    export.export(*checkpoints, run.export(number))


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser("python -m vision.training", description=__doc__)
    parser.add_argument("art", type=Path, help="decks, glyphs, fonts, backs, jokers, backgrounds")
    parser.add_argument("run", type=Path, help="a folder for scenes, checkpoints and exports")
    parser.add_argument("--fonts", type=Path, help="a folder of more fonts to letter cards with")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--toy", action="store_true", help="a few steps, to check the pipeline")
    args = parser.parse_args(argv)
    if not all(map(importlib.util.find_spec, ("torch", "ultralytics", "onnx"))):
        parser.error('training needs its extra. Install it with: pip install ".[train]"')
    if args.seed < 0:
        parser.error("--seed must be 0 or more")
    run = recipe.Run(args.run, recipe.TOY if args.toy else recipe.FULL, args.seed)
    try:
        load_art(args.art, args.fonts)
        run.claim_folder()
    except (ArtError, recipe.RunError, OSError) as error:
        parser.error(str(error))
    confine_ultralytics(args.run / "ultralytics")
    try:
        for number in range(1, len(run.rounds) + 1):
            _round(run, number, args.art, args.fonts)
    except KeyboardInterrupt:
        sys.exit("Stopped. Run the same command to resume.")
    print(run.export(len(run.rounds)))


if __name__ == "__main__":
    main()
