"""The screens that take the cards of a hand or a crib, to count it or to check a score."""

from dataclasses import replace

from scorer import legal_moves
from webapp.page.card_entry.model import Stage
from webapp.page.card_entry.photos import expected_in_photo
from webapp.page.card_entry.screens import history_buttons
from webapp.page.card_entry.view import (
    CHOOSE_PHOTO,
    TAKE_PHOTO,
    EntryView,
    question_buttons,
    row_buttons,
    stage_buttons,
)
from webapp.page.game import messages, proposals
from webapp.page.game.counting import known_entry
from webapp.page.game.model import CardsScreen, CheckCardsScreen, CountCardsScreen, GameModel
from webapp.page.game.screens.deal import camera_button
from webapp.page.game.screens.frame import Title, board_view, title_for
from webapp.page.number_pad import number_buttons
from webapp.page.view import Button, View, only_if

_HIGHEST_ONE_TAP_CLAIM = 14  # This leaves room for the key that counts with no claim.


def cards_view(model: GameModel, screen: CardsScreen) -> View:
    game, entry = model.game, screen.entry
    cards, known = EntryView(entry), known_entry(game, screen)
    player = game.deal.next_count.player
    if isinstance(screen, CheckCardsScreen):
        player = game.entries[screen.number].player
    whose = title_for(game, player, "{}’s crib" if proposals.is_crib(game, screen) else "{}’s hand")
    question = proposals.card_question(proposals.count_on(game, screen))
    buttons = {"history": history_buttons(screen.previous), "photo": [CHOOSE_PHOTO, TAKE_PHOTO]}
    title, why_not, digits = whose, "", None

    if not entry.is_complete:
        title = Title(cards.prompt)
        buttons |= stage_buttons(entry, with_suits=False)
        if entry.stage == Stage.EDITING:
            buttons |= {"photo": [], "history": [], "corner": []}
        elif model.is_on_step and entry == known:
            buttons["camera"] = camera_button(model, "Live camera")
    elif question:
        title = Title("Check a card")
        buttons |= row_buttons(entry, question.place) | question_buttons(entry, question)
    else:
        buttons |= row_buttons(entry)
        why_not = legal_moves.why_not(model.match, proposals.event_for_cards(game, screen))
        count_it = Button(messages.CountCards(), "Count it", "main", enabled=not why_not)
        if isinstance(screen, CountCardsScreen) and game.rules.muggins and not why_not:
            title, digits = title_for(game, player, "{} claims"), screen.digits
            pad = number_buttons(digits, "Claim", highest=_HIGHEST_ONE_TAP_CLAIM)
            buttons |= {group: list(keys) for group, keys in pad.items()}
            no_claim = replace(count_it, style="key main word span-2", key="ENTER")
            buttons["no_claim"] = only_if(digits is None, no_claim)
            if entry.table == known.table:  # The play gave the cards, so no photo is needed.
                buttons["photo"] = []
        else:
            buttons["actions"] = [replace(count_it, key="ENTER")]

    if entry.photo or entry.edit:  # These cards need the room that the last score had.
        buttons |= {"last_count": [], "on_score": []}
    is_from_play = entry.is_complete and entry.table == known.table
    values = {
        "cards": cards,
        "caption": f"{whose.text}, from the play"
        if is_from_play and model.is_on_step
        else whose.text,
        "question": question,
        "why_not": why_not,
        "digits": digits,
        "is_untouched": entry == known,
        "expected": expected_in_photo(entry, known.expected),
    }
    asked = question and (question.about, question.place)
    identity = (game.deal.step, entry.stage, asked, digits is None)
    return board_view(model, "cards", title, buttons, values, identity)
