"""The screens that show an entry of the log, and those that put its cards right."""

from dataclasses import replace

from scorer import Card, CribbageError, Rank, Suit, legal_moves, score_play
from scorer.cards import AnyCard, RankOnly
from scorer.legal_moves import CorrectionKind
from scorer.log import LogEntry, entry_text
from webapp.page.card_entry.view import rank_keys, suit_key
from webapp.page.count.link import verdict_url
from webapp.page.game import messages, proposals
from webapp.page.game.confirmation import settling_correction
from webapp.page.game.model import ChangeCardScreen, CheckPlayScreen, GameModel
from webapp.page.game.screens.frame import Title, board_view
from webapp.page.view import Button, View

_LABELS = {
    CorrectionKind.CLAIM: "Dispute it",
    CorrectionKind.TRUE_NUMBER: "Dispute it",
    CorrectionKind.CHECK_HAND: "Check the hand",
    CorrectionKind.CHECK_CRIB: "Check the crib",
    CorrectionKind.CHECK_PLAY: "Check the play",
    CorrectionKind.NUMBER: "Correct the number",
    CorrectionKind.CARD: "Change the card",
    CorrectionKind.MISSED_GO: "A go came before it",
    CorrectionKind.NO_GO: "No go came before it",
    CorrectionKind.REALLY_NINETEEN: "I really pegged 19",
    CorrectionKind.REMOVE: "Take it off",
}


def _label(entry: LogEntry, kind: CorrectionKind) -> str:
    if kind == CorrectionKind.CLAIM and entry.verdict:
        return "Change the claim"
    if kind == CorrectionKind.CARD and entry.reason == "heels":
        return "Name the starter"
    if kind == CorrectionKind.NUMBER and legal_moves.may_change_side(entry):
        return "Correct the number or player"
    return _LABELS[kind]


def score_view(model: GameModel, number: int) -> View:
    entry = model.game.entries[number]
    answers = [
        Button(messages.Correct(number, kind), _label(entry, kind))
        for kind in legal_moves.legal_corrections(model.match, entry)
    ]
    if entry.question and legal_moves.is_legal(model.match, settling_correction(entry)):
        answers.insert(0, Button(messages.Settle(number), "Answer its question", "main"))
    values = {"line": entry_text(entry, model.game.seats)}
    if entry.verdict and entry.show and not entry.question:
        values["share_url"] = verdict_url(entry.show, entry.suits, entry.verdict)
    return board_view(model, "score", Title(f"Deal {entry.deal}"), {"answers": answers}, values)


def change_card_view(model: GameModel, screen: ChangeCardScreen) -> View:
    game, entry = model.game, model.game.entries[screen.number]

    def fits(card: AnyCard) -> bool:
        return legal_moves.is_legal(model.match, proposals.event_for_card(game, entry.number, card))

    if screen.cards:
        rank = screen.cards[0].rank
        keys = [suit_key(messages.ChangeSuit(suit), suit, fits(Card(rank, suit))) for suit in Suit]
        no_suit = Button(messages.ChangeSuit(None), "No suit", "key word span-4", key="ENTER")
        title, buttons = Title("And its suit?"), {"suits": [*keys, no_suit]}
    else:
        ranks = [rank for rank in Rank if fits(RankOnly(rank))]
        keys = [replace(key, repeats=False) for key in rank_keys(messages.ChangeRank, ranks)]
        title, buttons = Title("The right card"), {"ranks": keys}
    values = {
        "line": entry_text(entry, game.seats),
        "keyed": screen.cards,
        "some_do_not_fit": not all(key.enabled for key in keys),
    }
    return board_view(model, "change_card", title, buttons, values)


def _can_follow(pile: tuple[AnyCard, ...], rank: Rank) -> bool:
    try:
        score_play((*pile, RankOnly(rank)))
    except CribbageError:
        return False
    return True


def check_play_view(model: GameModel, screen: CheckPlayScreen) -> View:
    def count_button(last: bool, label: str, style: str) -> Button:
        is_legal = bool(screen.cards) and legal_moves.is_legal(
            model.match, proposals.event_for_pile(model.game, screen, last)
        )
        return Button(messages.CountPile(last), label, style, enabled=is_legal)

    ranks = [rank for rank in Rank if _can_follow(screen.cards, rank)]
    delete = Button(
        messages.DeleteFromPile(),
        "Delete",
        "key span-2",
        "icon",
        enabled=bool(screen.cards),
        icon="delete",
        key="BACKSPACE",
    )
    buttons = {
        "ranks": [*rank_keys(messages.AddToPile, ranks), delete],
        "actions": [
            count_button(True, "Count, with the go", ""),
            count_button(False, "Count", "main"),
        ],
    }
    return board_view(
        model, "check_play", Title("Check the play"), buttons, {"keyed": screen.cards}
    )
