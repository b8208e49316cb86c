"""Where the search starts: the game as the players last left it, and the tracks since then.

Whatever the players tap stands, and so does everything before it. The events that the referee has
made since then, in this deal, are open to a better explanation.
"""

from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from math import inf

from scorer.events import Lay
from scorer.game import Game
from scorer.match import Match
from scorer.record import Record
from vision.tracking.table import TrackedCard
from webapp.referee.explanation import Explanation, FaceUp
from webapp.referee.notes import Answer, DealNote, Kind, Made, Notes, Role
from webapp.referee.timing import Timing


@dataclass(frozen=True)
class Opening:
    """Two openings that compare equal have the same explanations."""

    match: Match  # It has only the events that stand.
    cards: tuple[FaceUp, ...]  # Those events have put these in the deal.
    last_deal: DealNote
    answers: tuple[Answer, ...]  # These include leaving out each track whose event was undone.
    last_tracks: tuple[TrackedCard, ...]
    tracks: tuple[TrackedCard, ...]  # These are this deal's, under the names that the players gave.
    first_event: int = field(compare=False)  # This is the number of the deal's first event.
    standing: list[Made] = field(compare=False)
    undone: list[Made] = field(compare=False)

    @cached_property
    def timing(self) -> Timing:
        return Timing(self.last_tracks, self.tracks)

    @property
    def open_events(self) -> list[Made]:
        return [made for made in self.standing if made.number >= self.match.record.event_count]

    def first_explanations(self) -> list[Explanation]:
        """Explain the events that stand, once for each way that the cards may be laid out."""
        deal, used = self.match.game.deal, [card.track for card in self.cards if card.track]
        since = max((track.came for track in used), default=-inf)
        waiting = tuple(each for each in self.tracks if each.came >= since and each not in used)
        explanations = []
        for cost, empty_layout in self.last_deal.layout.ways_to_go_on(deal.play.players):
            total, layout = cost, empty_layout
            for card in self.cards:
                if card.track:
                    total += layout.cost(card.track, card.role.player)
                    layout = layout.with_card(card.track, card.role.player)
            explanations.append(Explanation(total, deal, layout, self.cards, waiting))
        return explanations


def _face_up_cards(game: Game, track_of: dict[int, TrackedCard | None]) -> tuple[FaceUp, ...]:
    def face_up(card: FaceUp, event_number: int) -> FaceUp:
        track = track_of.get(event_number)
        return card.seen_as(track) if track else card

    entries, cards = game.entries_this_deal, []
    if game.deal.starter:
        cut = next((entry.number for entry in entries if entry.reason == "heels"), -1)
        cards.append(face_up(FaceUp(Role(Kind.STARTER), game.deal.starter), cut))
    for entry in entries:
        if isinstance(entry.event, Lay):
            laid = FaceUp(Role(Kind.LAID, entry.player), entry.event.card)
            cards.append(face_up(laid, entry.number))
        elif entry.show and entry.reason == "hand":
            counted = Role(Kind.AGAIN, entry.player)
            names = [card.card for card in cards]
            cards += [FaceUp(counted, card) for card in entry.show.hand if card not in names]
    return tuple(cards)


@lru_cache(maxsize=4)
def _replay(record: Record) -> Match:
    return Match(record)


def _named(track: TrackedCard, answers: tuple[Answer, ...]) -> TrackedCard:
    names = [answer.card for answer in answers if answer.track_id == track.track_id and answer.card]
    return replace(track, card=names[-1], rivals=()) if names else track


def find_opening(match: Match, notes: Notes) -> Opening:
    record, game = match.record, match.game
    numbers = (entry.number for entry in game.entries.values() if entry.deal == game.deal.number)
    first_event = min(numbers, default=record.event_count)
    standing = [made for made in notes.made if made.stands_in(record)]
    undone = [made for made in notes.made if made not in standing]
    made_numbers, fixed = {made.number for made in standing}, record.event_count
    while fixed > first_event and fixed - 1 in made_numbers:
        fixed -= 1
    events = record.events[: fixed - record.first_event_number]
    fixed_match = _replay(replace(record, events=events, undone=()))

    left_out = [Answer(each, Role(Kind.UNDONE)) for made in undone for each in made.track_ids]
    before_last, last = notes.deals_before(first_event)
    since = before_last.last_track_id
    recent = [each for each in notes.tracks if each.track_id > since or each.left is None]
    tracks = [_named(each, notes.answers) for each in recent if each.track_id > last.last_track_id]
    by_id = {track.track_id: track for track in tracks}
    track_of = {made.number: by_id.get(each) for made in standing for each in made.track_ids}
    return Opening(
        fixed_match,
        _face_up_cards(fixed_match.game, track_of),
        last,
        answers=(*notes.answers, *left_out),
        last_tracks=tuple(each for each in recent if each.track_id <= last.last_track_id),
        tracks=tuple(tracks),
        first_event=first_event,
        standing=standing,
        undone=undone,
    )
