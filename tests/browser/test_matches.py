"""These tests check the browser's database: migration, backups, failed writes and two tabs."""

import json

import pytest

from tests.browser.hosts import on_both_hosts
from tests.support import ROOT

VERSION_1 = (ROOT / "tests/scorer/game-v1.json").read_text().replace("North", "Bartholomew")
EARLIER_GAME = json.dumps(
    {
        "format": "cribsnap-game",
        "version": 2,
        "players": ["Cy", "Di"],
        "first_dealer": 0,
        "events": [{"type": "cut", "card": "J"}],
    }
)
STORE_AS_A_RELEASE_DID = """([game, earlier]) => {
    localStorage.setItem("cribsnap.game", game);
    localStorage.setItem("cribsnap.earlier-game", earlier);
}"""
# The release at cb9e865 left this behind when it migrated a match.
ADD_A_NAMELESS_TAP = """() => new Promise((resolve) => {
    indexedDB.open("cribsnap-matches").onsuccess = ({ target: { result: database } }) => {
        const transaction = database.transaction("texts", "readwrite");
        const store = transaction.objectStore("texts");
        store.get("writes").onsuccess = ({ target: { result } }) =>
            store.put({ count: result.count + 1, taps: [...result.taps, undefined] }, "writes");
        transaction.oncomplete = () => resolve(database.close());
    };
})"""
# The last write of each transaction is refused, so those before it have to be rolled back.
FILL_DATABASE = """{
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (value, name) {
        if (isFull && name === "writes") throw new DOMException("Full", "QuotaExceededError");
        return put.call(this, value, name);
    };
    window.isFull = true;
}"""
BREAK_READING = """{
    const { get } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.get = function (name) {
        if (sessionStorage.isUnreadable && name === "game") throw new DOMException("Unreadable");
        return get.call(this, name);
    };
}"""
# Each tap is made once this browser tab's last one has been answered, and at a moment of chance.
KEEP_TAPPING = """([label, taps]) => {
    window.tapping = (async () => {
        for (let n = 0; n < taps; n++) {
            document.querySelector(`[aria-label="${label}"]`).click();
            do await new Promise((done) => setTimeout(done, 10 * Math.random()));
            while (document.querySelector("[data-busy], #screen[inert]"));
        }
    })();
}"""


@pytest.fixture
def board(phone):
    return phone.start_game(choices=["Board only"])


def save_everything(phone):
    with phone.page.expect_download() as download:
        phone.tap("Save everything")
    phone.sees(f"Sent to your downloads, as {download.value.suggested_filename}")
    return download.value.path().read_bytes()


@on_both_hosts
def test_old_matches_move_to_the_database_and_a_backup_takes_them_to_an_empty_phone(phone):
    phone.page.evaluate(STORE_AS_A_RELEASE_DID, [VERSION_1, EARLIER_GAME])
    phone.tab("Game").shows_scores(2, 0).sees("2 games")
    assert phone.page.evaluate("localStorage['cribsnap.game']") is None
    phone.tap("Menu", "Matches").check("matches")
    backup = save_everything(phone)

    phone.erase_matches().tab("Game").choose_file(backup, "Open a saved game").settle()
    phone.sees("Added 2 matches").tap("Records").sees("Won by a skunk")
    phone.check("records", may_scroll=True).tap("Back").tap("Cy 2, Di 0", exact=False)
    phone.check("stored-match", may_scroll=True).tap("Delete this match").check("delete-match")
    phone.tap("Keep it", "Go on with it").shows_scores(2, 0).sees("The match before is kept")


def test_a_migrated_match_opens_again(phone):
    phone.page.evaluate(STORE_AS_A_RELEASE_DID, [VERSION_1, EARLIER_GAME])
    phone.visit("game").shows_scores(2, 0).reload().shows_scores(2, 0)


def test_a_database_whose_list_of_taps_has_a_gap_opens(board):
    board.tap("Ann: peg 2").page.evaluate(ADD_A_NAMELESS_TAP)
    board.reload().shows_scores(2, 0).tap("Bob: peg 1").reload().shows_scores(2, 1)


def test_old_matches_stay_where_they_are_until_the_database_takes_them(open_phone):
    phone = open_phone(script=FILL_DATABASE)
    phone.page.evaluate(STORE_AS_A_RELEASE_DID, [VERSION_1, EARLIER_GAME])
    phone.tab("Game").shows_scores(2, 0).sees("would not store the game")
    assert phone.page.evaluate("localStorage['cribsnap.earlier-game']") == EARLIER_GAME
    phone.page.evaluate("isFull = false")
    phone.tap("Close", "Menu")
    assert phone.page.evaluate("localStorage['cribsnap.earlier-game']") is None
    phone.reload().tap("Matches").sees("Cy 2, Di 0")


def test_a_write_that_fails_says_so_and_loses_nothing_older(board):
    board.tap("Ann: peg 2", "Menu", "New match").page.evaluate(FILL_DATABASE)
    board.start_game("Cy", "Di").sees("would not store the game")
    board.tap("Close", "Di: peg 1").shows_scores(0, 1).sees("would not store the game")
    board.tap("Close", "Menu", "Close", "Matches", "Close").sees("Cy 0, Di 1", "Ann 2, Bob 0")
    backup = save_everything(board)

    board.reload().tap("Back", "Back to the game").shows_scores(2, 0).tap("Menu")
    board.page.evaluate(FILL_DATABASE)
    board.choose_file(backup, "Open a saved game").settle().sees("no room for that file")
    board.page.evaluate("isFull = false")
    board.choose_file(backup, "Open a saved game").settle().sees("Added 1 match", "Cy 0, Di 1")


def test_a_browser_that_stores_nothing_still_plays_and_says_so(open_phone):
    script = "Storage.prototype.setItem = indexedDB.open = () => { throw new Error(); };"
    phone = open_phone(script=script).tab("Game").tap("Close", "Board only", "Start the game")
    phone.tap("North: peg 2", "South: peg 3").shows_scores(2, 3).sees("would not store the game")


def test_a_database_that_cannot_be_read_says_so_and_is_not_written_over(board):
    board.tap("Ann: peg 2").page.add_init_script(BREAK_READING)
    board.page.evaluate("sessionStorage.isUnreadable = 1")
    board.reload().sees("did not answer").tap("Close").start_game("Cy", "Di").sees(
        "would not store"
    )
    board.page.evaluate("sessionStorage.isUnreadable = ''")
    board.reload().shows_scores(2, 0)


def test_two_browser_tabs_that_tap_at_once_lose_no_tap_and_double_none(board):
    other, taps = board.open_browser_tab("game"), 12
    board.page.evaluate(KEEP_TAPPING, ["Ann: peg 1", taps])
    other.page.evaluate(KEEP_TAPPING, ["Ann: peg 1", taps])
    for phone in (board, other):
        phone.page.evaluate("tapping")
    for phone in (board, other):
        phone.shows_scores(2 * taps, 0)


def test_a_tap_that_was_stored_but_still_waits_after_a_reload_counts_once(board):
    board.connection.hold()
    board.tap_ahead("Ann: peg 2")
    waiting = board.page.evaluate("({ ...localStorage })")
    board.connection.release()
    board.shows_scores(2, 0).page.evaluate(
        "(taps) => void Object.assign(localStorage, taps)", waiting
    )
    board.reload().tap("Bob: peg 1").shows_scores(2, 1)


def test_a_damaged_waiting_tap_is_told_and_set_aside_with_the_taps_after_it(board):
    board.connection.cut_off()
    board.tap_ahead("Ann: peg 2", "Ann: peg 1", "Bob: peg 3")
    keys = sorted(key for key in board.page.evaluate("Object.keys(localStorage)") if ".tap." in key)
    board.page.evaluate("(key) => localStorage.setItem(key, '{\"fie')", keys[1])
    board.reload().connection.restore()
    board.is_covered("Not counted: a tap that was damaged in storage, Bob: peg 3")
    board.tap("OK", "Bob: peg 1").shows_scores(2, 1)
    set_aside = keys[1].replace(".tap.", ".damaged-tap.")
    assert board.page.evaluate("(key) => localStorage[key]", set_aside) == '{"fie'
