"""Build an art folder to train on, from Debian's and npm's packages and from drawings in code.

docs/training.md describes the folder.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path

from vision.training.art import ArtError
from vision.training.art_builder.folder import build_art


def main(argv: Sequence[str] | None = None) -> None:
    """Build the folder that the command line names, and print its path."""
    parser = argparse.ArgumentParser("python -m vision.training.art_builder", description=__doc__)
    parser.add_argument("folder", type=Path, help="a new folder, or one that this command built")
    parser.add_argument(
        "--store", type=Path, default=Path("build/art-packages"), help="where downloads are kept"
    )
    parser.add_argument("--few", action="store_true", help="only enough art for a toy run")
    args = parser.parse_args(argv)
    try:
        build_art(args.folder, args.store, args.few)
    except (ArtError, OSError) as error:
        parser.exit(1, f"{error}\n")
    print(args.folder)


if __name__ == "__main__":
    main()
