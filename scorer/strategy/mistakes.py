"""This module finds the cards that were laid when a better one was held."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from scorer.cards import AnyCard, codes
from scorer.events import Lay
from scorer.game import Game
from scorer.log import LogEntry
from scorer.play import MAX_COUNT, Peg
from scorer.strategy.lay import LayOption, rank_lays
from scorer.strategy.reasons import explain
from scorer.strategy.sight import Sight, ranks_of

_MIN_COST = 0.25  # points; a smaller difference says more about the search than about the card
_MAX_REPLIES = 3
_ENDGAME_HOLES = 4  # With a player so near the end, the most points are no longer the aim.


@dataclass(frozen=True)
class Mistake:
    """A mistake is a card of the play that cost points, judged by what its player could know."""

    event: int
    deal: int
    player: int
    pile: tuple[AnyCard, ...]  # These cards had been laid since the count was 0.
    laid: AnyCard
    better: AnyCard
    cost: float  # points
    why: str

    def to_json(self) -> dict[str, object]:
        cards = {"pile": codes(self.pile), "laid": str(self.laid), "better": str(self.better)}
        return vars(self) | cards


@dataclass(frozen=True)
class _Turn:
    entry: LogEntry
    peg: Peg

    @property
    def card(self) -> AnyCard:
        return self.peg.cards[-1]


def find_mistakes(game: Game) -> list[Mistake]:
    """Return the mistakes of a two-player game, in the order that they were made."""
    turns = [
        _Turn(entry, entry.peg)
        for entry in game.valid_entries
        if isinstance(entry.event, Lay) and entry.peg
    ]
    deals = groupby(turns, key=lambda turn: turn.entry.deal)
    return [mistake for _, deal in deals for mistake in _judge_deal(game, list(deal))]


def _judge_deal(game: Game, turns: Sequence[_Turn]) -> Iterator[Mistake]:
    """Judge each card of a player who laid a whole hand, since only then is the hand known."""
    for position, turn in enumerate(turns):
        player = turn.entry.player
        hand = [other for other in turns if other.entry.player == player]
        if len(hand) < game.rules.hand_size or turn is hand[-1]:
            continue
        sight = _sight_at(turns, position, game.rules.hand_size)
        laid, best = _weigh(sight, turn.card)
        needs = game.standing_before(turn.entry.number).needs
        missed_the_win = best.points >= needs[player]
        if best.net - laid.net >= _MIN_COST and (min(needs) > _ENDGAME_HOLES or missed_the_win):
            yield Mistake(
                event=turn.entry.number,
                deal=turn.entry.deal,
                player=player,
                pile=sight.pile,
                laid=laid.card,
                better=best.card,
                cost=best.net - laid.net,
                why=explain(sight.pile, laid, best),
            )


def _weigh(sight: Sight, card: AnyCard) -> tuple[LayOption, LayOption]:
    """Return the option that was taken, and the best one.

    The quick search overstates some differences, so a card that it faults is searched again to the
    end of the play. That is too slow for the first lead, where the two searches differ least.
    """

    def pick(options: Sequence[LayOption]) -> tuple[LayOption, LayOption]:
        return next(option for option in options if option.card == card), options[0]

    laid, best = pick(rank_lays(sight))
    if best.net - laid.net >= _MIN_COST and sight.opponent_holds == _MAX_REPLIES:
        return pick(rank_lays(sight, _MAX_REPLIES))
    return laid, best


def _sight_at(turns: Sequence[_Turn], position: int, hand_size: int) -> Sight:
    """Return what the player of one turn knew, which is nothing of the opponent's later cards."""
    turn = turns[position]
    player = turn.entry.player
    pile = turn.peg.cards[:-1]
    theirs = [earlier for earlier in turns[:position] if earlier.entry.player != player]
    seen = [earlier.card for earlier in turns[: position - len(pile)]]
    if turn.entry.starter:
        seen.append(turn.entry.starter)
    # The opponent could not play wherever a count ended, or we laid twice running.
    go_counts = [
        before.peg.count
        for before, after in pairwise(turns[: position + 1])
        if len(after.peg.cards) == 1 or before.entry.player == after.entry.player == player
    ]
    return Sight(
        held=tuple(later.card for later in turns[position:] if later.entry.player == player),
        pile=pile,
        their_turns=tuple(ranks_of(earlier.peg.cards) for earlier in theirs),
        opponent_holds=hand_size - len(theirs),
        seen=tuple(seen),
        go_count=min(go_counts, default=MAX_COUNT),
    )
