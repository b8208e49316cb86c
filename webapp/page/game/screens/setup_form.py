"""The screen with the form for a new match."""

from collections.abc import Mapping
from dataclasses import replace

from scorer.rules import DOUBLE_SKUNK_GAP, GAMES, STANDARD, WORTH_CHOICES
from scorer.seats import MAX_NAME_LENGTH, Seats
from webapp.page.card_entry.screens import BACK
from webapp.page.game import messages, setup
from webapp.page.game.board_geometry import layouts_for
from webapp.page.game.model import GameModel
from webapp.page.game.screens.sheets import MATCHES, OPEN_FILE
from webapp.page.view import Button, View

_PAST_MATCHES = replace(MATCHES, style="plain")


def setup_view(model: GameModel, values: setup.Values) -> View:
    def choices(name: str, labels: Mapping[str, str]) -> list[Button]:
        return [
            Button(messages.Choose(name, value), label, pressed=values[name] == value)
            for value, label in labels.items()
        ]

    rules = GAMES[values["game"]]
    default_names = setup.names_if_blank(values)
    players = range(len(default_names))
    has_partners = values["seats"] == setup.PARTNERS
    seats = Seats.for_rules(rules, setup.default_names(values["seats"]), has_partners)
    seatings = {seating: setup.SEATINGS[seating] for seating in setup.seatings_for(rules.game)}
    targets = {str(target): f"To {target}" for target in rules.targets}
    worths = {
        str(number): f"Win {win}, skunk {skunk}, double skunk {double_skunk}"
        for number, (win, skunk, double_skunk) in enumerate(WORTH_CHOICES)
    }
    dealers = choices("dealer", {str(player): "Deals first" for player in players})
    buttons = {
        "seats": choices("seats", seatings),
        "dealer": [
            replace(
                button,
                label="Deals first" if button.pressed else "Deal first?",
                spoken=f"Player {number} deals first",
            )
            for number, button in enumerate(dealers, 1)
        ],
        "scoring": choices("board_only", {"0": "With cards", "1": "Board only"}),
        "muggins": choices("muggins", {"1": "Muggins on", "0": "Muggins off"}),
        "target": choices("target", targets) if len(targets) > 1 else [],
        "games": choices("game", {name: game.title for name, game in GAMES.items()}),
        "overclaim_penalty": choices(
            "overclaim_penalty", {"1": "Opponent pegs it", "0": "No penalty"}
        ),
        "worth": choices("worth", worths),
        "match_end": choices("match_end", setup.MATCH_ENDS),
        "file": [replace(OPEN_FILE, style="plain")],
        "corner": [replace(BACK, style="back plain") if model.has_match else _PAST_MATCHES],
        "actions": [Button(messages.StartMatch(), "Start the game", "main")],
    }
    shown = {
        "values": values,
        "rules": rules,
        "layout": layouts_for(STANDARD.target, len(seats.sides))["compact"],
        "sides": [seats.side_of(player) for player in players],
        "seating": seatings[values["seats"]],
        "names": list(zip(setup.NAME_FIELDS, default_names, strict=False)),
        "has_partners": has_partners,
        "has_house_rules": setup.has_house_rules(values),
        "is_damaged": bool(model.damaged_text),
        "max_name_length": MAX_NAME_LENGTH,
        "double_skunk_gap": DOUBLE_SKUNK_GAP,
    }
    return View("game/setup.html", (), buttons, shown)
