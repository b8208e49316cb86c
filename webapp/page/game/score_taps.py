"""The taps on a score in the log: checking it, claiming against it, or correcting it."""

from dataclasses import replace

from scorer import moves, score_play
from scorer.cards import parse_any_card, parse_any_cards
from scorer.events import CorrectableEvent, Correction, Cut, Go, Lay, Score, ShowCards, Skip
from scorer.log import LogEntry
from scorer.rules import NINETEEN
from webapp.errors import InputError
from webapp.page.game.deal_taps import keyed_number, side_named
from webapp.page.game.session import Session
from webapp.page.game.settling import ask_again, propose
from webapp.page.visit import Visit

_ANYONES = ("play", "direct")


def could_be_anyones(entry: LogEntry) -> bool:
    """Whether the order of the deal leaves open whose score it is."""
    return isinstance(entry.event, Score) and entry.reason in _ANYONES


def choices_for(entry: LogEntry) -> list[tuple[str, str]]:
    """The taps that a score offers, and what their buttons say."""
    event, reason = entry.event, entry.reason
    claim = "task:claim", "Change the claim" if entry.verdict else "Claim against it"
    check, correct = ("task:cards", "Check the cards"), ("task:number", "Correct it")
    if entry.void_reason:
        return []
    if isinstance(event, Cut) or (isinstance(event, Skip) and reason == "heels"):
        return [("task:card", "Name the starter")]
    if isinstance(event, Lay):
        missed_go = [("missed-go", "A go came before it")] * entry.go_was_possible
        no_go = [("no-go", "No go came before it")] * bool(event.goes_before)
        return [claim, ("task:card", "Change the card"), *missed_go, *no_go]
    if isinstance(event, Go):
        return [claim] if entry.peg else []
    if isinstance(event, Skip):
        return [check, correct] if reason in ("hand", "crib") else []
    if isinstance(event, ShowCards):
        return [claim, check, correct]
    if not isinstance(event, Score):
        return []
    pile = "task:pile", "Check the play"
    checks = {
        "heels": [],
        "play": [pile],
        "direct": [("task:cards", "Check a hand"), ("task:crib", "Check a crib"), pile],
    }.get(reason, [check])
    against = claim if entry.show else ("task:true", "Claim against it")
    remove = [] if reason in ("hand", "crib") else [("remove", "Take it off")]
    return [against] * (reason != "heels") + checks + [correct, *remove]


def _correcting(session: Session, fact: CorrectableEvent | None) -> Session:
    return propose(session, Correction(session.entry.number, fact))


def _entered(session: Session, visit: Visit) -> Session:
    game, entry, draft = session.game, session.entry, session.draft
    match draft.task:
        case "claim":
            said = int(draft.digits) if draft.digits else None
            return _correcting(session, moves.claimed(game, entry, said))
        case "true" if isinstance(entry.event, Score):
            return _correcting(session, moves.challenged(game, entry.event, keyed_number(session)))
        case "pile" if isinstance(entry.event, Score):
            peg = score_play(parse_any_cards(draft.ranks), last=visit.tap[-1] == "last")
            return _correcting(session, moves.challenged(game, entry.event, peg.total))
        case "number":
            same = draft.side in (None, game.seats.side_of(entry.player))
            player = entry.player if same else side_named(session, str(draft.side))
            return _correcting(
                session, moves.renumbered(game, entry, player, keyed_number(session))
            )
    if session.count is None or session.card_question:
        raise InputError("Some cards are still to be given.")
    return _correcting(session, moves.recounted(game, entry, session.count.show))


def after_score_tap(session: Session, visit: Visit) -> Session | None:
    entry, ranks = session.entry, session.draft.ranks
    match visit.tap:
        case ["task", task] if (f"task:{task}") in dict(choices_for(entry)):
            anyones = task == "number" and could_be_anyones(entry)
            side = session.game.seats.side_of(entry.player) if anyones else None
            return session.doing(task, entry.number, side=side)
        case ["enter", *_]:
            return _entered(session, visit)
        case ["remove"] if "remove" in dict(choices_for(entry)):
            return _correcting(session, None)
        case ["settle"] if entry.question:
            return ask_again(session, entry)
        case ["starter-suit", suit] if ranks:
            return _correcting(session, Cut(parse_any_card(ranks + suit)))
        case ["lay", card] if isinstance(entry.event, Lay):
            return _correcting(session, replace(entry.event, card=parse_any_card(card)))
        case ["missed-go" | "no-go" as tap] if isinstance(entry.event, Lay):
            goes = entry.event.goes_before + 1 if tap == "missed-go" else 0
            return _correcting(session, replace(entry.event, goes_before=goes))
        case ["pile", card]:
            longer = f"{ranks}{parse_any_card(card)}"
            score_play(parse_any_cards(longer))
            return session.drafting(ranks=longer)
        case ["really-19"] if isinstance(entry.event, Lay | Go | ShowCards):
            return _correcting(session, moves.claimed(session.game, entry, NINETEEN, literal=True))
    return None
