"""In a count exercise a learner names one combination at a time, and is told of any mistake."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations as subsets

from scorer import mistakes
from scorer.cards import AnyCard, Rank, labels
from scorer.combinations import Combination, Kind, total_points
from scorer.errors import CribbageError
from scorer.show import Show

SHOW_KINDS = (Kind.FIFTEEN, Kind.PAIR, Kind.RUN, Kind.FLUSH, Kind.NOBS)
Positions = tuple[int, ...]
NamedCombination = tuple[Kind, Positions]


class NotACombinationError(CribbageError):
    """The cards do not make what they were said to make."""


class CountedAlreadyError(NotACombinationError):
    """A true combination was named for the second time."""


def _are_same_cards(these: Sequence[AnyCard], those: Sequence[AnyCard]) -> bool:
    return sorted(map(str, these)) == sorted(map(str, those))


@dataclass(frozen=True)
class CountExercise:
    """An exercise holds the cards, all that they score, and the finds that the learner has made.

    A find is a kind of combination with the positions of its cards in `cards`. The starter, if
    there is one, is the last card.
    """

    cards: tuple[AnyCard, ...]
    combinations: tuple[Combination, ...]
    has_starter: bool = True
    crib: bool = False
    finds: tuple[NamedCombination, ...] = ()

    @classmethod
    def of(cls, show: Show) -> "CountExercise":
        """Start an exercise on a counted hand or crib."""
        return cls((*show.hand, show.starter), show.combinations, crib=show.crib)

    @property
    def found(self) -> list[Combination]:
        """Return the combinations that have been named, in the order that they were named."""
        found = []
        # Among ranks alone, one find may fit several combinations, and it must use up only one.
        remaining = list(self.combinations)
        for find in self.finds:
            if combination := self._match(find, remaining):
                found.append(combination)
                remaining.remove(combination)
        return found

    @property
    def missed(self) -> list[Combination]:
        """Return the combinations that have not been named yet."""
        remaining = list(self.combinations)
        for combination in self.found:
            remaining.remove(combination)
        return remaining

    @property
    def points(self) -> int:
        return total_points(self.found)

    @property
    def finds_left(self) -> list[NamedCombination]:
        """Return a find for each of the `missed`. Its positions tell two cards of a rank apart."""
        finds = list(self.finds)
        for wanted in self.missed:
            places = subsets(range(len(self.cards)), len(wanted.cards))
            possible = ((wanted.kind, positions) for positions in places)
            finds.append(next(f for f in possible if f not in finds and self._match(f, [wanted])))
        return finds[len(self.finds) :]

    def with_finds(self, finds: Sequence[NamedCombination]) -> "CountExercise":
        """Name each of these in turn, as `name_combination` does."""
        exercise = self
        for kind, positions in finds:
            exercise = exercise.name_combination(kind, positions)
        return exercise

    def hint(self, depth: int) -> str:
        """Hint at the next combination: its kind at depth 1, one card at 2, and then them all."""
        if not self.missed:
            return "There is nothing more to find."
        wanted = self.missed[0]
        name = wanted.name if wanted.kind == Kind.NOBS else f"a {wanted.name}"
        if depth == 1:
            return f"There is still {name}."
        if depth == 2:
            return f"There is still {name}, with the {wanted.cards[0].label}."
        return f"There is still {name}: {labels(wanted.cards)}."

    def name_combination(self, kind: Kind, places: Sequence[int]) -> "CountExercise":
        """Return the exercise with one more find, or raise NotACombinationError to say why not.

        `places` are positions in `cards`. Three or four of a kind may be named at once, and nobs
        may be named together with the starter.
        """
        chosen = tuple(sorted(set(places)))
        if not chosen or chosen[0] < 0 or chosen[-1] >= len(self.cards):
            raise NotACombinationError("Tap the cards first, and then say what they make.")
        if kind == Kind.NOBS and len(chosen) == 2 and self._is_starter(chosen[-1]):
            chosen = chosen[:1]
        is_one_rank = len({card.rank for card in self._cards_at(chosen)}) == 1
        finds: list[NamedCombination] = [(kind, chosen)]
        if kind == Kind.PAIR and is_one_rank and len(chosen) > 2:
            finds = [(kind, pair) for pair in subsets(chosen, 2)]

        if not self._match(finds[0], self.combinations):
            raise NotACombinationError(self._explain_mistake(kind, chosen))
        new_finds = [find for find in finds if find not in self.finds]
        if not new_finds or not self._match(new_finds[0], self.missed):
            raise CountedAlreadyError("You have counted that one already.")
        return replace(self, finds=(*self.finds, *new_finds))

    def _cards_at(self, positions: Positions) -> list[AnyCard]:
        return [self.cards[position] for position in positions]

    @property
    def _hand_size(self) -> int:
        return len(self.cards) - 1 if self.has_starter else len(self.cards)

    def _is_starter(self, position: int) -> bool:
        return position == self._hand_size

    def _match(
        self, find: NamedCombination, candidates: Sequence[Combination]
    ) -> Combination | None:
        """Return the first of the candidates that this find names, if it names one."""
        kind, positions = find
        for candidate in candidates:
            if candidate.kind == kind and self._are_cards_of(candidate, positions):
                return candidate
        return None

    def _are_cards_of(self, combination: Combination, positions: Positions) -> bool:
        """Return whether the cards at these positions are those that make the combination."""
        cards = self._cards_at(positions)
        is_held_cards_only = (
            combination.kind in (Kind.FLUSH, Kind.NOBS)
            and len(combination.cards) <= self._hand_size
        )
        # A starter that is a rank alone may look just like a held card, and cannot stand in for it.
        if is_held_cards_only and self._is_starter(positions[-1]):
            return False
        if combination.kind == Kind.NOBS and self.cards[-1].suit is None:
            return [card.rank for card in cards] == [Rank.JACK]  # It could be any held jack.
        return _are_same_cards(combination.cards, cards)

    def _explain_mistake(self, kind: Kind, positions: Positions) -> str:
        cards = self._cards_at(positions)
        includes_starter = self._is_starter(positions[-1])
        match kind:
            case Kind.FIFTEEN:
                return mistakes.explain_wrong_fifteen(cards)
            case Kind.PAIR:
                return mistakes.explain_wrong_pair(cards)
            case Kind.RUN:
                return mistakes.explain_wrong_run(cards)
            case Kind.FLUSH:
                return mistakes.explain_wrong_flush(
                    cards,
                    hand_size=self._hand_size,
                    includes_starter=includes_starter,
                    crib=self.crib,
                    scored=self.combinations,
                )
        return mistakes.explain_wrong_nobs(
            cards, has_starter=self.has_starter, includes_starter=includes_starter
        )
