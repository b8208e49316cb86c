"""The game: replays a record's events into pegs, the dealer, a winner and the match score."""

from dataclasses import dataclass, field, replace

from scorer.errors import GameError
from scorer.muggins import judge_claim
from scorer.record import Event, NextDeal, NextGame, Record, Score

HEELS_POINTS = 2
# At 121: the highest losing score, the games that it costs, and its name.
SKUNKS = ((60, 4, "double skunk"), (90, 2, "skunk"))
_SKUNK_TARGET = 121
_REASON_TEXT = {
    "heels": " for his heels",
    "play": " in the play",
    "hand": " for the hand",
    "crib": " for the crib",
    "direct": "",
}


@dataclass
class Side:
    """A player or a partnership, with its pegs."""

    name: str
    front: int = 0
    back: int = 0
    games: int = 0


@dataclass
class _Pegged:
    """What an event did, kept so that a later one can take it back."""

    score: Score
    deal: int
    moves: list[tuple[Side, int, int]] = field(default_factory=list)  # points, back peg before


class Game:
    """The table after a record's events. Raises GameError if they could not have happened."""

    def __init__(self, record: Record) -> None:
        self.record = record
        names = record.players
        if record.partners:
            names = (f"{names[0]} & {names[2]}", f"{names[1]} & {names[3]}")
        self.sides = [Side(name) for name in names]
        self.log: list[str] = []  # a line for each event
        self.number = 1
        self.deal = 1
        self.winner: Side | None = None
        self._first_dealer = record.first_dealer
        self._pegged: dict[int, _Pegged] = {}  # this game's standing scores, by event number
        for event in record.events:
            self._apply(event)

    def side_of(self, player: int) -> Side:
        return self.sides[player % len(self.sides)]

    @property
    def dealer(self) -> int:
        return (self._first_dealer + self.deal - 1) % len(self.record.players)

    @property
    def counting_order(self) -> list[tuple[int, str]]:
        """The hands from the dealer's left round to the dealer, and then the crib."""
        players = len(self.record.players)
        hands = [((self.dealer + step) % players, "hand") for step in range(1, players + 1)]
        return [*hands, (self.dealer, "crib")]

    @property
    def next_to_count(self) -> tuple[int, str]:
        """The first count after the latest one pegged in this deal."""
        order = self.counting_order
        done = [n for n, turn in enumerate(order[:-1]) if self.has_pegged(*turn)]
        return order[max(done, default=-1) + 1]

    def has_pegged(self, player: int, reason: str) -> bool:
        """Whether the player has pegged for that reason in this deal."""
        return self._in_this_deal(player, reason) is not None

    def standing(self, ref: str) -> Score | None:
        """The score on the board that came from this count or card."""
        return next((p.score for p in self._pegged.values() if p.score.ref == ref), None)

    def callers(self, player: int) -> list[int]:
        """One player of each side that could call this player's error."""
        return [n for n, side in enumerate(self.sides) if side is not self.side_of(player)]

    def skunk(self, loser: Side) -> tuple[int, str]:
        """The games that a finished game cost this side, and the name for that if it has one."""
        for highest, games, name in SKUNKS if self.record.target == _SKUNK_TARGET else ():
            if loser.front <= highest:
                return games, name
        return 1, ""

    @property
    def runner_up(self) -> Side:
        return max((s for s in self.sides if s is not self.winner), key=lambda side: side.front)

    def with_event(self, event: Event) -> "Game":
        return Game(replace(self.record, events=(*self.record.events, event)))

    def undone(self) -> "Game":
        return Game(replace(self.record, events=self.record.events[:-1]))

    def pegged_before(self, score: Score) -> int | None:
        """The event that pegged the same count, or the same player's hand in this deal."""
        for number, pegged in self._pegged.items():
            if score.ref and pegged.score.ref == score.ref:
                return number
        return self._in_this_deal(score.player, "hand") if score.reason == "hand" else None

    def claim_pegged(self, score: Score) -> int | None:
        """The side's latest peg, if that was made directly and is just what it now claims."""
        side = self.side_of(score.player)
        for number, pegged in reversed(self._pegged.items()):
            earlier = pegged.score
            if self.side_of(earlier.player) is side:
                fits = (earlier.reason, earlier.points) == ("direct", score.claimed)
                return number if fits and pegged.deal == self.deal else None
        return None

    def _in_this_deal(self, player: int, reason: str) -> int | None:
        for number, pegged in self._pegged.items():
            if (pegged.deal, pegged.score.player, pegged.score.reason) == (
                self.deal,
                player,
                reason,
            ):
                return number
        return None

    def _apply(self, event: Event) -> None:
        if isinstance(event, NextGame):
            self.log.append(self._next_game())
            return
        corrects_the_win = isinstance(event, Score) and event.replaces == len(self.log) - 1
        if self.winner and not corrects_the_win:
            raise GameError(f"{self.winner.name} won this game. Start the next one, or undo.")
        if isinstance(event, NextDeal):
            self.deal += 1
            self.log.append(f"The deal passes to {self.record.players[self.dealer]}.")
        else:
            self.log.append(self._score(event))

    def _next_game(self) -> str:
        if not self.winner:
            raise GameError("This game is not over yet. Finish it, or start a new match.")
        from_the_left = [player for player, _ in self.counting_order]
        self._first_dealer = min(from_the_left, key=lambda player: self.side_of(player).front)
        for side in self.sides:
            side.front = side.back = 0
        self.number, self.deal, self.winner, self._pegged = self.number + 1, 1, None, {}
        return f"Game {self.number}: {self.record.players[self.dealer]} deals first."

    def _take_back(self, number: int) -> _Pegged:
        if number not in self._pegged:
            raise GameError("The game is damaged: a score replaces one that is not on the board.")
        if self.winner:
            self.winner.games -= self.skunk(self.runner_up)[0]
            self.winner = None
        earlier = self._pegged.pop(number)
        for side, points, back in earlier.moves:
            side.front -= points
            side.back = min(back, side.front)
        return earlier

    def _score(self, score: Score) -> str:
        earlier = None if score.replaces is None else self._take_back(score.replaces)
        pegged = _Pegged(score, earlier.deal if earlier else self.deal)
        self._pegged[len(self.log)] = pegged
        name, reason = self.record.players[score.player], _REASON_TEXT[score.reason]
        if score.reason == "direct":
            name = self.side_of(score.player).name
        claimed = score.points if score.claimed is None else score.claimed
        verdict = judge_claim(claimed, score.points, muggins=score.muggins, literal=True)
        self._peg(pegged, self.side_of(score.player), verdict.player_points)
        line = f"{name} pegs {verdict.player_points}{reason}"
        if verdict.verdict != "correct":
            line += f" (claimed {claimed}, true {score.points})"
        if verdict.opponent_points and not self.winner:
            caller = self._caller(score)
            self._peg(pegged, caller, verdict.opponent_points)
            why = "muggins" if verdict.verdict == "under" else "the excess"
            line += f"; {verdict.opponent_points} to {caller.name} for {why}"
        if earlier:
            line += f", replacing the {earlier.moves[0][1]} pegged before"
        if self.winner:
            return f"{line}. Game to {self.winner.name}."
        if score.reason == "crib" and pegged.deal == self.deal:
            self.deal += 1
        return f"{line}."

    def _caller(self, score: Score) -> Side:
        possible = [self.sides[n] for n in self.callers(score.player)]
        if score.caller is None and len(possible) == 1:
            return possible[0]
        if score.caller is None or self.side_of(score.caller) not in possible:
            raise GameError("Say which opponent called the error: that player takes the points.")
        return self.side_of(score.caller)

    def _peg(self, pegged: _Pegged, side: Side, points: int) -> None:
        points = min(points, self.record.target - side.front)
        pegged.moves.append((side, points, side.back))
        if points:
            side.back, side.front = side.front, side.front + points
        if side.front == self.record.target:
            self.winner = side
            side.games += self.skunk(self.runner_up)[0]
