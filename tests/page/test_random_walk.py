"""A seeded walk presses whatever each screen offers, on every tab and in every game.

walk_checks.py lists what must hold after each tap. For a longer run, set CRIBSNAP_WALK_ROUNDS to
a number such as 20. Each round has seeds of its own, and CRIBSNAP_WALK_SEED names the first.
"""

import os
import random
from itertools import count
from pathlib import Path
from typing import get_args

import webapp.page
from benchmarks.games import HASTY, play_game
from scorer.muggins import MAX_CLAIM
from scorer.solitaire import DEALS
from tests.page.player import Player
from tests.page.readings import two_hands
from tests.page.walk import Coverage, Walk
from webapp.page.count import model as count_model
from webapp.page.game import model as game_model
from webapp.page.messages import CardsSeen, Message, Photo, PhotoFailed

ROUNDS = int(os.environ.get("CRIBSNAP_WALK_ROUNDS", "1"))
# Any change to the page changes the walk, which may then need longer to reach everything.
SPARE_ROUNDS = 3
FIRST_SEED = int(os.environ.get("CRIBSNAP_WALK_SEED", "0"))

# Each is what is chosen on the form for a new match.
MATCHES = [
    {"target": 61},
    {"target": 61, "muggins": 0},
    {"target": 61, "board_only": 1, "match_end": "games"},
    {"target": 61, "seats": 3},
    {"target": 61, "seats": 3, "board_only": 1},
    {"seats": 4, "overclaim_penalty": 0},
    {"target": 61, "seats": "partners"},
    {"seats": "partners", "board_only": 1, "muggins": 0},
    {"game": "five-card"},
    {"game": "five-card", "board_only": 1},
    {"game": "seven-card", "muggins": 0},
    {"game": "captains"},
]
NAMES = ("Al in the play", "Bo for the hand", "Cy", "Di")
# Each is an address to start from, and the number of taps to make there.
ADDRESSES = [
    ("/", 200),
    ("/?mode=dispute", 100),
    ("/?mode=learn", 200),
    ("/?play=1", 80),
    ("/?game=five-card", 100),
    ("/?game=seven-card&camera=1", 40),
    ("/?v=1&cards=TC-TH-2S-9H-5D&starter=5D&remembered=5D&stale=pause", 20),
    ("/?v=1&cards=4C-5H-6S-JD-5D&starter=5D&claim=19", 20),
    ("/discard", 60),
    ("/discard?game=five-card", 40),
    ("/practice", 100),
    ("/practice?deal=class", 30),
    ("/game", 60),
]
TAPS_IN_A_MATCH = 90
TAPS_FROM_A_RARE_PLACE = 30


def players_in_rare_places():
    """Yield players at screens that a short walk from the start would seldom reach."""
    practice = Player("/practice").tap("deal:")
    for _ in range(DEALS):
        practice.tap("pick:0", "pick:1", "lay-away", *["finish", "continue"] * 2)
    yield practice.tap("finish")
    at_the_show = Player().start_match(NAMES, seats=3).cut("5").skip()
    yield at_the_show.fork().snap("5H 6C 9D KS")  # One of these may be the starter.
    at_the_show.key("4 6 J 9").tap("count-cards", "answer:plain").open_score("The starter")
    yield at_the_show.press("Name the starter").tap("change-rank:2", "change-suit:", "back")
    yield Player("/?cards=4C-5H-6S-JD-5D&starter=5D&mode=dispute")
    yield Player().snap("4C 5H 6S JD").snap("5D 9C")
    yield Player("/?play=1").snap("4C 6S 5H").tap("edit-card:1")
    yield Player("/?play=1").snap("4C 6S 5H")
    reading = two_hands(["4C", "5H", "6S", "JD"], ["2C", "7S", "9H", "KD"], "5D")
    yield Player().attempt("photo", reading=reading).tap("choose-hand:0")
    claimed = Player().start_match(NAMES).cut("2").play("5 K").press("Muggins!").number(0)
    yield claimed.open_score("lays K").press("Change the claim")
    yield Player("/discard?cards=4D-5D-6S-JH-KD-KH&dealer=1")
    yield Player().start_match(NAMES).visit("/discard?cards=4D-5D-6S-JH-KD-KH&dealer=1&by_score=1")
    yield near_the_game_hole({}, holes=1).cut("2").play("K Q 9")
    yield Player().start_match(NAMES).peg_by_hand(0, 121).tap("next-game")
    _, whole_game = play_game([HASTY, HASTY], seed=1)
    yield Player("/game").open_file(whole_game.to_text().encode()).press("Review")
    many_matches = Player()
    for _ in range(21):  # These take two pages to list.
        many_matches.start_match(NAMES).peg_by_hand(0, 121)
    yield many_matches.open_matches().fork()
    yield many_matches.fork().tap("open-records")
    yield many_matches.press("121").tap("ask-to-delete")
    yield Player("/game", {"game": "{"}).start_match(NAMES).open_matches().tap("ask-to-delete")


def near_the_game_hole(choices, holes):
    """Return a player at a match in which every side is so many holes from winning."""
    player = Player().start_match(NAMES, {"match_length": "2"}, **choices)
    for number, side in enumerate(player.model.game.board.sides):
        player.peg_by_hand(number, min(side.points_to_win - holes, MAX_CLAIM))
    return player


def walk_one_round(seed, coverage):
    seeds = count(1000 * seed)
    for uses_photos in (False, True):
        for choices in MATCHES:
            player = Player().start_match(NAMES, {"match_length": "1"}, **choices)
            Walk(player, next(seeds), coverage, uses_photos).run(TAPS_IN_A_MATCH)
        for address, taps in ADDRESSES:
            Walk(Player(address), next(seeds), coverage, uses_photos).run(taps)
    for choices in MATCHES:
        player = near_the_game_hole(choices, holes=1 + seed % 3)
        Walk(player, next(seeds), coverage).run(TAPS_FROM_A_RARE_PLACE)
    for choices in MATCHES:
        if not choices.get("board_only"):
            player = Player().start_match(NAMES, **choices).tap("set-camera:1")
            Walk(player, next(seeds), coverage).run(TAPS_FROM_A_RARE_PLACE)
    for player in players_in_rare_places():
        Walk(player, next(seeds), coverage).run(TAPS_FROM_A_RARE_PLACE)


def final_classes(base):
    """Return the classes below this one that have none below them."""
    below = base.__subclasses__()
    return {final for child in below for final in final_classes(child)} if below else {base}


def screen_templates():
    """Return the templates that extend another, less those which others extend."""
    folder = Path(webapp.page.__file__).with_name("templates")
    texts = {
        path.relative_to(folder).as_posix(): path.read_text(encoding="utf-8")
        for path in folder.rglob("*.html")
    }
    screens = {name for name, text in texts.items() if "{% extends" in text}
    frames = {name for name in texts for text in texts.values() if f'extends "{name}"' in text}
    return screens - frames - {"error.html", "opening.html"}  # A host draws those two by itself.


def not_reached(coverage):
    """Return each template, class of screen and class of message that no walk has reached."""
    screens = {*final_classes(game_model.Screen), *get_args(count_model.Screen)}
    # No button holds CardsSeen or PhotoFailed. A photo or a live reading becomes one of them.
    messages = (final_classes(Message) | {Photo}) - {CardsSeen, PhotoFailed}
    reached = coverage.templates | coverage.screens | coverage.messages
    return (screen_templates() | screens | messages) - reached


def test_the_walk_finds_no_fault_and_reaches_everything(monkeypatch):
    deal_codes = random.Random(FIRST_SEED)
    monkeypatch.setattr("secrets.token_hex", lambda size: deal_codes.randbytes(size).hex())
    coverage = Coverage()
    for number in range(ROUNDS + SPARE_ROUNDS):
        if number < ROUNDS or not_reached(coverage):
            walk_one_round(FIRST_SEED + number, coverage)
    print(f"The walk made {coverage.steps} taps.")
    assert not_reached(coverage) == set()
