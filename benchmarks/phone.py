"""Measure the static site's download, speed, accuracy and memory, in Chromium on this computer.

Run it on Linux, with the folder of labelled photos: python -m benchmarks.phone ../shared
"""

import argparse
import base64
import gzip
import shutil
import tempfile
import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from typing import Any

from playwright.sync_api import Page, sync_playwright

from benchmarks import phone_memory
from benchmarks.hosting import StaticHost, build_site, launch_chromium_with_profile
from benchmarks.labelled import Labelled, labelled_photos
from vision import CardReader
from vision.tracking.motion import THUMBNAIL_SIDE
from vision.tracking.watcher import HandWatcher
from webapp.page.live.sent import parse_sent
from webapp.phone.site.ingredients import STORE, fetch

_TIMED_STARTS = 7
_LIVE_CAMERA_PHOTOS = 15
_SPEED_PARTS = {"download", "start", "reading"}
_PARTS = (*sorted(_SPEED_PARTS), "fresh", "large-photos", "camera", "many-photos")
_CARDS_SHORT_OF_A_HAND = 3  # The live camera never finishes with so few, and so stays on.
_DEALT_HANDS = ("4D-5D-6S-JH-KD-KH", "AC-2D-7H-8H-9H-QH", "3C-3S-6D-9C-TC-JC", "2H-5S-7C-8D-QS-KS")

# The site's start is compared with this page, which starts an unchanged Pyodide and nothing else.
_STOCK_PAGE = """<script type="module">
    const worker = new Worker("worker.js", { type: "module" });
    window.timeUntilUsable = new Promise((resolve) => {
        worker.onmessage = () => resolve(performance.now());
    });
</script>"""
_STOCK_WORKER = """import { loadPyodide } from "./pyodide.mjs";
loadPyodide().then(() => postMessage("started"));"""


def _encode_base64(photo: Path) -> str:
    return base64.b64encode(photo.read_bytes()).decode()


def _spread_sample(photos: list[Path], size: int) -> list[Path]:
    """Return at most that many photos, taken at even steps through the list."""
    return photos[:: max(1, len(photos) // size)][:size]


def _report_first_download(page: Page, site: StaticHost) -> None:
    """Visit the site for the first time, and print how much a compressing host would send."""
    page.goto(site.url)
    page.wait_for_selector("[data-offline-ready]")
    files = [site.folder / (name or "index.html") for name in site.requested]
    size = sum(
        len(gzip.compress(file.read_bytes(), compresslevel=6)) for file in files if file.is_file()
    )
    print(f"First download, gzipped: {size / 1e6:.1f} MB in {len(files)} requests")


def _time_start(page: Page, host: StaticHost) -> float:
    """Open a host's page, and return the milliseconds until it can be used."""
    page.goto("about:blank")
    time.sleep(1)  # lets the last page's worker end
    page.goto(host.url)
    return float(page.evaluate("timeUntilUsable"))


def _report_start(page: Page, site: StaticHost, stock_folder: Path) -> None:
    """Print how long the stored site takes to start, beside Pyodide as it is published."""
    shutil.copytree(fetch(STORE)["pyodide"], stock_folder)
    (stock_folder / "index.html").write_text(_STOCK_PAGE)
    (stock_folder / "worker.js").write_text(_STOCK_WORKER)
    site_times, stock_times = [], []
    with StaticHost(stock_folder) as stock:
        for _ in range(_TIMED_STARTS + 1):
            site_times.append(_time_start(page, site))
            stock_times.append(_time_start(page, stock))
    # The first start of each only fills the browser's caches.
    site_ms, stock_ms = median(site_times[1:]), median(stock_times[1:])
    ratio = site_ms / stock_ms
    print(f"Cached start: {site_ms:.0f} ms, stock Pyodide {stock_ms:.0f} ms, ratio {ratio:.2f}")


def _grade(reading: dict[str, Any], labelled_cards: frozenset[str]) -> Counter[str]:
    """Count whether a reading is exact, and whether it is sure of a card that is not there."""
    cards = {seen_card["card"] for seen_card in reading["cards"]}
    silently_wrong = reading["sure"] and not cards <= labelled_cards
    return Counter(exact=int(cards == labelled_cards), silent=int(silently_wrong))


def read_on_site(page: Page, photo: Path, cards: int = 5) -> tuple[float, dict[str, Any]]:
    """Read a photo of so many cards on the site. Return the milliseconds taken and the reading.

    The photo goes as a camera's frame, because that route replies with a track for each card.
    """
    thumbnail = base64.b64encode(bytes(THUMBNAIL_SIDE**2)).decode()
    fields = {"expect": cards, "thumbnail": thumbnail, "thumbnail_width": THUMBNAIL_SIDE, "time": 0}
    script = "([fields, photo]) => timeRequest('frame', fields, photo)"
    reply = page.evaluate(script, [fields, _encode_base64(photo)])
    tracks = parse_sent(HandWatcher, reply["watcher"]).tracker.tracks
    listed = [{"card": str(track.card)} for track in tracks if track.solid_detections]
    is_sure = all(track.sure_detections for track in tracks)
    return reply["milliseconds"], {"cards": listed, "sure": is_sure}


def _report_readings(page: Page, photos: list[Labelled]) -> dict[Path, float]:
    """Compare the site's reader with the native one, and return its milliseconds for each photo."""
    reader = CardReader()
    site_times, native_times = {}, []
    site_grades: Counter[str] = Counter()
    native_grades: Counter[str] = Counter()
    read_on_site(page, photos[0].photo)  # loads the models, which is not to be timed
    site_seconds = -phone_memory.find_renderer(page)["cpuTime"]
    native_seconds = 0.0
    for labelled in photos:
        expect = len(labelled.cards) or 5
        site_times[labelled.photo], site_reading = read_on_site(page, labelled.photo, expect)
        site_grades.update(_grade(site_reading, labelled.cards))

        photo_bytes = labelled.photo.read_bytes()
        started, cpu_started = time.perf_counter(), time.process_time()
        native_reading = reader.read(photo_bytes, expect=expect).to_json()
        native_times.append(1000 * (time.perf_counter() - started))
        native_seconds += time.process_time() - cpu_started
        native_grades.update(_grade(native_reading, labelled.cards))
    site_seconds += phone_memory.find_renderer(page)["cpuTime"]
    site_ms, native_ms = median(site_times.values()), median(native_times)
    ratio = site_ms / native_ms
    print(f"Reading a photo: {site_ms:.0f} ms, natively {native_ms:.0f} ms, ratio {ratio:.1f}")
    # The native reader has two threads. This ratio counts both, and a busy computer moves it less.
    print(f"In processor time, the ratio is {site_seconds / native_seconds:.1f}")
    print(f"Of {len(photos)} photos: {dict(site_grades)}, natively {dict(native_grades)}")
    return site_times


def _report_advice(page: Page, photo_ms: float) -> None:
    """Print the longest wait for discard advice, beside the time that reading a photo takes."""
    times = []
    for index, cards in enumerate(_DEALT_HANDS):
        address = f"discard?cards={cards}&dealer={index % 2}"
        reply = page.evaluate("(address) => timeRequest(address, {})", address)
        times.append(reply["milliseconds"])
    slowest = max(times)
    print(f"Advice, at its slowest: {slowest:.0f} ms, as long as {slowest / photo_ms:.1f} photos")


def _report_live_camera(
    page: Page, site: StaticHost, hands: list[Path], reading_times: dict[Path, float]
) -> None:
    """Print how long the live camera takes from a steady picture of a hand to its count."""
    times = {}
    for photo in _spread_sample(hands, _LIVE_CAMERA_PHOTOS):
        page.goto(site.url + "?camera=1")
        page.get_by_text("Point at the cards").wait_for()
        read_on_site(page, photo)  # the first reading after a start is slower
        times[photo] = page.evaluate("timeLiveCount", _encode_base64(photo))
    ratio = median(times[photo] / reading_times[photo] for photo in times)
    print(f"A steady picture to its count: {median(times.values()):.0f} ms, {ratio:.1f} photos")


def _report_speed(
    page: Page, site: StaticHost, work: Path, photos: list[Labelled], parts: Sequence[str]
) -> None:
    """Print the figures that need the stopwatches of phone.js."""
    page.add_init_script(path=Path(__file__).with_suffix(".js"))
    _report_first_download(page, site)
    if "start" in parts:
        _report_start(page, site, work / "stock")
    if "reading" in parts:
        page.goto(site.url)
        reading_times = _report_readings(page, photos)
        _report_advice(page, median(reading_times.values()))
        hands = [labelled.photo for labelled in photos if len(labelled.cards) == 5]
        _report_live_camera(page, site, hands, reading_times)


def main() -> None:
    """Build and serve the site, and print each figure in turn."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    parser.add_argument("--every", type=int, default=1, help="take every nth photo, to be quick")
    parser.add_argument("--only", nargs="+", choices=_PARTS, default=_PARTS, help="of the parts")
    parser.add_argument("--minutes", type=int, default=10, help="for which the camera is on")
    arguments = parser.parse_args()
    parts = arguments.only
    all_photos = labelled_photos(arguments.shared)
    photos = all_photos[:: arguments.every]
    with (
        tempfile.TemporaryDirectory() as folder,
        StaticHost(build_site(Path(folder, "site"))) as site,
        sync_playwright() as playwright,
    ):
        work = Path(folder)
        if set(parts) & _SPEED_PARTS:
            # A private window would keep no compiled code from one start to the next.
            with launch_chromium_with_profile(playwright, work / "profile") as context:
                _report_speed(context.pages[0], site, work, photos, parts)
        if set(parts) - _SPEED_PARTS:  # The other parts need the site that this one stores.
            phone_memory.report_fresh(playwright, work, site.url)
        if "large-photos" in parts:
            phone_memory.report_large_photos(playwright, work, site.url)
        if "camera" in parts:
            few = next(each for each in all_photos if len(each.cards) == _CARDS_SHORT_OF_A_HAND)
            phone_memory.report_camera(playwright, work, site.url, few.photo, arguments.minutes)
        if "many-photos" in parts:
            files = [labelled.photo for labelled in photos]
            phone_memory.report_many_photos(playwright, work, site.url, files)


if __name__ == "__main__":
    main()
