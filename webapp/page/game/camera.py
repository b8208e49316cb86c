"""Following a deal with the live camera: what it waits for, and what its readings do."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from scorer import Card, moves
from scorer.cards import AnyCard, cards_with_suits, may_be_same_card
from scorer.errors import EventError
from scorer.events import Cut
from scorer.game import Game
from vision import SeenCard
from webapp.counting.live_status import LiveTarget
from webapp.counting.photos import expected_in_count, table_from_reading
from webapp.counting.table import Table
from webapp.page.card_entry.model import CardEntry, EntrySpec
from webapp.page.game.counting import take_photo
from webapp.page.game.model import (
    CameraMemory,
    CountCardsScreen,
    CutScreen,
    GameModel,
    PlayScreen,
    WhichCardScreen,
)
from webapp.page.game.steps import after_events, entry_from_play
from webapp.page.loop import Outcome
from webapp.page.messages import CardsSeen


def _memory_of_this_deal(model: GameModel) -> CameraMemory:
    memory = model.camera
    this_deal = (model.match.number, model.game.deal.number)
    if (memory.game_number, memory.deal_number) == this_deal:
        return memory
    return CameraMemory(*this_deal)


def _cards_of_last_deal(model: GameModel) -> tuple[tuple[Card, ...], ...]:
    """Return the cards that may still lie there, until the camera has seen one of this deal."""
    memory = model.camera
    if memory == _memory_of_this_deal(model):
        return ()
    return (tuple(dict.fromkeys((*memory.seen, *memory.counted))),)


def _face_up(game: Game) -> list[AnyCard]:
    """Return the cards of the play so far, and the starter."""
    cards = [laid.card for laid in game.deal.play.laid]
    return [*cards, game.deal.starter] if game.deal.starter else cards


def live_target(model: GameModel) -> LiveTarget | None:
    """Say what the camera should wait for, or None if this screen has no use for it."""
    if not model.camera_on or not model.is_on_step:
        return None
    screen, memory = model.screen, _memory_of_this_deal(model)
    if isinstance(screen, CutScreen):
        return LiveTarget("cut", ignore=memory.seen, before=_cards_of_last_deal(model))
    if isinstance(screen, PlayScreen):
        known = [*memory.seen, *cards_with_suits(_face_up(model.game))]
        if not memory.seen:  # The camera has yet to find a starter that was keyed.
            known = [card for card in known if card != model.game.deal.starter]
        ignore = tuple(dict.fromkeys(known))
        return LiveTarget("play", ignore=ignore, before=_cards_of_last_deal(model))
    if isinstance(screen, CountCardsScreen):
        is_untouched = screen.entry == entry_from_play(model.game)
        if is_untouched and not screen.entry.is_complete:
            return _hand_target(model.game, screen.entry, memory)
    return None


def _hand_target(game: Game, entry: CardEntry, memory: CameraMemory) -> LiveTarget:
    counted_hands = [logged.show.hand for logged in game.entries_this_deal if logged.show]
    known = cards_with_suits(_face_up(game))
    if game.deal.next_count.name == "crib":  # No card of the crib was in the play.
        known += memory.seen
    known += cards_with_suits([card for hand in counted_hands for card in hand])
    ignore = tuple(dict.fromkeys(card for card in known if card not in entry.table.cards))
    expected = expected_in_count((entry.spec.size,), entry.cut)
    last_counted = tuple(card for card in memory.counted if card != expected.known)
    return LiveTarget("hand", expected, ignore, (*counted_hands, last_counted))


def take_live_reading(model: GameModel, message: CardsSeen) -> Outcome[GameModel]:
    """Act on what the camera has settled on, unless a tap has dealt with it meanwhile."""
    reading, target = message.reading, live_target(model)
    cards = tuple(seen.card for seen in reading.cards)
    if target is None or not cards or set(cards) & set(target.ignore):
        return Outcome(model)
    memory, screen = _memory_of_this_deal(model), model.screen
    if isinstance(screen, CountCardsScreen):
        return take_photo(replace(model, camera=replace(memory, counted=cards)), screen, message)
    is_first_sight = not memory.seen
    memory = replace(memory, seen=(*memory.seen, *cards))
    if isinstance(screen, CutScreen):
        return Outcome(after_events(replace(model, camera=memory), Cut(cards[0])))
    played = [seen for seen in reading.cards if seen.card != model.game.deal.starter]
    keyed = _keyed_already(model.game, memory, played)
    model = replace(model, camera=replace(memory, keyed=(*memory.keyed, *keyed.values())))
    new = tuple(seen for seen in played if seen not in keyed)
    table = table_from_reading(replace(reading, cards=new, maybe=(), starter=None))
    return _lay_or_ask(model, table, is_first_sight)


def _keyed_already(
    game: Game, memory: CameraMemory, cards: Sequence[SeenCard]
) -> dict[SeenCard, Card]:
    """Find the cards that the players had keyed as a rank, each with the card that it must be."""
    unmatched = Counter(card.rank for card in _face_up(game) if card.suit is None)
    unmatched.subtract(card.rank for card in memory.keyed)
    keyed = {}
    for seen in sorted(cards, key=lambda seen: seen.doubtful):
        matches = [card for card in (seen.card, *seen.rivals) if unmatched[card.rank] > 0]
        if matches:
            keyed[seen] = matches[0]
            unmatched[matches[0].rank] -= 1
    return keyed


def why_not_laid(model: GameModel, card: Card) -> str:
    """Say why a card that the camera saw cannot be laid, or return "" if it can."""
    try:
        model.match.after(*moves.events_for_card(model.game, card))
    except EventError as error:
        return str(error.cause)
    return ""


def _lay_or_ask(model: GameModel, new: Table, is_first_sight: bool) -> Outcome[GameModel]:
    """Lay a lone, certain card. At first sight it may be a starter that was keyed wrongly."""
    if not new.cards or not isinstance(model.screen, PlayScreen):
        return Outcome(model)
    starter = model.game.deal.starter
    seen = _memory_of_this_deal(model).seen
    has_seen_starter = starter is not None and any(may_be_same_card(starter, c) for c in seen)
    may_be_starter = is_first_sight and not has_seen_starter
    if len(new.cards) > 1 or new.is_doubtful(0) or may_be_starter:
        entry = CardEntry(EntrySpec(1, has_starter=False), new)
        return Outcome(model.push(WhichCardScreen(entry)))
    (card,) = cards_with_suits(new.cards)
    if problem := why_not_laid(model, card):
        return Outcome(model, problem=problem)
    return Outcome(after_events(model, *moves.events_for_card(model.game, card)))


def lay_new_card(model: GameModel, new: Table, place: int, card: Card) -> Outcome[GameModel]:
    """Lay the card that the players picked, and go on to any others that are new."""
    after = after_events(model, *moves.events_for_card(model.game, card))
    return _lay_or_ask(after, new.without(place), is_first_sight=True)
