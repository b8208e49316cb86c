"""Time advice and a review on the static site, in Chromium: python -m benchmarks.advice_on_site

Each is timed straight after a start, when it has worked nothing out yet. A photo is read beside
it, so that their ratio holds on a busy computer too. The games are of careless players, whose many
mistakes make the longest reviews.
"""

import json
import tempfile
from dataclasses import replace
from pathlib import Path
from statistics import median

from playwright.sync_api import Page, sync_playwright

import webapp
from benchmarks.games import HASTY, play_game
from benchmarks.hosting import StaticHost, build_site, launch_chromium_with_profile
from benchmarks.phone import read_on_site
from scorer.events import Score
from scorer.record import Record

_TIMEOUT_MS = 180_000
_PHOTO = Path(webapp.__file__).with_name("static") / "sample.jpg"
_DEALT_HANDS = ("AC-2D-7H-8H-9H-QH", "3C-3S-6D-9C-TC-JC", "2H-5S-7C-8D-QS-KS")
_OTHER_TEXTS = ("game-screens", "old.game", "old.earlier-game", "old.muggins")
_TIME_REQUEST = """async ([address, fields]) => {
    const { ask } = await import(new URL("page/host.js", location));
    const started = performance.now();
    const { html } = await ask(new URL(address, location).href, fields);
    return [performance.now() - started, html];
}"""


def _time_request(page: Page, address: str, record: Record, tap: str, words: str) -> float:
    """Return the milliseconds that a screen takes, with this game on the board."""
    stored = json.dumps(dict.fromkeys(_OTHER_TEXTS, "") | {"game": record.to_text()})
    milliseconds, html = page.evaluate(_TIME_REQUEST, [address, {"stored": stored, "do": tap}])
    if words not in html:
        raise SystemExit(f"The screen at {address} does not say {words!r}.")
    return float(milliseconds)


def _report_one_start(page: Page, seed: int, cards: str) -> None:
    _, game = play_game([HASTY, HASTY], seed)
    midway = replace(game, events=(Score(0, "direct", 70), Score(1, "direct", 64)))
    read_on_site(page, _PHOTO)  # The first reading after a start is slower.
    photo_times = [read_on_site(page, _PHOTO)[0]]
    address = f"discard?cards={cards}&dealer={seed % 2}&by_score=1"
    advice_ms = _time_request(page, address, midway, "", "by the chance of winning")
    photo_times.append(read_on_site(page, _PHOTO)[0])
    review_ms = _time_request(page, "game", game, "open-review:1", "Where it turned")
    photo_ms = median([*photo_times, read_on_site(page, _PHOTO)[0]])
    print(
        f"A photo {photo_ms:.0f} ms; advice by the score {advice_ms:.0f} ms, "
        f"{advice_ms / photo_ms:.1f} photos; a review {review_ms:.0f} ms, "
        f"{review_ms / photo_ms:.1f} photos"
    )


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as work,
        StaticHost(build_site(Path(work, "site"))) as site,
        sync_playwright() as playwright,
        launch_chromium_with_profile(playwright, Path(work, "profile")) as context,
    ):
        context.add_init_script(path=Path(__file__).with_name("phone.js"))
        page = context.pages[0]
        page.set_default_timeout(_TIMEOUT_MS)
        for seed, cards in enumerate(_DEALT_HANDS):
            page.goto(site.url)
            page.wait_for_selector("[data-offline-ready]")
            _report_one_start(page, seed, cards)


if __name__ == "__main__":
    main()
