"""Bringing the deal's remembered starter into a count, never unasked where it may be stale."""

from dataclasses import replace

from scorer.game import Game
from scorer.show import SHOW_SIZE
from webapp.page.count_state import CountState
from webapp.page.deal import Deal
from webapp.page.visit import Visit


def with_remembered_starter(
    state: CountState, deal: Deal, visit: Visit, game: Game | None
) -> CountState:
    """For a count just begun. Its `starter`, if any, is the one that the photo's layout shows."""
    known, cards = deal.starter, state.table.cards
    if known is None or state.starter == known:
        return state
    if len(cards) == SHOW_SIZE and (state.starter or known not in cards):
        # The photo has a starter of its own, which is no surprise once a deal is over.
        if deal.staleness(visit, game, state.table.ref, cards):
            return state
        return replace(state, remembered=known, stale="other")
    if len(cards) < SHOW_SIZE and known in cards:
        return state  # it is held in a new deal, or a held card is missing: the screen asks
    return replace(state.with_starter(known), remembered=known)


def checked(state: CountState, deal: Deal, visit: Visit, game: Game | None) -> CountState:
    """Raise the question once there are five cards, and again as they are corrected."""
    if not state.remembered or state.stale == "other" or len(state.table.slots) != SHOW_SIZE:
        return state
    if deal.starter != state.remembered:
        return replace(state, stale="over")
    return replace(state, stale=deal.staleness(visit, game, state.table.ref, state.table.cards))


def in_a_new_deal(state: CountState) -> CountState:
    if state.stale == "other" or state.remembered not in state.table.cards:
        return replace(state, remembered=None, stale="")
    from_memory_alone = [slot.card for slot in state.table.slots if not slot.box]
    if state.remembered in from_memory_alone:
        state = replace(state, table=state.table.without(state.remembered))
    return state.with_starter(None)


def remembering(state: CountState, deal: Deal, visit: Visit, game: Game | None) -> Deal:
    """The deal with this count in it. A starter that is in doubt is kept as its candidates."""
    table = state.table
    if len(table.slots) != SHOW_SIZE or state.stale or not table.ref:
        return deal
    starters = table.cards
    if state.starter:
        slot = table.slot(state.starter)
        others = slot.rivals or slot.runners_up * slot.faint
        starters = list(dict.fromkeys([slot.card, *others]))
    return deal.with_count(visit, game, table.ref, table.cards, starters, bool(state.crib)).kept(
        visit
    )
