"""This module acts out one deal in the studio, and keeps the true events."""

import cmath
import math
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from random import Random

from benchmarks.referee.studio import Piece, Studio, load_card
from scorer import Card
from scorer.cards import DECK
from scorer.events import Cut, Go, Lay, ShowCards
from scorer.match import Match
from scorer.record import Record
from scorer.rules import STANDARD
from scorer.seats import Seats
from vision.native.video import Frame
from vision.training.art import HELD_OUT_DECKS

LAYOUTS = ("rows", "piles", "shared pile")
# Where each player lays, in the order of play, for each number of players.
_PLACES = {
    2: (-135 + 10j, 135 + 10j),
    3: (-175 + 0j, -70j, 175 + 0j),
    4: (-165 + 65j, -135 - 80j, 135 - 80j, 165 + 65j),
}
_PACK = {2: -125j, 3: -180 - 150j, 4: -135j}
_CRIB = {2: 105j, 3: 85j, 4: 55j}
_REACH_MM = 650


def new_match(players: int) -> Match:
    return Match(Record(Seats(tuple("ABCD"[:players])), replace(STANDARD, muggins=False)))


class FilmedDeal:
    """`frames` films the deal, after which `truth` is the match that it showed."""

    def __init__(self, art: Path, seed: int, players: int, layout: str) -> None:
        self._rng = rng = Random(seed)
        self._players, self._layout = players, layout
        self._deck = art / "decks" / rng.choice(HELD_OUT_DECKS)
        self._back = load_card(rng.choice(sorted(art.glob("backs/*.webp"))))
        self._studio = Studio(rng, rng.choice(sorted(art.glob("backgrounds/acg*.jpg"))))
        self._step_mm = rng.uniform(20, 36) if players == 2 else rng.uniform(18, 24)
        self._turns_cards_over = rng.random() < 0.3
        self._picks_hands_up = rng.random() < 0.3
        self._laid: dict[int, list[tuple[Card, Piece]]] = {player: [] for player in range(players)}
        self.truth = new_match(players)

    def _arm_to(self, player: int, hand: complex) -> tuple[complex, complex]:
        place = _PLACES[self._players][player]
        return place + _REACH_MM * place / abs(place), hand

    def _put_down(self, player: int, piece: Piece, pause: float) -> Iterator[Frame]:
        """A hand carries a card in, stays on it for a moment, and draws back."""
        studio, (shoulder, _) = self._studio, self._arm_to(player, 0)
        towards_player = (shoulder - piece.centre) / abs(shoulder - piece.centre)
        for distance in (170, 50):
            held = Piece(piece.picture, piece.centre + distance * towards_player, piece.angle + 0.2)
            yield from studio.film(0, (shoulder, held.centre + 45 * towards_player), held)
        studio.add(piece)
        finger_seconds = self._rng.choice([0.2, 0.2, 0.4, 1.0]) if pause else 0
        yield from studio.film(finger_seconds, (shoulder, piece.centre + 40 * towards_player))
        yield from studio.film(0, (shoulder, piece.centre + 160 * towards_player))
        yield from studio.film(pause)

    def _piece(self, card: Card, centre: complex, spin: float = 0.15) -> Piece:
        rng = self._rng
        jitter = complex(rng.uniform(-4, 4), rng.uniform(-4, 4))
        angle = rng.choice([0, math.pi]) + rng.uniform(-spin, spin)
        return Piece(load_card(self._deck / f"{card}.webp"), centre + jitter, angle)

    def _next_piece(self, player: int, card: Card) -> Piece:
        place = _PLACES[self._players][player]
        if self._layout == "rows":
            return self._piece(card, place + self._step_mm * (len(self._laid[player]) - 1.5))
        pile = place if self._layout == "piles" else 0
        offset = cmath.rect(self._rng.uniform(0, 14), self._rng.uniform(0, math.tau))
        return self._piece(card, pile + offset, spin=0.4)

    def _mishap(self) -> Iterator[Frame]:
        """Now and then the phone is bumped, a card is nudged, or an arm lies over the table."""
        rng, studio = self._rng, self._studio
        player, chance = rng.randrange(self._players), rng.random()
        if chance < 0.08:
            studio.bump()
            yield from studio.film(rng.uniform(0.2, 1))
        elif chance < 0.16 and self._laid[player]:
            piece = self._laid[player][-1][1]
            yield from studio.film(0.2, self._arm_to(player, piece.centre))
            piece.centre += complex(rng.uniform(0, 10), rng.uniform(-12, 12))
            piece.angle += rng.uniform(-0.15, 0.15)
            studio.redraw()
            yield from studio.film(0.6)
        elif chance < 0.26:
            hand = rng.choice(studio.pieces).centre
            yield from studio.film(rng.uniform(0.5, 3.5), self._arm_to(player, hand))
            yield from studio.film(0.4)

    def _turn_over(self) -> Iterator[Frame]:
        for player, laid in self._laid.items():
            yield from self._studio.film(0.4, self._arm_to(player, _PLACES[self._players][player]))
            for _, piece in laid:
                piece.picture = self._back
            self._studio.redraw()
        yield from self._studio.film(0.6)

    def _play(self, hands: list[list[Card]]) -> Iterator[Frame]:
        while not self.truth.game.deal.step.is_count:
            play = self.truth.game.deal.play
            player = play.player()
            card = next(filter(play.fits, hands[player]), None)
            if card is None:
                self.truth = self.truth.after(Go())
                continue
            if self._turns_cards_over and play.laid and not play.pile:
                yield from self._turn_over()
            hands[player].remove(card)
            piece = self._next_piece(player, card)
            self._laid[player].append((card, piece))
            yield from self._put_down(player, piece, self._rng.uniform(0.8, 2.4))
            yield from self._mishap()
            self.truth = self.truth.after(Lay(card))

    def _show(self, player: int) -> Iterator[Frame]:
        """A player picks up the cards that they laid, and spreads them out again."""
        studio, place = self._studio, _PLACES[self._players][player]
        mine = [piece for _, piece in self._laid[player]]
        yield from studio.film(0.4, self._arm_to(player, mine[0].centre))
        studio.pieces = [piece for piece in studio.pieces if piece not in mine]
        studio.redraw()
        yield from studio.film(self._rng.uniform(1, 3))
        for position, (card, _) in enumerate(
            sorted(self._laid[player], key=lambda laid: laid[0].rank)
        ):
            studio.add(self._piece(card, place + 24 * (position - 1.5), spin=0.08))
        yield from studio.film(0.4, self._arm_to(player, place))
        yield from studio.film(2)

    def frames(self) -> Iterator[Frame]:
        rng, studio, players = self._rng, self._studio, self._players
        starter, *cards = rng.sample(DECK, 5 + 4 * players)
        crib, hands = cards[:4], [cards[4 * n : 4 * n + 4] for n in range(1, players + 1)]
        studio.add(Piece(self._back, _PACK[players] + 3, 0.06))
        yield from studio.film(1)
        yield from self._put_down(0, self._piece(starter, _PACK[players]), rng.uniform(1, 2.5))
        self.truth = self.truth.after(Cut(starter))
        yield from self._play(hands)
        for player in self.truth.record.seats.order_from_left(0):
            if self._picks_hands_up or self._turns_cards_over or self._layout != "rows":
                yield from self._show(player)
            self.truth = self.truth.after(ShowCards())
        for position, card in enumerate(crib):
            piece = self._piece(card, _CRIB[players] + 27 * (position - 1.5), spin=0.08)
            yield from self._put_down(0, piece, pause=0)
        self.truth = self.truth.after(ShowCards(tuple(crib)))
        yield from studio.film(3.5)
        studio.pieces = []
        studio.redraw()
        yield from studio.film(0.4, self._arm_to(0, 100))
        yield from studio.film(3)
