"""A game is replayed from its events, which gives the pegs, the current deal and the log.

`Game._apply` hands each event to a method for its type. The cards are scored elsewhere, in `play`
and `show`. Every score then reaches the board through `Game._peg`, which judges any claim.
"""

import sys
from collections.abc import Sequence
from contextlib import suppress
from copy import deepcopy
from typing import NamedTuple

from scorer.board import Board, Side
from scorer.cards import Rank
from scorer.corrections import CorrectedEvent, apply_corrections
from scorer.deal import Deal, Step
from scorer.deal_counts import DealCounts
from scorer.errors import CallerNeededError, CribbageError, EventError, GameError
from scorer.events import Correction, Cut, Event, Go, Lay, Misdeal, NextDeal, Score, ShowCards, Skip
from scorer.log import LogEntry
from scorer.muggins import NO_CLAIM, Claim
from scorer.play import GO_POINTS, MAX_COUNT
from scorer.rules import HEELS_POINTS, Rules, Skunk
from scorer.seats import Seats
from scorer.show import count_show

AFTER_THE_WIN = "the game was already won"
_MISDEALT = "it was a misdeal"
_HEELS_PEGGED = "his heels was on the board already"


class Standing(NamedTuple):
    """A standing says how far a game has got."""

    needs: tuple[int, ...]  # These are the holes that each side needs to win.
    dealer: int
    step: Step
    cards_laid: int


def _may_take_points_back(event: Event) -> bool:
    return isinstance(event, Misdeal) or (isinstance(event, Score) and event.reason == "heels")


class Game:
    """A game holds the state of the table after a list of events.

    It raises EventError if one of them could not have happened. `dealer` deals first, and `first`
    is the number in the match of the first event.
    """

    def __init__(
        self, rules: Rules, seats: Seats, dealer: int, events: Sequence[Event], first: int = 0
    ) -> None:
        self.rules = rules
        self.seats = seats
        self.first = first
        self.first_pone = seats.order_from_left(dealer)[0]
        self._first_dealer = dealer
        self._stated_events = apply_corrections(events, first)
        self.is_corrected = any(isinstance(event, Correction) for event in events)
        self._corrected_cut: LogEntry | None = None  # This deal's starter was named in the log.
        self._taken_back: dict[int, str] = {}  # These are events' numbers, with the reasons.
        self._not_nobs: set[int] = set()  # A later count of the deal showed that it had his nobs.
        if self.is_corrected and any(map(_may_take_points_back, events)):
            self._look_ahead()
        targets = [rules.target_of(side) for side in range(len(seats.sides))]
        self._replay(targets)
        if self._not_nobs:
            self._replay(targets)
        for number, reason in self._taken_back.items():
            self.entries[number].void_reason = self.entries[number].void_reason or reason

    def _look_ahead(self) -> None:
        """Find the points that later events take back, by playing with no game hole.

        A correction may have brought a player so near to the hole that those points would win.
        """
        with suppress(EventError):  # The real replay reports it, unless a win comes first.
            self._replay([sys.maxsize] * len(self.seats.sides))
        self._taken_back = {
            number: entry.void_reason
            for number, entry in self.entries.items()
            if entry.void_reason in (_MISDEALT, _HEELS_PEGGED)
        }

    def _replay(self, targets: Sequence[int]) -> None:
        self.board = Board([Side(*side) for side in zip(self.seats.sides, targets, strict=True)])
        self.board.peg(self.seats.side_of(self.first_pone), self.rules.head_start)
        self._start_deal(self._first_dealer, number=1)
        self.entries: dict[int, LogEntry] = {}  # The keys are the events' numbers.
        self._standings = [self._find_standing()]
        for stated in self._stated_events:
            try:
                self._apply(stated)
            except CribbageError as error:
                raise EventError(stated.number, error) from error
            self._standings.append(self._find_standing())

    def standing_before(self, number: int) -> Standing:
        """Return how the game stood before the event with this number, which may be the next."""
        return self._standings[number - self.first]

    def _find_standing(self) -> Standing:
        needs = tuple(side.points_to_win for side in self.board.sides)
        return Standing(needs, self.deal.dealer, self.deal.step, len(self.deal.play.laid))

    @property
    def skunk(self) -> Skunk | None:
        """Return the skunk that the nearest loser suffered, if the game is won and there is one."""
        if self.board.winner is None:
            return None
        return self.rules.skunk(self.board.runner_up.front)

    @property
    def next_dealer(self) -> int:
        """Return who deals first in the next game, which is the player furthest behind."""
        return max(
            self.seats.order_from_left(self.deal.dealer),
            key=lambda player: self.board.sides[self.seats.side_of(player)].points_to_win,
        )

    @property
    def valid_entries(self) -> list[LogEntry]:
        """Return the entries that count, in the order that they happened."""
        valid = [entry for entry in self.entries.values() if not entry.void_reason]
        entries = [each for entry in valid for each in (entry, entry.go) if each]
        return [entry for entry in entries if not isinstance(entry.event, Correction)]

    @property
    def entries_this_deal(self) -> list[LogEntry]:
        return [entry for entry in self.valid_entries if entry.deal == self.deal.number]

    def _apply(self, stated: CorrectedEvent) -> None:
        """Add an event to the log and, unless it is void, carry it out."""
        event = stated.event
        entry = LogEntry(
            stated.number,
            event,
            deal=self.deal.number,
            dealer=self.deal.dealer,
            player=self.deal.dealer,
            starter=self.deal.starter,
            corrected=stated.stated_at != stated.number,
            void_reason=self._find_void_reason(stated),
        )
        self.entries[stated.number] = entry
        if entry.void_reason:
            return
        match event:
            case Cut():
                self._apply_cut(entry, event)
            case Lay():
                self._apply_lay(entry, event, stated)
            case Go():
                self._apply_go(entry, event, stated)
            case ShowCards():
                self._apply_show(entry, event, stated)
            case Score():
                self._apply_score(entry, event, stated)
            case Skip():
                self._apply_skip(entry, event.step or self.deal.step)
            case Misdeal():
                self._apply_misdeal(entry, event)
            case NextDeal():
                self._finish_step(self.deal.crib_step)
                entry.player = self.deal.dealer

    def _find_void_reason(self, stated: CorrectedEvent) -> str:
        """Return why a correction has made this event void, or "" if it counts."""
        is_after_win = not stated.removed and self._is_after_win(stated)
        if stated.implied_by and self.deal.play.fits(stated.implied_by):
            return "the next card fits after all"
        if stated.removed:
            return "it was taken off"
        if is_after_win:
            return AFTER_THE_WIN
        match stated.event:
            case Go() if stated.predates_correction and not self.deal.play.go_is_possible:
                return "any card fitted then"
            case Score(reason="heels", points=points) if points and self._corrected_cut:
                return "the starter settles his heels"
        return ""

    def _is_after_win(self, stated: CorrectedEvent) -> bool:
        """Return whether a correction has moved the win to before this event.

        In a game with no correction, an event after the win raises GameError instead.
        """
        event = stated.event
        winner = self.board.winner
        replaces_the_win = isinstance(event, Score) and event.replaces == stated.number - 1
        if winner is None or replaces_the_win or isinstance(event, Correction):
            return False
        if not self.is_corrected:
            raise self.already_won_error()
        return True

    def already_won_error(self) -> GameError:
        winner = self.board.winner
        assert winner is not None
        return GameError(f"{self.seats.sides[winner]} won this game. Start the next, or undo.")

    def _apply_cut(self, entry: LogEntry, cut: Cut) -> None:
        """Turn up the starter, and peg his heels if it is a jack."""
        self.deal.cut(cut.card)
        entry.reason = "heels"
        self._corrected_cut = entry if entry.corrected else None
        if cut.card.rank == Rank.JACK:
            self._peg(entry, HEELS_POINTS, NO_CLAIM)

    def _apply_lay(self, entry: LogEntry, lay: Lay, stated: CorrectedEvent) -> None:
        """Lay a card in the play, and peg what it scores."""
        play = self.deal.play
        for _ in range(lay.goes_before):
            ended_the_count = self.deal.go(for_everyone=False) is not None
            if ended_the_count:
                raise GameError("Nobody else could have laid that card.")
        entry.go_was_possible = play.go_is_possible and len(play.active_players) > 1
        entry.peg = self.deal.lay(lay.card)
        entry.player = play.laid[-1].player
        entry.reason = "play"
        self._counts.lays.append((entry.player, stated))
        entry.reneged_at = play.reneged_at(entry.player, lay.card)
        self._peg(entry, entry.peg.total, lay.claim, stated.predates_correction)
        if self.board.winner is None and play.go_is_possible and self._takes_go(stated):
            go = entry.go = LogEntry(
                entry.number, Go(implied=True), entry.deal, entry.dealer, entry.player, "play"
            )
            go.peg = self.deal.go(for_everyone=True)
            self._peg(go, GO_POINTS, NO_CLAIM)

    def _takes_go(self, stated: CorrectedEvent) -> bool:
        """Return whether a correction has left the card just laid last in its count, with no go.

        Either the next card no longer fits, or the play had ended on a 31 that was not one.
        """
        play, next_number = self.deal.play, stated.next_number
        if stated.next_card:
            was_entered_before = stated.predates_correction or stated.earlier is not None
            return was_entered_before and not play.fits(stated.next_card)
        if next_number is None or not play.ends_after_one_count:
            return False
        as_entered = [laid.as_it_stood(next_number) for _, laid in self._counts.lays]
        return sum(each.card.value for each in as_entered if isinstance(each, Lay)) == MAX_COUNT

    def _apply_go(self, entry: LogEntry, go: Go, stated: CorrectedEvent) -> None:
        """Pass the turn and, once nobody can play, peg the go for whoever laid the last card."""
        entry.player = self.deal.play.player()
        entry.reason = "play"
        entry.peg = self.deal.go(for_everyone=self._is_go_for_everyone(go, stated))
        if entry.peg:
            entry.player = self.deal.play.laid[-1].player
            self._peg(entry, entry.peg.total, go.claim, stated.predates_correction)

    def _is_go_for_everyone(self, go: Go, stated: CorrectedEvent) -> bool:
        """Return whether a go says that nobody can play on, as a claim does.

        After a correction, more players may be left in the count than when the go was entered.
        What came next then tells, as it does for a claim of 0 that release 0.2.0 saved.
        """
        if go.claim.points or (go.claim.points == 0 and not go.may_play_on):
            return True
        if not (go.may_play_on or stated.predates_correction):
            return False
        return stated.next_card is not None and not self.deal.play.fits(stated.next_card)

    def _apply_show(self, entry: LogEntry, shown: ShowCards, stated: CorrectedEvent) -> None:
        """Count the next hand or the crib from its cards, and peg it."""
        step = self.deal.next_count
        entry.player = step.player
        entry.reason = step.name
        show = self._counts.count(entry, shown, stated)
        self._peg(entry, show.total, shown.claim, stated.predates_correction)
        self._finish_step(step)

    def _apply_score(self, entry: LogEntry, score: Score, stated: CorrectedEvent) -> None:
        """Peg a plain number, and move the deal past the step that it is for."""
        entry.player = score.player
        entry.reason = score.reason
        if score.reason == "hand":
            entry.laid = self.deal.cards_from_play(Step("hand", score.player))
        if score.replaces is not None:
            earlier = self.entries.get(score.replaces)
            if earlier is None or earlier.void_reason or not earlier.moves:
                raise GameError("It replaces a score that is not on the board.")
            self._take_back(earlier, "it was replaced")
            entry.deal = earlier.deal
            entry.replaced = earlier.moves[0].points
        if score.cards and score.starter:
            entry.show = count_show(
                score.cards, score.starter, crib=score.crib, suits=score.suits, game=self.rules.game
            )
            if entry.show.total != score.points:
                raise GameError(f"Its cards score {entry.show.total}, not {score.points}.")
            self._counts.give_nobs(entry)
        if score.reason == "heels" and self._corrected_cut and self._corrected_cut.moves:
            self._take_back(self._corrected_cut, _HEELS_PEGGED)
        self._peg(entry, score.points, score.claim, stated.predates_correction)

        if entry.deal != self.deal.number:
            return
        if score.reason in ("heels", "play"):
            # The play stays open, because more points may follow in it.
            self._finish_step(self.deal.cut_step)
        elif score.reason == "hand":
            self._finish_step(Step("hand", score.player))
        elif score.reason == "crib":
            self._finish_step(self.deal.crib_step)

    def _apply_skip(self, entry: LogEntry, step: Step) -> None:
        """Move past a step without pegging anything."""
        entry.player = step.player
        entry.reason = "heels" if step.name == "cut" else step.name
        entry.laid = self.deal.cards_from_play(step)
        if step in self.deal.steps:  # A crib that is skipped twice passes the deal once.
            self._finish_step(step)

    def _apply_misdeal(self, entry: LogEntry, misdeal: Misdeal) -> None:
        """Take this deal's points off the board, and let the same player deal again."""
        entry.replaced = 0
        for earlier in reversed(self.entries_this_deal):
            if earlier is entry:
                continue
            points = sum(move.points for move in earlier.moves)
            if misdeal.keeps_direct and earlier.reason == "direct":
                entry.kept += points
            else:
                entry.replaced += points
                self._take_back(earlier, _MISDEALT)
        self._start_deal(self.deal.dealer, self.deal.number + 1)

    def _start_deal(self, dealer: int, number: int) -> None:
        self.deal = Deal(self.rules, self.seats, dealer, number)
        self._counts = DealCounts(self.deal, self._not_nobs)
        self._corrected_cut = None

    def _finish_step(self, step: Step) -> None:
        """Move past a step, which after the crib passes the deal left. A won game stays put."""
        if self.board.winner is not None:
            return
        if step.name == "crib":
            self._start_deal(self.seats.order_from_left(self.deal.dealer)[0], self.deal.number + 1)
        else:
            self.deal.finish(step)

    def _take_back(self, entry: LogEntry, void_reason: str) -> None:
        if entry.number not in self._taken_back and not entry.void_reason:
            for move in entry.moves:
                self.board.take_back(move)
        entry.void_reason = void_reason

    def _peg(
        self, entry: LogEntry, true_points: int, claim: Claim, predates_correction: bool = False
    ) -> None:
        """Peg the player's points, and then any that the verdict on a claim gives to an opponent.

        The player pegs first, so a player who reaches the game hole gives nothing away.
        """
        # Points that are known to come off again never reach the real board.
        board = deepcopy(self.board) if entry.number in self._taken_back else self.board
        verdict = claim.with_rules(self.rules).judge(true_points)
        entry.true_points = true_points
        entry.verdict = verdict
        if entry.show and entry.show.open_suits:
            entry.question = "suits"
        player_points = verdict.player_points if verdict else true_points
        entry.moves.append(board.peg(self.seats.side_of(entry.player), player_points))

        if verdict and verdict.opponent_points and board.winner is None:
            calling_side = self._find_calling_side(entry.player, claim)
            if calling_side is not None:
                entry.moves.append(board.peg(calling_side, verdict.opponent_points))
            elif predates_correction or entry.question:
                # Nobody could have named a caller for an error that was not yet known.
                entry.question = entry.question or "caller"
            else:
                raise CallerNeededError("Say who called the error: that opponent takes the points.")
        entry.won = self.board.winner is not None

    def _find_calling_side(self, player: int, claim: Claim) -> int | None:
        """Return the side that takes the points for this player's error, if that is known."""
        opponents = self.seats.opponents(player)
        if claim.caller is None:
            return opponents[0] if len(opponents) == 1 else None
        side = self.seats.side_of(claim.caller)
        return side if side in opponents else None
