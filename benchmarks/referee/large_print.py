"""Measure `watch --cards` on simulated films: python -m benchmarks.referee.large_print ART

In each film, five cards of a large-print deck are laid one by one, side by side or on a pile.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random

import cv2
import numpy as np

from benchmarks.referee.deals import FilmedDeal
from benchmarks.referee.studio import CARD_PIXELS, Piece
from scorer.cards import DECK, codes
from vision import CardReader
from vision.native.video import Frame, watch_frames
from vision.training.art import load_art
from vision.training.deck_styles import ENGLISH
from vision.training.faces import draw_face
from vision.training.large_print import Family
from vision.training.tables import choose_style
from webapp.referee.film import FilmedCards

_CARDS_PER_FILM = 5
_ROW_STEP_MM = 72


class FilmedLargePrint(FilmedDeal):
    """This films `cards` being laid, and nothing else."""

    def __init__(self, art: Path, seed: int, family: Family) -> None:
        super().__init__(art, seed, players=2, layout="rows")
        self.cards = Random(seed).sample(DECK, _CARDS_PER_FILM)
        self._is_pile = seed % 2 == 1
        rng = np.random.default_rng(seed)
        style = choose_style(family.value, ENGLISH, load_art(art, held_out=True), rng)
        self._faces = [draw_face(style, card, CARD_PIXELS[1], rng) for card in self.cards]

    def frames(self) -> Iterator[Frame]:
        yield from self._studio.film(1)
        for number, face in enumerate(self._faces):
            picture = cv2.resize(cv2.cvtColor(face.picture, cv2.COLOR_RGB2BGRA), CARD_PIXELS)
            if self._is_pile:
                centre = complex(self._rng.uniform(-25, 25), self._rng.uniform(-25, 25))
                angle = self._rng.uniform(-0.8, 0.8)
            else:
                centre, angle = (number - 2) * _ROW_STEP_MM + 0j, self._rng.uniform(-0.1, 0.1)
            yield from self._put_down(number % 2, Piece(picture, centre, angle), pause=1.6)


def main() -> None:
    """Print each film that was not listed exactly, and then the totals."""
    parser = argparse.ArgumentParser(
        "python -m benchmarks.referee.large_print", description=__doc__
    )
    parser.add_argument("art", type=Path, help="the folder ../shared/art")
    parser.add_argument("--films", type=int, default=40)
    parser.add_argument("--family", type=Family, default=Family.SPLIT)
    parser.add_argument("--models", type=Path, help="default: the shipped ones")
    args = parser.parse_args()

    reader, totals = CardReader(args.models), Counter[str]()
    for seed in range(args.films):
        film, filmed = FilmedLargePrint(args.art, seed, args.family), FilmedCards()
        for seconds, news in watch_frames(film.frames(), reader):
            filmed.follow(seconds, news)
        listed = [each.card for each in filmed.cards]
        invented = [each for each in filmed.cards if each.card not in film.cards]
        totals["laid"] += len(film.cards)
        totals["listed"] += len(set(listed) & set(film.cards))
        totals["invented"] += len(invented)
        totals["invented without a doubt"] += sum(not each.doubtful for each in invented)
        totals["films exact and in order"] += listed == film.cards
        if listed != film.cards:
            print(f"Seed {seed}: laid {codes(film.cards)}, listed {codes(listed)}", flush=True)
    print(", ".join(f"{count} {name}" for name, count in totals.items()))


if __name__ == "__main__":
    main()
