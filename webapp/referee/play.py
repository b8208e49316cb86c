"""The referee in the play: which new card comes next, and who laid it."""

from dataclasses import replace

from scorer import legal_moves
from scorer.cards import AnyCard
from scorer.events import Event, Lay
from scorer.match import Match
from webapp.referee.memory import Memory, NewCard, what_is_known
from webapp.referee.outcomes import Choices, Ruling, ask, ask_which_card, leaving_out
from webapp.referee.places import possible_owners

_INSTANT_SECONDS = 0.001  # The card that the players say came first is dated this much earlier.


def owners_of(card: NewCard, memory: Memory, match: Match, to_play: int) -> set[int]:
    return possible_owners(card.tracked, memory, len(match.record.seats.players), to_play)


def decide_play(match: Match, memory: Memory, cards: list[NewCard]) -> Ruling | Choices:
    """Rule on the next of the new cards, of which there is at least one."""
    together = [card for card in cards if card.tracked.seconds == cards[0].tracked.seconds]
    card = together[0] if len(together) == 1 else _next_by_turn(match, memory, together)
    if card is None:
        return _ask_order(memory, together)
    known = what_is_known(card.tracked)
    if known is None:
        return ask_which_card(memory, card)
    return _decide_player(match, memory, card, known)


def _next_by_turn(match: Match, memory: Memory, together: list[NewCard]) -> NewCard | None:
    """Of cards that were first seen at once, find the one that must have come first, if any."""
    play = match.game.deal.play
    owners = [owners_of(card, memory, match, play.player()) for card in together]
    in_turn = [card for card, who in zip(together, owners, strict=True) if play.player() in who]
    # Where a go is possible, the player whose turn it is may have laid after the other.
    is_clear = len(in_turn) == 1 and all(len(who) == 1 for who in owners)
    return in_turn[0] if is_clear and play.fits(in_turn[0].tracked.card) else None


def _ask_order(memory: Memory, together: list[NewCard]) -> Choices:
    rulings = {}
    for card in together:
        just_before = replace(card.tracked, seconds=card.tracked.seconds - _INSTANT_SECONDS)
        others = [other for other in memory.new_cards if other != card]
        reordered = (replace(card, tracked=just_before), *others)
        rulings[card.tracked.card.label] = Ruling(replace(memory, new_cards=reordered))
    text = "More than one card is new. Which was laid first?"
    return ask("order", text, rulings | leaving_out(memory, *together))


def _decide_player(match: Match, memory: Memory, card: NewCard, known: AnyCard) -> Ruling | Choices:
    players, to_play = match.record.seats.players, match.game.deal.play.player()
    rulings = {}
    for player in (to_play, *match.record.seats.order_from_left(to_play)[:-1]):
        if events := legal_moves.events_for_player(match, player, known):
            rulings[player] = _ruling_for(match, memory, card, player, events)
    if not rulings:
        text = f"The {known.label} cannot have been laid: this deal has it, or all four, already."
        return ask("card", text, leaving_out(memory, card))
    if not any(isinstance(event, Lay) for ruling in rulings.values() for event in ruling.events):
        return next(iter(rulings.values()))  # The go that it shows ends the play, or the game.

    owners = owners_of(card, memory, match, to_play)
    fitting = [player for player in rulings if player in owners]
    text = f"Who laid the {known.label}?"
    if _may_be_the_starter(match, memory):
        text = f"The {known.label} may be the starter. Did anybody lay it?"
    elif len(fitting) == 1:
        return rulings[fitting[0]]
    elif not fitting:
        where = f"in front of {players[min(owners)]}" if owners else "away from the others"
        expected = players[next(iter(rulings))]
        text = f"The {known.label} lies {where}, but it is {expected}’s turn. Was a card missed?"
    options = {
        # If the players say that the place misled, the last deal's places are no guide.
        f"{players[player]} laid it": replace(
            ruling, memory=replace(ruling.memory, earlier_places=())
        )
        for player, ruling in rulings.items()
    }
    return ask("player", text, options | leaving_out(memory, card))


def _may_be_the_starter(match: Match, memory: Memory) -> bool:
    """Tell whether this is the first card seen, with a starter that was skipped or tapped in."""
    starter = match.game.deal.starter
    return not (memory.recorded or memory.seen) and (starter is None or starter.suit is None)


def _ruling_for(
    match: Match, memory: Memory, card: NewCard, player: int, events: list[Event]
) -> Ruling:
    last = events[-1]
    if not isinstance(last, Lay):  # The card stays new, since it belongs to the show.
        return Ruling(memory, tuple(events))
    number = match.record.event_count + len(events) - 1
    return Ruling(memory.with_recorded(card, number, last.card, player), tuple(events))
