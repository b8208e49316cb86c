"""What players mean by what they do at the table, as the events that record it."""

from dataclasses import replace

from scorer.cards import AnyCard, Rank
from scorer.errors import GameError
from scorer.events import CorrectableEvent, Event, Go, Lay, Score, ShowCards, Skip
from scorer.game import Game
from scorer.log import LogEntry
from scorer.muggins import NO_CLAIM, Claim
from scorer.rules import HEELS_POINTS
from scorer.show import Show, count_show
from scorer.suits import Suits


def laying(game: Game, card: AnyCard) -> list[Event]:
    """A card that cannot fit says that nobody could play, and leads the next count, if any."""
    play = game.deal.play
    if play.fits(card):
        return [Lay(card)]
    *goes, last = [Go(implied=True) for _ in play.active_players]
    return [*goes, Go()] if play.ends_after_one_count else [*goes, last, Lay(card)]


def ending_the_play(game: Game) -> list[Event]:
    return [Skip(implied=True), Skip()] if game.deal.step.name == "cut" else [Skip()]


def heels(game: Game) -> Score | None:
    """His heels as a plain number, while the dealer can still take it."""
    taken = any(entry.reason == "heels" and entry.true_points for entry in game.entries_this_deal)
    if taken or game.deal.step.is_count or game.deal.starter:
        return None
    return Score(game.deal.dealer, "heels", HEELS_POINTS)


def heels_overlooked(game: Game, starter: AnyCard | None) -> bool:
    """Whether a count is the first to name a jack as the starter, with nothing said of heels."""
    said = any(e.reason == "heels" and e.true_points is not None for e in game.entries_this_deal)
    return starter is not None and starter.rank == Rank.JACK and not (said or game.deal.starter)


def late_heels(game: Game, pegged_already: bool) -> Score:
    return Score(game.deal.dealer, "heels", 0 if pegged_already else HEELS_POINTS)


def by_hand(side: int, points: int) -> Score:
    """Points that belong to no step of the deal, and leave it where it is. Here 19 is 19."""
    return Score(side, "direct", points)


def plain_score(game: Game, player: int, reason: str, said: int) -> Score:
    points = game.rules.points_meant(said)
    if reason in ("hand", "crib"):
        game.rules.require_possible_show(points, reason == "crib")
    return Score(player, reason, points)


def pegging(game: Game, side: int, said: int) -> Score:
    """Points for a side in the play."""
    in_the_play = not game.deal.step.is_count and game.seats.is_single_player(side)
    return plain_score(game, side, "play" if in_the_play else "direct", said)


def counting(game: Game, said: int) -> Score:
    """The next hand or the crib, as a plain number."""
    step = game.deal.next_count
    return plain_score(game, step.player, step.name, said)


def _as_pegged(game: Game, score: Score) -> Claim:
    """A plain number that is challenged was its player's claim."""
    if score.claim.points is not None:
        return score.claim
    return Claim(score.points, game.rules.muggins, literal=True)


def restated(entry: LogEntry) -> Event:
    """The event as it now stands, after any correction to the cut or the play."""
    if isinstance(entry.event, ShowCards) and entry.show:
        said_of = entry.event.suits_of if entry.suits else ()
        return replace(entry.event, starter=entry.show.starter, suits=entry.suits, suits_of=said_of)
    return entry.event


def claimed(
    game: Game, entry: LogEntry, said: int | None, literal: bool = False
) -> CorrectableEvent:
    """A score worked out from cards, with what its player claimed."""
    if isinstance(entry.event, Score) and entry.show:
        points = None if said is None else game.rules.points_meant(said)
        return replace(entry.event, claim=Claim(points, game.rules.muggins, literal=True))
    if not isinstance(event := restated(entry), Lay | Go | ShowCards):
        raise GameError("There is no count here to claim against.")
    return replace(event, claim=Claim(said, game.rules.muggins, literal))


def challenged(game: Game, score: Score, true: int) -> Score:
    """A plain number, with what it should have been."""
    points = plain_score(game, score.player, score.reason, true).points
    claim = _as_pegged(game, score)
    return Score(score.player, score.reason, points, claim, score.replaces)


def renumbered(game: Game, entry: LogEntry, player: int, said: int) -> Score:
    """A score put right as a plain number, at no cost to anyone."""
    replaces = entry.event.replaces if isinstance(entry.event, Score) else None
    return replace(plain_score(game, player, entry.reason, said), replaces=replaces)


def recounted(game: Game, entry: LogEntry, show: Show) -> CorrectableEvent:
    """A hand, a crib or a plain number, checked against its cards."""
    event = entry.event
    if not isinstance(event, Score):
        claim = event.claim if isinstance(event, ShowCards) else NO_CLAIM
        return ShowCards(show.hand, show.starter, claim=claim)
    checked = replace(event, points=show.total, claim=_as_pegged(game, event))
    return replace(checked, cards=show.hand, starter=show.starter, suits=None, crib=show.crib)


def with_suits(fact: ShowCards | Score, show: Show, suits: Suits) -> CorrectableEvent:
    if isinstance(fact, ShowCards):
        return replace(fact, suits=suits, suits_of=(*show.hand, show.starter))
    told = count_show(show.hand, show.starter, crib=show.crib, suits=suits, game=show.game)
    return replace(fact, suits=suits, points=told.total)
