"""These tests keep a game on the board, from its setup to its results."""

import json

import pytest

from tests.browser.hosts import on_both_hosts

KEYS = "[...document.querySelectorAll('.pad button')].map((key) => key.getBoundingClientRect().y)"
FIXED_PARTS = """[".board", ".pad", ".pad .bar button"].map((selector) =>
    document.querySelector(selector).getBoundingClientRect().toJSON())"""


def test_a_deal_with_every_card_tapped(phone):
    """The deal has two goes to tap, and a question about suits in each of its three counts."""
    phone.tab("Game").check("setup").start_game().check("cut").tap_cards("2")
    phone.tap_cards("K Q 7 go 4 J 9 8 go").check("play").tap_cards("6").check("claim")
    phone.tap("Count it").check("suits").tap("No").shows_total(2).check("result")
    phone.tap("Count it", "No").shows_total(0).check("crib").tap_cards("3 4 5 J")
    phone.tap("Count it", "His nobs").shows_total(9).sees("Bob deals").check("next-cut")
    phone.shows_scores(1 + 1 + 0 + 9, 2 + 2)


def test_a_deal_on_the_board_alone(phone):
    phone.start_game(choices=["Board only"]).check("sides").tap("His heels")
    phone.tap("Bob: peg 2", "Ann: peg 2", "Ann: peg 1", "Bob: peg 3", "Ann: peg 1", "To the show")
    phone.sees("Bob’s hand").check("points").tap(8, 12, 0).shows_scores(18, 13)


@pytest.mark.parametrize(
    ("scoring", "taps"),
    [
        ("With cards", "2,K,Q,7,Go,4,J,9,8,Go,6,1,No,Count it,No,3,4,5,J,Count it,His nobs"),
        ("Board only", "Bob: peg 2,Ann: peg 1,To the show,8,12,More,2,4,Peg 24"),
    ],
    ids=["cards", "board-only"],
)
def test_the_board_and_the_keys_keep_their_size_and_place_through_a_deal(phone, scoring, taps):
    phone.start_game(choices=[scoring])
    at_first = phone.page.evaluate(FIXED_PARTS)
    for name in taps.split(","):
        now = phone.tap(name).page.evaluate(FIXED_PARTS)
        assert now[:2] == at_first[:2], name
        assert now[2]["y"] == at_first[2]["y"], name


def test_a_message_never_moves_the_keys(phone):
    keys = phone.start_game().tap_cards("5 K").page.evaluate(KEYS)
    assert phone.tap_cards("Q 5 go go 3").sees("A renege").page.evaluate(KEYS) == keys
    assert phone.tap("Other ways").page.evaluate(KEYS)[0] == keys[0]


def test_a_dispute_reaches_the_board_through_the_log(phone):
    phone.start_game(choices=["Board only"]).tap("To the show", 14, 6, "Log").check("log")
    phone.tap("Bob pegs 14", exact=False).check("score").tap("Check the hand")
    phone.send_photo("4C 5H 6S JD", above="5D").check("checking").tap("Count it")
    phone.sees("Muggins! Ann takes 3").shows_total(17).shows_scores(9, 14).check("verdict")


def test_a_game_to_a_skunk_outlasts_a_closed_browser(phone, open_phone):
    phone.start_game(choices=["Board only"]).tap("Bob: peg more", "More", 7, 0).check("digits")
    phone.tap("Peg 70").peg_many("Ann", 121).check("won")
    reopened = open_phone("board", storage_state=phone.page.context.storage_state(indexed_db=True))
    reopened.sees("A skunk", "2 games").tap("Next game").shows_scores(0, 0)
    reopened.tap("Undo", "Undo").shows_scores(0, 70).tap("Redo").shows_scores(121, 70)


@pytest.mark.parametrize(("seats", "sides"), [("Three", 3), ("Four", 4), ("Partners", 2)])
def test_more_players_with_long_names_fit(phone, seats, sides):
    names = ["Ann", "W" * 24, "דן כהן", "Di"][: 3 if seats == "Three" else 4]
    phone.start_game(*names, choices=[seats]).tap_cards("5 A A 2 2 3 3 4").check(f"play-{seats}")
    phone.tap("Menu").check("menu").tap("Board only", "Back to the game").check(f"sides-{seats}")
    assert phone.page.locator("[data-score]").count() == sides


@pytest.mark.parametrize("seats", ["Four", "Partners"])
def test_four_ordinary_names_are_not_cut(phone, seats):
    phone.start_game("Margaret", "Geoffrey", "Elizabeth", "Kenneth", choices=[seats])
    is_cut = "(n) => n.scrollWidth > n.clientWidth || n.scrollHeight > n.clientHeight + 2"
    assert not any(name.evaluate(is_cut) for name in phone.page.locator(".who > span").all())


def test_large_text_leaves_who_pegged_in_view(phone):
    devtools = phone.page.context.new_cdp_session(phone.page)
    devtools.send("Page.setFontSizes", {"fontSizes": {"standard": 24}})
    phone.start_game().tap_cards("2 K 5").sees("Ann pegs 2").has_in_view(".news p")


def test_house_rules_and_the_results(phone):
    phone.open_house_rules().check("house-rules")
    phone.start_game(choices=["Board only", "Win 2, skunk 3, double skunk 3"])
    phone.peg_many("Bob", 88).peg_many("Ann", 121).sees("3 game points")
    phone.tap("Results").sees("+33").check("results")


def test_the_back_peg_leaps_and_the_screen_stays_awake(phone):
    phone.page.emulate_media(reduced_motion="no-preference")
    phone.page.evaluate("""() => {
        window.leaps = [];
        Element.prototype.animate = function () { leaps.push(this.dataset.peg); };
        window.lock = { released: false, release() { this.released = true; } };
        navigator.wakeLock.request = async () => lock;
    }""")
    phone.start_game(choices=["Board only"]).tap("Bob: peg 2", "Bob: peg 3", "Undo")
    leaps = [peg for peg in phone.page.evaluate("leaps") if peg.startswith("compact")]
    assert leaps == ["compact-1-0", "compact-1-1", "compact-1-1"]
    assert not phone.page.evaluate("lock.released")
    assert phone.tab("Count").page.evaluate("lock.released")


def test_a_hebrew_name_keeps_the_order_of_the_words(phone):
    phone.start_game("דן", "רות", choices=["Board only"]).tap("דן: peg 2")
    left, right = phone.page.locator(".news p").evaluate("""(sentence) =>
        [...sentence.childNodes].slice(-2).map((node) => {
            const range = new Range();
            range.selectNode(node);
            return range.getBoundingClientRect().x;
        })""")
    assert left < right


@on_both_hosts
def test_a_game_is_saved_and_opened_and_a_bad_save_refused(phone):
    phone.start_game(choices=["Muggins off"]).tap_cards("5 4 6 5").tap("Menu")
    with phone.page.expect_download() as download:
        phone.tap("Save to a file")
    saved = download.value.path().read_bytes()

    phone.sees("Sent to your downloads, as cribsnap-game-").check("saved").erase_matches()
    phone.visit("pegging").choose_file(saved, "Open a saved game").settle()
    phone.shows_scores(0, 5).sees("Ann to play").tap("Menu")
    assert phone.button("Muggins off").get_attribute("aria-pressed") == "true"
    phone.choose_file(saved[:40], "Open a saved game").settle().sees("damaged").check("bad-save")
    newer = json.dumps(json.loads(saved) | {"version": 3})
    phone.choose_file(newer.encode(), "Open a saved game").settle().sees("newer cribsnap")
    phone.tap("Back to the game").shows_scores(0, 5)


def test_a_refusal_brings_its_field_into_view(phone):
    phone.open_house_rules().start_game(choices=["After games"]).sees("Say how many games")
    phone.has_in_view("[name=match_length]")


def test_names_that_were_typed_outlast_a_choice_and_the_enter_key(phone):
    phone.tab("Game").page.get_by_role("textbox", name="Player 1").fill("Ann")
    phone.page.keyboard.press("Enter")
    phone.open_house_rules().tap("Three", "Start the game").sees("Ann deals")


def test_a_skunk_line_stays_with_its_game(phone):
    phone.open_house_rules().tap("Five-card")
    phone.page.get_by_role("textbox", name="Skunked at").fill("45")
    phone.check("five-card-rules").start_game().tap("Menu").sees("Game 1, to 61").tap("Results")
    phone.sees("skunk (45 or fewer)", "double skunk (15 or fewer)")
    phone.tap("Back", "New match").start_game(choices=["Six-card"])
    assert phone.stored_game()["rules"] == {"game": "six-card", "target": 121, "muggins": True}


def test_the_other_ways_of_a_count_are_all_in_view(phone):
    phone.start_game().tap_cards("5 5 T 9 9 K K 2 3").tap("Other ways").check("ways")
    phone.has_in_view("[value=next-deal]")
    phone.tap("Back", "Log").tap("lays 10", exact=False).tap("Change the card", 8)
    phone.sees("Bob: ").check("corrected")
