"""These tests cover what the page does only when a server is its host."""

import pillow_heif
import pytest
from PIL import Image

from tests import drawn
from tests.support import SAMPLE, SAMPLE_TOTAL

DECODER = """window.ImageDecoder = class extends ImageDecoder {
    constructor(options) { super(RULE); }
}"""
FIND_DECODER = "async () => !!(await (await import('./page/jpeg_decoder.js')).reducingDecoder())"


def test_a_large_turned_photo_is_shrunk_before_it_is_sent(phone):
    large = drawn.large_turned(SAMPLE)
    with phone.page.expect_request(lambda request: request.method == "POST") as sent:
        phone.choose_file(large)
    phone.settle().shows_total(SAMPLE_TOTAL)
    assert 0 < int(sent.value.all_headers()["content-length"]) < len(large) / 3


def test_a_heic_that_the_browser_cannot_open_is_counted_and_shown(phone):
    pillow_heif.register_heif_opener()
    phone.choose_file(drawn.encoded(Image.open(SAMPLE), "HEIF")).settle().shows_total(SAMPLE_TOTAL)
    assert phone.page.locator(".photo").is_visible()


def test_a_busy_server_is_tried_again(phone):
    busy = {"error": "The server is busy with other photos. Try again in a moment."}
    phone.page.route(phone.url, lambda route: route.fulfill(status=503, json=busy))
    phone.choose_file(SAMPLE.read_bytes()).sees("busy").page.unroute(phone.url)
    phone.shows_total(SAMPLE_TOTAL)


def test_upload_and_breakdown_without_javascript(open_phone):
    phone = open_phone(java_script_enabled=False).check("no-script")
    phone.choose_file(SAMPLE.read_bytes()).tap("Send photo").sees("His nobs")
    assert phone.page.locator(".photo").is_visible()
    phone.tap("Dispute").tap(14).sees("Muggins!")


def test_a_photo_from_the_keypad_without_javascript(open_phone):
    phone = open_phone(java_script_enabled=False).tap("Tap the cards").tap_cards("2C")
    phone.choose_file(SAMPLE.read_bytes()).tap("Send photo").shows_total(SAMPLE_TOTAL)


def test_the_policy_the_privacy_note_and_a_bad_link(phone):
    policy = phone.page.request.get(phone.url).headers["content-security-policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy
    phone.tap("Menu", "About").sees("keeps no photos").check("about").page.goto(
        phone.url + "?cards=5H-5H"
    )
    phone.sees("is there twice").check("bad-link")


@pytest.mark.parametrize(
    ("rule", "reduces"),
    [
        ("options", True),
        ("{ ...options, desiredWidth: undefined, desiredHeight: undefined }", False),
    ],
    ids=["as-it-is", "ignores-the-size"],
)
def test_the_decoder_is_judged_by_what_it_does(open_phone, rule, reduces):
    phone = open_phone(script=DECODER.replace("RULE", rule))
    assert phone.page.evaluate(FIND_DECODER) == reduces
    phone.choose_file(drawn.large_turned(SAMPLE)).settle().shows_total(SAMPLE_TOTAL)
