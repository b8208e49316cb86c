"""This module measures the memory of the site's page, for `benchmarks.phone`.

The figures are those of the renderer, which is Chromium's process for the page and its workers.
They include the copies of downloads that Chromium keeps for a debugger, which Playwright is.
"""

import io
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import mean
from typing import Any

import numpy as np
from PIL import Image, ImageChops, ImageOps
from playwright.sync_api import Page, Playwright

from benchmarks.hosting import fake_camera_flags, launch_chromium_with_profile
from webapp.project import SAMPLE

_TIMEOUT_MS = 300_000
_REST_SECONDS = 5
_GRAIN_LEVELS = 12  # This makes an enlarged photo's file about as large as a camera's.
_CAMERA_SIZE = (1280, 960)
_CAMERA_SHIFTS = ((0, 0), (2, 1), (3, -1), (1, -2), (-2, -1))  # in pixels, as a hand trembles
_CAMERA_SAMPLES_PER_MINUTE = 30
_DISTINCT_PHOTOS = 20
_TOTAL_PHOTOS = 200
_AVERAGED_PHOTOS = 10

# After the two from cameras come three at the site's limits, and one that it refuses.
_LARGE_PHOTOS: dict[str, tuple[tuple[int, int], dict[str, Any]]] = {
    "48 MP JPEG": ((8000, 6000), {"format": "JPEG", "quality": 90}),
    "200 MP JPEG": ((16320, 12240), {"format": "JPEG", "quality": 90}),
    "16 MP progressive JPEG": (
        (4608, 3456),
        {"format": "JPEG", "progressive": True, "subsampling": 0},
    ),
    "20 MP PNG": ((5160, 3870), {"format": "PNG", "compress_level": 1}),
    "20 MP WebP": ((5160, 3870), {"format": "WEBP", "method": 0}),
    "48 MP progressive JPEG": ((8000, 6000), {"format": "JPEG", "progressive": True}),
}


def find_renderer(page: Page) -> dict[str, Any]:
    """Return the page's process, with its `id` and `cpuTime`. It is the busiest renderer."""
    assert page.context.browser
    devtools = page.context.browser.new_browser_cdp_session()
    processes = devtools.send("SystemInfo.getProcessInfo")["processInfo"]
    devtools.detach()
    renderers = [process for process in processes if process["type"] == "renderer"]
    return dict(max(renderers, key=lambda process: process["cpuTime"]))


def _read_megabytes(page: Page, file: str, field: str) -> float:
    text = Path(f"/proc/{find_renderer(page)['id']}/{file}").read_text()
    return int(text.split(f"{field}:")[1].split()[0]) * 1024 / 1e6


def _megabytes_now(page: Page) -> float:
    """Return the proportional set size (PSS), in which processes split what they share."""
    return _read_megabytes(page, "smaps_rollup", "Pss")


def _megabytes_at_peak(page: Page) -> float:
    """Return the greatest resident set size (RSS) that the renderer has had."""
    return _read_megabytes(page, "status", "VmHWM")


@contextmanager
def _open_afresh(playwright: Playwright, work: Path, url: str, *flags: str) -> Iterator[Page]:
    """Open the site in a new Chromium, which has only what the ones before it stored."""
    with launch_chromium_with_profile(playwright, work / "memory-profile", *flags) as context:
        context.set_default_timeout(_TIMEOUT_MS)
        page = context.pages[0]
        page.goto(url)
        page.wait_for_selector("body[data-offline-ready]:not([data-busy])")
        yield page


def _count_photo(page: Page, photo: Path) -> None:
    """Choose a photo. Playwright's own way would keep each replaced screen in memory."""
    devtools = page.context.new_cdp_session(page)
    chooser = "document.querySelector('input[name=photo]:not([capture])')"
    found = devtools.send("Runtime.evaluate", {"expression": chooser})["result"]["objectId"]
    devtools.send("DOM.setFileInputFiles", {"objectId": found, "files": [str(photo.resolve())]})
    devtools.detach()
    page.locator("body:not([data-busy])").wait_for()


def report_fresh(playwright: Playwright, work: Path, url: str) -> None:
    """Print the memory of a page that has just opened, and then with the card reader loaded."""
    for visit in ("first", "second"):
        with _open_afresh(playwright, work, url) as page:
            time.sleep(_REST_SECONDS)
            fresh = _megabytes_now(page)
            _count_photo(page, SAMPLE)
            time.sleep(_REST_SECONDS)
            after = _megabytes_now(page)
        print(f"Memory (PSS), {visit} visit: {fresh:.0f} MB fresh, {after:.0f} MB after a photo")


def _enlarge_sample(size: tuple[int, int]) -> Image.Image:
    picture = Image.open(SAMPLE).resize(size, Image.Resampling.BILINEAR)
    width, height = size
    rows = np.random.default_rng(0).integers(_GRAIN_LEVELS, size=(height // 10, width, 1))
    grain = np.tile(rows.astype(np.uint8), (10, 1, 3))
    return ImageChops.subtract(picture, Image.fromarray(grain))


def report_large_photos(playwright: Playwright, work: Path, url: str) -> None:
    """Print the peak of memory for each kind of large photo, and what the page made of it."""
    photo = work / "large-photo"
    for name, (size, options) in _LARGE_PHOTOS.items():
        _enlarge_sample(size).save(photo, **options)
        with _open_afresh(playwright, work, url) as page:
            _count_photo(page, SAMPLE)  # The reader's own memory is part of the peak.
            _count_photo(page, photo)
            peak = _megabytes_at_peak(page)
            outcome = page.locator("[data-total], [data-error]").first
            shown = outcome.get_attribute("data-cards") or outcome.inner_text()
        megabytes = photo.stat().st_size / 1e6
        print(f"Peak (RSS) for a {name} of {megabytes:.0f} MB: {peak:.0f} MB. Shown: {shown}")


def _write_clip(photo: Path, clip: Path) -> None:
    still = ImageOps.fit(Image.open(photo).convert("RGB"), _CAMERA_SIZE)
    frames = io.BytesIO()
    for shift in _CAMERA_SHIFTS:
        ImageChops.offset(still, *shift).save(frames, "JPEG")
    clip.write_bytes(frames.getvalue())


def report_camera(playwright: Playwright, work: Path, url: str, photo: Path, minutes: int) -> None:
    """Print the memory in each minute of the live camera. The photo must show less than a hand."""
    clip = work / "clip.mjpeg"
    _write_clip(photo, clip)
    with _open_afresh(playwright, work, url + "?camera=1", *fake_camera_flags(clip)) as page:
        for minute in range(1, minutes + 1):
            samples = []
            for _ in range(_CAMERA_SAMPLES_PER_MINUTE):
                page.wait_for_timeout(60_000 / _CAMERA_SAMPLES_PER_MINUTE)
                samples.append(_megabytes_now(page))
            page.locator("[data-part=found] [data-card]").first.wait_for()  # It is still reading.
            usual, most = mean(samples), max(samples)
            print(f"Camera (PSS), minute {minute}: {usual:.0f} MB on average, {most:.0f} at most")


def report_many_photos(playwright: Playwright, work: Path, url: str, photos: list[Path]) -> None:
    """Count the same few photos over and over, and print the memory used early and late."""
    few, many = _DISTINCT_PHOTOS, _TOTAL_PHOTOS
    chosen = photos[:: max(1, len(photos) // few)][:few]
    megabytes = []
    with _open_afresh(playwright, work, url) as page:
        for count in range(many):
            _count_photo(page, chosen[count % len(chosen)])
            megabytes.append(_megabytes_now(page))
        # Chromium keeps the pictures that it has decoded for as long as memory is plentiful.
        devtools = page.context.new_cdp_session(page)
        devtools.send("Memory.simulatePressureNotification", {"level": "critical"})
        time.sleep(_REST_SECONDS)
        pressed = _megabytes_now(page)
    early = mean(megabytes[few - _AVERAGED_PHOTOS : few])
    late = mean(megabytes[-_AVERAGED_PHOTOS:])
    print(f"Memory (PSS): {early:.0f} MB after {few} photos, {late:.0f} MB after {many}")
    print(f"Memory (PSS) then, with a simulated shortage of it: {pressed:.0f} MB")
