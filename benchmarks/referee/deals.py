"""Simulated players, who act out deals on a stage and keep the true events."""

import cmath
import math
from collections.abc import Collection
from enum import Enum, auto
from random import Random

from benchmarks.referee.keeper import Keeper
from benchmarks.referee.stage import Stage
from scorer import Card
from scorer.cards import DECK
from scorer.events import Cut, Event, Go, Lay, ShowCards
from webapp.referee.notes import Kind, Role

LAYOUTS = ("rows", "piles", "shared pile")
# Where each player lays, in the order of play, for each number of players.
_PLACES = {
    2: (-135 + 10j, 135 + 10j),
    3: (-175 + 0j, -70j, 175 + 0j),
    4: (-165 + 65j, -135 - 80j, 135 - 80j, 165 + 65j),
}
_PACK = {2: -125j, 3: -180 - 150j, 4: -135j}
_CRIB = {2: 105j, 3: 85j, 4: 55j}
_ASIDE = 330 + 210j


class Habit(Enum):
    TAKES_BACK = auto()  # A card is laid, and taken back before the next.
    FLASHES = auto()  # A card is shown in the hand, by any player.
    PAUSES = auto()  # A card stops on its way.
    SHUFFLES_IN_VIEW = auto()
    SHOWS_A_DISCARD = auto()  # It lies face up for a moment, before the cut.
    PICKS_UP_THE_STARTER = auto()  # It goes with the hands, for the show.
    LOOKS_AWAY = auto()  # The page is reloaded, or another tab is in view.
    # These need a tap.
    UNDOES = auto()
    DROPS_A_CRIB_CARD = auto()  # It lies face up during the play.
    HIDES_A_CARD = auto()  # The camera cannot read it.
    HIDES_THE_STARTER = auto()


NEED_TAPS = {Habit.UNDOES, Habit.DROPS_A_CRIB_CARD, Habit.HIDES_A_CARD, Habit.HIDES_THE_STARTER}
CARELESS = set(Habit) - NEED_TAPS


class Players:
    """`act_deal` plays one deal, after which `truth` is the match as it really stands."""

    def __init__(
        self, rng: Random, stage: Stage, keeper: Keeper, habits: Collection[Habit], layout: str
    ) -> None:
        self._rng, self._stage, self._keeper = rng, stage, keeper
        self._habits, self._layout = habits, layout
        self.truth = keeper.match
        self._count = count = len(self.truth.record.seats.players)
        self._sides = _PLACES[count]
        self._step_mm = rng.uniform(20, 36) if count == 2 else rng.uniform(18, 24)
        self._turns_cards_over = rng.random() < 0.3
        self._picks_hands_up = rng.random() < 0.3 or self._turns_cards_over or layout != "rows"
        self._laid: list[list[Card]] = []
        self._deal, self._events = self.truth.game.deal, list[Event]()
        self._is_away = False
        stage.wait(1)

    def _does(self, habit: Habit, chance: float) -> bool:
        return self._rng.random() < chance and habit in self._habits

    def _near(self, point: complex, millimetres: float = 5) -> complex:
        return point + cmath.rect(self._rng.uniform(0, millimetres), self._rng.uniform(0, math.tau))

    def _put_down(self, player: int, card: Card, point: complex, role: Role, **how: bool) -> None:
        self._keeper.roles[card] = role
        pause = 0 if role.kind == Kind.SHOWN else self._rng.uniform(0.8, 2.4)
        self._stage.put_down(self._sides[player], card, point, pause, **how)

    def _lay_and_take_back(self, player: int, card: Card, point: complex) -> None:
        self._put_down(player, card, point, Role(Kind.STRAY))
        if self._does(Habit.UNDOES, 0.5):
            self._keeper.undo(card)
        self._stage.pick_up(self._sides[player], [card])
        self._stage.wait(self._rng.uniform(1, 3))

    def _look_away(self, chance: float) -> None:
        if self._does(Habit.LOOKS_AWAY, chance):
            self._stage.look_away()
            self._is_away = True

    def _look_back(self) -> None:
        if self._is_away:
            self._stage.look_back(self._keeper.reload())
        self._is_away = False

    def act_deal(self) -> None:
        rng, dealer = self._rng, self.truth.game.deal.dealer
        starter, *cards = rng.sample(DECK, 5 + 4 * self._count)
        crib, hands = cards[:4], [cards[4 * n : 4 * n + 4] for n in range(1, self._count + 1)]
        self._laid = [[] for _ in hands]
        self._deal, self._events = self.truth.game.deal.copy(), []
        self._keeper.start_deal()
        self._cut(dealer, starter, crib)
        self._play(hands, crib)
        self._show(dealer, starter, crib)
        self.truth = self.truth.after(*self._events)
        self._look_away(0.3)
        self._stage.pick_up(self._sides[dealer], DECK)
        self._stage.wait(3)

    def _cut(self, dealer: int, starter: Card, crib: list[Card]) -> None:
        rng, stage = self._rng, self._stage
        if self._does(Habit.SHUFFLES_IN_VIEW, 0.6):
            stage.shuffle(self._sides[dealer])
            stage.wait(rng.uniform(2, 4))
        if self._does(Habit.SHOWS_A_DISCARD, 0.3):
            point = self._near(_CRIB[self._count], 30)
            self._lay_and_take_back(rng.randrange(self._count), crib[0], point)
        is_readable = not self._does(Habit.HIDES_THE_STARTER, 0.15)
        point = self._near(_PACK[self._count])
        self._put_down(dealer, starter, point, Role(Kind.STARTER), is_readable=is_readable)
        self._deal.cut(starter)
        self._events.append(Cut(starter))
        self._look_back()
        self._keeper.hidden_starter = None if is_readable else starter

    def _next_point(self, player: int) -> complex:
        if self._layout == "rows":
            return self._near(self._sides[player] + self._step_mm * (len(self._laid[player]) - 1.5))
        return self._near(self._sides[player] if self._layout == "piles" else 0, 14)

    def _play(self, hands: list[list[Card]], crib: list[Card]) -> None:
        while not self._deal.step.is_count:
            play = self._deal.play
            player = play.player()
            fitting = list(filter(play.fits, hands[player]))
            if not fitting:
                self._deal.go(for_everyone=False)
                self._events.append(Go())
                continue
            if self._turns_cards_over and play.laid and not play.pile:
                for side, laid in zip(self._sides, self._laid, strict=True):
                    self._stage.pick_up(side, laid, turns_over=True)
                self._stage.wait(0.6)
            self._fidget(player, hands, fitting)
            if len(play.laid) == self._count + 1 and self._does(Habit.DROPS_A_CRIB_CARD, 0.2):
                self._put_down(player, crib[1], _ASIDE, Role(Kind.STRAY))
                self._keeper.answer()
            self._lay(player, fitting[0])
            hands[player].remove(fitting[0])
            if len(play.laid) == self._count + 2 and Habit.DROPS_A_CRIB_CARD in self._habits:
                self._stage.pick_up(self._sides[player], [crib[1]])

    def _fidget(self, player: int, hands: list[list[Card]], fitting: list[Card]) -> None:
        """Do what careless players do before a card is laid."""
        rng = self._rng
        if self._does(Habit.FLASHES, 0.12):
            holder = rng.choice([each for each, hand in enumerate(hands) if hand])
            point = self._near(self._sides[holder] * rng.uniform(0.4, 1), 50)
            self._stage.hold_up(
                self._sides[holder], rng.choice(hands[holder]), point, rng.uniform(0.6, 1.4)
            )
            self._stage.wait(rng.uniform(0.4, 1.5))
        if len(fitting) > 1 and self._does(Habit.TAKES_BACK, 0.15):
            self._lay_and_take_back(player, fitting[1], self._next_point(player))
        if self._does(Habit.PAUSES, 0.12):
            point = self._near(self._sides[player] / 3, 50)
            self._stage.hold_up(self._sides[player], fitting[0], point, rng.uniform(0.6, 1.4))

    def _lay(self, player: int, card: Card) -> None:
        is_readable = not self._does(Habit.HIDES_A_CARD, 0.08)
        if is_readable:
            self._look_away(0.04)
        role = Role(Kind.LAID, player)
        self._put_down(player, card, self._next_point(player), role, is_readable=is_readable)
        self._laid[player].append(card)
        self._look_back()
        self._deal.lay(card)
        self._events.append(Lay(card))
        self._keeper.answer()
        if not is_readable or (self._does(Habit.UNDOES, 0.05) and self._keeper.undo(card)):
            self._keeper.key(self.truth.after(*self._events), with_suits=self._rng.random() < 0.5)
            self._keeper.roles[card] = Role(Kind.AGAIN)
        self._stage.mishap(self._rng.choice(self._sides))

    def _show(self, dealer: int, starter: Card, crib: list[Card]) -> None:
        rng, stage = self._rng, self._stage
        order = self.truth.record.seats.order_from_left(dealer)
        takes_all = self._does(Habit.PICKS_UP_THE_STARTER, 0.4)
        if takes_all:
            for player in order:
                stage.pick_up(self._sides[player], self._laid[player])
            stage.pick_up(self._sides[dealer], [starter])
            stage.wait(rng.uniform(3, 6))
            self._keeper.expect_claims()
            is_readable = self._keeper.hidden_starter is None
            point = self._near(_PACK[self._count])
            self._put_down(dealer, starter, point, Role(Kind.AGAIN), is_readable=is_readable)
        for player in order:
            if takes_all or self._picks_hands_up:
                self._spread_again(player)
            self._events.append(ShowCards())
        for position, card in enumerate(crib):
            point = self._near(_CRIB[self._count] + 27 * (position - 1.5))
            self._put_down(dealer, card, point, Role(Kind.SHOWN))
        self._events.append(ShowCards(tuple(crib)))
        stage.wait(3.5)
        self._keeper.answer()

    def _spread_again(self, player: int) -> None:
        side, cards = self._sides[player], sorted(self._laid[player], key=lambda card: card.rank)
        self._stage.pick_up(side, cards)
        self._stage.wait(self._rng.uniform(1, 3))
        self._keeper.roles |= dict.fromkeys(cards, Role(Kind.AGAIN))
        points = {card: self._near(side + 24 * (n - 1.5)) for n, card in enumerate(cards)}
        self._stage.spread(side, points)
        self._stage.wait(2)
        self._keeper.answer()
