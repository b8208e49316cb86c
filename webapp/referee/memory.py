"""What the referee remembers of the table, beyond what the game's events say."""

from dataclasses import dataclass, replace

from scorer import Card
from scorer.cards import DECK, AnyCard, RankOnly
from scorer.events import Cut, Lay
from scorer.game import Game
from scorer.match import Match
from vision.tracking.news import Cleared, Laid, News, Reread, TrackedCard

_SAME_PLACE_HEIGHTS = 1.0


@dataclass(frozen=True)
class NewCard:
    """A card that has been laid on the table, and is not yet in the game."""

    tracked: TrackedCard
    others: tuple[Card, ...] = ()  # These were on the table when it came.
    after_clearing: bool = False  # The table, starter and all, was cleared before it came.


@dataclass(frozen=True)
class RecordedCard:
    """A card on the table that is in the game, as the starter or in the play."""

    tracked: TrackedCard
    event_number: int
    entered_as: AnyCard  # If the event now says otherwise, the players have corrected it.


@dataclass(frozen=True)
class Place:
    """A player has laid a card here."""

    player: int
    point: complex


@dataclass(frozen=True)
class Memory:
    game_number: int = 0
    deal_number: int = 0
    new_cards: tuple[NewCard, ...] = ()  # The oldest is first.
    recorded: tuple[RecordedCard, ...] = ()
    reread: tuple[int, ...] = ()  # These recorded cards, by track id, now look like other cards.
    seen: tuple[Card, ...] = ()  # No card is taken twice in a deal, even after an undo.
    places: tuple[Place, ...] = ()  # Where the players laid in this deal.
    earlier_places: tuple[Place, ...] = ()  # Where they laid in the deal before.
    leftovers: tuple[Card, ...] = ()  # Cards of the deal before, until the table is cleared.
    was_cleared: bool = False

    def without(self, *cards: NewCard) -> "Memory":
        """Return the memory with these new cards dealt with."""
        rest = tuple(card for card in self.new_cards if card not in cards)
        names = tuple(card.tracked.card for card in cards if not card.tracked.doubtful)
        return replace(self, new_cards=rest, seen=tuple(dict.fromkeys((*self.seen, *names))))

    def with_changed(self, old: NewCard, tracked: TrackedCard) -> "Memory":
        cards = (replace(card, tracked=tracked) if card == old else card for card in self.new_cards)
        return replace(self, new_cards=tuple(cards))

    def with_recorded(
        self, card: NewCard, event_number: int, entered_as: AnyCard, player: int | None
    ) -> "Memory":
        """Return the memory with a new card in the game. The starter has no player."""
        recorded = RecordedCard(card.tracked, event_number, entered_as)
        kept = [other for other in self.recorded if other.event_number < event_number]
        later = [other for other in self.recorded if other.event_number > event_number]
        places = (
            self.places if player is None else (*self.places, Place(player, card.tracked.place))
        )
        return replace(self.without(card), recorded=(*kept, recorded, *later), places=places)


def what_is_known(tracked: TrackedCard) -> AnyCard | None:
    """Return a card, or its rank alone if only the suit is in doubt, or else None."""
    if not tracked.doubtful:
        return tracked.card
    is_one_rank = all(rival.rank == tracked.card.rank for rival in tracked.rivals)
    return RankOnly(tracked.card.rank) if is_one_rank else None


def entered_card(game: Game, recorded: RecordedCard) -> AnyCard | None:
    """Return a recorded card as the game has it now, or None if it was undone."""
    entry = game.entries.get(recorded.event_number)
    if entry is None or entry.void_reason or not isinstance(entry.event, Cut | Lay):
        return None
    return entry.event.card


def recorded_starter(game: Game, memory: Memory) -> RecordedCard | None:
    for recorded in memory.recorded:
        entry = game.entries.get(recorded.event_number)
        if entry and isinstance(entry.event, Cut):
            return recorded
    return None


def for_current_deal(memory: Memory, match: Match) -> Memory:
    """Return the memory, begun afresh if the game has gone on to another deal."""
    deal = (match.number, match.game.deal.number)
    if (memory.game_number, memory.deal_number) == deal:
        return memory
    next_cards = [card for card in memory.new_cards if card.after_clearing]
    old_cards = [card.tracked.card for card in memory.new_cards if not card.after_clearing]
    return Memory(
        *deal,
        new_cards=tuple(replace(card, after_clearing=False) for card in next_cards),
        earlier_places=memory.places or memory.earlier_places,
        leftovers=() if memory.was_cleared else (*memory.seen, *old_cards),
    )


def apply_news(memory: Memory, match: Match, news: News) -> Memory:
    """Note one item of the tracker's news."""
    memory, game = for_current_deal(memory, match), match.game
    starter = recorded_starter(game, memory)
    match news:
        case Cleared() if game.deal.step.name == "cut" and game.board.winner is None:
            return replace(memory, new_cards=(), leftovers=(), seen=())
        case Cleared():
            # Players may turn their cards over at any time, but the starter stays to the end.
            return replace(memory, leftovers=(), was_cleared=starter is not None)
        case Laid(card) if starter and memory.was_cleared and _is_same(card, starter.tracked):
            # It was only hidden, so the deal goes on.
            cards = tuple(replace(new, after_clearing=False) for new in memory.new_cards)
            return replace(memory, new_cards=cards, was_cleared=False)
        case Laid(card, others):
            new = NewCard(card, others, after_clearing=memory.was_cleared)
            return replace(memory, new_cards=(*memory.new_cards, new)[: len(DECK)])
        case Reread(card):
            return _with_rereading(memory, card)


def _is_same(first: TrackedCard, second: TrackedCard) -> bool:
    is_near = abs(first.place - second.place) < _SAME_PLACE_HEIGHTS * second.height
    return is_near and first.card == second.card


def _with_rereading(memory: Memory, tracked: TrackedCard) -> Memory:
    for card in memory.new_cards:
        if card.tracked.track_id == tracked.track_id:
            return memory.with_changed(card, tracked)
    if all(recorded.tracked.track_id != tracked.track_id for recorded in memory.recorded):
        return memory
    recorded_cards = tuple(
        replace(recorded, tracked=tracked)
        if recorded.tracked.track_id == tracked.track_id
        else recorded
        for recorded in memory.recorded
    )
    seen = memory.seen if tracked.doubtful else (*memory.seen, tracked.card)
    reread = tuple(dict.fromkeys((*memory.reread, tracked.track_id)))
    return replace(memory, recorded=recorded_cards, reread=reread, seen=seen)
