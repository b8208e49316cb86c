"""These tests open today's page over what each release left in a browser.

Each file `tests/releases/browser-*.json` is a copy of what that release itself stored, made with
`storage.copy_storage`, and says what the release showed for it.
"""

import json

import pytest

from tests.browser.hosts import on_both_hosts
from tests.browser.storage import restore_storage
from tests.support import ROOT

COPIES = sorted((ROOT / "tests/releases").glob("browser-*.json"))


@on_both_hosts
@pytest.mark.parametrize("path", COPIES, ids=lambda path: path.stem)
def test_all_that_a_release_stored_is_found_after_a_tap_and_two_reloads(open_phone, path):
    copy = json.loads(path.read_text("utf-8"))
    shown = copy["shown"]
    phone = open_phone()
    restore_storage(phone.open_plain_page(), copy)

    phone.visit("game").shows_scores(*shown["scores"])
    # The migration's own write is the only one so far, as when a player just looks.
    phone.reload().shows_scores(*shown["scores"])
    phone.tap(*shown["next_taps"]).reload().reload().shows_scores(*shown["scores_after"])
    phone.tap("Menu", "Matches").sees(*shown["matches"])
    assert phone.page.locator("button.match").count() == len(shown["matches"])
    if shown["practice"]:
        phone.tab("Practice").sees(shown["practice"])
