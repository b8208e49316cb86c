"""This module stands in for the page's script, so that a benchmark needs no browser.

It talks to the real app, which runs the real models.
"""

import base64
import io
import json
import re
from functools import cache
from html import unescape
from typing import Any

import cv2
from flask import Flask

from vision.image.affine import Array
from vision.native.video import thumbnail_of
from webapp import create_app

FRAME_SECONDS = 0.3  # from one frame that is read to the next, about as on the site
_JPEG_OPTIONS = [cv2.IMWRITE_JPEG_QUALITY, 90]


@cache
def _shared_app() -> Flask:
    return create_app()


def _as_upload(frame: Array) -> tuple[io.BytesIO, str]:
    _, jpeg = cv2.imencode(".jpg", frame, _JPEG_OPTIONS)
    return io.BytesIO(jpeg.tobytes()), "photo"


class Viewer:
    """This is one tab of the page, with a camera. `html` is the screen that it shows.

    The frames that it takes have their colours in OpenCV's order.
    """

    def __init__(self, address: str) -> None:
        self._client = _shared_app().test_client()
        self._address = address
        self._seconds = 0.0
        self._stored: dict[str, str] = {}
        self._watcher = ""  # The host wants this back with the next frame.
        self.html = ""
        self.tap("")

    def offers(self, code: str) -> bool:
        """Say whether the screen has an enabled button that sends this message."""
        return re.search(f'name="do" value="{re.escape(code)}"(?! disabled)', self.html) is not None

    def tap(self, code: str, **fields: object) -> None:
        """Press the button that sends a message. An empty code only draws the screen."""
        if code and not self.offers(code):
            raise ValueError(f"The screen at {self._address} does not offer {code}.")
        form = {"do": code, "stored": json.dumps(self._stored), **fields}
        reply = self._client.post(self._address, data=form, headers={"X-Fragment": "1"}).get_json()
        self._address = "/" + reply["url"].removeprefix("./")
        self._stored.update(reply["store"])
        self.html, self._watcher = reply["html"], ""

    def _hidden_fields(self, form_attribute: str) -> dict[str, str]:
        """Return the fields of the form that has this attribute, or none if there is no such."""
        form = self.html.partition(form_attribute)[2].partition("</form>")[0]
        fields = re.findall(r'name="(\w+)" value="([^"]*)"', form)
        return {name: unescape(value) for name, value in fields}

    def send_photo(self, frame: Array) -> None:
        """Send a frame as a single photo."""
        self.tap("photo", photo=_as_upload(frame), **self._hidden_fields('id="tap"'))

    def send_frame(self, frame: Array) -> bool:
        """Show a frame to the live camera, if it is on, and say whether its reading settled."""
        self._seconds += FRAME_SECONDS
        target = self._hidden_fields("data-live>")
        if not target:
            return False
        thumbnail = thumbnail_of(frame)
        form = target | {
            "thumbnail": base64.b64encode(thumbnail.tobytes()).decode(),
            "thumbnail_width": thumbnail.shape[1],
            "time": round(1000 * self._seconds),
            "watcher": self._watcher,
        }
        reply = self._client.post("/frame", data=form).get_json()
        if "region" in reply:  # For a camera in the hand, that is always the whole frame.
            picture = {"do": "frame", "closely": reply["closely"], "photo": _as_upload(frame)}
            reply = self._client.post("/frame", data=form | picture).get_json()
        self._watcher = reply["watcher"]
        if tap := reply.get("tap"):
            self.tap(tap["do"], seen=tap["seen"])
        return bool(tap)

    @property
    def counted_cards(self) -> list[str]:
        """These are the cards of the count on the screen, with the starter last."""
        return "".join(re.findall(r'data-cards="([^"]+)"', self.html)).split()

    @property
    def doubtful_cards(self) -> set[str]:
        """These cards are marked as doubtful. Only a doubt that can change the total is asked."""
        return set(re.findall(r'class="mark \w+ doubtful" data-card="(\w+)"', self.html))

    @property
    def asks_about_cards(self) -> bool:
        """This is true if the screen lacks a card, or asks what one is."""
        return not self.counted_cards or 'data-question="card"' in self.html

    @property
    def events(self) -> list[dict[str, Any]]:
        """These are the events of the stored game, as JSON."""
        return list(json.loads(self._stored["game"])["events"])
