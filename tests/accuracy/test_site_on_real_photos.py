"""These tests give a real photo to the static site, whose reader runs in Chromium.

The site decodes and resizes pictures in its own way, so the native reader's figures do not vouch
for it. `python -m benchmarks.phone` reads all the photos there.
"""

import subprocess
import sys

import pytest
from playwright.sync_api import sync_playwright

from benchmarks.hosting import (
    StaticHost,
    build_site,
    fake_camera_flags,
    find_chromium,
    launch_chromium,
)
from tests.support import real_photo, require_program, shared

TIMEOUT_MS = 120_000


def read_counted_cards(page):
    return set(page.locator("[data-total]").get_attribute("data-cards").split())


def test_a_real_photo_is_counted_from_its_file_and_from_a_hand_held_clip(tmp_path):
    """One test does both, because building the site takes longer than either."""
    require_program("node")
    if not find_chromium():
        pytest.fail("This test needs Chromium or Chrome on the PATH.", pytrace=False)
    photo, cards = real_photo()
    clip = tmp_path / "clip.mjpeg"
    film = [sys.executable, shared("tools/film.py"), clip, photo, "--seconds", "4"]
    subprocess.run(film, check=True)
    with (
        StaticHost(build_site(tmp_path / "site")) as site,
        sync_playwright() as playwright,
        launch_chromium(playwright, *fake_camera_flags(clip)) as browser,
    ):
        page = browser.new_page()
        page.set_default_timeout(TIMEOUT_MS)
        page.goto(site.url)
        page.get_by_label("Choose photo").set_input_files(photo)
        assert read_counted_cards(page) == cards

        page.goto(site.url + "?camera=1")
        assert read_counted_cards(page) == cards
