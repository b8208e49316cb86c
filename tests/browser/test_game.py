"""These tests keep a game on the board, from its setup to its results."""

import json

import pytest

from tests.browser.hosts import on_both_hosts
from tests.support import ROOT

LARGE_TEXT = "document.documentElement.style.fontSize = '24px'"
KEYS = "[...document.querySelectorAll('.pad button')].map((key) => key.getBoundingClientRect().y)"


@on_both_hosts
def test_a_deal_with_every_card_tapped(phone):
    """The deal has two goes to tap, and a question about suits in each of its three counts."""
    phone.tab("Game").check("setup").start_game().check("cut").tap_cards("2D")
    phone.tap_cards("K Q 7 go 4 J 9 8 go").check("play").tap_cards("6").check("claim")
    phone.tap("No claim: count it").check("suits").tap("No").shows_total(2).check("result")
    phone.tap("Count Ann’s", "No").shows_total(0).tap("The crib").check("crib").tap_cards("3 4 5 J")
    phone.tap("No claim: count it", "His nobs").shows_total(9).tap("Next deal").sees("Bob deals")
    phone.shows_scores(1 + 1 + 0 + 9, 2 + 2)


def test_a_deal_on_the_board_alone(phone):
    phone.start_game(choices=["Board only"]).check("sides").tap("His heels")
    phone.tap("Bob pegs 2", "Ann pegs 2", "Ann pegs 1", "Bob pegs 3", "Ann pegs 1", "To the show")
    phone.sees("Bob’s hand").check("points").tap(8, 12, 0).shows_scores(18, 13)
    assert phone.page.locator("input").count() == 0


@on_both_hosts
def test_a_dispute_reaches_the_board_through_the_log(phone):
    phone.start_game(choices=["Board only"]).tap("To the show", 14, 6, "Log").check("log")
    phone.tap("Bob pegs 14", exact=False).check("score").tap("Check the cards")
    phone.send_photo("4C 5H 6S JD", above="5D").check("checking").tap("Count these cards")
    phone.sees("Muggins! Ann takes 3").shows_total(17).shows_scores(9, 14).check("verdict")


def test_a_game_to_a_skunk_outlasts_a_closed_browser(phone, open_phone):
    phone.start_game(choices=["Board only"]).tap("Bob pegs more", 7, 0).check("digits")
    phone.tap("Peg 70 for Bob", "Ann pegs more", 1, 2, 1, "Peg 121 for Ann").check("won")
    reopened = open_phone("board", storage_state=phone.page.context.storage_state())
    reopened.sees("A skunk!", "2 games").tap("Next game").shows_scores(0, 0)
    reopened.tap("Undo", "Undo").shows_scores(0, 70).tap("Redo").shows_scores(121, 70)


@pytest.mark.parametrize(("seats", "sides"), [("Three", 3), ("Four", 4), ("Partners", 2)])
def test_more_players_with_long_names_fit(phone, seats, sides):
    names = ["Ann", "W" * 24, "דן כהן", "Di"][: 3 if seats == "Three" else 4]
    phone.start_game(*names, choices=[seats]).tap_cards("5D A A 2 2 3 3 4").check(f"play-{seats}")
    phone.tap("Menu").check("menu").tap("Board only", "Back to the game").check(f"sides-{seats}")
    assert phone.page.locator("[data-score]").count() == sides


@on_both_hosts
def test_house_rules_and_the_results_card(phone):
    phone.tab("Game").page.get_by_text("House rules").click()
    phone.check("house-rules").start_game(choices=["Board only", "2/3/3"])
    phone.tap("Bob pegs more", 8, 8, "Peg 88 for Bob", "Ann pegs more", 1, 2, 1, "Peg 121 for Ann")
    phone.tap("Results").sees("3 pt", "+33").check("results")


def test_a_message_never_moves_the_keys(phone):
    keys = phone.start_game().tap_cards("5D K").page.evaluate(KEYS)
    assert phone.tap("Go").sees("any card fits").page.evaluate(KEYS) == keys
    assert phone.tap_cards("Q 5 go go 3").sees("A renege").page.evaluate(KEYS) == keys
    assert phone.tap("Other ways").page.evaluate(KEYS)[0] == keys[0]


@on_both_hosts
def test_large_text(phone):
    phone.page.evaluate(LARGE_TEXT)
    phone.check("large-start").tap("Try a sample").check("large-result", may_scroll=True)
    phone.start_game().tap_cards("5D 4 7 5 6").check("large-play", may_scroll=True)


def test_a_desktop_plays_by_keyboard(open_phone):
    desk = open_phone(viewport={"width": 1200, "height": 800}, is_mobile=False, has_touch=False)
    desk.start_game()
    for key in "jd5t":
        desk.page.keyboard.press(key)
        desk.settle()
    desk.shows_scores(4, 0).check("desktop-game")
    assert "Fifteen for two" in desk.page.get_by_role("status").first.text_content()


def test_the_back_peg_leaps_and_the_screen_stays_awake(phone):
    phone.page.emulate_media(reduced_motion="no-preference")
    phone.page.evaluate("""() => {
        window.leaps = [];
        Element.prototype.animate = function () { leaps.push(this.dataset.peg); };
        window.lock = { released: false, release() { this.released = true; } };
        navigator.wakeLock.request = async () => lock;
    }""")
    phone.start_game(choices=["Board only"]).tap("Bob pegs 2", "Bob pegs 3", "Undo")
    leaps = [peg for peg in phone.page.evaluate("leaps") if peg.startswith("compact")]
    assert leaps == ["compact-1-0", "compact-1-1", "compact-1-1"]
    assert not phone.page.evaluate("lock.released")
    assert phone.tab("Count").page.evaluate("lock.released")


def test_a_hebrew_name_keeps_the_order_of_the_words(phone):
    phone.start_game("דן", "רות", choices=["Board only"]).tap("דן pegs more", 5)
    name, button = phone.page.locator(".primary bdi"), phone.page.locator(".primary span").first
    assert name.bounding_box()["x"] > button.bounding_box()["x"] + 50


@on_both_hosts
def test_a_game_is_saved_and_opened_and_a_bad_save_refused(phone, open_phone):
    phone.start_game(choices=["Muggins off"]).tap_cards("5D 4 6 5").tap("Menu")
    with phone.page.expect_download() as download:
        phone.tap("Save to a file")
    saved = download.value.path().read_bytes()

    other = open_phone("pegging").choose_file(saved, "Open a saved game").settle()
    other.shows_scores(0, 5).sees("Ann to play").tap("Menu")
    assert other.button("Muggins off").get_attribute("aria-pressed") == "true"
    other.choose_file(saved[:40], "Open a saved game").settle().sees("damaged").check("bad-save")
    newer = json.dumps(json.loads(saved) | {"version": 3})
    other.choose_file(newer.encode(), "Open a saved game").settle().sees("newer cribsnap")
    other.tap("Back to the game").shows_scores(0, 5)


@on_both_hosts
def test_a_version_1_game_in_the_browser_opens(phone):
    saved = (ROOT / "tests/scorer/game-v1.json").read_text()
    phone.page.evaluate("text => localStorage.setItem('cribsnap.game', text)", saved)
    phone.visit("board").shows_scores(2, 0).sees("2 games")


@pytest.mark.parametrize(
    ("choice", "field"), [("After games", "[name=match_length]"), ("Captain’s", "[name=seats]")]
)
def test_a_refusal_brings_its_field_into_view(phone, choice, field):
    phone.tab("Game").page.get_by_text("House rules and other games").click()
    phone.start_game(choices=[choice])
    phone.has_in_view(field)


def test_choosing_another_game_does_not_turn_61_into_121(phone):
    phone.tab("Game").page.get_by_text("House rules").click()
    phone.start_game(choices=["To 61", "Five"]).tap("Menu").sees("Game 1, to 61")


def test_a_skunk_line_stays_with_its_game(phone):
    phone.tab("Game").page.get_by_text("House rules").click()
    phone.page.get_by_role("radio", name="Five").check()
    phone.page.get_by_role("textbox", name="Skunked at").fill("45")
    phone.check("five-card-rules").start_game().tap("Menu", "Results")
    phone.sees("45 or fewer is a skunk", "15 or fewer is a double skunk")
    phone.tap("Back to the game", "Menu", "New match").start_game(choices=["Six"])
    assert phone.stored_game()["rules"] == {"game": "six-card", "target": 121, "muggins": True}


@on_both_hosts
def test_the_other_ways_of_a_count_are_all_in_view(phone):
    phone.start_game().tap_cards("5D 5 T 9 9 K K 2 3").tap("Other ways").check("ways")
    phone.has_in_view("[value=next-deal]")
    phone.tap("Cancel", "Log").tap("lays 10", exact=False).tap("Change the card", 8)
    phone.sees("Bob -3").check("corrected")
