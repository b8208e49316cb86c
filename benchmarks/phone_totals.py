"""Time how long a player waits for a total on the site, beside another build of it.

    python -m benchmarks.phone_totals SITE OTHER_SITE PHOTO...

Each site is a folder that `make site` wrote, and each photo must show five cards. The sites take
turns, so that both meet the same load.
"""

import argparse
import base64
import tempfile
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from playwright.sync_api import Page, sync_playwright

from benchmarks.hosting import StaticHost, launch_chromium_with_profile

_PAUSE_MS = 500  # This lets the last page's worker end.


def _time_total(page: Page, photo: Path) -> tuple[float, float]:
    """Choose a photo. Return when that was and when its count showed, since the page was opened."""
    chosen, shown = page.evaluate("timeTotal", base64.b64encode(photo.read_bytes()).decode())
    return chosen, shown


def _visit(page: Page, url: str, photos: list[Path]) -> tuple[float, list[float]]:
    """Return the milliseconds from opening to a first total, and those for each later photo."""
    page.goto("about:blank")
    page.wait_for_timeout(_PAUSE_MS)
    page.goto(url)
    _, first = _time_total(page, photos[0])
    return first, [shown - chosen for chosen, shown in (_time_total(page, each) for each in photos)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sites", type=Path, nargs=2)
    parser.add_argument("photos", type=Path, nargs="+")
    parser.add_argument("--rounds", type=int, default=5)
    args = parser.parse_args()
    with ExitStack() as stack:
        hosts = [stack.enter_context(StaticHost(site)) for site in args.sites]
        profile = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        playwright = stack.enter_context(sync_playwright())
        page = stack.enter_context(launch_chromium_with_profile(playwright, profile)).pages[0]
        page.add_init_script(path=Path(__file__).with_name("phone.js"))
        for host in hosts:  # The first visit stores the site, and the next fills the caches.
            page.goto(host.url)
            page.wait_for_selector("[data-offline-ready]")
            _visit(page, host.url, args.photos[:1])
        rounds = [
            [_visit(page, host.url, args.photos) for host in hosts] for _ in range(args.rounds)
        ]
    by_site = list(zip(*rounds, strict=True))
    opening = [median(first for first, _ in visits) for visits in by_site]
    photo = [median(time for _, times in visits for time in times) for visits in by_site]
    for title, (ours, other) in {
        "Opening to a first total": opening,
        "A photo to its total": photo,
    }.items():
        print(f"{title}: {ours:.0f} ms, the other site {other:.0f} ms, ratio {ours / other:.2f}")


if __name__ == "__main__":
    main()
