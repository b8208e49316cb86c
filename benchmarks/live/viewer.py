"""Does what the page's script does, through the real app and models, with no browser."""

import io
import json
import re
from functools import cache
from html import unescape
from typing import Any

import cv2
from flask import Flask

from vision.affine import Array
from webapp import create_app

FRAME_SECONDS = 0.3  # from one frame that is read to the next, about as on the site
_JPEG = [cv2.IMWRITE_JPEG_QUALITY, 90]


@cache
def _app() -> Flask:
    return create_app()


def _as_file(frame: Array) -> tuple[io.BytesIO, str]:
    return io.BytesIO(cv2.imencode(".jpg", frame, _JPEG)[1].tobytes()), "photo"


class Viewer:
    """Frames are in OpenCV's order of colours."""

    def __init__(self, address: str) -> None:
        self._client, self._address, self._time = _app().test_client(), address, 0.0
        self._stored: dict[str, str] = {}
        self._carried: dict[str, str] = {}
        self.tap("")

    def tap(self, value: str, **fields: object) -> None:
        stored = {f"stored-{name}": text for name, text in self._stored.items()}
        data = {"do": value, **stored, **fields}
        reply = self._client.post(self._address, data=data, headers={"X-Fragment": "1"}).get_json()
        self._address, self.html = "/" + reply["url"].removeprefix("./"), str(reply["html"])
        self._stored |= reply["store"]

    def _form(self, mark: str) -> dict[str, str]:
        form = self.html.partition(mark)[2].partition("</form>")[0]
        return {k: unescape(v) for k, v in re.findall(r'name="(\w+)" value="([^"]*)"', form)}

    def snap(self, frame: Array) -> None:
        expected = self._form('name="do" value="photo"')
        self.tap("photo", photo=_as_file(frame), **expected)

    def look(self, frame: Array) -> bool:
        """Whether something settled."""
        self._time += FRAME_SECONDS
        if not (watch := self._form("data-live>")):
            return False
        fields = {"do": "frame", "time": round(1000 * self._time), "photo": _as_file(frame)}
        reply = self._client.post("/look", data=watch | self._carried | fields).get_json()
        self._carried = reply["carry"]
        if reply["seen"]:
            self.tap("seen", seen=reply["seen"])
        return bool(reply["seen"])

    @property
    def cards(self) -> list[str]:
        """Those that were counted, the starter last."""
        return "".join(re.findall(r'data-cards="([^"]+)"', self.html)).split()

    @property
    def doubted(self) -> set[str]:
        """Those with a ? in the picture. Only a doubt that could change the total is asked."""
        return set(re.findall(r'class="mark doubtful" data-card="(\w+)"', self.html))

    @property
    def asks_about_cards(self) -> bool:
        return not self.cards or 'data-question="card"' in self.html

    @property
    def events(self) -> list[dict[str, Any]]:
        return list(json.loads(self._stored["game"])["events"])
