"""Render scenes from an art folder, train the networks, and export them as ONNX.

Run the same command again to resume. docs/training.md has the details.
"""

import argparse
import importlib.util
import os
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import as_completed
from functools import partial
from pathlib import Path

from vision.errors import ModelError
from vision.native.networks import load_models
from vision.training import recipe
from vision.training.art import ArtError, load_art
from vision.training.hard_negatives import mine_shard
from vision.training.offline import confine_ultralytics
from vision.training.shards import render_shard
from vision.training.workers import process_pool

_TRAINING_PACKAGES = ("torch", "ultralytics", "onnx")


def _run_in_parallel(title: str, tasks: Sequence[Callable[[], None]], cores: int) -> None:
    """Run tasks in other processes, and report each one that finishes."""
    with process_pool(cores) as pool:
        try:
            futures = [pool.submit(task) for task in tasks]
            for finished_count, future in enumerate(as_completed(futures), start=1):
                future.result()
                print(f"{title}: {finished_count}/{len(tasks)}", file=sys.stderr, flush=True)
        finally:
            pool.shutdown(cancel_futures=True)


def _run_round(run: recipe.Run, number: int) -> None:
    """Render, mine hard negatives, train and export. Work that is already done is skipped."""
    # Ultralytics must not be imported before `confine_ultralytics` has run.
    from vision.training import export, jobs

    shards = run.shards(number)
    scene_count = run.rounds[number - 1].scenes_per_shard
    rendering = [
        partial(render_shard, shard, run.art, run.fonts, [run.seed, number, i], scene_count)
        for i, shard in enumerate(shards)
    ]
    _run_in_parallel(f"round {number}, rendering", rendering, run.cores)

    if models := run.models_before(number):
        finders = [jobs.JOBS[network].mined_by for network in run.networks]
        mining = [
            partial(mine_shard, finder, shard, models, run.hard_negatives(finder, shard))
            for finder in finders
            if finder
            for shard in shards
        ]
        _run_in_parallel(f"round {number}, mining hard negatives", mining, run.cores)

    training = [partial(jobs.train_network, run, network, number) for network in run.networks]
    _run_in_parallel(f"round {number}, training", training, run.cores)
    export.export(run, number)


def _build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("python -m vision.training", description=__doc__)
    parser.add_argument("art", type=Path, help="an art folder, such as `make art` builds")
    parser.add_argument("run", type=Path, help="a folder for scenes, checkpoints and exports")
    parser.add_argument("--fonts", type=Path, help="a folder of more fonts to letter cards with")
    parser.add_argument(
        "--start-from",
        type=Path,
        metavar="MODELS",
        help="fine-tune the models in this folder, instead of starting from random weights",
    )
    parser.add_argument(
        "--only",
        nargs="+",
        choices=recipe.NETWORKS,
        help="fine-tune just these networks, and keep the others as they are",
    )
    parser.add_argument(
        "--cores", type=int, default=os.cpu_count() or 1, help="how many to use (default: all)"
    )
    parser.add_argument("--seed", type=int, default=0, help="changes every random choice")
    parser.add_argument("--toy", action="store_true", help="a few steps, to check the pipeline")
    return parser


def _choose_rounds(args: argparse.Namespace) -> tuple[recipe.Round, ...]:
    if args.toy:
        return recipe.TOY
    return recipe.FINE_TUNING if args.start_from else recipe.FROM_SCRATCH


def main(argv: Sequence[str] | None = None) -> None:
    """Train as the command line says, and print the folder of the finished models."""
    parser = _build_parser()
    args = parser.parse_args(argv)
    if not all(importlib.util.find_spec(package) for package in _TRAINING_PACKAGES):
        parser.error('training needs its extra. Install it with: pip install ".[train]"')
    if args.seed < 0:
        parser.error("--seed must be 0 or more")
    if args.cores < 1:
        parser.error("--cores must be 1 or more")
    for network in set(recipe.NETWORKS).difference(args.only or recipe.NETWORKS):
        if not args.start_from or not (args.start_from / f"{network}.onnx").exists():
            parser.error(f"--only needs --start-from, with a folder that has {network}.onnx")
    run = recipe.Run(
        folder=args.run,
        art=args.art,
        fonts=args.fonts,
        rounds=_choose_rounds(args),
        seed=args.seed,
        start_from=args.start_from,
        cores=args.cores,
        networks=tuple(args.only or recipe.NETWORKS),
    )
    try:
        load_art(run.art, run.fonts)
        if run.start_from:
            load_models(run.start_from)
        run.claim_folder()
    except (ArtError, ModelError, recipe.RunError, OSError) as error:
        parser.error(str(error))

    confine_ultralytics(run.folder / "ultralytics")
    try:
        for number in range(1, len(run.rounds) + 1):
            _run_round(run, number)
    except KeyboardInterrupt:
        sys.exit("Stopped. Run the same command to resume.")
    print(run.exported_models(len(run.rounds)))


if __name__ == "__main__":
    main()
