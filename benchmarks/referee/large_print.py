"""Measure `watch --cards` on simulated films: python -m benchmarks.referee.large_print ART

In each film, five cards of a large-print deck are laid one by one, side by side or on a pile.
"""

import argparse
from collections import Counter
from pathlib import Path
from random import Random

import cv2
import numpy as np

from benchmarks.referee.filming import FilmedStage
from benchmarks.referee.studio import CARD_PIXELS
from scorer.cards import DECK, Card, codes
from vision import CardReader
from vision.image.affine import Array
from vision.training.art import load_art
from vision.training.deck_styles import ENGLISH
from vision.training.faces import draw_face
from vision.training.large_print import Family
from vision.training.tables import choose_style
from webapp.referee.film import FilmedCards

_CARDS_PER_FILM = 5
_ROW_STEP_MM = 72
_SIDES = (-135 + 10j, 135 + 10j)


def _film(
    art: Path, seed: int, family: Family, reader: CardReader
) -> tuple[list[Card], FilmedCards]:
    """Film some cards being laid. Return them, and what was seen."""
    rng, filmed, is_pile = Random(seed), FilmedCards(), seed % 2 == 1
    cards = rng.sample(DECK, _CARDS_PER_FILM)
    stage, drawing_rng = FilmedStage(rng, filmed.follow, art, reader), np.random.default_rng(seed)
    style = choose_style(family.value, ENGLISH, load_art(art, held_out=True), drawing_rng)

    def picture_of(card: Card) -> Array:
        face = draw_face(style, card, CARD_PIXELS[1], drawing_rng)
        return cv2.resize(cv2.cvtColor(face.picture, cv2.COLOR_RGB2BGRA), CARD_PIXELS)

    stage.picture_of, stage.spin = picture_of, 0.8 if is_pile else 0.1
    stage.wait(1)
    for number, card in enumerate(cards):
        on_pile = complex(rng.uniform(-25, 25), rng.uniform(-25, 25))
        point = on_pile if is_pile else (number - 2) * _ROW_STEP_MM
        stage.put_down(_SIDES[number % 2], card, point, pause=1.6)
    stage.wait(2)
    return cards, filmed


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
        cards, filmed = _film(args.art, seed, args.family, reader)
        listed = [each.card for each in filmed.cards]
        invented = [each for each in filmed.cards if each.card not in cards]
        totals["laid"] += len(cards)
        totals["listed"] += len(set(listed) & set(cards))
        totals["invented"] += len(invented)
        totals["invented without a doubt"] += sum(not each.doubtful for each in invented)
        totals["films exact and in order"] += listed == cards
        if listed != cards:
            print(f"Seed {seed}: laid {codes(cards)}, listed {codes(listed)}", flush=True)
    print(", ".join(f"{count} {name}" for name, count in totals.items()))


if __name__ == "__main__":
    main()
