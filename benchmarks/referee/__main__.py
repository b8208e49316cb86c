"""Measure the referee on simulated films: python -m benchmarks.referee ART [--deals N]

Each film is one deal, with a deck that the models were not trained on. No question is answered.
"""

import argparse
import sys
from collections import Counter
from pathlib import Path

from benchmarks.referee.deals import LAYOUTS, FilmedDeal, new_match
from scorer.cards import may_be_same_card
from scorer.events import Cut, Lay
from scorer.match import Match
from vision import CardReader
from vision.native.video import watch_frames
from webapp.referee.film import FilmedGame

_VERDICTS = ("right", "asked", "wrong")


def _pegs(match: Match) -> list[tuple[int, str, int]]:
    """List every score, as its player, its reason and its points."""
    entries = match.game.valid_entries
    return [
        (entry.player, entry.reason, entry.true_points) for entry in entries if entry.true_points
    ]


def _has_same_cards(truth: Match, followed: Match) -> bool:
    """Tell whether the same players laid the same cards. A rank alone may stand for a card."""
    true_cards, followed_cards = (
        [
            (entry.player, entry.event.card)
            for entry in match.game.valid_entries
            if isinstance(entry.event, Cut | Lay)
        ]
        for match in (truth, followed)
    )
    return len(true_cards) == len(followed_cards) and all(
        true_player == player and may_be_same_card(true_card, card)
        for (true_player, true_card), (player, card) in zip(true_cards, followed_cards, strict=True)
    )


def judge(truth: Match, filmed: FilmedGame) -> str:
    """Say how a film was refereed: "right", "asked" or "wrong", which is wrong without asking."""
    if filmed.questions:
        return "asked"
    is_finished = filmed.match.game.deal.number == truth.game.deal.number
    is_same = _pegs(truth) == _pegs(filmed.match) and _has_same_cards(truth, filmed.match)
    return "right" if is_finished and is_same else "wrong"


def main() -> int:
    """Print each deal that was not right, and then the totals. Return 1 if any was wrong."""
    parser = argparse.ArgumentParser("python -m benchmarks.referee", description=__doc__)
    parser.add_argument("art", type=Path, help="the folder ../shared/art")
    parser.add_argument("--deals", type=int, default=100)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--players", type=int, choices=(2, 3, 4), default=2)
    parser.add_argument("--layout", choices=LAYOUTS, default=LAYOUTS[0])
    args = parser.parse_args()

    reader, totals = CardReader(), Counter[str]()
    for seed in range(args.first_seed, args.first_seed + args.deals):
        deal = FilmedDeal(args.art, seed, args.players, args.layout)
        filmed, seconds = FilmedGame(new_match(args.players)), 0.0
        for seconds, news in watch_frames(deal.frames(), reader):
            filmed.follow(seconds, news)
        filmed.finish(seconds)
        verdict = judge(deal.truth, filmed)
        totals[verdict] += 1
        if verdict != "right":
            texts = [f"{time:.0f} s: {question.text}" for time, question in filmed.questions]
            print(f"Seed {seed} {verdict}.", *texts[:2], flush=True)
    print(f"Of {args.deals}:", ", ".join(f"{totals[each]} {each}" for each in _VERDICTS))
    return 1 if totals["wrong"] else 0


if __name__ == "__main__":
    sys.exit(main())
