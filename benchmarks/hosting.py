"""The built site on loopback, under a sub-path, and Chromium to open it. The tests use both too."""

import shutil
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Playwright

SUB_PATH = "/some/where/"
_NAMES = ("chromium", "chromium-browser", "google-chrome")
CHROMIUM = next(filter(None, map(shutil.which, _NAMES)), None)
QUIET = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-gpu",
)


def launch(playwright: Playwright, *options: str) -> Browser:
    return playwright.chromium.launch(executable_path=CHROMIUM, args=[*QUIET, *options])


def fake_camera(clip: Path) -> list[str]:
    """Chromium's options for a camera that shows that clip over and over."""
    switches = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]
    return [*switches, f"--use-file-for-fake-video-capture={clip}"]


def build_site(folder: Path) -> Path:
    subprocess.run([sys.executable, "-m", "webapp.phone.site", folder], check=True)
    return folder


class StaticHost:
    """Serves `folder`, but for the files that are `broken`. `fetched` lists what was asked for."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.port = folder, 0
        self.fetched: list[str] = []
        self.broken: set[str] = set()

    def start(self) -> "StaticHost":
        self._server = ThreadingHTTPServer(("127.0.0.1", self.port), partial(_Handler, self))
        self.port = self._server.server_port
        self.url = f"http://127.0.0.1:{self.port}{SUB_PATH}"
        threading.Thread(target=self._server.serve_forever, daemon=True).start()
        return self

    def stop(self) -> None:
        self._server.shutdown()
        self._server.server_close()


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, host: StaticHost, *arguments: Any) -> None:
        self._host = host
        super().__init__(*arguments, directory=str(host.folder))

    def translate_path(self, path: str) -> str:
        return super().translate_path(path.removeprefix(SUB_PATH.rstrip("/")))

    def do_GET(self) -> None:
        name = self.path.removeprefix(SUB_PATH).partition("?")[0]
        self._host.fetched.append(name)
        if not self.path.startswith(SUB_PATH):
            self.send_error(404)
        elif name not in self._host.broken:
            del self.headers["If-Modified-Since"]  # two builds may be of the same second
            super().do_GET()

    def log_message(self, format: str, *args: Any) -> None:
        pass
