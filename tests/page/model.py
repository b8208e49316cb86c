"""Cribbage written again simply, sharing nothing with `scorer`. Ranks are 1 to 13."""

from dataclasses import dataclass, field
from itertools import combinations

TARGET = 61


def value(rank):
    return min(rank, 10)


def is_run(ranks):
    return sorted(ranks) == list(range(min(ranks), min(ranks) + len(ranks)))


def rank_points(ranks):
    sets = [cards for size in range(2, len(ranks) + 1) for cards in combinations(ranks, size)]
    runs = [len(cards) for cards in sets if len(cards) > 2 and is_run(cards)]
    fifteens = sum(sum(map(value, cards)) == 15 for cards in sets)
    pairs = sum(a == b for a, b in combinations(ranks, 2))
    return 2 * fifteens + 2 * pairs + sum(run for run in runs if run == max(runs))


def pile_points(pile):
    alike = max(n for n in range(1, len(pile) + 1) if len(set(pile[-n:])) == 1)
    run = max((n for n in range(3, len(pile) + 1) if is_run(pile[-n:])), default=0)
    return 2 * (sum(map(value, pile)) in (15, 31)) + alike * (alike - 1) + run


@dataclass
class Score:
    number: int  # of its event, by which the log is tapped
    kind: str  # "cards", "number" or "misdeal"
    player: int
    true: int
    deal: int
    dealer: int
    claimed: int | None = None
    caller: int | None = None
    muggins: bool = True


@dataclass
class Model:
    players: int
    sides: int
    dealer: int = 0
    deal: int = 0
    scores: list = field(default_factory=list)

    def new_deal(self, dealer):
        self.dealer, self.deal = dealer % self.players, self.deal + 1
        self.step, self.starter, self.pile, self.passed = "cut", None, [], set()
        self.hands = [[] for _ in range(self.players)]
        self.turn = self.last = (self.dealer + 1) % self.players
        self.counted = 0

    @property
    def count(self):
        return sum(map(value, self.pile))

    @property
    def counter(self):
        return (self.dealer + min(self.counted + 1, self.players)) % self.players

    def used(self, rank):
        return sum(hand.count(rank) for hand in self.hands) + (self.starter == rank)

    def score(self, number, kind, player, true):
        self.scores.append(Score(number, kind, player, true, self.deal, self.dealer))
        return self.scores[-1]

    def _next_after(self, player):
        order = [(player + n) % self.players for n in range(1, self.players + 1)]
        return next((p for p in order if len(self.hands[p]) < 4 and p not in self.passed), None)

    def _end_count(self):
        self.pile, self.passed = [], set()
        self.turn = self._next_after(self.last)
        if self.turn is None:
            self.step = "show"

    def go(self, number):
        self.passed.add(self.turn)
        self.turn = self._next_after(self.turn)
        if self.turn is None:
            self.score(number, "cards", self.last, 1)
            self._end_count()

    def lay(self, number, rank):
        while self.count + value(rank) > 31:
            self.go(number)
            number += 1
        self.last = self.turn
        self.pile.append(rank)
        self.hands[self.last].append(rank)
        self.turn = self._next_after(self.last)
        go = self.turn is None and self.count < 31
        self.score(number, "cards", self.last, pile_points(self.pile) + go)
        if self.turn is None or self.count == 31:
            self._end_count()

    def next_count(self):
        self.counted += 1
        if self.counted > self.players:
            self.new_deal(self.dealer + 1)

    def board(self):
        """The pegs, and the scores that count: none after a win, and none of a misdeal."""
        pegs, before_deal, counted = [0] * self.sides, {}, []
        for score in self.scores:
            before_deal.setdefault(score.deal, list(pegs))
            if score.kind == "misdeal":
                pegs = list(before_deal[score.deal])
                counted = [other for other in counted if other.deal != score.deal]
                continue
            counted.append(score)
            claimed = score.true if score.claimed is None else score.claimed
            owed = abs(claimed - score.true) * (claimed > score.true or score.muggins)
            for side, points in ((score.player, min(claimed, score.true)), (score.caller, owed)):
                if points:
                    pegs[side % self.sides] = min(TARGET, pegs[side % self.sides] + points)
                if TARGET in pegs:
                    return pegs, counted
        return pegs, counted
