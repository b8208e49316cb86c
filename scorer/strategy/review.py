"""This module looks back over a game of two-player six-card: where it turned, and what it cost."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import fsum

from scorer import unnamed_skips
from scorer.errors import GameError
from scorer.events import Go, Lay, NextDeal, Score, ShowCards
from scorer.game import Game, Standing
from scorer.log import LogEntry, entry_text, is_worth_a_line
from scorer.match import Match
from scorer.record import parse_events
from scorer.rules import MIN_PLAYERS, STANDARD
from scorer.strategy import chances
from scorer.strategy.mistakes import Judgement, Mistake, judge_cards
from scorer.strategy.tables import role_name

_TURNING_POINTS = 3
_COSTLIEST = 3
_CARDS_FOR_A_NUMBER = 3  # Points of the play that are given as a number come about so often.
_LAST_CARD = 2 * STANDARD.hand_size - 1
_DECIMALS = 4
_SOURCES = {
    "hand": "in the show",
    "crib": "in the show",
    "play": "in the play",
    "heels": "for his heels",
    "direct": "with Peg by hand",
}


@dataclass(frozen=True)
class TurningPoint:
    """This is an event that moved the first side's chance of winning from `before` to `after`."""

    event: int
    deal: int
    text: str
    before: float
    after: float


@dataclass(frozen=True)
class Account:
    """An account says where one player gained and lost points."""

    cards: float  # Their hands and cribs scored so much more than average ones.
    play: float  # Their mistakes in the play cost so much.
    missed: int  # They claimed so much less than they had scored.
    muggins: int  # The opponent took so much of that.
    excess: int  # The opponent took so much for what they overclaimed.
    judged: int  # So many of their cards were chosen from a hand that is known.


@dataclass(frozen=True)
class Review:
    """A review is of one game. Each chance in it is the first side's."""

    first_event: int  # This is the number in the match of the game's first event.
    opening_chance: float
    chances: tuple[float, ...]  # There is one for after each event.
    turning_points: tuple[TurningPoint, ...]  # The largest is first.
    mistakes: tuple[Mistake, ...]  # The worst is first.
    accounts: tuple[Account, ...]
    has_cards: bool  # This is false for a game that was kept on the board alone.
    summary: str  # These sentences say where the margin came from.

    def costliest(self, player: int) -> list[Mistake]:
        """Return the few mistakes that cost this player most."""
        return [mistake for mistake in self.mistakes if mistake.player == player][:_COSTLIEST]

    def to_json(self) -> dict[str, object]:
        """Return what is said of this game alone, as docs/reference.md describes it."""
        return {
            "turning_points": [vars(point) for point in self.turning_points],
            "players": [vars(account) for account in self.accounts],
            "summary": self.summary,
        }


def replay_game(match: Match, position: int) -> Game:
    """Return one of a match's games, counting from 0."""
    if position == len(match.finished):
        return match.game
    record = match.record
    earlier = match.finished[:position]
    dealer = earlier[-1].next_dealer if earlier else record.first_dealer
    first = sum(len(finished.log) + 1 for finished in earlier)
    events = parse_events(json.loads(record.finished[position]), record.seats, record.rules, first)
    return unnamed_skips.replay_game(record.rules, record.seats, dealer, events[:-1], first)


def review_match(match: Match) -> list[Review]:
    """Review each game of a match, in order."""
    return [review_game(replay_game(match, position)) for position in range(match.number)]


def match_json(reviews: Sequence[Review]) -> dict[str, object]:
    """Return the object that docs/reference.md describes under "A review"."""
    # Each later game opens with the event that cleared the board for it.
    all_chances = [
        chance for review in reviews for chance in (review.opening_chance, *review.chances)
    ]
    mistakes = _worst_first([mistake for review in reviews for mistake in review.mistakes])
    return {
        "chances": all_chances[1:],
        "mistakes": [mistake.to_json() for mistake in mistakes],
        "games": [review.to_json() for review in reviews],
    }


def review_game(game: Game) -> Review:
    """Review a game as it stands after every correction. Raise GameError for other games."""
    if not chances.has_chances(game.rules, game.seats):
        raise GameError("Only two-player six-card can be reviewed, and this game is not that.")
    opening_chance = _first_side_chance(game.standing_before(game.first), numbers_in_play=0)
    all_chances = [round(chance, _DECIMALS) for chance in (opening_chance, *_follow_chances(game))]
    judgements = judge_cards(game)
    mistakes = _worst_first([each.mistake for each in judgements if each.mistake])
    accounts = tuple(_draw_up_account(game, player, judgements) for player in range(MIN_PLAYERS))
    has_cards = any(isinstance(entry.event, Lay | ShowCards) for entry in game.valid_entries)
    return Review(
        first_event=game.first,
        opening_chance=all_chances[0],
        chances=tuple(all_chances[1:]),
        turning_points=_find_turning_points(game, all_chances, judgements),
        mistakes=mistakes,
        accounts=accounts,
        has_cards=has_cards,
        summary=_summarize(game, mistakes) if has_cards else "",
    )


def _worst_first(mistakes: Sequence[Mistake]) -> tuple[Mistake, ...]:
    return tuple(sorted(mistakes, key=lambda mistake: -mistake.win_cost))


def _follow_chances(game: Game) -> Iterator[float]:
    """Yield the first side's chance after each event."""
    follows_the_deal = any(
        entry.reason != "direct" or isinstance(entry.event, NextDeal)
        for entry in game.valid_entries
    )
    numbers_in_play: Counter[int] = Counter()  # The keys are the deals' numbers.
    for entry in game.entries.values():
        standing = game.standing_before(entry.number + 1)
        if isinstance(entry.event, Score) and entry.reason == "play" and not entry.void_reason:
            numbers_in_play[entry.deal] += 1
        if follows_the_deal or 0 in standing.needs:
            yield _first_side_chance(standing, numbers_in_play[entry.deal])
        else:  # Every point was pegged by hand, so either player may be the dealer.
            first, second = standing.needs
            yield (chances.before_deal(first, second) + 1 - chances.before_deal(second, first)) / 2


def _first_side_chance(standing: Standing, numbers_in_play: int) -> float:
    """Return the chance from the pegs and the step of the deal, with no look at anyone's cards."""
    if 0 in standing.needs:
        return float(standing.needs[0] == 0)
    needs = standing.needs[standing.dealer], standing.needs[1 - standing.dealer]
    step = standing.step
    if step.name == "cut":
        dealer_wins = chances.before_deal(*needs)
    elif step.name == "play":
        cards_laid = standing.cards_laid + numbers_in_play * _CARDS_FOR_A_NUMBER
        dealer_wins = chances.in_play(*needs, min(cards_laid, _LAST_CARD))
    else:
        count = _name_count(step.name, step.player == standing.dealer)
        dealer_wins = chances.in_show(*needs, chances.COUNTS[chances.COUNTS.index(count) :])
    return dealer_wins if standing.dealer == 0 else 1 - dealer_wins


def _name_count(reason: str, is_dealer: bool) -> str:
    """Return which of `chances.COUNTS` a hand or a crib is."""
    return reason if reason == "crib" else f"{role_name(is_dealer)}_hand"


def _find_turning_points(
    game: Game, all_chances: Sequence[float], judgements: Sequence[Judgement]
) -> tuple[TurningPoint, ...]:
    """Return the events that moved the chance most. A go or a forced card decided nothing."""
    forced = {each.event for each in judgements if each.was_forced}
    points = [
        TurningPoint(entry.number, entry.deal, entry_text(entry, game.seats), before, after)
        for entry, (before, after) in zip(game.entries.values(), pairwise(all_chances), strict=True)
        if before != after
        and is_worth_a_line(entry)
        and entry.number not in forced
        and not isinstance(entry.event, Go)
    ]
    points.sort(key=lambda point: -abs(point.after - point.before))
    return tuple(points[:_TURNING_POINTS])


def _draw_up_account(game: Game, player: int, judgements: Sequence[Judgement]) -> Account:
    entries = [entry for entry in game.valid_entries if entry.player == player]
    verdicts = [entry.verdict for entry in entries if entry.verdict]
    chosen = [each for each in judgements if each.player == player and not each.was_forced]
    given_away: Counter[str] = Counter()
    for entry in entries:
        if entry.verdict:
            given_away[entry.verdict.verdict] += sum(move.points for move in entry.moves[1:])
    return Account(
        cards=fsum(_points_above_average(entry) for entry in entries),
        play=fsum(each.mistake.cost for each in chosen if each.mistake),
        missed=sum(verdict.true - verdict.player_points for verdict in verdicts),
        muggins=given_away["under"],
        excess=given_away["over"],
        judged=len(chosen),
    )


def _points_above_average(entry: LogEntry) -> float:
    if entry.reason not in ("hand", "crib") or entry.true_points is None:
        return 0.0
    count = _name_count(entry.reason, entry.player == entry.dealer)
    return entry.true_points - chances.mean_points(count)


def _summarize(game: Game, mistakes: Sequence[Mistake]) -> str:
    """Split a won game's margin by where it was pegged, and say what the loser missed."""
    winner = game.board.winner
    if winner is None:
        return ""
    names = game.seats.players
    leads: Counter[str] = Counter()
    for entry in game.valid_entries:
        for position, move in enumerate(entry.moves):
            source = "from wrong claims" if position else _SOURCES[entry.reason]
            leads[source] += move.points if move.side == winner else -move.points
    parts = [
        f"{abs(lead)} {'more' if lead > 0 else 'fewer'} {source}"
        for source, lead in leads.most_common()
        if lead
    ]
    *others, last = parts
    listed = f"{', '.join(others)} and {last}" if others else last
    summary = f"{names[winner]} won by {game.board.runner_up.points_to_win}, pegging {listed}."
    return f"{summary} {_find_what_was_missed(game, 1 - winner, mistakes)}".rstrip()


def _find_what_was_missed(game: Game, loser: int, mistakes: Sequence[Mistake]) -> str:
    """Return a sentence on a win that the loser missed, or else on their worst card, or ""."""
    name = game.seats.players[loser]
    for entry in game.valid_entries:
        needs = game.standing_before(entry.number).needs[loser]
        if entry.player == loser and entry.verdict and entry.verdict.true >= needs:
            return (
                f"{name} would have won in deal {entry.deal} by claiming all {entry.verdict.true}."
            )
    theirs = [mistake for mistake in mistakes if mistake.player == loser]
    if missed := next((each for each in theirs if each.missed_win), None):
        return f"{name} would have won in deal {missed.deal} with the {missed.better.label}."
    if not theirs:
        return ""
    return (
        f"{name}’s costliest card, the {theirs[0].laid.label} in deal {theirs[0].deal}, "
        f"cut the chance of winning by {theirs[0].win_cost:.1%}."
    )
