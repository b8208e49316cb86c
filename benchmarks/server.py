"""A real server on loopback, and photos to post to it."""

import http.client
import io
import json
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

SAMPLE = Path(__file__).parent.parent / "webapp" / "static" / "sample.jpg"
CRIBSNAP = [sys.executable, "-m", "webapp"]


def enlarged(photo: Path, megapixels: float, grain: int = 9) -> bytes:
    """The photo at that size, with a sensor's grain, which is much of what decoding costs."""
    picture = Image.open(photo).convert("RGB")
    scale = (megapixels * 1e6 / (picture.width * picture.height)) ** 0.5
    pixels = cv2.resize(np.asarray(picture), None, fx=scale, fy=scale)
    rng = np.random.default_rng(0)
    for row in pixels:
        row[:] = cv2.add(row, rng.integers(0, grain, (len(row), 1), np.uint8).repeat(3, 1))
    buffer = io.BytesIO()
    Image.fromarray(pixels).save(buffer, "JPEG", quality=92)
    return buffer.getvalue()


def as_from_a_phone(photo: Path) -> bytes:
    """At 12 MP, with as much grain as brings the file to 4 MB."""
    jpegs = (enlarged(photo, 12, grain) for grain in count(9))
    return next(jpeg for jpeg in jpegs if len(jpeg) >= 4_000_000)


@dataclass(frozen=True)
class Server:
    port: int
    pid: int

    def read(self, photo: bytes) -> tuple[int, list[str]]:
        """Post to /api/read, and give the status and the cards."""
        head = b'--edge\r\nContent-Disposition: form-data; name="photo"; filename="p"\r\n\r\n'
        parts = [head, photo, b"\r\n--edge--\r\n"]
        headers = {
            "Content-Type": "multipart/form-data; boundary=edge",
            "Content-Length": str(sum(map(len, parts))),
        }
        connection = http.client.HTTPConnection("127.0.0.1", self.port)
        connection.request("POST", "/api/read", parts, headers)
        reply = connection.getresponse()
        cards = sorted(seen["card"] for seen in json.load(reply).get("cards", []))
        connection.close()
        return reply.status, cards

    @property
    def peak_megabytes(self) -> float:
        """The most memory that it has held. Linux only."""
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6


@contextmanager
def running() -> Iterator[Server]:
    command = [*CRIBSNAP, "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            line = process.stderr.readline() if process.stderr else ""
            if not (found := re.search(r":(\d+)/", line)):
                sys.exit(f"The server did not start: {line}")
            yield Server(int(found[1]), process.pid)
        finally:
            process.terminate()
