"""These tests make the browser's database fail, and check that no tap is lost or doubled.

For a longer walk, on other seeds, set CRIBSNAP_WALK_ROUNDS and CRIBSNAP_WALK_SEED.
"""

import json
import os
import random
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.hosts import on_both_hosts
from tests.browser.storage import FAULTS_SCRIPT, read_database, set_fault

FAULTS = ("abort", "full", "hang", "silent", "closed", "dead")
NO_LOCAL_STORAGE = "Storage.prototype.setItem = () => { throw new Error(); };"
WAITING_TAPS = """() => Object.entries(localStorage)
    .filter(([key]) => key.startsWith("cribsnap.tap.game.")).sort()
    .map(([key, text]) => [key.replace("cribsnap.", ""), JSON.parse(text).label])"""
NO_TAP_WAITS = f"() => !({WAITING_TAPS})().length"
PEGS = ("Ann: peg 1", "Ann: peg 2", "Bob: peg 1", "Bob: peg 2")
FIRST_SEED = int(os.environ.get("CRIBSNAP_WALK_SEED", 0))
SEEDS = range(FIRST_SEED, FIRST_SEED + int(os.environ.get("CRIBSNAP_WALK_ROUNDS", 1)))


@pytest.fixture
def board(open_phone):
    return open_phone(script=FAULTS_SCRIPT).start_game(choices=["Board only"])


def save_to_file(phone):
    with phone.page.expect_download() as download:
        phone.page.locator("#unstored").get_by_role("button", name="Save to a file").click()
    return download.value.path().read_bytes()


def pegs_in(saved_game):
    """Return a saved game's scores, as the labels of the taps that made them."""
    saved = json.loads(saved_game)
    scores = [event for event in saved["events"] if "points" in event]
    return [f"{saved['players'][each['player']]}: peg {each['points']}" for each in scores]


def after_taps(pegs, labels):
    for label in labels:
        pegs = pegs[:-1] if label == "Undo" else [*pegs, label]
    return pegs


class Walk:
    """This taps in two browser tabs of one phone, and knows what the board should be."""

    def __init__(self, board, seed):
        self.rng = random.Random(seed)
        self.phones = [board, board.open_browser_tab("game", FAULTS_SCRIPT)]
        self.observer = board.open_plain_page()
        self.pegs = []

    def shows_the_pegs(self, phone):
        scores = [sum(int(peg[-1]) for peg in self.pegs if name in peg) for name in ("Ann", "Bob")]
        return phone.settle().shows_scores(*scores)

    def check_nothing_is_in_memory_alone(self, phone):
        # A tap goes from the queue to the database, so reading them in this order misses none.
        waiting = phone.page.evaluate(WAITING_TAPS)
        database = read_database(self.observer)
        labels = [label for key, label in waiting if key not in database["writes"]["taps"]]
        assert after_taps(pegs_in(database["game"]), labels) == self.pegs

    def tap(self, phone, waits=True):
        label = self.rng.choice([*PEGS, "Undo"] if self.pegs else PEGS)
        self.shows_the_pegs(phone).tap_ahead(label)
        self.pegs = after_taps(self.pegs, [label])
        if waits:
            self.shows_the_pegs(phone)
        self.check_nothing_is_in_memory_alone(phone)

    def reload_at_some_moment(self, phone):
        self.tap(phone, waits=self.rng.random() < 0.5)
        phone.page.wait_for_timeout(self.rng.uniform(0, 40))
        self.shows_the_pegs(phone.reload())
        self.check_nothing_is_in_memory_alone(phone)

    def go_through(self, fault):
        first, second = self.rng.sample(self.phones, 2)
        set_fault(first, fault)
        set_fault(second, self.rng.choice([fault, ""]))
        self.tap(first)
        steps = [(self.tap, first), (self.tap, second), (self.reload_at_some_moment, first)]
        for step, phone in self.rng.sample(steps, len(steps)):
            step(phone)


@on_both_hosts
@pytest.mark.parametrize("seed", SEEDS)
def test_on_a_walk_through_faults_each_tap_is_stored_or_waiting_and_counts_once(board, seed):
    walk = Walk(board, seed)
    for fault in walk.rng.sample(FAULTS, len(FAULTS)):
        walk.go_through(fault)
    for phone in walk.phones:
        set_fault(phone, "")
    board.page.wait_for_function(NO_TAP_WAITS)
    assert pegs_in(read_database(walk.observer)["game"]) == walk.pegs


def test_a_waiting_tap_is_answered_again_if_its_draft_is_lost(board):
    set_fault(board, "abort").tap("Ann: peg 2", "Menu", "New match").start_game("Cy", "Di")
    board.tap("Di: peg 1").page.evaluate("localStorage['cribsnap.draft'] = '{\"aft'")
    set_fault(board, "").reload().shows_scores(0, 1).tap("Menu", "Matches").sees("Ann 2, Bob 0")


def test_a_full_database_says_so_and_refuses_a_file_that_would_not_fit(board):
    set_fault(board.tap("Ann: peg 2"), "full").tap("Bob: peg 1").sees("not storing your play")
    saved = save_to_file(board.check("unstored-game"))
    board.reload().shows_scores(2, 1).tap("Menu", "New match").start_game("Cy", "Di")
    board.tap("Menu").choose_file(saved, "Open a saved game").settle().sees("no room for that file")
    set_fault(board, "").page.wait_for_function(NO_TAP_WAITS)
    board.reload().tap("Matches").sees("Cy 0, Di 0", "Ann 2, Bob 1")


@on_both_hosts
def test_a_browser_that_stores_nothing_says_so_plays_on_and_offers_the_match(open_phone):
    phone = open_phone(
        script=f"{NO_LOCAL_STORAGE} indexedDB.open = () => {{ throw new Error(); }};"
    )
    phone.open_house_rules().sees("cannot be reached").tap("Board only")
    phone.sees("not storing your play").tap("Start the game", "North: peg 2")
    phone.tap("South: peg 3").sees("not storing your play")
    assert pegs_in(save_to_file(phone)) == ["North: peg 2", "South: peg 3"]


def test_a_match_begun_while_the_database_was_unread_does_not_replace_the_stored_one(board):
    board.tap("Ann: peg 2").page.evaluate("localStorage.clear()")
    set_fault(board, "dead").reload().sees("cannot be reached")
    board.start_game("Cy", "Di", choices=["Board only"]).tap("Di: peg 1").reload()
    set_fault(board.shows_scores(0, 1), "").page.wait_for_function(NO_TAP_WAITS)
    board.reload().tap("Menu", "Matches").sees("Cy 0, Di 1", "Ann 2, Bob 0")


def test_looking_for_matches_in_a_dead_database_leaves_no_extra_copy(board):
    set_fault(board.tap("Ann: peg 2"), "dead").tap("Bob: peg 1", "Menu", "Matches")
    board.sees("cannot be reached").tap("Back", "Back to the game", "Undo", "Bob: peg 2")
    set_fault(board, "").page.wait_for_function(NO_TAP_WAITS)
    board.tap("Menu", "Matches").sees("Ann 2, Bob 2")
    expect(board.page.locator("button.match")).to_have_count(1)


def test_a_tap_that_is_cancelled_while_the_database_hangs_never_counts(board):
    board.page.on("dialog", lambda dialog: dialog.accept())
    set_fault(board, "hang").tap_ahead("Ann: peg 2").is_covered("One moment")
    board.tap("Cancel", "Bob: peg 1").shows_scores(0, 1)
    set_fault(board, "").page.wait_for_function(NO_TAP_WAITS)
    board.reload().shows_scores(0, 1)


def test_the_board_comes_back_by_itself_when_the_database_does(board):
    board.tap("Ann: peg 2").page.evaluate("localStorage.clear()")
    set_fault(board, "dead").reload().sees("cannot be reached")
    set_fault(board, "").shows_scores(2, 0)
    expect(board.page.locator("#unstored")).to_be_hidden()


@contextmanager
def local_storage_refused(phone):
    refuse = f"() => {{ window.setItem = Storage.prototype.setItem; {NO_LOCAL_STORAGE} }}"
    phone.page.evaluate(refuse)
    yield
    phone.sees("not storing your play").page.evaluate(
        "() => { Storage.prototype.setItem = setItem; }"
    )
    expect(phone.page.locator("#unstored")).to_be_hidden()


def test_practice_is_stored_as_soon_as_the_browser_will_take_it(phone):
    with local_storage_refused(phone.visit("practice?deal=class")):
        phone.tap("Deal these cards")
    phone.visit("practice").sees("Lay away")


def test_play_is_kept_as_soon_as_local_storage_recovers_though_the_database_does_not(board):
    with local_storage_refused(set_fault(board, "dead")):
        board.tap("Bob: peg 3")
    board.reload().shows_scores(0, 3)


def test_a_tap_that_waits_for_the_host_in_memory_alone_is_warned_of(board):
    board.connection.cut_off()
    with local_storage_refused(board):
        board.tap("Bob: peg 3")
    board.reload().connection.restore()
    board.shows_scores(0, 3)
