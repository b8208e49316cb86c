"""The screens of the cut, the play and the win, and those that ask before a peg."""

from dataclasses import replace

from scorer import legal_moves, moves
from scorer.events import Event
from scorer.game import Game
from scorer.play import LaidCard
from webapp.counting.doubts import Question
from webapp.page.card_entry.view import SUIT_ANSWERS, rank_keys
from webapp.page.game import confirmation, messages
from webapp.page.game.confirmation import NO, NOBODY, YES
from webapp.page.game.model import CountCardsScreen, GameModel, PegPlayScreen, PlainCountScreen
from webapp.page.game.screens.frame import Title, board_view, game_points_text, title_for
from webapp.page.game.screens.review import review_button
from webapp.page.messages import Back
from webapp.page.view import Button, View, only_if, with_answer_keys

_PEG_KEYS = 12  # These are shared between the sides. Each side's last is for any other number.
_ASK_TITLES = {
    "suits": "Suits",
    "caller": "Who called it?",
    "other-cards": "Other cards",
    "heels": "His heels",
    "winner": "Are you sure?",
}
_ANSWERS = {
    ("heels", NO): "No, peg it now",
    ("heels", YES): "Yes",
    ("other-cards", YES): "Yes, count them",
    ("winner", YES): "Correct it",
    ("caller", NOBODY): "Nobody",
}


def camera_button(model: GameModel, label: str) -> list[Button]:
    """Make the button that starts the live camera, where it is not on and could be."""
    button = Button(messages.SetCamera(True), label, icon="camera")
    return only_if(not model.camera_on and not model.board_only, button)


def cut_view(model: GameModel) -> View:
    keys = [replace(key, repeats=False) for key in rank_keys(messages.Cut)]
    buttons = {
        "ranks": [*keys, Button(messages.Skip(), "Skip", "key word span-2")],
        "camera": camera_button(model, "Camera"),
    }
    return board_view(model, "cut", Title("The starter"), buttons)


def pile_on_show(game: Game) -> list[LaidCard]:
    """Return the cards of this count or, until the next is led, those of the one before."""
    play = game.deal.play
    pegs = [entry.peg for entry in game.entries_this_deal if entry.peg]
    if play.pile or not pegs:
        return play.pile
    return play.laid[-len(pegs[-1].cards) :]


def play_view(model: GameModel) -> View:
    game, play = model.game, model.game.deal.play

    keys = []
    for key in rank_keys(messages.Lay, legal_moves.playable_ranks(game)):
        assert isinstance(key.message, messages.Lay)
        implies_go = not play.fits(key.message.card)
        keys.append(replace(key, style="key pegs faded" if implies_go else "key pegs"))
    go = Button(messages.Go(), "Go", "key go span-2", enabled=play.go_is_possible, key="G")
    title = title_for(game, play.player(), "{} to play")
    return board_view(model, "play", title, {"ranks": [*keys, go]}, {"pile": pile_on_show(game)})


def peg_play_view(model: GameModel) -> View:
    """Give each side keys of its own, so that none is ever "selected" by mistake."""
    game, sides = model.game, model.game.seats.sides
    buttons = {}
    for side, name in enumerate(sides):
        keys = [
            Button(messages.Peg(side, points), str(points), "key", spoken=f"{name}: peg {points}")
            for points in range(1, _PEG_KEYS // len(sides))
        ]
        more = Button(messages.PegMore(side), "More", "key word", spoken=f"{name}: peg more")
        buttons[f"side_{side}"] = [*keys, more]
    heels = only_if(moves.heels_score(game), Button(messages.Heels(), "His heels"))
    buttons["actions"] = [*heels, Button(messages.EndPlay(), "To the show", "main", key="ENTER")]
    return board_view(model, "peg_play", Title("Peg the play"), buttons)


def won_view(model: GameModel) -> View:
    game, match = model.game, model.match
    assert game.board.winner is not None
    if match.winners:
        onward = Button(messages.OpenSetup(), "New match", "main")
    else:
        onward = Button(messages.NextGame(), "Next game", "main")
    worth = match.results[-1].game_points[game.board.winner]
    values = {"worth": game_points_text(game, worth) if worth > 1 else ""}
    results = Button(messages.OpenResults(), "Results")
    buttons = {"actions": [results, *review_button(match, match.number), onward]}
    return board_view(model, "won", Title(f"Game {match.number}"), buttons, values)


def other_ways_view(model: GameModel) -> View:
    step, under = model.game.deal.step, model.screens[0]
    if isinstance(under, CountCardsScreen):
        ways = [Button(messages.UseNumbers(), "Key a plain number")]
    elif isinstance(under, PlainCountScreen):
        ways = [Button(messages.UseCards(), "Count from cards")]
    elif isinstance(under, PegPlayScreen):
        ways = only_if(not model.board_only, Button(messages.UseCards(), "Tap the cards"))
    else:
        ways = [Button(messages.UseNumbers(), "Peg as numbers")]
    ways += camera_button(model, "Camera")
    ways += only_if(
        not isinstance(under, PegPlayScreen), Button(messages.Skip(), f"Skip the {step.name}")
    )
    ways += [
        Button(messages.PegByHand(), "Peg by hand"),
        Button(messages.Misdeal(), "Misdeal"),
        Button(messages.NextDeal(), "Next deal"),
    ]
    return board_view(model, "other_ways", Title("Other ways"), {"answers": ways})


def _answer_button(game: Game, question: Question, option: str) -> Button:
    message = messages.Answer(option)
    if question.about == "suits":
        return Button(message, SUIT_ANSWERS[option])
    if (question.about, option) in _ANSWERS:
        return Button(message, _ANSWERS[question.about, option])
    return Button(message, game.seats.sides[int(option)], side=int(option))


def ask_view(model: GameModel, event: Event) -> View:
    match = model.match
    question = confirmation.question_about(match, event)
    assert question is not None
    answers = []
    for option in question.options:
        answered = confirmation.answered_event(match, event, question, option)
        button = _answer_button(model.game, question, option)
        answers.append(replace(button, enabled=legal_moves.is_legal(match, answered)))
    if len(answers) == 1:
        answers.append(Button(Back(), "No, go back", "back"))
    values = {"question": question, "show": confirmation.previewed_entry(match, event).show}
    title = Title(_ASK_TITLES[question.about])
    return board_view(
        model, "ask", title, with_answer_keys({"answers": answers}), values, (question.text,)
    )
