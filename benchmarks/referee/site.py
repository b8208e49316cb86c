"""Measure the camera as referee on the static site: python -m benchmarks.referee.site ART

It prints how long a card at rest waits for its call, and what watching a still table costs.
The table is simulated, and the site runs in Chromium on this computer.
"""

import argparse
import base64
import tempfile
import time
from collections import Counter
from pathlib import Path
from random import Random
from statistics import median

import cv2
import numpy as np
from playwright.sync_api import Browser, Page, sync_playwright

import benchmarks
from benchmarks.hosting import StaticHost, build_site, fake_camera_flags, launch_chromium
from benchmarks.phone import read_on_site
from benchmarks.referee.studio import Piece, Studio, load_card
from vision.image.affine import Array
from vision.training.art import HELD_OUT_DECKS
from webapp.project import SAMPLE

_STARTER, _PLAY = "2D", ("KH", "5S", "5D", "AC", "TS", "9C", "6H", "3H")
_PHOTO_READINGS = 9
_SETTLING_SECONDS = 10
_STILL_SECONDS = 60
_CLIP_HEADER = b"YUV4MPEG2 W1280 H720 F30:1 Ip A1:1 C420jpeg\n"


def _pictures(art: Path) -> list[Array]:
    """Return pictures of a table, each with one more card than the last."""
    rng, deck = Random(0), art / "decks" / HELD_OUT_DECKS[0]
    studio = Studio(rng, min(art.glob("backgrounds/acg*.jpg")))
    places = [-125j, *((135, -135)[n % 2] + 28 * (n // 2 - 1.5) for n in range(len(_PLAY)))]
    pictures = []
    for code, place in zip((_STARTER, *_PLAY), places, strict=True):
        studio.add(Piece(load_card(deck / f"{code}.webp"), place, rng.uniform(-0.1, 0.1)))
        pictures.append(next(studio.film(0))[1])
    return pictures


def _write_still_clip(picture: Array, path: Path) -> Path:
    """Write raw video, which costs the fake camera little, of one picture with changing noise."""
    frames, rng = [], np.random.default_rng(0)
    for _ in range(10):
        noise = rng.normal(0, 3, picture.shape).astype(np.int8)
        noisy = cv2.add(picture, noise, dtype=cv2.CV_8U)
        frames.append(b"FRAME\n" + cv2.cvtColor(noisy, cv2.COLOR_BGR2YUV_I420).tobytes())
    path.write_bytes(_CLIP_HEADER + b"".join(frames))
    return path


def _start_watching(page: Page, site: StaticHost) -> None:
    page.set_default_timeout(120_000)
    page.goto(site.url + "game")
    page.get_by_role("button", name="Start the game").click()
    page.get_by_role("button", name="Camera").click()
    page.wait_for_selector("body[data-camera-is=on]")
    time.sleep(_SETTLING_SECONDS)


def _report_calls(browser: Browser, site: StaticHost, pictures: list[Array]) -> None:
    page = browser.new_page(viewport={"width": 390, "height": 780})
    page.add_init_script(path=Path(benchmarks.__file__).with_name("phone.js"))
    _start_watching(page, site)
    waits = []
    for picture in pictures:
        jpeg = base64.b64encode(cv2.imencode(".jpg", picture)[1].tobytes()).decode()
        waits.append(page.evaluate("timeCall", jpeg))
        time.sleep(2)
    page.goto(site.url)
    photo_ms = median(read_on_site(page, SAMPLE)[0] for _ in range(_PHOTO_READINGS))
    page.close()
    print(
        f"From a card at rest to its call: {median(waits):.0f} ms (at most {max(waits):.0f}), "
        f"{median(waits) / photo_ms:.1f} times the {photo_ms:.0f} ms of reading the sample photo"
    )


def _cpu_seconds(browser: Browser) -> Counter[str]:
    """Return the processor time that each kind of Chromium's processes has used."""
    seconds: Counter[str] = Counter()
    devtools = browser.new_browser_cdp_session()
    for process in devtools.send("SystemInfo.getProcessInfo")["processInfo"]:
        seconds[process["type"]] += process["cpuTime"]
    return seconds


def _start_counting(page: Page, site: StaticHost) -> None:
    page.goto(site.url + "?camera=1")
    page.wait_for_selector("[data-live] [data-card]", state="attached", timeout=120_000)
    time.sleep(_SETTLING_SECONDS)


def _report_still_table(browser: Browser, site: StaticHost, tab: str) -> None:
    page = browser.new_page(viewport={"width": 390, "height": 780})
    (_start_watching if tab == "Game" else _start_counting)(page, site)
    before = _cpu_seconds(browser)
    time.sleep(_STILL_SECONDS)
    used = _cpu_seconds(browser) - before
    page.close()
    print(
        f"{tab}, over a still table, in CPU-seconds a second: "
        f"{used['renderer'] / _STILL_SECONDS:.2f} "
        f"for the page and its Python, and {used.total() / _STILL_SECONDS:.2f} for all of Chromium"
    )


def main() -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.referee.site", description=__doc__)
    parser.add_argument("art", type=Path, help="the folder ../shared/art")
    pictures = _pictures(parser.parse_args().art)
    with (
        tempfile.TemporaryDirectory() as work,
        StaticHost(build_site(Path(work, "site"))) as site,
        sync_playwright() as playwright,
    ):
        clip = _write_still_clip(pictures[0], Path(work, "still.y4m"))
        with launch_chromium(playwright, *fake_camera_flags(clip)) as browser:
            _report_calls(browser, site, pictures)
            _report_still_table(browser, site, "Game")
            _report_still_table(browser, site, "Count")


if __name__ == "__main__":
    main()
