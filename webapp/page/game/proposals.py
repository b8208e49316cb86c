"""The event that a screen's number or cards would make.

`update` pegs these events, and the views ask `scorer.legal_moves` about the same ones, so that a
key is enabled only where its event can happen.
"""

from scorer import moves, score_play
from scorer.cards import AnyCard
from scorer.events import Correction, Event, ShowCards
from scorer.game import Game
from scorer.muggins import Claim
from webapp.counting.count import Count, CountOptions, count_table
from webapp.counting.doubts import Question
from webapp.page.game import model as screens


def is_crib(game: Game, screen: screens.CardsScreen) -> bool:
    if isinstance(screen, screens.CheckCardsScreen):
        return screen.crib
    return game.deal.next_count.name == "crib"


def count_on(game: Game, screen: screens.CardsScreen) -> Count | None:
    """Count a screen's cards, if they are all there."""
    if not screen.entry.is_complete:
        return None
    return count_table(screen.entry.table, CountOptions(is_crib(game, screen), rules=game.rules))


def card_question(count: Count | None) -> Question | None:
    """Return the first doubt about the cards. One about suits hints at points, so it waits."""
    questions = count.questions if count else []
    return next((question for question in questions if question.about != "suits"), None)


def event_for_cards(game: Game, screen: screens.CardsScreen, claimed: int | None = None) -> Event:
    """Return the event for a screen whose cards are all there."""
    count = count_on(game, screen)
    assert count is not None
    if isinstance(screen, screens.CheckCardsScreen):
        entry = game.entries[screen.number]
        return Correction(screen.number, moves.with_cards(game, entry, count.show))
    # Cards that the play gave are left out, so that a correction to the play changes them too.
    is_from_play = game.deal.is_known_from_play(game.deal.next_count) and (
        count.show.hand == game.deal.cards_from_play(game.deal.next_count)
    )
    held = () if is_from_play else count.show.hand
    return ShowCards(held, count.show.starter, claim=Claim(claimed, game.rules.muggins))


def event_for_number(game: Game, screen: screens.NumberScreen, said: int) -> Event:
    """Return the event for a number that is given on a screen's pad."""
    match screen:
        case screens.CountCardsScreen():
            return event_for_cards(game, screen, said)
        case screens.PlainCountScreen():
            return moves.count_score(game, said)
        case screens.PegPointsScreen(side):
            return moves.play_score(game, side, said)
        case screens.PegByHandScreen(int(side)):
            return moves.direct_score(side, said)
        case screens.ClaimScreen(number):
            return Correction(number, moves.with_claim(game, game.entries[number], said))
        case screens.TrueNumberScreen(number):
            return Correction(number, moves.with_true_points(game, game.entries[number], said))
        case screens.CorrectNumberScreen(number, side):
            return Correction(number, moves.with_points(game, game.entries[number], side, said))
    raise AssertionError(f"{screen!r} takes no number.")


def event_for_no_claim(game: Game, number: int) -> Event:
    return Correction(number, moves.with_claim(game, game.entries[number], None))


def event_for_card(game: Game, number: int, card: AnyCard) -> Event:
    return Correction(number, moves.with_card(game.entries[number], card))


def event_for_pile(game: Game, screen: screens.CheckPlayScreen, last: bool) -> Event:
    points = score_play(screen.cards, last=last).total
    entry = game.entries[screen.number]
    return Correction(screen.number, moves.with_true_points(game, entry, points))
