"""The site's figures, in Chromium on this computer: python -m benchmarks.phone ../shared (Linux)"""

import argparse
import base64
import gzip
import json
import shutil
import tempfile
import time
from collections import Counter
from pathlib import Path
from statistics import median
from typing import Any

from playwright.sync_api import Page, sync_playwright

from benchmarks.hosting import CHROMIUM, QUIET, StaticHost, build_site
from benchmarks.labelled import Labelled, labelled_photos
from vision import CardReader
from webapp.phone.site.ingredients import STORE, fetch

_STARTS, _STEADY_PHOTOS, _MEMORY_AT = 7, 15, (20, 200)
_DEALT = ("4D-5D-6S-JH-KD-KH", "AC-2D-7H-8H-9H-QH", "3C-3S-6D-9C-TC-JC", "2H-5S-7C-8D-QS-KS")
_STOCK_PAGE = """<script type="module">
    const worker = new Worker("worker.js", { type: "module" });
    window.usable = new Promise((done) => (worker.onmessage = () => done(performance.now())));
</script>"""
_STOCK_WORKER = (
    'import { loadPyodide } from "./pyodide.mjs"; loadPyodide().then(() => postMessage(1));'
)


def _encoded(photo: Path) -> str:
    return base64.b64encode(photo.read_bytes()).decode()


def _settle(page: Page) -> None:
    page.wait_for_selector("body:not([data-busy])")


def _first_download(page: Page, site: StaticHost) -> None:
    page.goto(site.url)
    page.wait_for_selector("[data-offline-ready]")
    files = [site.folder / (name or "index.html") for name in site.fetched]
    size = sum(len(gzip.compress(file.read_bytes(), 6)) for file in files if file.is_file())
    print(f"First download, gzipped: {size / 1e6:.1f} MB in {len(files)} requests")


def _starts(page: Page, site: StaticHost, folder: Path) -> None:
    shutil.copytree(fetch(STORE)["pyodide"], folder)
    (folder / "index.html").write_text(_STOCK_PAGE)
    (folder / "worker.js").write_text(_STOCK_WORKER)
    stock = StaticHost(folder).start()
    times: tuple[list[float], list[float]] = [], []
    for _ in range(_STARTS + 1):
        for taken, host in zip(times, (site, stock), strict=True):
            page.goto("about:blank")
            time.sleep(1)
            page.goto(host.url)
            taken.append(page.evaluate("usable"))
    stock.stop()
    own, other = (median(taken[1:]) for taken in times)
    print(f"Cached start: {own:.0f} ms, stock Pyodide {other:.0f} ms, ratio {own / other:.2f}")


def _grade(reading: dict[str, Any], truth: frozenset[str]) -> Counter[str]:
    cards = {seen["card"] for seen in reading["cards"]}
    return Counter(exact=cards == truth, silent=reading["sure"] and not cards <= truth)


def _on_the_site(page: Page, photo: Path) -> tuple[float, dict[str, Any]]:
    """The camera's route gives the reading itself, and expects no number of cards at the cut."""
    reply = page.evaluate("(photo) => timed('look', { watch: 'cut' }, photo)", _encoded(photo))
    return reply["time"], json.loads(reply["looks"])[-1]


def _readings(page: Page, photos: list[Labelled]) -> dict[Path, float]:
    reader, on_site, natively = CardReader(), {}, []
    site_grades: Counter[str] = Counter()
    native_grades: Counter[str] = Counter()
    _on_the_site(page, photos[0].photo)
    for one in photos:
        on_site[one.photo], reading = _on_the_site(page, one.photo)
        site_grades.update(_grade(reading, one.cards))
        data, began = one.photo.read_bytes(), time.perf_counter()
        reading = reader.read(data).to_json()
        natively.append(1000 * (time.perf_counter() - began))
        native_grades.update(_grade(reading, one.cards))
    own, other = median(on_site.values()), median(natively)
    print(f"Reading a photo: {own:.0f} ms, natively {other:.0f} ms, ratio {own / other:.1f}")
    print(f"Of {len(photos)} photos: {dict(site_grades)}, natively {dict(native_grades)}")
    return on_site


def _advice(page: Page, a_photo: float) -> None:
    addresses = [f"discard?cards={cards}&dealer={n % 2}" for n, cards in enumerate(_DEALT)]
    slowest = max(page.evaluate("(to) => timed(to, {})", to)["time"] for to in addresses)
    print(f"Advice, at its slowest: {slowest:.0f} ms, as long as {slowest / a_photo:.1f} photos")


def _steady(page: Page, site: StaticHost, hands: list[Path], as_photos: dict[Path, float]) -> None:
    times = {}
    for photo in hands[:: len(hands) // _STEADY_PHOTOS]:
        page.goto(site.url + "?camera=1")
        page.get_by_text("Point at the cards").wait_for()
        _on_the_site(page, photo)  # the first reading after a start is slower
        times[photo] = page.evaluate("steadyToCount", _encoded(photo))
    ratio = median(taken / as_photos[photo] for photo, taken in times.items())
    print(f"A steady picture to its count: {median(times.values()):.0f} ms, {ratio:.1f} photos")


def _megabytes(page: Page) -> float:
    """Of Chromium's renderers, which hold the page and its worker."""
    assert page.context.browser
    listed = page.context.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")
    ids = [process["id"] for process in listed["processInfo"] if process["type"] == "renderer"]
    texts = [Path(f"/proc/{n}/smaps_rollup").read_text() for n in ids]
    return sum(int(text.split("Pss:")[1].split()[0]) for text in texts) * 1024 / 1e6


def _memory(page: Page, site: StaticHost, photos: list[Labelled]) -> None:
    """The same twenty photos, of every size, over and over. Each figure is a mean over ten."""
    page.goto(site.url)
    few, many = _MEMORY_AT
    sizes = []
    for one in photos[:: len(photos) // few][:few] * (many // few):
        if page.locator("[data-question]").count():
            page.get_by_role("button", name="Start again").click()
        page.get_by_label("Choose photo").set_input_files(one.photo)
        _settle(page)
        sizes.append(_megabytes(page))
    early, late = (sum(sizes[n - 10 : n]) / 10 for n in _MEMORY_AT)
    print(f"Memory: {early:.0f} MB after {few} photos, {late:.0f} MB after {many}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path)
    photos = labelled_photos(parser.parse_args().shared)
    with tempfile.TemporaryDirectory() as work, sync_playwright() as playwright:
        site = StaticHost(build_site(Path(work, "site"))).start()
        profile = Path(work, "profile")  # a private window would keep no compiled code
        with playwright.chromium.launch_persistent_context(
            profile, executable_path=CHROMIUM, args=QUIET
        ) as context:
            context.add_init_script(path=Path(__file__).with_suffix(".js"))
            page = context.pages[0]
            _first_download(page, site)
            _starts(page, site, Path(work, "stock"))
            page.goto(site.url)
            times = _readings(page, photos)
            _advice(page, median(times.values()))
            _steady(page, site, [one.photo for one in photos if len(one.cards) == 5], times)
            _memory(page, site, photos)


if __name__ == "__main__":
    main()
