"""One game: replays its events into the pegs, the deal in hand and a log."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from scorer.board import Board, Side
from scorer.cards import AnyCard, Rank
from scorer.corrections import CorrectedEvent, apply_corrections
from scorer.deal import Deal, Step
from scorer.errors import CallerNeededError, CribbageError, EventError, GameError, OtherCardsError
from scorer.events import Correction, Cut, Event, Go, Lay, Misdeal, NextDeal, Score, ShowCards, Skip
from scorer.log import LogEntry
from scorer.muggins import NO_CLAIM, Claim
from scorer.rules import HEELS_POINTS, Rules, Skunk
from scorer.seats import Seats
from scorer.show import count_show
from scorer.suits import possible_suits, same_for_suits


class Game:
    """The table after these events. Raises EventError if one could not have happened.

    `first` is the number of the first of them in the match.
    """

    def __init__(
        self, rules: Rules, seats: Seats, dealer: int, events: Sequence[Event], first: int = 0
    ) -> None:
        self.rules, self.seats = rules, seats
        self.board = Board([Side(name, rules.target_of(n)) for n, name in enumerate(seats.sides)])
        self.first_pone = seats.order_from_left(dealer)[0]
        self.board.peg(seats.side_of(self.first_pone), rules.head_start)
        self.deal = Deal(rules, seats, dealer, 1)
        self.entries: dict[int, LogEntry] = {}
        for stated in apply_corrections(events, first):
            try:
                self._apply(stated)
            except CribbageError as error:
                raise EventError(stated.number, error) from error

    @property
    def skunk(self) -> Skunk | None:
        """What the winner did to the nearest loser."""
        return None if self.board.winner is None else self.rules.skunk(self.board.runner_up.front)

    @property
    def next_dealer(self) -> int:
        """The loser deals first in the next game."""
        return max(
            self.seats.order_from_left(self.deal.dealer),
            key=lambda player: self.board.sides[self.seats.side_of(player)].points_to_win,
        )

    @property
    def valid_entries(self) -> list[LogEntry]:
        """The entries that count, in the order that they happened."""
        entries = [entry for entry in self.entries.values() if not entry.void_reason]
        return [entry for entry in entries if not isinstance(entry.event, Correction)]

    @property
    def entries_this_deal(self) -> list[LogEntry]:
        return [entry for entry in self.valid_entries if entry.deal == self.deal.number]

    def _apply(self, stated: CorrectedEvent) -> None:
        event = stated.event
        entry = LogEntry(stated.number, event, self.deal.number, self.deal.dealer, self.deal.dealer)
        entry.corrected = stated.stated_at != stated.number
        entry.starter = self.deal.starter
        self.entries[stated.number] = entry
        entry.void_reason = "it was taken off" if stated.removed else self._too_late(stated)
        if stated.implied_by and self.deal.play.fits(stated.implied_by):
            entry.void_reason = "the next card fits after all"
        if entry.void_reason:
            return
        match event:
            case Cut():
                self._cut(entry, event.card)
            case Lay():
                self._lay(entry, event, stated)
            case Go():
                self._go(entry, event, stated)
            case ShowCards():
                self._show(entry, event, stated)
            case Score():
                self._score(entry, event, stated)
            case Skip():
                step = self.deal.step
                entry.player, entry.reason = step.player, step.name.replace("cut", "heels")
                entry.laid = self.deal.cards_from_play(step)
                self._finish(step)
            case Misdeal():
                entry.replaced = sum(
                    move.points for e in self.entries_this_deal for move in e.moves
                )
                for earlier in reversed(self.entries_this_deal[:-1]):
                    self._take_back(earlier, "it was a misdeal")
                self._new_deal(self.deal.dealer)
            case NextDeal():
                self._finish(self.deal.steps[-1])
                entry.player = self.deal.dealer

    def _too_late(self, stated: CorrectedEvent) -> str:
        """Why an event does not count, where a correction has moved the win to before it."""
        event, winner = stated.event, self.board.winner
        replaces_the_win = isinstance(event, Score) and event.replaces == stated.number - 1
        if winner is None or replaces_the_win or isinstance(event, Correction):
            return ""
        if not stated.predates_correction:
            raise GameError(f"{self.seats.sides[winner]} won this game. Start the next, or undo.")
        return "the game was already won"

    def _new_deal(self, dealer: int) -> None:
        self.deal = Deal(self.rules, self.seats, dealer, self.deal.number + 1)

    def _finish(self, step: Step) -> None:
        if self.board.winner is not None:
            return
        if step.name == "crib":
            self._new_deal(self.seats.order_from_left(self.deal.dealer)[0])
        else:
            self.deal.finish(step)

    def _cut(self, entry: LogEntry, card: AnyCard) -> None:
        self.deal.cut(card)
        entry.reason = "heels"
        if card.rank == Rank.JACK:
            self._peg(entry, HEELS_POINTS, NO_CLAIM)

    def _lay(self, entry: LogEntry, lay: Lay, stated: CorrectedEvent) -> None:
        for _ in range(lay.goes_before):
            if self.deal.go(for_everyone=False):
                raise GameError("Nobody else could have laid that card.")
        entry.go_was_possible = (
            self.deal.play.go_is_possible and len(self.deal.play.active_players) > 1
        )
        entry.peg = self.deal.lay(lay.card)
        entry.player, entry.reason = self.deal.play.laid[-1].player, "play"
        entry.reneged_at = self.deal.play.reneged_at(entry.player, lay.card)
        self._peg(entry, entry.peg.total, lay.claim, stated.predates_correction)

    def _go(self, entry: LogEntry, go: Go, stated: CorrectedEvent) -> None:
        entry.player, entry.reason = self.deal.play.player(), "play"
        # To claim the go's point is to say that nobody can play on.
        entry.peg = self.deal.go(for_everyone=bool(go.claim.points))
        if entry.peg:
            entry.player = self.deal.play.laid[-1].player
            self._peg(entry, entry.peg.total, go.claim, stated.predates_correction)

    def _show(self, entry: LogEntry, shown: ShowCards, stated: CorrectedEvent) -> None:
        step = self.deal.next_count
        checked = not (shown.unchecked or stated.predates_correction)
        if shown.starter and not self.deal.name_starter(shown.starter) and checked:
            raise OtherCardsError(f"{shown.starter.label} is not the starter that was cut.")
        if (starter := self.deal.starter) is None:
            raise GameError("No starter was cut. Name it, or give the count as a number.")
        hand = self.deal.show(step, shown.cards, checked=checked)
        impossible = stated.predates_correction and shown.suits not in possible_suits(hand, starter)
        suits = None if impossible else shown.suits
        count = partial(count_show, hand, starter, crib=step.name == "crib", game=self.rules.game)
        entry.show, entry.suits = count(suits=suits), suits
        if shown.suits_of and not same_for_suits(shown.suits_of, (*hand, starter)):
            # A correction changed the cards. The old answer stands, in doubt, until it is renewed.
            entry.show, entry.suits = replace(entry.show, open_suits=count().open_suits), None
        entry.player, entry.reason = step.player, step.name
        self._peg(entry, entry.show.total, shown.claim, stated.predates_correction)
        self._finish(step)

    def _score(self, entry: LogEntry, score: Score, stated: CorrectedEvent) -> None:
        entry.player, entry.reason = score.player, score.reason
        if score.reason == "hand":
            entry.laid = self.deal.cards_from_play(Step("hand", score.player))
        if score.replaces is not None:
            earlier = self.entries.get(score.replaces)
            if earlier is None or earlier.void_reason or not earlier.moves:
                raise GameError("It replaces a score that is not on the board.")
            self._take_back(earlier, "it was replaced")
            entry.deal, entry.replaced = earlier.deal, earlier.moves[0].points
        if score.cards and score.starter:
            entry.show = count_show(
                score.cards, score.starter, crib=score.crib, suits=score.suits, game=self.rules.game
            )
            if entry.show.total != score.points:
                raise GameError(f"Its cards score {entry.show.total}, not {score.points}.")
        self._peg(entry, score.points, score.claim, stated.predates_correction)
        if entry.deal != self.deal.number or score.reason == "direct":
            return
        if score.reason in ("heels", "play"):
            self._finish(self.deal.steps[0])
        else:
            self._finish(
                Step("hand", score.player) if score.reason == "hand" else self.deal.steps[-1]
            )

    def _take_back(self, entry: LogEntry, why: str) -> None:
        for move in entry.moves:
            self.board.take_back(move)
        entry.void_reason = why

    def _peg(
        self, entry: LogEntry, true: int, claim: Claim, predates_correction: bool = False
    ) -> None:
        """The player's points, and then any that a verdict gives away, unless the game is won."""
        verdict = claim.with_rules(self.rules).judge(true)
        entry.true_points, entry.verdict = true, verdict
        entry.question = "suits" if entry.show and entry.show.open_suits else None
        side = self.seats.side_of(entry.player)
        entry.moves.append(self.board.peg(side, verdict.player_points if verdict else true))
        if verdict and verdict.opponent_points and self.board.winner is None:
            if (caller := self._caller(entry.player, claim)) is not None:
                entry.moves.append(self.board.peg(caller, verdict.opponent_points))
            elif predates_correction or entry.question:
                entry.question = entry.question or "caller"
            else:
                raise CallerNeededError("Say who called the error: that opponent takes the points.")
        entry.won = self.board.winner is not None

    def _caller(self, player: int, claim: Claim) -> int | None:
        opponents = self.seats.opponents(player)
        if claim.caller is None:
            return opponents[0] if len(opponents) == 1 else None
        side = self.seats.side_of(claim.caller)
        return side if side in opponents else None
