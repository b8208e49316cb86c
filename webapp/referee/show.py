"""The referee in the show: counting each hand, and the crib when it is turned up."""

from scorer import count_show
from scorer.cards import AnyCard, may_be_same_card
from scorer.events import Lay, ShowCards
from scorer.game import Game
from scorer.match import Match
from webapp.referee.memory import Memory, NewCard, entered_card, what_is_known
from webapp.referee.outcomes import Choices, Ruling, ask, ask_which_card, leaving_out
from webapp.referee.play import owners_of


def decide_count(match: Match, memory: Memory, cards: list[NewCard]) -> Ruling | Choices | None:
    """Count the next hand or the crib, once all its cards are known."""
    game, deal = match.game, match.game.deal
    step, starter = deal.next_count, deal.starter
    if starter is None:
        return None
    from_play = deal.cards_from_play(step)
    needed = game.rules.cards_held(step.name == "crib") - len(from_play)
    if needed == 0:
        # Under muggins the players may claim first, until the crib shows that they have moved on.
        has_moved_on = bool(memory.new_cards) or memory.was_cleared
        if game.rules.muggins and not has_moved_on:
            return None
        return Ruling(memory, (_show_event(game, memory, starter, ()),))

    if step.name == "hand":
        cards = [
            card for card in cards if step.player in owners_of(card, memory, match, step.player)
        ]
    if len(cards) < needed:
        return None
    if len(cards) > needed:
        text = f"There are {len(cards)} new cards, and the {step.name} needs {needed}. Tap them in."
        return ask("card", text, leaving_out(memory, *cards))
    shown = []
    for card in cards:
        known = what_is_known(card.tracked)
        if known is None:
            return ask_which_card(memory, card)
        shown.append(known)
    return Ruling(memory.without(*cards), (_show_event(game, memory, starter, tuple(shown)),))


def _show_event(
    game: Game, memory: Memory, starter: AnyCard, shown: tuple[AnyCard, ...]
) -> ShowCards:
    """Make a count's event, adding any suits that matter and that the camera has since read."""
    step = game.deal.next_count
    from_play = game.deal.cards_from_play(step)
    crib = step.name == "crib"
    if not count_show((*from_play, *shown), starter, crib=crib, game=game.rules.game).open_suits:
        return ShowCards((*from_play, *shown) if shown else ())

    with_suits = {}
    for recorded in memory.recorded:
        entered, tracked = entered_card(game, recorded), recorded.tracked
        if entered and not tracked.doubtful and may_be_same_card(entered, tracked.card):
            with_suits[recorded.event_number] = tracked.card
    held = []
    for entry in game.entries_this_deal:
        if entry.reason == "heels" and entry.number in with_suits:
            starter = with_suits[entry.number]
        elif isinstance(entry.event, Lay) and from_play and entry.player == step.player:
            held.append(with_suits.get(entry.number, entry.event.card))
    return ShowCards((*held, *shown), starter)
