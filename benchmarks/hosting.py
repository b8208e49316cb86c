"""This module builds the static site, serves it on this computer, and opens Chromium to visit it.

The phone benchmark and the browser tests both use it.
"""

import os
import shutil
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, Self

from playwright.sync_api import Browser, BrowserContext, Playwright

# The site is served below the root, as GitHub Pages serves it, so that an absolute link breaks.
SUB_PATH = "/some/where/"

_CHROMIUM_NAMES = ("chromium", "chromium-browser", "google-chrome")
# With these, Chromium needs neither a network nor a graphics card.
_CHROMIUM_FLAGS = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-gpu",
)


def find_chromium() -> str | None:
    """Return the path of Chromium or Chrome. Set CRIBSNAP_CHROMIUM to choose the program."""
    chosen = os.environ.get("CRIBSNAP_CHROMIUM")
    for name in [chosen] if chosen else _CHROMIUM_NAMES:
        if path := shutil.which(name):
            return path
    return None


def launch_chromium(playwright: Playwright, *flags: str) -> Browser:
    """Start a headless Chromium, each of whose contexts is like a private window."""
    return playwright.chromium.launch(
        executable_path=find_chromium(), args=[*_CHROMIUM_FLAGS, *flags]
    )


def launch_chromium_with_profile(
    playwright: Playwright, profile: Path, *flags: str
) -> BrowserContext:
    """Start a headless Chromium that keeps its data in a folder, as an ordinary window does."""
    return playwright.chromium.launch_persistent_context(
        profile, executable_path=find_chromium(), args=[*_CHROMIUM_FLAGS, *flags]
    )


def fake_camera_flags(clip: Path) -> list[str]:
    """Return the flags that give Chromium a camera which shows a clip (MJPEG or Y4M) in a loop."""
    return [
        "--use-fake-device-for-media-stream",
        "--use-fake-ui-for-media-stream",
        f"--use-file-for-fake-video-capture={clip}",
    ]


def build_site(folder: Path) -> Path:
    """Build the static site into a folder, and return that folder."""
    subprocess.run([sys.executable, "-m", "webapp.phone.site", folder], check=True)
    return folder


class StaticHost:
    """This web server offers a folder's files at `url`, for the length of a `with` block.

    Its attributes may be changed while it runs. Setting `folder` publishes another version,
    `requested` lists the files that were asked for, and a request for a file that is named in
    `broken` has its connection dropped.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.requested: list[str] = []
        self.broken: set[str] = set()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), partial(_RequestHandler, self))
        self.origin = f"http://127.0.0.1:{self._server.server_port}"
        self.url = self.origin + SUB_PATH

    def __enter__(self) -> Self:
        threading.Thread(target=self._server.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()

    def stop(self) -> None:
        """Refuse all further connections, as if the network had gone."""
        self._server.shutdown()
        self._server.server_close()


class _RequestHandler(SimpleHTTPRequestHandler):
    """This handler answers one request to a `StaticHost`."""

    def __init__(self, host: StaticHost, *arguments: Any) -> None:
        self._host = host
        super().__init__(*arguments, directory=str(host.folder))

    def translate_path(self, path: str) -> str:
        return super().translate_path(path.removeprefix(SUB_PATH.rstrip("/")))

    def do_GET(self) -> None:
        name = self.path.removeprefix(SUB_PATH).partition("?")[0]
        self._host.requested.append(name)
        if not self.path.startswith(SUB_PATH):
            self.send_error(404)
        elif name not in self._host.broken:
            # Two versions built within one second would look unmodified.
            del self.headers["If-Modified-Since"]
            super().do_GET()

    def log_message(self, format: str, *args: Any) -> None:
        """Log nothing, where the base class prints a line for each request."""
