"""What a tap does to a game in progress."""

from dataclasses import replace

from scorer.cards import RankOnly, parse_any_card
from scorer.events import Correction, Misdeal, NextDeal, NextGame
from scorer.log import entry_text
from scorer.match import Match
from scorer.muggins import parse_claim
from webapp import fields
from webapp.errors import InputError
from webapp.page.digits import DIGIT_TAPS, digits_after
from webapp.page.game import deal_taps, following
from webapp.page.game.draft import Draft
from webapp.page.game.score_taps import after_score_tap
from webapp.page.game.session import Session
from webapp.page.game.settling import answered
from webapp.page.visit import Visit

_MOVED_ON = "The game had moved on, so that tap was not used. Look at the board, and tap again."


def _last_line(match: Match) -> str:
    if not match.record.events:
        return "The next game."
    last = list(match.game.entries.values())[-1]
    if isinstance(last.event, Correction):
        return (
            f"Correction. {entry_text(match.game.entries[last.event.number], match.record.seats)}"
        )
    return entry_text(last, match.record.seats)


def _unkeyed(session: Session) -> Session | None:
    """Without the last thing keyed, if anything has been that is not yet a fact."""
    draft = session.draft
    if draft.pending:
        return session.drafting(pending={})
    if draft.task == "which":
        return session.doing()
    if draft.digits:
        return session.drafting(digits="")
    if draft.ranks:
        return session.drafting(ranks=draft.ranks[:-1])
    if draft.cards is not None and session.spread != session.known_spread:
        keyed = session.spread.keyed is not None or session.spread.missing > 0
        shorter = session.spread.deleted()
        if keyed and len(shorter.table.cards) > len(session.known_spread.table.cards):
            return session.with_spread(shorter)
        return session.drafting(cards=None)
    if draft.side is not None or draft.task not in ("", "result", "sides", "score", "ways"):
        return _backed_out(session)
    return None


def _backed_out(session: Session) -> Session:
    draft = session.draft
    if draft.pending:
        return session.drafting(pending={})
    if draft.task == "sides" and draft.side is not None:
        return session.doing("sides")
    if draft.task == "ways":
        return session.drafting(task="")
    return session.doing()


def can_undo(session: Session) -> bool:
    return session.match.record.can_undo or _unkeyed(session) is not None


def _undone(session: Session, visit: Visit) -> Session:
    if unkeyed := _unkeyed(session):
        return unkeyed
    if not session.match.record.can_undo:
        visit.notice = "There is nothing to undo."
        return session
    visit.notice = f"Undone: {_last_line(session.match)}"
    after = session.with_match(Match(session.match.record.after_undo()))
    same_play = (
        after.game.deal.number == session.game.deal.number and not after.game.deal.step.is_count
    )
    return after.doing("sides") if session.draft.task == "sides" and same_play else after


def _redone(session: Session, visit: Visit) -> Session:
    if not session.match.record.undone:
        visit.notice = "There is nothing to redo."
        return session
    after = session.with_match(Match(session.match.record.after_redo()))
    visit.notice = f"Redone: {_last_line(after.match)}"
    return after


def _at_any_moment(session: Session, visit: Visit) -> Session | None:
    """These mean the same whatever was on the screen."""
    match visit.tap:
        case ["undo"]:
            return _undone(session, visit)
        case ["redo"]:
            return _redone(session, visit)
        case ["peg", side, points]:
            side_number = deal_taps.side_named(session, side)
            return deal_taps.pegged(session, side_number, parse_claim(points), visit)
        case ["muggins", on]:
            return replace(session, match=Match(session.match.record.with_muggins(on == "1")))
        case ["speak", on]:
            return replace(session, speaks=on == "1")
        case ["seen"] if visit.form.get("moment", session.moment) != session.moment:
            return session  # nobody tapped, so there is nothing to tell them
        case ["seen"]:
            return following.after_seen(session, visit)
        case ["board-only", on]:
            return replace(session.doing(), board_only=on == "1")
    return None


def _at_this_moment(session: Session, visit: Visit) -> Session | None:
    """These work on whichever score or step is in hand."""
    match visit.tap:
        case ["back"]:
            return _backed_out(session)
        case ["leave"]:
            return session.doing()
        case ["answer", answer] if session.draft.pending:
            return answered(session, answer, visit)
        case ["score" | "claim" as task, number]:
            fact = fields.number({"score": number}, "score", 0, 10**6)
            return session.doing(task, fact)
        case ["by-hand"]:
            return session.doing("peg")
        case ["ways"]:
            return session.drafting(task="ways", digits="", ranks="")
        case ["instead", ("sides" | "number" | "cards") as task]:
            return session.doing(task)
        case ["side", side]:
            return session.drafting(side=deal_taps.side_named(session, side))
        case [tap, *_] if tap in DIGIT_TAPS:
            return session.drafting(digits=digits_after(session.draft.digits, visit))
        case ["starter-rank", rank]:
            return session.drafting(ranks=str(RankOnly(parse_any_card(rank).rank)))
        case ["unkey"]:
            return session.drafting(ranks=session.draft.ranks[:-1])
        case ["count-next"]:
            return deal_taps.counting_the_next(session)
        case ["misdeal"]:
            return deal_taps.happening(session, Misdeal())
        case ["next-deal"]:
            return deal_taps.happening(session, NextDeal())
        case ["next-game"]:
            return deal_taps.happening(session, NextGame())
    return None


def _count_in_hand(session: Session) -> object:
    deal = session.game.deal
    return session.match.number, deal.number, deal.step, session.doing().known_spread


def _keeping_what_was_keyed(before: Session, after: Session) -> Session:
    """A look at the log, or a peg by hand, does not cost the cards and the claim keyed so far."""
    if _count_in_hand(before) != _count_in_hand(after):
        return replace(after, aside=Draft())
    if after.draft == Draft():
        return replace(after, draft=before.aside, aside=Draft())
    was_counting = before.draft.fact is None and before.screen in ("cards", "claim")
    if was_counting and (after.draft.fact is not None or after.draft.task == "peg"):
        return replace(after, aside=before.draft)
    return after


def _pegs_moved(before: Session, after: Session) -> str:
    """A corrected card can change scores that came after it."""
    pairs = zip(before.game.board.sides, after.game.board.sides, strict=True)
    return "".join(
        f" {now.name} {now.front - was.front:+}." for was, now in pairs if now.front != was.front
    )


def after_tap(session: Session, visit: Visit) -> Session:
    after = _keeping_what_was_keyed(session, _after_tap(session, visit))
    added = after.match.record.events[len(session.match.record.events) :]
    if added and isinstance(added[-1], Correction) and after.screen in ("cards", "claim"):
        visit.notice = visit.notice or _last_line(after.match) + _pegs_moved(session, after)
    return after


def _after_tap(session: Session, visit: Visit) -> Session:
    if after := _at_any_moment(session, visit):
        return after
    if visit.form.get("moment", session.moment) != session.moment:
        raise InputError(_MOVED_ON)
    of_a_score = session.draft.fact is not None
    after = _at_this_moment(session, visit)
    if after is None and session.screen == "which":
        after = following.after_which_tap(session, visit)
    after = after or (after_score_tap if of_a_score else deal_taps.after_deal_tap)(session, visit)
    if after is None and session.screen in ("cards", "claim"):
        after = deal_taps.after_spread_tap(session, visit)
    if after is None:
        raise visit.unknown_tap()
    after.check_draft()
    return after
