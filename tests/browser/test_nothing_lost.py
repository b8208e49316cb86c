"""These tests check that no tap is lost or doubled by a reload, a bad connection or a slip."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests import drawn
from tests.browser.connections import WorkerConnection
from tests.browser.hosts import on_both_hosts
from tests.support import SAMPLE, SAMPLE_TOTAL

FILL_STORAGE = """() => {
    let filling = "";
    for (let size = 2 ** 23; size >= 1; size /= 2) {
        try {
            localStorage.setItem("filling", filling + "x".repeat(size));
            filling += "x".repeat(size);
        } catch {}
    }
}"""


@pytest.fixture
def board(phone):
    return phone.start_game(choices=["Board only"])


@on_both_hosts
def test_choices_typing_and_the_photo_survive_a_reload(phone):
    phone.tap("Tap the cards").page.get_by_label("Or type them").fill("5H 5D")
    phone.reload().tap("Add").sees("Tap 2 more cards")
    phone.tap("Back", "Menu", "Take the claim first", "Back", "Try a sample")
    phone.tap("More", 1, 4).reload()
    assert phone.page.locator(".photo image").get_attribute("href").startswith("data:")
    phone.tap("Claim 14").tab("Game").tab("Count").tab("Count").sees("Muggins!")


def test_tapping_the_current_tab_loses_nothing(phone):
    phone.start_game().tap_cards("5 4 7").tab("Game").reload()
    assert phone.cards(".pile [data-card]") == ["4", "7"]


def test_the_back_button_presses_the_screens_own_and_the_page_never_navigates(phone):
    phone.page.evaluate("window.sameDocument = true")
    phone.tap("Try a sample", "Change 4 of clubs").back().shows_total(SAMPLE_TOTAL)
    phone.back().sees("Count my hand").tap("Back to", exact=False).shows_total(SAMPLE_TOTAL)
    phone.start_game().tap("Menu", "Results").back().back().sees("The starter")
    assert phone.page.evaluate("window.sameDocument")


def test_the_back_button_leaves_from_a_screen_that_has_no_way_back(open_phone):
    phone = open_phone(None)
    phone.page.goto(phone.url + "licence")
    phone.visit("").tap("Menu", "About").back().sees("Count my hand")
    phone.page.evaluate("setTimeout(() => history.back())")
    phone.page.wait_for_url("**/licence")


@on_both_hosts
def test_a_refused_file_puts_the_last_count_away(phone):
    phone.tap("Try a sample").choose_file(b"%PDF-1.4").settle()
    is_on_site = isinstance(phone.connection, WorkerConnection)
    phone.sees("cannot open that file" if is_on_site else "a PDF document").check("refused")
    assert phone.page.locator("[data-total]").count() == 0
    phone.tap("Back to", exact=False).shows_total(SAMPLE_TOTAL)


def test_with_no_connection_the_keys_are_covered_and_no_tap_is_guessed(board):
    board.tap("To the show").connection.cut_off()
    board.tap(8).is_covered("No connection", "will count: 8").check("no-connection")
    board.type("6\n").connection.restore()
    board.sees("Ann’s hand").shows_scores(0, 8)
    board.tap("Undo", 6, 4, 2).shows_scores(6, 6)


def test_pegs_made_after_his_heels_and_ahead_of_the_host_all_count(board):
    board.connection.cut_off()
    board.tap_ahead("His heels", "Bob: peg 2", "Ann: peg 1", "Bob: peg 2").is_covered("His heels")
    board.connection.restore()
    board.shows_scores(3, 4)


def test_a_slip_onto_cancel_does_not_drop_waiting_pegs(board):
    board.connection.cut_off()
    board.tap("Ann: peg 2", "Cancel").is_covered("will count: Ann: peg 2")
    board.page.on("dialog", lambda dialog: dialog.accept())
    board.tap("Cancel").connection.restore()
    board.tap("Bob: peg 1").shows_scores(0, 1)


@on_both_hosts
def test_taps_wait_in_order_through_a_dead_connection_a_change_of_tab_and_a_reload(board):
    board.tap("Ann: peg 2").connection.cut_off()
    board.tap_ahead("Ann: peg 1", "Bob: peg 1", "Undo", "Ann: peg 3")
    waiting = "Ann: peg 1, Bob: peg 1, Undo, Ann: peg 3"
    board.is_covered(waiting).tab("Count").reload().tab("Game").is_covered(waiting)
    board.connection.restore()
    board.shows_scores(6, 0)


def test_a_tap_is_pegged_though_the_tab_changes_before_the_reply(board):
    board.connection.hold()
    board.tap_ahead("Ann: peg 2").is_covered("One moment")
    board.page.get_by_role("link", name="Count").click()
    board.connection.release()
    board.settle().sees("Count my hand").tab("Game").shows_scores(2, 0)


def test_a_late_reply_never_overwrites_what_another_browser_tab_saved(board):
    other = board.open_browser_tab("game")
    board.connection.hold()
    board.tap_ahead("Ann: peg 2")
    other.tap("Bob: peg more", 12)
    board.connection.release()
    board.settle().shows_scores(2, 12)
    other.reload().shows_scores(2, 12)


@contextmanager
def stopped_clock(phone):
    """Stop the page's clock, so that the time between two taps does not depend on the machine."""
    phone.page.wait_for_timeout(1100)  # A timer from an earlier tap would not be stopped.
    now = phone.page.evaluate("Date.now() / 1000")
    phone.page.clock.pause_at(now + 3600)  # it can only be stopped at a time that is still to come
    yield
    phone.page.clock.resume()


def double_tap(phone, name, gap_ms=50, waits_for_host=False):
    key = phone.button(name).bounding_box()
    for _ in range(2):
        # A simulated touch may become a click only after the clock has been moved on.
        phone.page.mouse.click(key["x"] + 20, key["y"] + 20)
        if waits_for_host:
            expect(phone.page.locator("[data-busy]")).to_have_count(0)
        phone.page.clock.run_for(gap_ms)
    return phone.settle()


def test_a_double_tap_on_a_button_that_ends_a_step_acts_once(board):
    board.tap("To the show")
    with stopped_clock(board):
        double_tap(board, "8", gap_ms=0)
        double_tap(board, "8", gap_ms=250)
    board.shows_scores(8, 8).sees("Ann’s crib")


def test_a_slow_double_tap_does_not_score_for_the_next_player_and_says_so(board):
    board.tap("To the show")
    with stopped_clock(board):
        double_tap(board, "8", gap_ms=800, waits_for_host=True)
        board.shows_scores(0, 8).sees("Two taps counted as one")


def test_a_double_tap_cannot_reach_the_cancel_button_of_the_cover(board):
    board.connection.cut_off()
    key = board.button("Bob: peg 2").bounding_box()
    point = [key["x"] + 20, key["y"] + 20]
    with stopped_clock(board):
        board.page.mouse.click(*point)
        board.is_covered("Cancel")
        on_top = board.page.evaluate("(point) => document.elementFromPoint(...point).id", point)
    assert on_top == "shield"


def test_a_double_tap_on_a_peg_counts_once(board):
    with stopped_clock(board):
        double_tap(board, "Ann: peg 2").shows_scores(2, 0)


def test_two_taps_on_a_peg_with_a_pause_between_both_count(board):
    with stopped_clock(board):
        double_tap(board, "Ann: peg 2", gap_ms=1100, waits_for_host=True).shows_scores(4, 0)


def test_a_double_tap_on_a_rank_lays_a_pair_and_says_so(phone):
    phone.start_game().tap_cards("5")
    with stopped_clock(phone):
        double_tap(phone, "3").shows_scores(2, 0).sees("Two taps")
    phone.check("two-taps")


def test_two_taps_on_a_rank_with_a_pause_between_raise_no_notice(phone):
    phone.start_game().tap_cards("5")
    with stopped_clock(phone):
        double_tap(phone, "3", gap_ms=1100, waits_for_host=True).shows_scores(2, 0)
        expect(phone.page.locator("#twice")).to_have_attribute("hidden", "")


def test_a_tap_meant_for_a_screen_that_has_gone_is_refused_and_so_are_those_after_it(board):
    board.tap("To the show").tap_ahead(8, 6, 4).settle()
    board.shows_scores(0, 8).is_covered("Not counted: 6, 4").check("not-counted")
    board.tap("OK").tap(6).shows_scores(6, 8)


@on_both_hosts
def test_a_photo_waits_through_a_dead_connection_and_a_reload(phone):
    phone.connection.cut_off()
    phone.choose_file(SAMPLE.read_bytes()).settle().is_covered("will count: the photo")
    phone.reload().connection.restore()
    phone.shows_total(SAMPLE_TOTAL)


@on_both_hosts
def test_a_slow_photo_can_be_cancelled_for_another(phone):
    phone.connection.hold()
    phone.choose_file(SAMPLE.read_bytes()).is_covered("Cancel").check("progress")
    phone.button("Cancel").click()
    phone.choose_file(drawn.photo("2C 7S 9H KD 8D")).connection.release()
    phone.settle().shows_total(5)
    assert phone.button("Back to", exact=False).count() == 0


def test_a_photo_still_arrives_if_the_screen_is_redrawn_while_the_camera_is_open(open_phone):
    phone = open_phone(script="delete Navigator.prototype.mediaDevices")
    with phone.page.expect_file_chooser() as camera:
        phone.page.get_by_label("Take photo").click()
    phone.tap("Menu", "Back")
    camera.value.set_files(SAMPLE)
    phone.shows_total(SAMPLE_TOTAL)


@on_both_hosts
def test_a_photo_chosen_before_the_script_has_come_is_kept(open_phone):
    phone, held = open_phone(None), []
    phone.page.route("**/main.js", lambda route: held.append(route))
    with phone.page.expect_request("**/main.js"):
        phone.page.goto(phone.url, wait_until="commit")
    phone.choose_file(SAMPLE.read_bytes())
    while not held:
        phone.page.wait_for_timeout(10)
    held[0].continue_()
    phone.shows_total(SAMPLE_TOTAL)


def test_a_game_is_stored_though_local_storage_is_full(board):
    board.page.evaluate(FILL_STORAGE)
    board.tap("Ann: peg 2", "Bob: peg 3")
    expect(board.page.locator("#trouble")).to_be_hidden()
    board.reload().shows_scores(2, 3)
