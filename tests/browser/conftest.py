"""The real server and models, and Chromium at phone size.

Set CRIBSNAP_SCREENSHOTS to a folder to keep a picture of every screen, light and dark.
"""

import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.support import ROOT

pytest.register_assert_rewrite("tests.browser.phone")

PHONE = {"viewport": {"width": 360, "height": 560}, "has_touch": True, "is_mobile": True}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


class Server:
    port = 0

    def start(self):
        command = [sys.executable, "-m", "webapp", "serve", "--port", str(self.port)]
        self.process = subprocess.Popen(command, cwd=ROOT, stderr=subprocess.PIPE, text=True)
        line = self.process.stderr.readline()
        found = re.search(r"http://127.0.0.1:(\d+)/", line)
        assert found, line
        self.url, self.port = found[0], int(found[1])

    def stop(self):
        self.process.terminate()
        assert "Traceback" not in self.process.communicate()[1]


@pytest.fixture(scope="session")
def browser():
    api = pytest.importorskip("playwright.sync_api", reason="needs the browser extra")
    pytest.importorskip("axe_playwright_python", reason="needs the browser extra")
    names = ("chromium", "chromium-browser", "google-chrome")
    if not (path := next(filter(None, map(shutil.which, names)), None)):
        pytest.skip("needs Chromium on the PATH")
    api.expect.set_options(timeout=20_000)
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=[*QUIET, "--disable-gpu"])


@pytest.fixture(scope="session")
def server(browser):
    running = Server()
    running.start()
    yield running
    running.stop()


@pytest.fixture
def open_phone(browser, server):
    from tests.browser.phone import Phone

    phones = []

    def opened(path="", **options):
        page = browser.new_context(**PHONE | options, reduced_motion="reduce").new_page()
        phones.append(Phone(page, server.url, os.environ.get("CRIBSNAP_SCREENSHOTS")))
        phones[-1].scripted = options.get("java_script_enabled", True)
        return phones[-1].visit(path)

    yield opened
    for phone in phones:
        phone.page.context.close()
    assert [fault for phone in phones for fault in phone.faults] == []


@pytest.fixture
def phone(open_phone):
    return open_phone()
