"""Letting the referee keep the game, while the live camera is on."""

from dataclasses import replace

from scorer.cards import labels
from scorer.events import Cut, Lay, ShowCards
from scorer.match import Match
from webapp.page.game.announcements import latest_announcement, pegs_moved
from webapp.page.game.confirmation import propose
from webapp.page.game.model import CountCardsScreen, GameModel
from webapp.page.game.steps import after_events, entry_of, has_unsaved_cards, with_match
from webapp.page.loop import Outcome
from webapp.referee.notes import Answer, LastAnswer
from webapp.referee.questions import Choices
from webapp.referee.rulings import Ruling, decide, without_last


def _is_free(model: GameModel) -> bool:
    """Say whether the referee may act, which it does not while players are entering something."""
    return model.camera_on and model.is_on_step and not has_unsaved_cards(model)


def open_question(model: GameModel) -> Choices | None:
    return decide(model.match, model.referee).choices if _is_free(model) else None


def has_new_question(before: GameModel, after: GameModel) -> bool:
    """Say whether the table has raised a question, which the keys must not hide."""
    if before.referee.tracks == after.referee.tracks:
        return False
    old, new = open_question(before), open_question(after)
    return new is not None and (old is None or old.question.text != new.question.text)


def take_answers(model: GameModel, answers: tuple[Answer, ...]) -> GameModel:
    """Note what the players say of some tracks. With nothing said, they have a card to tap in."""
    return replace(model, referee=model.referee.with_answers(*answers), keys_are_up=not answers)


def with_way_back(before: GameModel, after: GameModel) -> GameModel:
    """Let Undo take back the answer that led from one model to the other."""
    counts = before.match.record.event_count, after.match.record.event_count
    last_answer = LastAnswer(before.referee.answers, *counts)
    return replace(after, referee=replace(after.referee, last_answer=last_answer))


def undo_answer(model: GameModel) -> GameModel | None:
    """Take back the last answer, unless the game has moved on since."""
    notes, last = model.referee, model.referee.last_answer
    if not last or not _is_free(model) or last.events_after != model.match.record.event_count:
        return None
    match = without_last(model.match, max(0, last.events_after - last.events_before))
    made = tuple(each for each in notes.made if each.number < match.record.event_count)
    notes = replace(notes, answers=last.earlier_answers, made=made, last_answer=None)
    return replace(with_match(model, match), referee=notes, keys_are_up=False)


def _apply_ruling(model: GameModel, ruling: Ruling) -> GameModel:
    """Take back and peg a ruling's events. A count may first need something to be asked."""
    model = replace(model, referee=ruling.notes)
    if ruling.taken_back:
        model = with_match(model, without_last(model.match, ruling.taken_back))
    match ruling.events:
        case ():
            return model
        case (ShowCards(cards=cards) as count,):
            # The cards stay on the count's screen, in case the players back out of a question.
            if cards:
                deal = model.game.deal
                is_crib = deal.next_count.name == "crib"
                entry = entry_of(model.game.rules, is_crib, cards, deal.starter, is_cut=True)
                model = replace(model, screens=(CountCardsScreen(entry=entry),))
            return propose(model, count)
    return after_events(model, *ruling.events)


def _taken_back_text(before: Match, count: int) -> str:
    events = before.record.events[-count:]
    cards = [event.card for event in events if isinstance(event, Cut | Lay)]
    after = without_last(before, count)
    what = labels(cards) or "what was last pegged"
    return f"Taken back: {what}. {pegs_moved(before.game, after.game)}"


def run_referee(model: GameModel) -> Outcome[GameModel]:
    """Apply rulings until there are none. The notice tells of all but the last score."""
    told: list[str] = []
    last_score = ""
    while True:
        decision = decide(model.match, model.referee)
        if decision.ruling is None or not _is_free(model):
            return Outcome(replace(model, referee=decision.notes), " ".join(filter(None, told)))
        before, model = model, _apply_ruling(model, decision.ruling)
        told.append(last_score)
        if decision.ruling.taken_back:
            told.append(_taken_back_text(before.match, decision.ruling.taken_back))
        announcement = latest_announcement(model.game)
        is_new = decision.ruling.events and model.is_on_step and announcement.score
        last_score = announcement.spoken if is_new else ""
