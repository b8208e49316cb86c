"""These tests check the browser's database: migration, backups and two tabs."""

import json

import pytest

from tests.browser.hosts import on_both_hosts
from tests.browser.storage import FAULTS_SCRIPT, set_fault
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


def test_old_matches_stay_where_they_are_until_the_database_takes_them(open_phone):
    phone = set_fault(open_phone(script=FAULTS_SCRIPT), "full")
    phone.page.evaluate(STORE_AS_A_RELEASE_DID, [VERSION_1, EARLIER_GAME])
    phone.tab("Game").shows_scores(2, 0).sees("not storing your play")
    assert phone.page.evaluate("localStorage['cribsnap.earlier-game']") == EARLIER_GAME
    set_fault(phone, "").tap("Menu")
    assert phone.page.evaluate("localStorage['cribsnap.earlier-game']") is None
    phone.reload().tap("Matches").sees("Cy 2, Di 0")


def test_a_match_that_was_set_aside_can_be_deleted(phone):
    phone.page.evaluate(STORE_AS_A_RELEASE_DID, [VERSION_1, EARLIER_GAME[:40]])
    phone.tab("Game").tap("Menu", "Matches", "Delete what is set aside").check("delete-damaged")
    phone.tap("Delete it for good").sees("is deleted").reload()
    assert phone.button("Delete what is set aside").count() == 0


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
