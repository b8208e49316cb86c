"""This module counts a hand or a crib of a game, in the light of the rest of its deal."""

from collections.abc import Sequence
from dataclasses import replace

from scorer.cards import AnyCard, may_be_same_card
from scorer.combinations import Kind
from scorer.corrections import CorrectedEvent
from scorer.deal import Deal
from scorer.errors import GameError, OtherCardsError
from scorer.events import ShowCards
from scorer.log import LogEntry
from scorer.show import Show, count_show, count_with_suits
from scorer.suits import Suits, possible_suits, same_for_suits, suit_combinations


def with_laid_cards_changed(
    shown: ShowCards, changes: Sequence[tuple[AnyCard, AnyCard]]
) -> ShowCards:
    """Return a hand with each card that was laid, as it then stood, changed to what it is now."""
    if shown.unchecked:  # The players have vouched for these cards against the play.
        return shown
    others, changed = list(shown.cards), []
    for old, new in changes:
        copies = [card for card in others if may_be_same_card(card, old)]
        if copies:
            others.remove(copies[0])
            changed.append(new)
    return replace(shown, cards=(*others, *changed))


def count_shown(
    deal: Deal, entry: LogEntry, shown: ShowCards, stated: CorrectedEvent, nobs_is_taken: bool
) -> None:
    """Count the deal's next hand or its crib, and record the count in `entry`."""
    step = deal.next_count
    checked = not (shown.unchecked or stated.predates_correction)
    if shown.starter:
        agrees_with_cut = deal.name_starter(shown.starter)
        if checked and not agrees_with_cut:
            raise OtherCardsError(f"{shown.starter.label} is not the starter that was cut.")
    starter = deal.starter
    if starter is None:
        raise GameError("No starter was cut. Name it, or give the count as a number.")
    hand = deal.show(step, shown.cards, checked=checked)
    is_crib, game = step.name == "crib", deal.rules.game

    cases = possible_suits(hand, starter)
    suits = None if stated.predates_correction and shown.suits not in cases else shown.suits
    if nobs_is_taken:
        cases = _without_nobs(cases, hand, starter) or cases
    show = count_show(hand, starter, crib=is_crib, suits=suits, game=game)
    unanswered = count_with_suits(show, cases)
    if suits not in cases:
        entry.second_nobs = suits is not None
        show, suits = unanswered, None
    elif shown.suits_of and not same_for_suits(shown.suits_of, (*hand, starter)):
        # A correction changed the cards. The old answer stands, in doubt, until it is renewed.
        show, suits = replace(show, open_suits=unanswered.open_suits), None
    entry.show, entry.suits = show, suits


def _without_nobs(
    cases: Sequence[Suits], hand: tuple[AnyCard, ...], starter: AnyCard
) -> tuple[Suits, ...]:
    return tuple(
        case
        for case in cases
        if all(each.kind != Kind.NOBS for each in suit_combinations(case, hand, starter, False))
    )


def has_nobs(show: Show | None) -> bool:
    return show is not None and any(each.kind == Kind.NOBS for each in show.combinations)


def reopen_suits(entry: LogEntry) -> None:
    """Put a count in doubt, if its suits rest on the players' word and not on its cards."""
    assert entry.show is not None
    show = entry.show
    if open_suits := count_with_suits(show, possible_suits(show.hand, show.starter)).open_suits:
        entry.show, entry.suits = replace(show, open_suits=open_suits), None
        entry.question = "suits"
