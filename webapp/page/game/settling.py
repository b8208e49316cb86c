"""Making an event a fact, once the players have answered whatever it leaves open."""

from dataclasses import replace

from scorer import moves
from scorer.event_json import event_json
from scorer.events import CorrectableEvent, Correction, Event, Score, ShowCards
from scorer.log import LogEntry
from scorer.suits import Suits
from webapp.page.game.asking import called_by, fact_in, number_of, question_about, with_fact
from webapp.page.game.session import Session
from webapp.page.visit import Visit


def ask_again(session: Session, entry: LogEntry) -> Session:
    """For a score that a correction, or a file, has left provisional."""
    fact = moves.restated(entry)
    assert isinstance(fact, CorrectableEvent)
    return propose(session.doing("score", entry.number), Correction(entry.number, fact))


def _commit(session: Session, event: Event) -> Session:
    number, after = number_of(session.match, event), session.with_match(session.match.after(event))
    entry = after.game.entries.get(number)
    if entry and entry.show and not entry.void_reason:
        after = after.doing("result", number)
    unsettled = [other for other in after.game.valid_entries if other.question]
    return ask_again(after, unsettled[0]) if unsettled and isinstance(event, Correction) else after


def propose(session: Session, event: Event) -> Session:
    if question_about(session.match, event):
        return session.drafting(pending=event_json(event))
    return _commit(session, event)


def answered(session: Session, answer: str, visit: Visit) -> Session:
    event = session.pending
    ask, fact = question_about(session.match, event), fact_in(event)
    if ask is None or answer not in dict(ask.options):
        raise visit.unknown_tap()
    if ask.about == "suits" and ask.show and isinstance(fact, ShowCards | Score):
        return propose(session, with_fact(event, moves.with_suits(fact, ask.show, Suits(answer))))
    if ask.about == "cards" and isinstance(fact, ShowCards):
        return propose(session, with_fact(event, replace(fact, unchecked=True)))
    if ask.about == "heels":
        after = session.match.after(moves.late_heels(session.game, answer == "yes"))
        won = after.game.board.winner is not None
        return session.with_match(after) if won else propose(replace(session, match=after), event)
    if ask.about == "caller":
        return propose(session, called_by(event, None if answer == "nobody" else int(answer)))
    return _commit(session, event)
