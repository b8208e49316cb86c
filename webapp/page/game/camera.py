"""Letting the referee keep the game, while the live camera is on."""

from dataclasses import replace

from scorer import legal_moves
from scorer.events import Correction, ShowCards
from vision.tracking.news import News
from webapp.page.game.announcements import latest_announcement
from webapp.page.game.confirmation import propose
from webapp.page.game.model import CountCardsScreen, GameModel
from webapp.page.game.steps import after_events, entry_of, has_unsaved_cards
from webapp.page.loop import Outcome
from webapp.referee.memory import apply_news, for_current_deal
from webapp.referee.outcomes import Choices, Ruling
from webapp.referee.rulings import decide


def take_news(model: GameModel, news: tuple[News, ...]) -> GameModel:
    """Note what the camera has seen. That goes on whichever screen is showing."""
    memory = model.referee
    for item in news:
        memory = apply_news(memory, model.match, item)
    return replace(model, referee=memory)


def _next_outcome(model: GameModel) -> Ruling | Choices | None:
    """Ask the referee what comes next, unless the players are in the middle of something."""
    if not model.camera_on or not model.is_on_step or has_unsaved_cards(model):
        return None
    memory = for_current_deal(model.referee, model.match)
    has_news = memory.new_cards or memory.reread or memory.was_cleared
    if model.match.record.undone and not has_news:  # It would only peg again what they undid.
        return None
    return decide(model.match, memory)


def open_question(model: GameModel) -> Choices | None:
    outcome = _next_outcome(model)
    return outcome if isinstance(outcome, Choices) else None


def apply_ruling(model: GameModel, ruling: Ruling) -> GameModel:
    """Peg a ruling's events. A count or a correction may first need something to be asked."""
    model, events = replace(model, referee=ruling.memory), ruling.events
    match events:
        case ():
            return model
        case (ShowCards(cards=cards) as event,):
            # The cards stay on the count's screen, in case the players back out of a question.
            if cards:
                deal = model.game.deal
                is_crib = deal.next_count.name == "crib"
                entry = entry_of(model.game.rules, is_crib, cards, deal.starter, is_cut=True)
                model = replace(model, screens=(CountCardsScreen(entry=entry),))
            return propose(model, event) if legal_moves.is_legal(model.match, event) else model
        case (Correction() as event,):
            return propose(model, event)
    return after_events(model, *events)


def run_referee(model: GameModel) -> Outcome[GameModel]:
    """Apply rulings until there are none. The notice tells of each score before the last."""
    scores: list[str] = []
    while isinstance(ruling := _next_outcome(model), Ruling):
        before, model = model, apply_ruling(model, ruling)
        if model.match is not before.match:
            announcement = latest_announcement(model.game)
            scores.append(announcement.spoken if announcement.score else "")
        elif model.referee == before.referee:  # The count cannot be made as the cards stand.
            break
    return Outcome(model, " ".join(filter(None, scores[:-1])))
