"""The benchmarks use this module to start a real server on loopback, and to post to it."""

import http.client
import io
import json
import re
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from PIL import Image

SAMPLE = Path(__file__).parent.parent / "webapp" / "static" / "sample.jpg"
CRIBSNAP = [sys.executable, "-m", "webapp"]

_PHONE_MEGAPIXELS = 12
_MIN_PHONE_BYTES = 4_000_000
_DEFAULT_GRAIN = 9  # The range of the noise that is added, in levels of 255.


def enlarged(photo: Path, megapixels: float, grain: int = _DEFAULT_GRAIN) -> bytes:
    """Return the photo as a JPEG of that size, with grain, which is much of what decoding costs."""
    picture = Image.open(photo).convert("RGB")
    scale = (megapixels * 1e6 / (picture.width * picture.height)) ** 0.5
    pixels = cv2.resize(np.asarray(picture), None, fx=scale, fy=scale)
    rng = np.random.default_rng(0)
    for row in pixels:  # Noise for all of 200 megapixels at once would double the memory.
        grey_noise = rng.integers(0, grain, (len(row), 1), np.uint8).repeat(3, axis=1)
        row[:] = cv2.add(row, grey_noise)
    buffer = io.BytesIO()
    Image.fromarray(pixels).save(buffer, "JPEG", quality=92)
    return buffer.getvalue()


def as_from_a_phone(photo: Path) -> bytes:
    """Return the photo as a JPEG of a phone's size, adding grain until the file is as heavy."""
    jpegs = (enlarged(photo, _PHONE_MEGAPIXELS, grain) for grain in count(_DEFAULT_GRAIN))
    return next(jpeg for jpeg in jpegs if len(jpeg) >= _MIN_PHONE_BYTES)


@dataclass(frozen=True)
class Server:
    """A `cribsnap serve` process that is listening on loopback."""

    port: int
    pid: int

    def _post(self, path: str, parts: Mapping[str, bytes]) -> tuple[int, dict[str, Any]]:
        """Post a multipart form, and return the status and the JSON reply.

        Each part is given under the parameters of its Content-Disposition header.
        """
        chunks = []
        for parameters, content in parts.items():
            head = f"--edge\r\nContent-Disposition: form-data; {parameters}\r\n\r\n"
            chunks += [head.encode(), content, b"\r\n"]
        chunks.append(b"--edge--\r\n")
        headers = {
            "Content-Type": "multipart/form-data; boundary=edge",
            "Content-Length": str(sum(map(len, chunks))),
            "X-Fragment": "1",  # The page's script sends this, to be answered in JSON.
        }
        with closing(http.client.HTTPConnection("127.0.0.1", self.port)) as connection:
            connection.request("POST", path, chunks, headers)
            reply = connection.getresponse()
            return reply.status, json.load(reply)

    def read(self, photo: bytes) -> tuple[int, list[str]]:
        """Post a photo to /api/read, and return the status and the sorted codes of its cards."""
        status, reply = self._post("/api/read", {'name="photo"; filename="photo"': photo})
        return status, sorted(seen["card"] for seen in reply.get("cards", []))

    def tap(self, path: str, fields: Mapping[str, str]) -> dict[str, Any]:
        """Post a tap to one of the page's tabs, as its script does, and return the reply."""
        parts = {f'name="{name}"': value.encode() for name, value in fields.items()}
        _, reply = self._post(path, parts)
        return reply

    @property
    def peak_megabytes(self) -> float:
        """The most memory that the process has held so far, which only Linux reports this way."""
        status = Path(f"/proc/{self.pid}/status").read_text()
        kibibytes = int(status.split("VmHWM:")[1].split()[0])
        return kibibytes * 1024 / 1e6


@contextmanager
def running() -> Iterator[Server]:
    """Run a server on a free port for the length of a `with` block."""
    command = [*CRIBSNAP, "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            line = process.stderr.readline() if process.stderr else ""
            if not (port_match := re.search(r":(\d+)/", line)):
                sys.exit(f"The server did not start: {line}")
            yield Server(int(port_match[1]), process.pid)
        finally:
            process.terminate()
