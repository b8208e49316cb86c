"""Build an art folder to train on, from Debian's packages and from drawings made in code.

The packages are listed in vision/training/art-packages.txt. docs/training.md describes the folder.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path

from vision.training.art import ArtError
from vision.training.art_builder.folder import build_art
from vision.training.art_builder.packages import SYSTEM_SHARE


def main(argv: Sequence[str] | None = None) -> None:
    """Build the folder that the command line names, and print its path."""
    parser = argparse.ArgumentParser("python -m vision.training.art_builder", description=__doc__)
    parser.add_argument("folder", type=Path, help="a new folder, or one that this command built")
    parser.add_argument(
        "--share",
        type=Path,
        default=SYSTEM_SHARE,
        help="where the packages keep their files (default: %(default)s)",
    )
    args = parser.parse_args(argv)
    try:
        build_art(args.folder, args.share)
    except (ArtError, OSError) as error:
        parser.exit(1, f"{error}\n")
    print(args.folder)


if __name__ == "__main__":
    main()
