"""This module counts the hands and the crib of a deal, each in the light of the rest of it."""

from collections.abc import Sequence
from dataclasses import replace

from scorer.cards import AnyCard, may_be_same_card
from scorer.combinations import Combination, Kind
from scorer.corrections import CorrectedEvent
from scorer.deal import Deal
from scorer.errors import GameError, OtherCardsError
from scorer.events import Lay, Score, ShowCards
from scorer.log import LogEntry
from scorer.show import Show, count_show, count_with_suits
from scorer.suits import Suits, possible_suits, same_for_suits, suit_combinations


class DealCounts:
    """This counts one deal's cards. It knows how its play was corrected, and who has his nobs.

    `not_nobs` has the numbers of the counts that cannot have it, whatever their players said.
    """

    def __init__(self, deal: Deal, not_nobs: set[int]) -> None:
        self._deal = deal
        self._not_nobs = not_nobs
        self.lays: list[tuple[int, CorrectedEvent]] = []  # Each card comes with its player.
        self._nobs: LogEntry | None = None

    def count(self, entry: LogEntry, shown: ShowCards, stated: CorrectedEvent) -> Show:
        """Count the next hand or the crib, and record the count in `entry`."""
        hand, starter = self._find_cards(shown, stated)
        cases = possible_suits(hand, starter)
        suits = None if stated.predates_correction and shown.suits not in cases else shown.suits
        is_crib, game = self._deal.next_count.name == "crib", self._deal.rules.game
        show = count_show(hand, starter, crib=is_crib, suits=suits, game=game)
        is_taken = self._nobs is not None or entry.number in self._not_nobs
        if is_taken:
            cases = _cases_without_nobs(show)

        if is_taken and suits not in cases:
            entry.second_nobs = suits is not None
            # To answer "his nobs" was also to say that there is no flush.
            suits = Suits.PLAIN if suits == Suits.NOBS and Suits.PLAIN in cases else None
            show = count_with_suits(show, [suits] if suits else cases)
        elif shown.suits_of and not same_for_suits(shown.suits_of, (*hand, starter)):
            # A correction changed the cards. The old answer stands, in doubt, until it is renewed.
            show, suits = replace(show, open_suits=count_with_suits(show, cases).open_suits), None
        entry.show, entry.suits = show, suits
        self.give_nobs(entry)
        return show

    def _find_cards(
        self, shown: ShowCards, stated: CorrectedEvent
    ) -> tuple[tuple[AnyCard, ...], AnyCard]:
        """Return the hand and the starter, from the event and what the deal knows already."""
        deal, step = self._deal, self._deal.next_count
        checked = not (shown.unchecked or stated.predates_correction)
        if shown.starter:
            agrees_with_cut = deal.name_starter(shown.starter)
            if checked and not agrees_with_cut:
                raise OtherCardsError(f"{shown.starter.label} is not the starter that was cut.")
        if deal.starter is None:
            raise GameError("No starter was cut. Name it, or give the count as a number.")
        cards = shown.cards
        if step.name == "hand" and not shown.unchecked:
            cards = self._follow_laid_cards(cards, step.player, since=stated.stated_at)
        return deal.show(step, cards, checked=checked), deal.starter

    def _follow_laid_cards(
        self, hand: Sequence[AnyCard], player: int, since: int
    ) -> tuple[AnyCard, ...]:
        """Change each card of a hand that was laid, if the play was corrected after an event."""
        others, changed = list(hand), []
        for laid in (laid for who, laid in self.lays if who == player):
            old, new = laid.as_it_stood(since), laid.event
            if isinstance(old, Lay) and isinstance(new, Lay) and old.card != new.card:
                copies = [card for card in others if may_be_same_card(card, old.card)]
                if copies:
                    others.remove(copies[0])
                    changed.append(new.card)
        return (*others, *changed)

    def give_nobs(self, entry: LogEntry) -> None:
        """Note a count that has his nobs. If an earlier one has it too, that one was mistaken."""
        if entry.show is None or entry.reason == "direct":
            return
        if self._nobs and entry.show.open_suits and isinstance(entry.event, Score):
            entry.show = count_with_suits(entry.show, _cases_without_nobs(entry.show))
        if _has_nobs(entry.show.combinations):
            if self._nobs and not self._nobs.void_reason:
                self._not_nobs.add(self._nobs.number)
            self._nobs = entry


def _has_nobs(combinations: Sequence[Combination]) -> bool:
    return any(each.kind == Kind.NOBS for each in combinations)


def _cases_without_nobs(show: Show) -> tuple[Suits, ...]:
    """Return the ways that the suits can lie with no nobs, or all if the cards must have it."""
    cases = possible_suits(show.hand, show.starter)
    scores = {case: suit_combinations(case, show.hand, show.starter, show.crib) for case in cases}
    return tuple(case for case in cases if not _has_nobs(scores[case])) or cases
