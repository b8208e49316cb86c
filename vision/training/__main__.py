"""Render scenes from an art folder, train the networks, and fit fusion to them.

Run the same command again to resume. docs/training.md has the details.
"""

import argparse
import importlib.util
import json
import os
import shutil
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import as_completed
from functools import partial
from pathlib import Path

from vision.errors import ModelError
from vision.native.models import load_fusion, load_networks, shipped_folder
from vision.networks import NETWORK_FILES, NETWORK_NAMES, SETTINGS_FILE
from vision.training import fitting_scenes, recipe
from vision.training.art import ArtError, load_art
from vision.training.ground_truth import NOT_A_CARD
from vision.training.hard_negatives import mine_shard
from vision.training.offline import confine_ultralytics
from vision.training.shards import load, render_shard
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

    longest_first = sorted(run.networks, key=run.rounds[number - 1].steps.__getitem__, reverse=True)
    training = [partial(jobs.train_network, run, network, number) for network in longest_first]
    _run_in_parallel(f"round {number}, training", training, run.cores)
    export.export(run, number)


def _fit(run: recipe.Run) -> None:
    """Read held-out scenes with the finished networks, and fit fusion to what they saw."""
    from vision.training import fitting

    networks = run.models_before(len(run.rounds) + 1)
    assert networks
    held_out, count = run.fitting_shards(), run.fitting.scenes_per_shard
    rendering = [
        partial(fitting_scenes.render_shard, shard, run.art, run.fonts, [run.seed, 0, i], count)
        for i, shard in enumerate(held_out)
    ]
    _run_in_parallel("fitting, rendering", rendering, run.cores)
    reading = [
        partial(fitting_scenes.read_shard, shard, networks, run.cases(shard)) for shard in held_out
    ]
    _run_in_parallel("fitting, reading", reading, run.cores)
    cases = [case for shard in held_out for case in load(run.cases(shard))]
    if any((case.owners != NOT_A_CARD).any() for case in cases):
        fusion = fitting.fit_fusion(cases)
    else:  # That is usual after a toy run from random weights.
        print("These networks find no cards, so the shipped fusion is kept.", file=sys.stderr)
        fusion = load_fusion(shipped_folder())

    run.finished_models.mkdir(exist_ok=True)
    for name in NETWORK_FILES:
        shutil.copyfile(networks / name, run.finished_models / name)
    settings = json.loads((networks / SETTINGS_FILE).read_bytes()) | {"fusion": fusion.to_json()}
    (run.finished_models / SETTINGS_FILE).write_text(json.dumps(settings) + "\n", encoding="utf-8")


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
        choices=NETWORK_NAMES,
        help="fine-tune just these networks, and keep the others as they are",
    )
    parser.add_argument(
        "--fit-only", action="store_true", help="keep those networks, and only fit fusion to them"
    )
    parser.add_argument(
        "--cores", type=int, default=os.cpu_count() or 1, help="how many to use (default: all)"
    )
    parser.add_argument("--seed", type=int, default=0, help="changes every random choice")
    parser.add_argument("--toy", action="store_true", help="a few steps, to check the pipeline")
    return parser


def _choose_rounds(args: argparse.Namespace) -> tuple[recipe.Round, ...]:
    if args.fit_only:
        return ()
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
    if (args.only or args.fit_only) and not args.start_from:
        parser.error("--only and --fit-only need --start-from, for the networks that they keep")
    run = recipe.Run(
        folder=args.run,
        art=args.art,
        fonts=args.fonts,
        rounds=_choose_rounds(args),
        seed=args.seed,
        start_from=args.start_from,
        cores=args.cores,
        fitting=recipe.TOY_FITTING if args.toy else recipe.FITTING,
        networks=tuple(args.only or NETWORK_NAMES),
    )
    try:
        load_art(run.art, run.fonts)
        load_art(run.art, run.fonts, held_out=True)
        if run.start_from:
            load_networks(run.start_from)
        run.claim_folder()
    except (ArtError, ModelError, recipe.RunError, OSError) as error:
        parser.error(str(error))

    confine_ultralytics(run.folder / "ultralytics")
    try:
        for number in range(1, len(run.rounds) + 1):
            _run_round(run, number)
        _fit(run)
    except KeyboardInterrupt:
        sys.exit("Stopped. Run the same command to resume.")
    print(run.finished_models)


if __name__ == "__main__":
    main()
