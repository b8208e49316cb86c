"""These tests check that no tap is lost or doubled by a reload, a bad connection or a slip."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests import drawn
from tests.browser.connections import WorkerConnection
from tests.browser.hosts import on_both_hosts
from tests.support import SAMPLE, SAMPLE_TOTAL


@pytest.fixture
def board(phone):
    return phone.start_game(choices=["Board only"])


@on_both_hosts
def test_choices_typing_and_the_photo_survive_a_reload(phone):
    phone.tap("Tap the cards").page.get_by_label("Or type them").fill("5H 5D")
    phone.reload().tap("Add").sees("Tap 2 more cards")
    phone.tap("Start again", "Dispute", "Try a sample", 1, 4).reload().tap("Claim 14")
    assert phone.reload().page.locator(".photo image").get_attribute("href").startswith("data:")
    phone.tab("Game").tab("Count").tab("Count").sees("Under by 3")


def test_tapping_the_current_tab_loses_nothing(phone):
    phone.start_game().tap_cards("5D 4 7").tab("Game").reload()
    assert phone.cards(".pile [data-card]") == ["4", "7"]


@on_both_hosts
def test_the_page_never_navigates(phone):
    phone.page.evaluate("window.sameDocument = true")
    phone.tap("Try a sample").start_game().tap("Log").back().tab("Discard").back().sees(
        "The starter"
    )
    assert phone.page.evaluate("window.sameDocument")


@on_both_hosts
def test_back_steps_through_counts(phone):
    phone.tap("Try a sample", "Change 4 of clubs").back().shows_total(SAMPLE_TOTAL)
    phone.back().sees("Try a sample")


@on_both_hosts
def test_a_refused_file_leaves_the_count(phone):
    phone.tap("Try a sample").choose_file(b"%PDF-1.4").settle()
    phone.sees(
        "cannot open that file"
        if isinstance(phone.connection, WorkerConnection)
        else "a PDF document"
    )
    phone.shows_total(SAMPLE_TOTAL).check("refused")


@on_both_hosts
def test_a_slip_onto_cancel_does_not_drop_waiting_pegs(board):
    board.connection.cut_off()
    board.tap("Ann pegs 2", "Cancel").sees("1 tap is waiting")
    board.page.on("dialog", lambda dialog: dialog.accept())
    board.tap("Cancel").connection.restore()
    board.tap("Bob pegs 1").shows_scores(0, 1)


@on_both_hosts
def test_taps_wait_in_order_through_a_dead_connection_a_change_of_tab_and_a_reload(board):
    board.connection.cut_off()
    board.tap("Ann pegs 2", "Ann pegs 1", "Bob pegs 1", "Undo", "Ann pegs 1")
    board.sees("5 taps are waiting").check("waiting").tab("Count").sees("5 taps are waiting")
    board.reload().sees("5 taps are waiting")
    board.connection.restore()
    board.tab("Game").shows_scores(4, 0)


@on_both_hosts
def test_a_tap_is_pegged_though_the_tab_changes_before_the_reply(board):
    board.connection.hold()
    board.button("Ann pegs 2").click()
    board.page.get_by_role("link", name="Count").click()
    board.sees("1 tap is waiting").connection.release()
    board.settle().tab("Game").shows_scores(2, 0)


@on_both_hosts
def test_a_late_reply_never_overwrites_what_another_browser_tab_saved(board):
    other = board.open_browser_tab("game")
    board.connection.hold()
    board.button("Ann pegs 2").click()
    other.tap("Bob pegs more", 1, 2, "Peg 12 for Bob")
    board.connection.release()
    board.settle().shows_scores(2, 12)
    other.reload().shows_scores(2, 12)


@contextmanager
def stopped_clock(phone):
    """Stop the page's clock, so that the time between two taps does not depend on the machine."""
    now = phone.page.evaluate("Date.now() / 1000")
    phone.page.clock.pause_at(now + 3600)  # it can only be stopped at a time that is still to come
    yield
    phone.page.clock.resume()


def double_tap(phone, name, gap_ms=50):
    key = phone.button(name).bounding_box()
    for _ in range(2):
        phone.page.touchscreen.tap(key["x"] + 20, key["y"] + 20)
        phone.page.clock.run_for(gap_ms)
    return phone.settle()


def test_a_double_tap_on_a_button_that_ends_a_step_acts_once(board):
    board.tap("To the show")
    with stopped_clock(board):
        double_tap(board, "8", gap_ms=0)
        double_tap(board, "8", gap_ms=250)
    board.shows_scores(8, 8).sees("Ann’s crib")


def test_a_double_tap_on_a_peg_counts_twice_and_says_so(board):
    with stopped_clock(board):
        double_tap(board, "Ann pegs 2").shows_scores(4, 0).sees("Two taps")
    board.check("two-taps")


def test_a_double_tap_on_a_rank_lays_a_pair_and_says_so(phone):
    phone.start_game().tap_cards("5D")
    with stopped_clock(phone):
        double_tap(phone, "3").shows_scores(2, 0).sees("Two taps")


def test_two_taps_with_a_pause_between_raise_no_notice(board):
    with stopped_clock(board):
        double_tap(board, "Ann pegs 2", gap_ms=400).shows_scores(4, 0)
        expect(board.page.locator("#twice")).to_have_attribute("hidden", "")


@on_both_hosts
def test_taps_after_a_refused_one_are_said_to_be_unused(phone):
    phone.start_game().tap_cards("5D").connection.cut_off()
    phone.tap_cards("4 go 7").connection.restore()
    phone.sees("any card fits", "1 later tap was not used")


@on_both_hosts
def test_after_back_with_no_connection_the_hand_on_screen_is_judged(phone):
    phone.tap("Dispute", "Try a sample").tap("Just show the count").send_photo("2C 7S 9H KD 8D")
    phone.tap("Dispute", 5).connection.cut_off()
    phone.back().back().tap("Claim 5").connection.restore()
    phone.shows_total(5).sees("The claim is right")


@on_both_hosts
def test_a_photo_waits_through_a_dead_connection_and_a_reload(phone):
    phone.connection.cut_off()
    phone.choose_file(SAMPLE.read_bytes()).settle().sees("1 tap is waiting")
    phone.reload().connection.restore()
    phone.shows_total(SAMPLE_TOTAL)


@on_both_hosts
def test_a_newer_photo_replaces_one_that_is_slow(phone):
    phone.connection.hold()
    phone.choose_file(SAMPLE.read_bytes()).sees("Cancel").check("progress")
    phone.choose_file(drawn.photo("2C 7S 9H KD 8D")).connection.release()
    phone.settle().shows_total(5).tap("Crib").shows_total(5)


def test_a_photo_still_arrives_if_the_screen_is_redrawn_while_the_camera_is_open(phone):
    with phone.page.expect_file_chooser() as camera:
        phone.page.get_by_label("Take photo").click()
    phone.tap("Learn", "Count")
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


@on_both_hosts
def test_a_browser_that_stores_nothing_still_plays_and_says_so(phone):
    phone.page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error(); }; }")
    phone.start_game(choices=["Board only"]).tap("Ann pegs 2", "Bob pegs 3")
    phone.shows_scores(2, 3).sees("would not store the game")


def test_equal_scores_wait_in_turn_and_are_named(board):
    board.tap("To the show").connection.cut_off()
    board.tap(8, 8, 4).sees("3 taps are waiting: 8, 8, 4").connection.restore()
    board.shows_scores(12, 8)


def test_a_key_does_not_deny_the_digit_that_is_waiting(phone):
    phone.start_game().tap_cards("5D 5 T 9 9 K K 2 3").sees(
        "No claim: count it"
    ).connection.cut_off()
    phone.tap(6).sees("1 tap is waiting").check("claim-waiting").tap("Enter")
    phone.sees("2 taps are waiting: 6, Enter").connection.restore()
    phone.sees("make a flush").tap("No").sees("claimed 6")
