"""What each screen of the Discard tab shows and offers."""

from collections.abc import Sequence
from functools import lru_cache

from scorer.cards import AnyCard
from scorer.strategy.discard import distinct_discards
from webapp.counting.advice import Advice, AdviceOptions, advise
from webapp.counting.doubts import Question, all_card_questions
from webapp.counting.photos import ExpectedCards, expected_in_advice
from webapp.counting.table import Table
from webapp.page.card_entry import screens as shared
from webapp.page.card_entry.messages import EditCard
from webapp.page.card_entry.screens import (
    BACK,
    AboutScreen,
    CameraScreen,
    MenuScreen,
    StartScreen,
)
from webapp.page.card_entry.view import EntryView, card_button, question_buttons, row_buttons
from webapp.page.discard import messages
from webapp.page.discard.board import score_to_121, seats_in_game
from webapp.page.discard.model import STANDARD_DEAL, DealtCards, DiscardModel, ScoreScreen
from webapp.page.view import Button, View, only_if, switch, with_answer_keys

_BEST_FEW = 3
_PLAYERS = ("Two players", "Three or four")  # in the order of `Rules.dealt_sizes`
_WHOSE_CRIB = Question("dealer", "Whose crib is it?", ())


def view(model: DiscardModel) -> View:
    deal = model.deal
    match model.screen:
        case StartScreen():
            buttons = _common_buttons(model) | {
                **shared.ways_in("Advise me", "camera"),
                "size": _players_switch(deal),
                "menu": [shared.MENU],
                "keyboard": shared.keyboard_ranks(),
            }
            return View("discard/start.html", (), buttons, {"expected": _expected(deal)})
        case CameraScreen():
            last_cards = model.history[0].entry.table.cards if model.history else ()
            return shared.camera_view(deal.rules, _expected(deal), last_cards)
        case MenuScreen():
            return shared.menu_view(deal.rules, {})
        case AboutScreen():
            return shared.about_view()
        case ScoreScreen():
            use = Button(messages.TypeScore(), "Use this score", "main")
            return View(
                "discard/score.html", (), {"back": [BACK], "actions": [use]}, {"deal": deal}
            )
    if not deal.entry.is_complete:
        buttons = _common_buttons(model) | {"size": _players_switch(deal)}
        return shared.entry_view(deal.entry, _expected(deal), buttons)
    if deal.dealer is None or all_card_questions(deal.entry.table):
        return _question_view(model)
    return _advice_view(model, deal.dealer)


def _expected(deal: DealtCards) -> ExpectedCards:
    return expected_in_advice((deal.entry.spec.size,))


def _common_buttons(model: DiscardModel) -> dict[str, list[Button]]:
    return {
        "history": shared.history_buttons(deal.entry for deal in model.history),
        "other_game": shared.other_game_button(model.deal.rules),
    }


def _players_switch(deal: DealtCards) -> list[Button]:
    sizes = deal.rules.dealt_sizes
    choices = [
        (messages.SetDealt(size), players, size == deal.entry.spec.size)
        for size, players in zip(sizes, _PLAYERS, strict=False)
    ]
    return switch(*choices) if len(sizes) > 1 else []


def _question_view(model: DiscardModel) -> View:
    entry = model.deal.entry
    question = next(iter(all_card_questions(entry.table)), _WHOSE_CRIB)
    buttons = _common_buttons(model) | row_buttons(entry, question.place)
    buttons |= {"other_ways": shared.PHOTO_WAYS, "back": [BACK]}
    if question == _WHOSE_CRIB:
        mine, theirs = messages.SetDealer(True), messages.SetDealer(False)
        answers = [Button(mine, "It is my crib"), Button(theirs, "It is theirs")]
        buttons |= with_answer_keys({"answers": answers})
    else:
        buttons |= question_buttons(entry, question)
    values = {"cards": EntryView(entry), "question": question, "expected": _expected(model.deal)}
    identity = (entry.table.cards, question.text)
    return View("discard/question.html", identity, buttons, values)


@lru_cache(maxsize=16)
def _advice(cards: tuple[AnyCard, ...], wanted: AdviceOptions) -> Advice:
    """Remember advice, which is slow to work out and is needed again with the next tap."""
    return advise(Table(cards), wanted)


def _split_cards(table: Table, discard: Sequence[AnyCard]) -> dict[str, list[Button]]:
    """Sort the cards' buttons into those to keep and those to lay away."""
    groups: dict[str, list[Button]] = {"keep": [], "lay_away": []}
    left = list(discard)
    for place, card in enumerate(table.cards):
        button = card_button(table, place, EditCard(place), "Change {}")
        if card in left:
            left.remove(card)
            groups["lay_away"].append(button)
        else:
            groups["keep"].append(button)
    return groups


def _advice_view(model: DiscardModel, dealer: bool) -> View:
    entry = model.deal.entry
    is_standard = (model.deal.rules, entry.spec) == (STANDARD_DEAL.rules, STANDARD_DEAL.entry.spec)
    seats = seats_in_game(model.saved_game, dealer) if is_standard else None
    typed = model.deal.score if is_standard else None
    uses_board = bool(seats and model.by_score and not typed)
    score = score_to_121(seats) if seats and uses_board else typed
    wanted = AdviceOptions(dealer, model.deal.rules, skilled=True, score=score)
    advice = _advice(entry.table.cards, wanted)
    options = distinct_discards(advice.options)
    listed = options if model.see_all else options[:_BEST_FEW]
    see_label = "See fewer" if model.see_all else f"See all {len(options)}"
    see_all = Button(messages.SeeAll(not model.see_all), see_label)
    buttons = _common_buttons(model) | _split_cards(entry.table, options[0].discard)
    buttons |= {
        "choose_again": row_buttons(entry)["choose_again"],
        "dealer": switch(
            (messages.SetDealer(True), "My crib", dealer),
            (messages.SetDealer(False), "Theirs", not dealer),
        ),
        "beside": only_if(len(options) > _BEST_FEW, see_all),
        "more": [shared.START_AGAIN],
        **shared.ways_on("Next deal", entry, model.used_camera),
    }
    score_label = "You {} · Them {}".format(*typed) if typed else "Add the score"
    open_score = Button(messages.OpenScore(), score_label, "plain", icon="down")
    buttons["score"] = only_if(is_standard, open_score)
    aims = [(messages.SetByScore(False), "Most points", not score)]
    if seats:
        buttons["aim"] = switch(*aims, (messages.SetByScore(True), "At our score", uses_board))
    elif typed:
        buttons["aim"] = switch(*aims, (messages.OpenScore(), "At this score", True))
    values = {
        "cards": EntryView(entry),
        "options": listed,
        "dealer": dealer,
        "by_score": bool(score),
        "seats": seats if uses_board else None,
        "note": advice.note,
        "assumption": advice.assumption,
        "expected": _expected(model.deal),
    }
    return View("discard/advice.html", (entry.table.cards,), buttons, values)
