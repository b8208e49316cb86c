"""The keeper is the player with the phone, who notes how the referee does, and may tap."""

from dataclasses import replace

from scorer import Card, moves
from scorer.cards import RankOnly, may_be_same_card
from scorer.events import Cut, Event, Lay
from scorer.match import Match
from scorer.record import Record
from scorer.rules import STANDARD
from scorer.seats import Seats
from vision.tracking.table import Table
from webapp.page.live.sent import parse_sent, sent_text
from webapp.referee.film import Doubt, FilmedGame
from webapp.referee.notes import Answer, Kind, Notes, Role


class Keeper:
    """With `taps`, the keeper answers each question truly. Without, questions are only noted."""

    def __init__(self, players: int, muggins: bool = False, taps: bool = False) -> None:
        record = Record(Seats(tuple("ABCD"[:players])), replace(STANDARD, muggins=muggins))
        self.game, self._taps, self._seconds = FilmedGame(Match(record)), taps, 0.0
        self.start_deal()

    def start_deal(self) -> None:
        self.roles: dict[Card, Role] = {}  # This says what each card that was put down really is.
        self.hidden_starter: Card | None = None
        self.faults: set[str] = set()
        self.answered = 0
        self.game.doubts.clear()

    @property
    def match(self) -> Match:
        return self.game.match

    def see(self, seconds: float, table: Table | None) -> None:
        self._seconds = seconds
        if not self._taps:
            self.game.follow(seconds, table)
        elif table is not None:
            self.game.notes = self.game.notes.with_table(table)
            self.game.rule(seconds)

    def reload(self) -> Table:
        notes: Notes = parse_sent(Notes, sent_text(self.game.notes))
        self.game.notes = notes
        return notes.table

    def expect_claims(self) -> None:
        deal = self.match.game.deal
        if deal.rules.muggins and deal.step.name == "crib":
            self.faults.add("The hands were pegged before their claims.")

    def _tap(self, *events: Event) -> None:
        self.game.match = self.match.after(*events)
        self.game.rule(self._seconds)

    def undo(self, card: Card) -> bool:
        """Undo the last event if it is this card, and say whether it was."""
        last = self.match.record.events[-1:]
        is_last = any(isinstance(event, Cut | Lay) and event.card == card for event in last)
        if is_last:
            self.game.match = Match(self.match.record.after_undo())
        return is_last

    def key(self, truth: Match, with_suits: bool) -> None:
        """Tap in whatever the game lacks of this deal's cut and play."""
        deal, true_deal = self.match.game.deal, truth.game.deal
        if deal.starter is None or len(deal.play.laid) < len(true_deal.play.laid) - 1:
            self._key_from_the_cut(truth)
        if len(self.match.game.deal.play.laid) < len(true_deal.play.laid):
            last = true_deal.play.laid[-1]
            card = last.card if with_suits else RankOnly(last.card.rank)
            self._tap(*moves.lay_for_player(self.match.game.deal.copy(), last.player, card))

    def _key_from_the_cut(self, truth: Match) -> None:
        """Undo back to the cut, and tap in all but the last card."""
        while self.match.game.entries_this_deal:
            self.game.match = Match(self.match.record.after_undo())
        events = [entry.event for entry in truth.game.entries_this_deal]
        self.game.match = self.match.after(*events[:-1])

    def answer(self) -> None:
        """Answer the questions that are up, as the players would."""
        while self._taps and (choices := self.game.rule(self._seconds)):
            self.answered += 1
            true_ones = [each for each in choices.answers if each and all(map(self._is_true, each))]
            if self.hidden_starter and self.match.game.deal.step.name == "cut":
                self._tap(Cut(self.hidden_starter))
            elif true_ones:
                self.game.notes = self.game.notes.with_answers(*true_ones[0])
            else:
                self.faults.add(f"No answer was true: {choices.question.text}")
                return

    def _is_true(self, answer: Answer) -> bool:
        tracks = self.game.notes.tracks
        track = next(track for track in tracks if track.track_id == answer.track_id)
        namesakes = [other for other in tracks if other.card == track.card]
        role = self.roles.get(track.card, Role(Kind.STRAY))
        if role.kind == Kind.AGAIN:
            return answer.role in (None, role, Role(Kind.STRAY))
        return answer.role in (None, role if track is namesakes[-1] else Role(Kind.STRAY))

    def finish_deal(self) -> None:
        """Note any question that is still up, however new."""
        if choices := self.game.rule(self._seconds):
            self.game.doubts.append(Doubt(self._seconds, choices.question))

    def verdict(self, truth: Match) -> str:
        """Judge the last deal: "right", "asked", or "wrong", which is wrong with no question."""
        if self.game.doubts:
            return "asked"
        is_right = (
            self.match.game.deal.number == truth.game.deal.number
            and _pegs(self.match) == _pegs(truth)
            and _has_same_cards(truth, self.match)
        )
        return "right" if is_right and not self.faults else "wrong"


def _pegs(match: Match) -> list[tuple[int, str, int]]:
    """List every score, as its player, its reason and its points."""
    entries = match.game.valid_entries
    return [(each.player, each.reason, each.true_points) for each in entries if each.true_points]


def _has_same_cards(truth: Match, followed: Match) -> bool:
    """Tell whether the same players laid the same cards. A rank alone may stand for a card."""
    true_cards, followed_cards = (
        [
            (entry.player, entry.event.card)
            for entry in match.game.valid_entries
            if isinstance(entry.event, Cut | Lay)
        ]
        for match in (truth, followed)
    )
    return len(true_cards) == len(followed_cards) and all(
        true_player == player and may_be_same_card(true_card, card)
        for (true_player, true_card), (player, card) in zip(true_cards, followed_cards, strict=True)
    )
