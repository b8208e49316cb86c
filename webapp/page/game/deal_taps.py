"""The taps that take the deal's own steps: the cut, the play, and each count."""

from dataclasses import replace

from scorer import moves
from scorer.cards import AnyCard, parse_any_card
from scorer.errors import EventError
from scorer.events import Cut, Event, Go, Lay, ShowCards, Skip
from scorer.muggins import Claim, parse_claim
from webapp import fields
from webapp.errors import InputError
from webapp.page.game.session import Session
from webapp.page.game.settling import propose
from webapp.page.visit import Visit


def happening(session: Session, *events: Event) -> Session:
    """For events that leave nothing to ask."""
    try:
        return session.with_match(session.match.after(*events))
    except EventError as error:
        raise error.cause from error


def keyed_number(session: Session) -> int:
    if not session.draft.digits:
        raise InputError("Key the number first.")
    return int(session.draft.digits)


def _noting_nineteen(session: Session, said: int, visit: Visit) -> Session:
    if session.game.rules.points_meant(said) != said:
        visit.notice = f"{said} means nothing, so nothing is pegged."
    return session


def side_named(session: Session, side: str) -> int:
    return fields.number({"side": side}, "side", 0, len(session.game.seats.sides) - 1) or 0


def pegged(session: Session, side: int, said: int, visit: Visit) -> Session:
    after = happening(session, moves.pegging(session.game, side, said))
    # A play that is being pegged as numbers goes on that way.
    stays = session.draft.task == "sides" and after.game.board.winner is None
    return _noting_nineteen(after.doing("sides") if stays else after, said, visit)


def _counted_as(session: Session, said: int, visit: Visit) -> Session:
    return _noting_nineteen(happening(session, moves.counting(session.game, said)), said, visit)


def _laid(session: Session, card: AnyCard, visit: Visit) -> Session:
    events = moves.laying(session.game, card)
    after = happening(session, *events)
    if Lay(card) not in events:
        visit.notice = f"The {card.label} stays in hand."
    return after


def _shown(session: Session) -> Session:
    if session.count is None or session.card_question:
        raise InputError("Some cards are still to be given.")
    show, digits = session.count.show, session.draft.digits
    cards_from_play = session.spread.table == session.known_spread.table
    claim = Claim(int(digits) if digits else None, session.game.rules.muggins)
    return propose(
        session, ShowCards(() if cards_from_play else show.hand, show.starter, claim=claim)
    )


def after_spread_tap(session: Session, visit: Visit) -> Session:
    if visit.tap in (["photo"], ["seen"]):
        spread = session.known_spread.from_photo(visit.reading())
    else:
        spread = session.spread.tapped(visit)
    after = session.with_spread(spread)
    unchecked = spread.singled_out and visit.tap[0] != "other"
    at_once = session.screen == "cards" and not session.game.rules.muggins and not unchecked
    if after.screen == "claim" and at_once:
        return _shown(after)
    return after


def after_deal_tap(session: Session, visit: Visit) -> Session | None:
    game, task = session.game, session.draft.task
    match visit.tap:
        case ["starter-suit", suit] if session.draft.ranks:
            return happening(session, Cut(parse_any_card(session.draft.ranks + suit)))
        case ["lay", card]:
            return _laid(session, parse_any_card(card), visit)
        case ["go"]:
            return happening(session, Go())
        case ["skip"]:
            return happening(session, Skip())
        case ["to-the-show"] if not game.deal.step.is_count:
            return happening(session, *moves.ending_the_play(game))
        case ["heels"] if heels := moves.heels(game):
            return replace(happening(session, heels), draft=session.draft)
        case ["points", points] if game.deal.step.is_count:
            return _counted_as(session, parse_claim(points), visit)
        case ["enter"] if task == "number":
            return _counted_as(session, keyed_number(session), visit)
        case ["enter"] if task == "peg" or session.draft.side is not None:
            if session.draft.side is None:
                raise InputError("Choose who pegs.")
            side = side_named(session, str(session.draft.side))
            if task == "peg":
                return happening(session, moves.by_hand(side, keyed_number(session)))
            return pegged(session, side, keyed_number(session), visit)
        case ["enter"] if session.screen == "claim":
            return _shown(session)
    return None


def counting_the_next(session: Session) -> Session:
    """From one count's result straight to the next, with no claim."""
    return _shown(session.doing())
