"""What an event leaves open, and must be asked before it is pegged."""

from dataclasses import dataclass, replace

from scorer import Show, moves
from scorer.errors import CallerNeededError, EventError, GameError, OtherCardsError
from scorer.events import CorrectableEvent, Correction, Event, Go, Lay, Score, ShowCards
from scorer.game import Game
from scorer.log import entry_text
from scorer.match import Match
from webapp.counting.doubts import suits_question


@dataclass(frozen=True)
class Ask:
    about: str  # "suits", "caller", "cards", "heels" or "winner"
    text: str
    options: tuple[tuple[str, str], ...]  # each answer, and what its button says
    show: Show | None = None


def fact_in(event: Event) -> Event | None:
    return event.replacement if isinstance(event, Correction) else event


def with_fact(event: Event, fact: CorrectableEvent) -> Event:
    return replace(event, replacement=fact) if isinstance(event, Correction) else fact


def number_of(match: Match, event: Event) -> int:
    following = match.record.first_event_number + len(match.record.events)
    return event.number if isinstance(event, Correction) else following


def called_by(event: Event, caller: int | None) -> Event:
    """With None, nobody noticed, which is as if muggins were off."""
    fact = fact_in(event)
    if not isinstance(fact, Lay | Go | ShowCards | Score):
        return event
    claim = replace(fact.claim, caller=caller, muggins=fact.claim.muggins and caller is not None)
    return with_fact(event, replace(fact, claim=claim))


def _ask_caller(match: Match, event: Event) -> Ask:
    seats = match.record.seats
    for caller in range(len(seats.sides)):
        try:
            entry = match.after(called_by(event, caller)).game.entries[number_of(match, event)]
            break
        except EventError:  # the player cannot call their own error
            continue
    else:
        raise GameError("That does not fit what came after it. Undo back to it instead.")
    assert entry.verdict
    options = [(str(side), seats.sides[side]) for side in seats.opponents(entry.player)]
    options += [("nobody", "Nobody")] * (entry.verdict.verdict == "under")
    claim = f"{seats.players[entry.player]} claimed {entry.verdict.claimed}, and it is {entry.true_points}"
    return Ask("caller", f"{claim}. Who called it?", tuple(options), entry.show)


def _winner_changes(before: Game, after: Game) -> str:
    was, now = (
        None if game.board.winner is None else game.seats.sides[game.board.winner]
        for game in (before, after)
    )
    if was == now:
        return ""
    if now is None:
        return f"This takes the win from {was}, and the game goes on."
    return f"This makes {now} the winner{f', and not {was}' if was else ''}."


def question_about(match: Match, event: Event) -> Ask | None:
    """Raises the cause, in the players' terms, where the event cannot happen at all."""
    if isinstance(event, ShowCards) and moves.heels_overlooked(match.game, event.starter):
        dealer = match.record.seats.players[match.game.deal.dealer]
        text = f"The starter is a jack. Has {dealer} pegged his heels?"
        return Ask("heels", text, (("no", "No, peg it now"), ("yes", "Yes")))
    number = number_of(match, event)
    try:
        after = match.after(event)
    except EventError as error:
        if isinstance(error.cause, CallerNeededError):
            return _ask_caller(match, event)
        if isinstance(error.cause, OtherCardsError):
            text = f"{error.cause} Are the cards shown here right?"
            return Ask("cards", text, (("yes", "Yes, count them"),))
        if error.number == number or error.number not in match.game.entries:
            raise error.cause from error
        later = entry_text(match.game.entries[error.number], match.record.seats)
        raise GameError(f"That does not fit what came next ({later}) Undo back to it.") from error
    entry = after.game.entries.get(number)
    if entry and entry.show and entry.question == "suits":
        options = tuple((str(case), "") for case in entry.show.open_suits)
        text = suits_question(entry.show).text
        if isinstance(event, Correction):
            name = match.record.seats.players[entry.player]
            text = f"{name}’s {'crib' if entry.show.crib else 'hand'}, as it is now. {text}"
        return Ask("suits", text, options, entry.show)
    if isinstance(event, Correction) and (change := _winner_changes(match.game, after.game)):
        return Ask("winner", change, (("yes", "Correct it"),))
    return None
