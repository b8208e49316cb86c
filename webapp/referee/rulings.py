"""`decide` says what the cards on the table mean for the game."""

from dataclasses import replace

from scorer import Card, legal_moves, moves
from scorer.cards import AnyCard, cards_with_suits
from scorer.errors import RepeatedCardError
from scorer.events import Correction, Cut, Lay, NextDeal
from scorer.match import Match
from webapp.referee.memory import (
    Memory,
    NewCard,
    entered_card,
    for_current_deal,
    recorded_starter,
    what_is_known,
)
from webapp.referee.outcomes import Choices, Ruling, ask, ask_which_card, leaving_out
from webapp.referee.play import decide_play, owners_of
from webapp.referee.show import decide_count

_MIN_LEFTOVERS = 2  # With so many cards of the last deal in view, it has not been cleared away.


def decide(match: Match, memory: Memory) -> Ruling | Choices | None:
    """Return the next ruling, or the question that stands in its way, or None to go on watching."""
    game, memory = match.game, for_current_deal(memory, match)
    if game.board.winner is not None:
        return None
    if memory.reread:
        return _decide_rereading(match, memory)
    cards = [card for card in memory.new_cards if not card.after_clearing]
    for card in cards:
        if ruling := _resolve_known_card(match, memory, card):
            return ruling

    outcome: Ruling | Choices | None = None
    if game.deal.step.is_count:
        try:
            outcome = decide_count(match, memory, cards)
        except RepeatedCardError as error:
            outcome = ask("card", str(error), leaving_out(memory, *cards)) if cards else None
    elif cards and game.deal.step.name == "cut":
        outcome = _decide_cut(match, memory, cards)
    elif cards:
        outcome = decide_play(match, memory, cards)
    if outcome is None and len(cards) < len(memory.new_cards):
        return _ask_about_next_deal(match, memory, memory.new_cards[len(cards)])
    return outcome


def _cards_of_deal(match: Match, memory: Memory) -> set[Card]:
    deal = match.game.deal
    face_up: list[AnyCard] = [laid.card for laid in deal.play.laid]
    for entry in match.game.entries_this_deal:
        face_up += entry.show.hand if entry.show else ()
    if deal.starter:
        face_up.append(deal.starter)
    return {*memory.seen, *cards_with_suits(face_up)}


def _resolve_known_card(match: Match, memory: Memory, card: NewCard) -> Ruling | None:
    """Deal with a card that is not new after all, or whose doubt the rest of the deal settles."""
    tracked, known = card.tracked, _cards_of_deal(match, memory)
    if tracked.card in known and tracked.card not in card.others:  # It was picked up, and put back.
        return Ruling(memory.without(card))
    possible = [name for name in (tracked.card, *tracked.rivals) if name not in known]
    if not possible:
        return Ruling(memory.without(card))
    some_were_ruled_out = len(possible) < len((tracked.card, *tracked.rivals))
    if some_were_ruled_out:
        narrowed = replace(tracked, card=possible[0], rivals=tuple(possible[1:]))
        return Ruling(memory.with_changed(card, narrowed))
    return _match_to_keyed_card(match, memory, card)


def _match_to_keyed_card(match: Match, memory: Memory, card: NewCard) -> Ruling | None:
    """Take a card as one whose rank the players tapped in before the camera saw it."""
    ranks = {name.rank for name in (card.tracked.card, *card.tracked.rivals)}
    numbers = {recorded.event_number for recorded in memory.recorded}
    for entry in match.game.entries_this_deal:
        if not isinstance(entry.event, Cut | Lay) or entry.number in numbers:
            continue
        keyed = entry.event.card
        if keyed.suit is not None or keyed.rank not in ranks:
            continue
        if isinstance(entry.event, Cut):
            if not memory.recorded or memory.recorded[0].tracked.seconds == card.tracked.seconds:
                return Ruling(memory.with_recorded(card, entry.number, keyed, None))
        elif entry.player in owners_of(card, memory, match, entry.player):
            return Ruling(memory.with_recorded(card, entry.number, keyed, entry.player))
    return None


def _decide_cut(match: Match, memory: Memory, cards: list[NewCard]) -> Ruling | Choices:
    """Take a card that lies alone on a cleared table as the starter."""
    card = cards[0]
    leftovers_in_view = set(card.others) & set(memory.leftovers)
    if card.tracked.card in memory.leftovers or len(leftovers_in_view) >= _MIN_LEFTOVERS:
        leftovers = (*memory.leftovers, card.tracked.card)
        return Ruling(replace(memory, new_cards=memory.new_cards[1:], leftovers=leftovers))
    together = [other for other in cards if other.tracked.seconds == card.tracked.seconds]
    rulings = {}
    for candidate in together:
        known = what_is_known(candidate.tracked)
        if known is None:
            return ask_which_card(memory, candidate)
        recorded = memory.with_recorded(candidate, match.record.event_count, known, None)
        rulings[known.label] = Ruling(replace(recorded, leftovers=()), (Cut(known),))
    if len(together) == 1 and not card.others:
        return next(iter(rulings.values()))
    return ask("starter", "Which card is the starter?", rulings | leaving_out(memory, *together))


def _ask_about_next_deal(match: Match, memory: Memory, card: NewCard) -> Choices:
    """Ask what a card means that has come after the table was cleared in the middle of a deal."""
    game, label = match.game, card.tracked.card.label
    same_deal = tuple(replace(new, after_clearing=False) for new in memory.new_cards)
    never_cleared = replace(memory, new_cards=same_deal, was_cleared=False)
    goes_on = {"The deal goes on": Ruling(never_cleared)}
    starter, known = recorded_starter(game, memory), what_is_known(card.tracked)
    if starter and known and game.deal.step.name == "play" and not game.deal.play.laid:
        recorded = replace(never_cleared, seen=()).with_recorded(
            replace(card, after_clearing=False), starter.event_number, known, None
        )
        correction = Ruling(recorded, (Correction(starter.event_number, Cut(known)),))
        text = f"The starter has gone. Is the {label} the starter?"
        return ask("starter", text, {"It is the starter": correction} | goes_on)
    step = game.deal.step.name
    text = f"The table was cleared before the {step} was finished. Has a new deal begun?"
    return ask("deal", text, {"It is the next deal": Ruling(memory, (NextDeal(),))} | goes_on)


def _decide_rereading(match: Match, memory: Memory) -> Ruling | Choices:
    """Deal with a card of the game that now looks like another. The players' corrections stand."""
    track_id, settled = memory.reread[0], replace(memory, reread=memory.reread[1:])
    recorded = next((each for each in memory.recorded if each.tracked.track_id == track_id), None)
    if recorded is None or entered_card(match.game, recorded) != recorded.entered_as:
        return Ruling(settled)
    entry, entered = match.game.entries[recorded.event_number], recorded.entered_as

    def correction_to(card: AnyCard) -> Ruling | None:
        correction = Correction(entry.number, moves.with_card(entry, card))
        return Ruling(settled, (correction,)) if legal_moves.is_legal(match, correction) else None

    known = what_is_known(recorded.tracked)
    if known and known.rank == entered.rank:
        # A suit that has come into doubt is dropped, so that a count asks about it if it matters.
        is_outdated = entered.suit is not None and known != entered
        return (correction_to(known) if is_outdated else None) or Ruling(settled)
    rulings = {entered.label: Ruling(settled)}
    for name in (recorded.tracked.card, *recorded.tracked.rivals):
        if name.rank != entered.rank and (ruling := correction_to(name)):
            rulings[name.label] = ruling
    return ask("card", f"The {entered.label} now looks unclear. Which is it?", rulings)
