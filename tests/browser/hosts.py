"""The page has two hosts, which run its Python: a server, and the static site in the browser.

Both send the same HTML, and the site takes seconds to start. So a test runs against the server
alone, unless it carries one of the marks below or overrides the `host` fixture.
"""

import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass

import pytest
from playwright.sync_api import BrowserContext

from tests.support import ROOT

# Use this where the host can matter: for files, photos, camera frames, reloads and lost replies,
# and at least once for each part of the Python, since the site runs a trimmed standard library.
on_both_hosts = pytest.mark.parametrize("host", ["server", "stored_site"], indirect=True)
on_the_stored_site = pytest.mark.parametrize("host", ["stored_site"], indirect=True)


@dataclass(frozen=True)
class Server:
    """This is a running `cribsnap serve`."""

    url: str


@contextmanager
def run_server(*options, env=None):
    """Run `cribsnap serve` on a free port, and check afterwards that it logged no exception."""
    command = [sys.executable, "-m", "webapp", "serve", "--port", "0", *options]
    with (
        subprocess.Popen(command, cwd=ROOT, env=env, stderr=subprocess.PIPE, text=True) as process,
        ThreadPoolExecutor() as threads,
    ):
        try:
            first_line = process.stderr.readline()
            # The log is read as it comes, because a full pipe would block the server.
            log = threads.submit(process.stderr.read)
            address = re.search(r"http://127\.0\.0\.1:\d+/", first_line)
            assert address, first_line
            yield Server(address[0])
        finally:
            process.terminate()
    assert "Traceback" not in log.result()


@dataclass(frozen=True)
class StoredSite:
    """This is the static site, with a browser context that has already downloaded it.

    Tests take turns with the context, which spares each of them the download.
    """

    url: str
    origin: str
    context: BrowserContext

    def reset(self):
        """Close a test's pages and erase what they saved, but keep the site's own files."""
        blank_page = self.context.new_page()
        for page in self.context.pages:
            if page is not blank_page:
                page.close()
        self.context.new_cdp_session(blank_page).send(
            "Storage.clearDataForOrigin",
            {"origin": self.origin, "storageTypes": "local_storage,indexeddb"},
        )
        blank_page.close()
