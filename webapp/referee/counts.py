"""The show: which counts an explanation has all the cards for, and the events that peg them."""

from collections.abc import Iterator

from scorer import count_show
from scorer.deal import Step as DealStep
from scorer.errors import RepeatedCardError
from scorer.events import ShowCards
from webapp.referee.explanation import Explanation, FaceUp
from webapp.referee.notes import Kind, Role


def showing_role(count: DealStep) -> Role:
    return Role(Kind.SHOWN, count.player if count.name == "hand" else None)


def _counts_to_come(explanation: Explanation) -> list[DealStep]:
    deal = explanation.deal
    return deal.steps[deal.steps.index(deal.step) :] if deal.step.is_count else []


def _cards_lacking(explanation: Explanation, count: DealStep) -> int:
    deal = explanation.deal
    known = len(deal.cards_from_play(count)) + len(explanation.with_role(showing_role(count)))
    return deal.rules.cards_held(count.name == "crib") - known


def unfinished_counts(explanation: Explanation) -> list[DealStep]:
    """List the hands and the crib that still lack a card, in the order that they are counted."""
    return [count for count in _counts_to_come(explanation) if _cards_lacking(explanation, count)]


def count_events(explanation: Explanation) -> Iterator[tuple[ShowCards, list[FaceUp]]]:
    """Yield each count that can be pegged, with the cards that were turned up for it.

    Under muggins a hand waits for its claim, until a later count shows that players have moved on.
    """
    deal, waiting = explanation.deal, []
    if deal.starter is None:
        return
    for count in _counts_to_come(explanation):
        if _cards_lacking(explanation, count):
            return
        shown = explanation.with_role(showing_role(count))
        try:
            waiting.append((_count_event(explanation, count, shown), shown))
        except RepeatedCardError:
            return
        if shown or explanation.ends_deal or not deal.rules.muggins:
            yield from waiting
            waiting = []


def _count_event(explanation: Explanation, count: DealStep, shown: list[FaceUp]) -> ShowCards:
    """Make a count's event, adding any suits that matter and that only the camera knows."""
    deal, is_crib = explanation.deal, count.name == "crib"
    assert deal.starter is not None
    held = (*deal.cards_from_play(count), *(each.card for each in shown))
    has_every_suit = all(card.suit is not None for card in (*held, deal.starter))
    if (
        has_every_suit
        or not count_show(held, deal.starter, crib=is_crib, game=deal.rules.game).open_suits
    ):
        return ShowCards(held if shown else ())
    laid = [] if is_crib else explanation.with_role(Role(Kind.LAID, count.player))
    (starter,) = explanation.with_role(Role(Kind.STARTER))
    return ShowCards(tuple(each.card for each in (*laid, *shown)), starter.card)
