"""Asking whatever an event leaves open, and pegging it once the players have answered."""

from dataclasses import replace

from scorer import legal_moves, moves
from scorer.errors import CallerNeededError, EventError, OtherCardsError
from scorer.events import Correction, Event, ShowCards
from scorer.game import Game
from scorer.log import LogEntry
from scorer.match import Match
from scorer.suits import Suits
from webapp.counting.doubts import Question, suits_question
from webapp.page.game.model import AskScreen, GameModel
from webapp.page.game.steps import after_events, with_later_match

YES, NO, NOBODY = "yes", "no", "nobody"


def previewed_entry(match: Match, event: Event) -> LogEntry:
    """Return the entry that the log will have for an event, or for the one that it corrects."""
    number = event.number if isinstance(event, Correction) else match.record.event_count
    return legal_moves.preview(match, event).game.entries[number]


def _with_starter_correction(game: Game, event: Event) -> tuple[Event, ...]:
    starter = moves.starter_correction(game, event)
    return (event, starter) if starter else (event,)


def question_about(match: Match, event: Event) -> Question | None:
    """Return the next thing to ask before a legal event is pegged, if anything."""
    players = match.record.seats.players
    if isinstance(event, ShowCards) and moves.is_heels_overlooked(match.game, event.starter):
        text = f"The starter is a jack. Has {players[match.game.deal.dealer]} pegged his heels?"
        return Question("heels", text, (NO, YES))
    try:
        after = match.after(*_with_starter_correction(match.game, event))
    except EventError as error:
        if isinstance(error.cause, CallerNeededError):
            return _caller_question(match, event)
        if isinstance(error.cause, OtherCardsError):
            return Question("other-cards", f"{error.cause} Are the cards here right?", (YES,))
        raise error.cause from error
    number = event.number if isinstance(event, Correction) else match.record.event_count
    entry = after.game.entries[number]
    if entry.show and entry.question == "suits":
        question = suits_question(entry.show)
        if isinstance(event, Correction):
            whose = f"{players[entry.player]}’s {'crib' if entry.show.crib else 'hand'}"
            return replace(question, text=f"{whose}, as it is now. {question.text}")
        return question
    warning = _warn_of_change(match.game, after.game, isinstance(event, Correction))
    if moves.heels_pegged_by_hand(match.game, event):
        text = f"{players[entry.dealer]} pegged 2 by hand in that deal. Was it for his heels?"
        return Question("heels", f"{text} If not: {warning}" if warning else text, (NO, YES))
    return Question("winner", warning, (YES,)) if warning else None


def _warn_of_change(before: Game, after: Game, is_correction: bool) -> str:
    """Say what an event does that the players might not expect, if anything."""
    sentences = [
        f"A deal has his nobs once, so this takes it from {after.seats.players[entry.player]}’s "
        f"{entry.reason}."
        for entry in after.valid_entries
        if entry.second_nobs and (old := before.entries.get(entry.number)) and not old.second_nobs
    ]
    if is_correction and (change := _change_of_winner(before, after)):
        sentences.append(change)
    scores = ", ".join(f"{side.name} {side.front}" for side in after.board.sides)
    return " ".join([*sentences, f"The score becomes {scores}."]) if sentences else ""


def _caller_question(match: Match, event: Event) -> Question:
    seats, entry = match.record.seats, previewed_entry(match, event)
    assert entry.verdict is not None
    options = [str(side) for side in seats.opponents(entry.player)]
    if entry.verdict.verdict == "under":
        options.append(NOBODY)
    claim = f"{seats.players[entry.player]} claimed {entry.verdict.claimed}"
    text = f"{claim}, and it is {entry.true_points}. Who called it?"
    return Question("caller", text, tuple(options))


def _change_of_winner(before: Game, after: Game) -> str:
    sides = before.seats.sides
    old, new = before.board.winner, after.board.winner
    if old == new:
        return ""
    if old is not None and new is not None:
        return f"This gives the game to {sides[new]}, and not to {sides[old]}."
    if new is not None:
        return f"This gives the game to {sides[new]}."
    assert old is not None
    return f"This takes the win from {sides[old]}, and the game goes on."


def answered_event(match: Match, event: Event, question: Question, option: str) -> Event:
    """Return the event with an answer added. Some answers add nothing to it."""
    if question.about == "suits":
        show = previewed_entry(match, event).show
        assert show is not None
        return moves.with_suits(event, show, Suits(option))
    if question.about == "caller":
        return moves.with_caller(event, None if option == NOBODY else int(option))
    if question.about == "other-cards":
        return moves.with_cards_vouched_for(event)
    return event


def propose(model: GameModel, event: Event) -> GameModel:
    """Peg a legal event, or first ask what it leaves open."""
    if question_about(model.match, event):
        return model.push(AskScreen(event))
    return _commit(model, event)


def answer(model: GameModel, event: Event, option: str) -> GameModel:
    """Take the answer to the question that is showing."""
    match, model = model.match, model.pop()
    question = question_about(match, event)
    assert question is not None
    if question.about == "winner":
        return _commit(model, event)
    if question.about == "heels" and (by_hand := moves.heels_pegged_by_hand(match.game, event)):
        if option == NO:
            return _commit(model, event)
        return propose(replace(model, match=match.after(Correction(by_hand.number, None))), event)
    if question.about == "heels":
        match = match.after(moves.late_heels_score(match.game, pegged_already=option == YES))
        if match.game.board.winner is not None:
            return with_later_match(model, match)
        return propose(replace(model, match=match), event)
    return propose(model, answered_event(match, event, question, option))


def settling_correction(entry: LogEntry) -> Correction:
    """Return a correction that changes nothing, and so raises a provisional score's question."""
    return Correction(entry.number, moves.current_event(entry))


def provisional_entry(match: Match) -> LogEntry | None:
    """Return the first score that a correction or a file has left with a question to answer."""
    for entry in match.game.valid_entries:
        if entry.question and legal_moves.is_legal(match, settling_correction(entry)):
            return entry
    return None


def _commit(model: GameModel, event: Event) -> GameModel:
    after = after_events(model, *_with_starter_correction(model.game, event))
    if isinstance(event, Correction) and (entry := provisional_entry(after.match)):
        correction = settling_correction(entry)
        if question_about(after.match, correction):
            return after.push(AskScreen(correction))
    return after
