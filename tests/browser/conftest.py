"""Both hosts, the server and the site, with the real models, and Chromium at phone size.

Set CRIBSNAP_SCREENSHOTS to a folder to keep a picture of every screen, light and dark.
"""

import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.browser.connections import ToServer, ToWorker
from tests.support import ROOT

pytest.register_assert_rewrite("tests.browser.phone")

PHONE = {"viewport": {"width": 360, "height": 560}, "has_touch": True, "is_mobile": True}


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
def hosting():
    pytest.importorskip("playwright.sync_api", reason="needs the browser extra")
    pytest.importorskip("axe_playwright_python", reason="needs the browser extra")
    from benchmarks import hosting

    if not hosting.CHROMIUM:
        pytest.skip("needs Chromium on the PATH")
    return hosting


@pytest.fixture(scope="session")
def playwright(hosting):
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="session")
def browser(hosting, playwright):
    return hosting.launch(playwright)


@pytest.fixture(scope="session")
def server():
    running = Server()
    running.start()
    yield running
    running.stop()


@pytest.fixture(scope="session")
def built_site(hosting, tmp_path_factory):
    if not shutil.which("node"):
        pytest.skip("needs Node.js on the PATH")
    return hosting.build_site(tmp_path_factory.mktemp("built") / "site")


@pytest.fixture
def site(hosting, built_site):
    running = hosting.StaticHost(built_site).start()
    yield running
    running.stop()


@pytest.fixture(params=["server", "site"])
def host(request):
    """A test file that is about only one of them has a `host` of its own."""
    return request.getfixturevalue(request.param)


@pytest.fixture
def open_phone(browser, host):
    from tests.browser.phone import Phone

    phones = []
    connection = ToServer if isinstance(host, Server) else ToWorker

    def opened(path="", script="", **options):
        """`script` runs before the page's own. With no path, nothing is visited yet."""
        page = browser.new_context(**PHONE | options, reduced_motion="reduce").new_page()
        page.add_init_script(script)
        phones.append(Phone(page, host.url, connection, os.environ.get("CRIBSNAP_SCREENSHOTS")))
        phones[-1].scripted = options.get("java_script_enabled", True)
        return phones[-1] if path is None else phones[-1].visit(path)

    yield opened
    for phone in phones:
        phone.page.context.close()
    assert [fault for phone in phones for fault in phone.faults] == []


@pytest.fixture
def phone(open_phone):
    return open_phone()
