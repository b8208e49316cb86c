"""This benchmark checks that stored matches do not slow the Game tab, on either host.

One Chromium has no stored match and another has 1,000, and they take turns to start and to tap.
Each figure is the CPU time of the browser and the server together, so that it means the
same on a busy machine. Run it on Linux as `python -m benchmarks.matches`.
"""

import json
import os
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path
from statistics import median

from playwright.sync_api import BrowserContext, Page, sync_playwright

from benchmarks.hosting import StaticHost, build_site, launch_chromium_with_profile
from benchmarks.server import running
from benchmarks.taps import make_saved_match
from scorer.match import Match
from scorer.seats import Seats
from webapp.page.game.dates import MatchDates
from webapp.page.game.matches.summaries import summarize, summary_text
from webapp.page.game.storage import digest, game_text, open_game

_MATCHES = 1000
_GAMES_IN_A_MATCH = 3
_PAIRS_OF_NAMES = 10
_ROUNDS = 11  # A start varies so much that five give no steady median.
_TAPS_IN_A_ROUND = 20
_QUIET_SECONDS = 1
_QUIET_CPU_SECONDS = 0.04
_TIMEOUT_MS = 300_000
# This presses buttons in turn, each once the one before has been answered.
_PRESS = """async (codes) => {
    const screen = document.querySelector("#screen");
    for (const code of codes) {
        const answered = new Promise((done) => screen.addEventListener("idle", done, {once: true}));
        screen.querySelector(`button[value="${code}"]`).click();
        await answered;
    }
}"""


def _write_backup(path: Path) -> None:
    """Write a backup of matches with every card tapped, which differ in their names and dates."""
    played, _ = open_game(make_saved_match(_GAMES_IN_A_MATCH))
    summary, texts = summarize(played), {}
    matches = [
        Match(replace(played.match.record, seats=Seats(("North", f"Guest {pair}"))))
        for pair in range(_PAIRS_OF_NAMES)
    ]
    for number in range(_MATCHES):
        match, match_id = matches[number % _PAIRS_OF_NAMES], digest(str(number))
        day = datetime(2020, 1, 1, tzinfo=UTC) + timedelta(days=number)
        text = game_text(replace(played, match=match, match_id=match_id, dates=MatchDates(day)))
        summary = replace(summary, match_id=match_id, text_digest=digest(text))
        summary = replace(summary, seats=match.record.seats, last_played=day)
        texts[f"match.{match_id}.1"] = text
        texts[f"summary.match.{match_id}.1"] = summary_text(summary)
    path.write_text(json.dumps({"format": "cribsnap-backup", "version": 1, "texts": texts}))
    print(f"The backup of {_MATCHES} matches is {path.stat().st_size / 1e6:.0f} MB.")


def _cpu_seconds() -> float:
    """Return the CPU time so far of every process that descends from this one."""
    parents, ticks = {}, {}
    for stat in Path("/proc").glob("[0-9]*/stat"):
        try:
            fields = stat.read_text().rpartition(")")[2].split()
        except OSError:  # The process has just ended.
            continue
        pid = int(stat.parent.name)
        parents[pid], ticks[pid] = int(fields[1]), sum(map(int, fields[11:15]))

    def is_ours(pid: int) -> bool:
        return pid in parents and (parents[pid] == os.getpid() or is_ours(parents[pid]))

    return sum(used for pid, used in ticks.items() if is_ours(pid)) / os.sysconf("SC_CLK_TCK")


def _cost_ms(action: Callable[[], object]) -> float:
    """Return an action's CPU time, once any earlier work, such as loading the reader, is over."""
    while True:
        earlier = _cpu_seconds()
        time.sleep(_QUIET_SECONDS)
        if (before := _cpu_seconds()) - earlier < _QUIET_CPU_SECONDS:
            break
    action()
    return 1000 * (_cpu_seconds() - before)


def _start_a_match(browser: BrowserContext, url: str) -> Page:
    browser.set_default_timeout(_TIMEOUT_MS)
    page = browser.new_page()
    page.emulate_media(reduced_motion="reduce")
    page.goto(url + "game")
    page.wait_for_selector("[value=start-match]")
    page.evaluate(_PRESS, ["choose:board_only:1", "start-match"])
    return page


def _report_filling(page: Page, backup: Path) -> None:
    """Open the backup, and print what that and the screens about all matches cost."""

    def open_backup() -> None:
        page.set_input_files("[name=saved]", backup)
        page.get_by_text(f"Added {_MATCHES} matches").first.wait_for()

    page.evaluate(_PRESS, ["open-menu"])
    print(f"  Opening the backup: {_cost_ms(open_backup):.0f} ms")
    page.evaluate(_PRESS, ["back", "open-menu"])
    print(f"  Matches: {_cost_ms(lambda: page.evaluate(_PRESS, ['open-matches'])):.0f} ms")
    print(f"  Records: {_cost_ms(lambda: page.evaluate(_PRESS, ['open-records'])):.0f} ms")
    page.evaluate(_PRESS, ["back"] * 3)


def _measure_round(page: Page) -> dict[str, float]:
    def start() -> None:
        page.reload()
        page.wait_for_selector("[data-score]")

    taps = ["peg:0:2", "undo"] * (_TAPS_IN_A_ROUND // 2)
    start_ms = _cost_ms(start)
    return {"start": start_ms, "tap": _cost_ms(lambda: page.evaluate(_PRESS, taps)) / len(taps)}


def _report(name: str, url: str, folder: Path) -> None:
    print(f"On the {name}:")
    with (
        sync_playwright() as playwright,
        launch_chromium_with_profile(playwright, folder / f"{name}-empty") as empty,
        launch_chromium_with_profile(playwright, folder / f"{name}-full") as full,
    ):
        pages = [_start_a_match(browser, url) for browser in (empty, full)]
        _report_filling(pages[1], folder / "backup.json")
        rounds = [[_measure_round(page) for page in pages] for _ in range(_ROUNDS)]
    for what in ("start", "tap"):
        none, many = (median(costs[what] for costs in side) for side in zip(*rounds, strict=True))
        print(
            f"  A {what}: {none:.0f} ms with none, {many:.0f} ms with all: {many / none:.2f} times"
        )


def main() -> None:
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        _write_backup(folder / "backup.json")
        with running() as server:
            _report("server", f"http://127.0.0.1:{server.port}/", folder)
        with StaticHost(build_site(folder / "built")) as site:
            _report("site", site.url, folder)


if __name__ == "__main__":
    main()
