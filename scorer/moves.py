"""This module turns what players do at the table into the events that record it.

A side has the number of its first player, so a score for a side is recorded under that number.

The functions named `with_…` restate an earlier event, for use in a `Correction`. None of them
checks that its event can happen: `legal_moves` does that.
"""

from dataclasses import replace

from scorer.cards import AnyCard, Rank
from scorer.deal import Deal
from scorer.errors import PlayError
from scorer.events import (
    CorrectableEvent,
    Correction,
    Cut,
    Event,
    Go,
    Lay,
    Misdeal,
    Score,
    ShowCards,
    Skip,
)
from scorer.game import Game
from scorer.log import LogEntry
from scorer.muggins import NO_CLAIM, Claim
from scorer.play import GO_POINTS
from scorer.rules import HEELS_POINTS
from scorer.show import Show, count_show
from scorer.suits import Suits

# Points that were pegged by hand belong to no deal, so a misdeal leaves them.
MISDEAL = Misdeal(keeps_direct=True)


def events_for_card(game: Game, card: AnyCard) -> list[Event]:
    """Return the events for a card that a player lays.

    A card that does not fit shows that nobody could play. It implies their goes, and then leads
    the next count, unless the go has ended the play or won the game.
    """
    play = game.deal.play
    if play.fits(card):
        return [Lay(card)]
    goes: list[Event] = [Go(implied=True) for _ in play.active_players]
    side_with_the_go = game.board.sides[game.seats.side_of(play.laid[-1].player)]
    if play.ends_after_one_count or side_with_the_go.points_to_win <= GO_POINTS:
        return [*goes[:-1], Go()]
    return [*goes, Lay(card)]


def lay_for_player(deal: Deal, player: int, card: AnyCard) -> list[Event]:
    """Let this player lay a card next, and return the events for that, or raise PlayError.

    A card that is laid out of turn shows that those whose turn it was said go. If their go ends
    the play, the card is not laid.
    """
    play, goes = deal.play, list[Event]()
    if play.fits(card):
        while play.to_play != player and player in play.active_players:
            deal.go(for_everyone=False)
            goes.append(Go())
    else:
        goes += [Go(implied=True) for _ in play.active_players]
        deal.go(for_everyone=True)
        if play.to_play is None:
            return [*goes[:-1], Go()]
    if play.to_play != player:
        raise PlayError(f"It is not {deal.seats.players[player]}’s turn.")
    deal.lay(card)
    return [*goes, Lay(card)]


def events_to_end_play(game: Game) -> list[Event]:
    """Return the events that move on to the show, from the cut or from the play."""
    deal = game.deal
    if deal.step.name == "cut":
        return [Skip(deal.cut_step, implied=True), Skip(deal.play_step)]
    return [Skip(deal.play_step)]


def heels_score(game: Game) -> Score | None:
    """Return his heels as a plain number, or None if the dealer can no longer take it."""
    taken = any(entry.reason == "heels" and entry.true_points for entry in game.entries_this_deal)
    if taken or game.deal.step.is_count or game.deal.starter:
        return None
    return Score(game.deal.dealer, "heels", HEELS_POINTS)


def is_heels_overlooked(game: Game, starter: AnyCard | None) -> bool:
    """Return whether a count is the first to name a jack as the starter, with heels unsettled."""
    if starter is None or starter.rank != Rank.JACK or game.deal.starter:
        return False
    return not _is_heels_settled(game.entries_this_deal)


def _is_heels_settled(deal: list[LogEntry]) -> bool:
    """Return whether a deal's entries peg his heels, or say that it is on the board already."""
    return any(entry.reason == "heels" and entry.true_points is not None for entry in deal)


def heels_pegged_by_hand(game: Game, event: Event) -> LogEntry | None:
    """Return a 2 pegged by hand that may be his heels, if a correction is to peg that again."""
    event = starter_correction(game, event) or event
    if not (isinstance(event, Correction) and isinstance(event.replacement, Cut)):
        return None
    cut = game.entries[event.number]
    deal = [entry for entry in game.valid_entries if entry.deal == cut.deal]
    if event.replacement.card.rank != Rank.JACK or _is_heels_settled(deal):
        return None
    wanted = "direct", game.seats.side_of(cut.dealer), HEELS_POINTS
    return next(
        (each for each in deal if (each.reason, each.player, each.true_points) == wanted), None
    )


def starter_correction(game: Game, event: Event) -> Correction | None:
    """Return the correction of a skipped cut that a corrected count calls for, if any.

    That count is all that names the deal's starter, so his heels must agree with it.
    """
    if not (isinstance(event, Correction) and isinstance(event.replacement, ShowCards)):
        return None
    count, starter = game.entries[event.number], event.replacement.starter
    if count.starter or starter is None:
        return None
    deal = [entry for entry in game.valid_entries if entry.deal == count.deal]
    skips = (entry for entry in deal if isinstance(entry.event, Skip))
    skipped_cut = next((entry for entry in skips if entry.reason == "heels"), None)
    if skipped_cut is None or _is_heels_settled(deal) == (starter.rank == Rank.JACK):
        return None
    return Correction(skipped_cut.number, Cut(starter))


def late_heels_score(game: Game, pegged_already: bool) -> Score:
    """Return the score that settles his heels, once a count has shown the starter to be a jack."""
    return Score(game.deal.dealer, "heels", 0 if pegged_already else HEELS_POINTS)


def direct_score(side: int, points: int) -> Score:
    """Return points that belong to no step of the deal. Here a 19 is really 19."""
    return Score(side, "direct", points)


def play_score(game: Game, side: int, said: int) -> Score:
    """Return a side's points in the play, as a plain number."""
    return Score(side, "play", game.rules.points_meant(said))


def count_score(game: Game, said: int) -> Score:
    """Return the next hand or the crib, as a plain number."""
    step = game.deal.next_count
    return Score(step.player, step.name, game.rules.points_meant(said))


def current_event(entry: LogEntry) -> CorrectableEvent:
    """Return an entry's event as it now stands, after any correction to the cut or the play."""
    event = entry.event
    assert isinstance(event, CorrectableEvent)
    if isinstance(event, ShowCards) and entry.show:
        suits_of = event.suits_of if entry.suits else ()
        cards = entry.show.hand if event.cards else ()
        return replace(
            event, cards=cards, starter=entry.show.starter, suits=entry.suits, suits_of=suits_of
        )
    return event


def _claim_to_judge_again(game: Game, event: Event) -> Claim:
    """Return what was claimed, without who called the last error: a new one is called afresh.

    A plain number with no claim of its own was its player's claim.
    """
    if not isinstance(event, ShowCards | Score):
        return NO_CLAIM
    if event.claim.points is not None:
        return Claim(event.claim.points, game.rules.muggins, event.claim.literal)
    if isinstance(event, Score):
        return Claim(event.points, game.rules.muggins, literal=True)
    return NO_CLAIM


def with_claim(
    game: Game, entry: LogEntry, said: int | None, literal: bool = False
) -> CorrectableEvent:
    """Restate a score that was worked out from cards, with what its player claimed."""
    event = current_event(entry)
    if isinstance(event, Score):
        points = None if said is None else game.rules.points_meant(said)
        return replace(event, claim=Claim(points, game.rules.muggins, literal=True))
    claim = Claim(said, game.rules.muggins, literal)
    if isinstance(event, Go):  # A claim on a go ends the count, whatever an old file allowed.
        return replace(event, claim=claim, may_play_on=False)
    assert isinstance(event, Lay | ShowCards)
    return replace(event, claim=claim)


def with_true_points(game: Game, entry: LogEntry, said: int) -> Score:
    """Restate a plain number with what it should have been, so that it is judged as a claim."""
    score = entry.event
    assert isinstance(score, Score)
    claim = _claim_to_judge_again(game, score)
    return Score(score.player, score.reason, game.rules.points_meant(said), claim, score.replaces)


def with_points(game: Game, entry: LogEntry, side: int, said: int) -> Score:
    """Restate a score as a plain number for a side, at no cost to anyone."""
    player = entry.player if side == game.seats.side_of(entry.player) else side
    points = said if entry.reason == "direct" else game.rules.points_meant(said)
    replaces = entry.event.replaces if isinstance(entry.event, Score) else None
    return Score(player, entry.reason, points, replaces=replaces)


def with_card(entry: LogEntry, card: AnyCard) -> Cut | Lay:
    """Restate a card that was laid, or the starter."""
    return replace(entry.event, card=card) if isinstance(entry.event, Lay) else Cut(card)


def with_cards(game: Game, entry: LogEntry, show: Show) -> CorrectableEvent:
    """Restate a hand, a crib or a plain number as counted from these cards."""
    claim = _claim_to_judge_again(game, entry.event)
    if not isinstance(entry.event, Score):
        return ShowCards(show.hand, show.starter, claim=claim)
    return replace(
        entry.event,
        points=show.total,
        claim=claim,
        cards=show.hand,
        starter=show.starter,
        suits=None,
        crib=show.crib,
    )


# The rest answer a question about an event, which may be a new one or a correction.


def stated_event(event: Event) -> Event | None:
    """Return what an event says happened, which for a correction is its replacement."""
    return event.replacement if isinstance(event, Correction) else event


def _with_stated_event(event: Event, stated: CorrectableEvent) -> Event:
    return replace(event, replacement=stated) if isinstance(event, Correction) else stated


def with_suits(event: Event, show: Show, suits: Suits) -> Event:
    """Add the players' answer about the suits of `show`, which is the event's count."""
    stated = stated_event(event)
    if isinstance(stated, ShowCards):
        suits_of = (*show.hand, show.starter)
        return _with_stated_event(event, replace(stated, suits=suits, suits_of=suits_of))
    assert isinstance(stated, Score)
    counted = count_show(show.hand, show.starter, crib=show.crib, suits=suits, game=show.game)
    return _with_stated_event(event, replace(stated, suits=suits, points=counted.total))


def with_caller(event: Event, caller: int | None) -> Event:
    """Add who called the error in a claim. If nobody did, it is as if muggins were off."""
    stated = stated_event(event)
    assert isinstance(stated, Lay | Go | ShowCards | Score)
    muggins = stated.claim.muggins and caller is not None
    claim = replace(stated.claim, caller=caller, muggins=muggins)
    return _with_stated_event(event, replace(stated, claim=claim))


def is_answer(correction: Correction, entry: LogEntry) -> bool:
    """Return whether a correction does no more than answer a provisional entry's question."""
    stated, current = correction.replacement, current_event(entry)
    return bool(entry.question and stated) and _without_answers(stated) == _without_answers(current)


def _without_answers(event: CorrectableEvent | None) -> CorrectableEvent | None:
    """Take out whatever `with_suits` and `with_caller` put in."""
    if isinstance(event, Lay | Go | ShowCards | Score):
        event = replace(event, claim=Claim(event.claim.points))
    if isinstance(event, ShowCards):
        return replace(event, suits=None, suits_of=())
    if isinstance(event, Score) and event.cards:
        return replace(event, suits=None, points=0)
    return event


def with_cards_vouched_for(event: Event) -> Event:
    """Add that the players stand by a count's cards, though the rest of the deal disagrees."""
    stated = stated_event(event)
    assert isinstance(stated, ShowCards)
    return _with_stated_event(event, replace(stated, unchecked=True))
