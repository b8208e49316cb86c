"""Counting for oneself: naming one combination at a time, and being told why a wrong one is."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations as subsets

from scorer.cards import AnyCard, Rank, labels
from scorer.combinations import (
    FIFTEEN,
    MIN_RUN_LENGTH,
    Combination,
    Kind,
    is_run,
    number_in_words,
    total_points,
)
from scorer.errors import CribbageError
from scorer.show import Show

SHOW_KINDS = (Kind.FIFTEEN, Kind.PAIR, Kind.RUN, Kind.FLUSH, Kind.NOBS)
Positions = tuple[int, ...]
NamedCombination = tuple[Kind, Positions]


class NotACombinationError(CribbageError):
    """Cards that do not make what they were said to."""


class CountedAlreadyError(NotACombinationError):
    """A true combination, named for the second time."""


def _same_cards(these: Sequence[AnyCard], those: Sequence[AnyCard]) -> bool:
    return sorted(map(str, these)) == sorted(map(str, those))


@dataclass(frozen=True)
class CountExercise:
    """A count under way. Places are positions in `cards`, whose last is the starter if one is."""

    cards: tuple[AnyCard, ...]
    combinations: tuple[Combination, ...]
    has_starter: bool = True
    crib: bool = False
    finds: tuple[NamedCombination, ...] = ()

    @classmethod
    def of(cls, show: Show) -> "CountExercise":
        return cls((*show.hand, show.starter), show.combinations, crib=show.crib)

    def _at(self, places: Positions) -> list[AnyCard]:
        return [self.cards[place] for place in places]

    def _among(self, find: NamedCombination, among: Sequence[Combination]) -> Combination | None:
        kind, cards = find[0], self._at(find[1])
        return next((c for c in among if c.kind == kind and _same_cards(c.cards, cards)), None)

    @property
    def found(self) -> list[Combination]:
        return [one for find in self.finds if (one := self._among(find, self.combinations))]

    @property
    def missed(self) -> list[Combination]:
        left = list(self.combinations)
        for one in self.found:
            left.remove(one)
        return left

    @property
    def points(self) -> int:
        return total_points(self.found)

    @property
    def next_find(self) -> NamedCombination | None:
        """The first combination still to find, in the order that players count."""
        for wanted in self.missed[:1]:
            for places in subsets(range(len(self.cards)), len(wanted.cards)):
                if (find := (wanted.kind, places)) not in self.finds and self._among(
                    find, [wanted]
                ):
                    return find
        return None

    def with_finds(self, finds: Sequence[NamedCombination]) -> "CountExercise":
        """Raises NotACombinationError if one of them is wrong."""
        tally = self
        for kind, places in finds:
            tally = tally.name_combination(kind, places)
        return tally

    def hint(self, depth: int) -> str:
        """First the kind, then one of its cards, and then all of them."""
        if not self.missed:
            return "There is nothing more to find."
        one = self.missed[0]
        name = one.name if one.kind == Kind.NOBS else f"a {one.name}"
        hints = [".", f", with the {one.cards[0].label}.", f": {labels(one.cards)}."]
        return f"There is still {name}{hints[min(depth, len(hints)) - 1]}"

    def name_combination(self, kind: Kind, places: Sequence[int]) -> "CountExercise":
        """Three or four of a kind may be named at once, and nobs with its starter."""
        chosen = tuple(sorted(set(places)))
        if not chosen or chosen[-1] >= len(self.cards):
            raise NotACombinationError("Tap the cards first, and then say what they make.")
        if kind == Kind.NOBS and len(chosen) == 2 and self._is_starter(chosen[-1]):
            chosen = chosen[:1]
        alike = len({card.rank for card in self._at(chosen)}) == 1 and len(chosen) > 2
        finds = (
            [(kind, p) for p in subsets(chosen, 2)]
            if kind == Kind.PAIR and alike
            else [(kind, chosen)]
        )
        if not self._among(finds[0], self.combinations):
            raise NotACombinationError(self._why_not(kind, chosen))
        new = [find for find in finds if find not in self.finds]
        if not new or not self._among(new[0], self.missed):
            raise CountedAlreadyError("You have counted that one already.")
        return replace(self, finds=(*self.finds, *new))

    def _is_starter(self, place: int) -> bool:
        return self.has_starter and place == len(self.cards) - 1

    def _why_not(self, kind: Kind, places: Positions) -> str:
        cards = self._at(places)
        if kind == Kind.FIFTEEN:
            values = [card.value for card in cards]
            addition = f"{' + '.join(map(str, values))} is " if len(values) > 1 else "That is "
            return f"{addition}{sum(values)}, not {FIFTEEN}. An ace is 1, and a court card 10."
        if kind == Kind.PAIR:
            if len(cards) == 2 and cards[0].value == cards[1].value:
                return "They both count 10, but a pair is two cards of the same rank."
            return "A pair is two cards of the same rank."
        if kind == Kind.RUN:
            return _why_no_run(cards)
        return self._why_no_flush(places) if kind == Kind.FLUSH else self._why_not_nobs(places)

    def _why_no_flush(self, places: Positions) -> str:
        held = len(self.cards) - self.has_starter
        if len({card.suit for card in self._at(places)} - {None}) > 1:
            return "A flush is all of one suit."
        if not set(range(held)) <= set(places):
            return f"A flush needs all {number_in_words(held)} held cards. The starter cannot stand in."
        flush = next((one for one in self.combinations if one.kind == Kind.FLUSH), None)
        if flush and len(flush.cards) > len(places):
            return "The starter is of that suit too, so it belongs in the flush."
        if self.crib and len(places) == held:
            return "In the crib, a flush needs the starter too."
        return "A flush is all of one suit."

    def _why_not_nobs(self, places: Positions) -> str:
        if not self.has_starter:
            return "With no starter, there is no nobs."
        if [card.rank for card in self._at(places)] != [Rank.JACK]:
            return "His nobs is one card: the jack of the starter's suit."
        if self._is_starter(places[0]):
            return "A jack turned up is his heels, not nobs. It is pegged at the cut."
        return "That jack is not of the starter's suit."


def _why_no_run(cards: Sequence[AnyCard]) -> str:
    ranks = [card.rank for card in cards]
    if len(cards) < MIN_RUN_LENGTH:
        return "A run needs at least three cards."
    if is_run(cards):
        return "Those are part of a longer run, and only the longest counts."
    if len(set(ranks)) < len(ranks):
        return "A run has one card of each rank. Count each run by itself, and the pair too."
    if {Rank.KING, Rank.ACE} <= set(ranks):
        return "The ace is always low, so a run cannot go from king to ace."
    return "A run is ranks in a row, and these have a gap."
