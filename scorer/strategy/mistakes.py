"""This module judges each card of the play by the chance of winning that it gave up."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from scorer.cards import AnyCard, codes
from scorer.events import Lay
from scorer.game import Game
from scorer.log import LogEntry
from scorer.play import MAX_COUNT, Peg
from scorer.show import count_show
from scorer.strategy.chances import Race
from scorer.strategy.lay import find_win_chances, weigh_lays
from scorer.strategy.reasons import explain
from scorer.strategy.sight import Sight, ranks_of

# A smaller loss of chance says more about the search than about the card. In a level game, it is
# about a fifth of a point.
_MIN_WIN_COST = 0.004
_MAX_REPLIES = 3
_DECIMALS = 4


@dataclass(frozen=True)
class Mistake:
    """A mistake is a card that made a win less likely, judged by what its player could know."""

    event: int
    deal: int
    player: int
    pile: tuple[AnyCard, ...]  # These cards had been laid since the count was 0.
    laid: AnyCard
    better: AnyCard
    win_cost: float  # This is the chance of winning that it gave up.
    cost: float  # These are the points that it gave up, of which there may be none.
    why: str
    missed_win: bool  # The better card would have won at once.

    def to_json(self) -> dict[str, object]:
        cards = {"pile": codes(self.pile), "laid": str(self.laid), "better": str(self.better)}
        return vars(self) | cards


@dataclass(frozen=True)
class Judgement:
    """A judgement is of one card that was laid. There is none where the choice is not known."""

    event: int
    player: int
    was_forced: bool = False
    mistake: Mistake | None = None


@dataclass(frozen=True)
class _Turn:
    entry: LogEntry
    peg: Peg

    @property
    def card(self) -> AnyCard:
        return self.peg.cards[-1]


def judge_cards(game: Game) -> list[Judgement]:
    """Judge the cards of a two-player game, in the order that they were laid."""
    turns = [
        _Turn(entry, entry.peg)
        for entry in game.valid_entries
        if isinstance(entry.event, Lay) and entry.peg
    ]
    deals = groupby(turns, key=lambda turn: turn.entry.deal)
    return [judgement for _, deal in deals for judgement in _judge_deal(game, list(deal))]


def _judge_deal(game: Game, turns: Sequence[_Turn]) -> Iterator[Judgement]:
    """Judge each card of a hand that was all laid. In any other, only a missed win is certain."""
    for position, turn in enumerate(turns):
        entry = turn.entry
        hand = [other.card for other in turns if other.entry.player == entry.player]
        is_known = len(hand) == game.rules.hand_size
        sight = _sight_at(turns, position, game.rules.hand_size)
        needs = game.standing_before(entry.number).needs
        race = Race(
            needs=(needs[entry.player], needs[1 - entry.player]),
            dealer=entry.player == entry.dealer,
            hand=count_show(hand, entry.starter).total if is_known and entry.starter else None,
        )
        points = sight.points_by_card()
        if is_known and len({card.rank for card in points}) == 1:
            yield Judgement(entry.number, entry.player, was_forced=True)
        elif is_known or max(points.values()) >= race.needs[0]:
            yield Judgement(entry.number, entry.player, mistake=_find_mistake(turn, sight, race))


def _find_mistake(turn: _Turn, sight: Sight, race: Race) -> Mistake | None:
    """Set a card against the best that was held.

    The quick search overstates some differences, so a card that it faults is searched again to the
    end of the play. That is too slow for the first lead, where the two searches differ least.
    """
    wins = find_win_chances(sight, race)
    better = max(wins, key=wins.__getitem__)
    if wins[better] - wins[turn.card] >= _MIN_WIN_COST and sight.opponent_holds == _MAX_REPLIES:
        wins = find_win_chances(sight, race, _MAX_REPLIES, (better, turn.card))
    win_cost = wins[better] - wins[turn.card]
    if win_cost < _MIN_WIN_COST:
        return None
    options = {option.card: option for option in weigh_lays(sight)}
    laid, best = options[turn.card], options[better]
    return Mistake(
        event=turn.entry.number,
        deal=turn.entry.deal,
        player=turn.entry.player,
        pile=sight.pile,
        laid=laid.card,
        better=best.card,
        win_cost=round(win_cost, _DECIMALS),
        cost=max(best.net - laid.net, 0.0),
        why=explain(sight.pile, laid, best, race.needs[0]),
        missed_win=best.points >= race.needs[0],
    )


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
