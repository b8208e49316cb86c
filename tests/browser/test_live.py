"""These tests follow the live camera. All but the first draw its picture on a canvas."""

import base64
import os
import time

import pytest
from PIL import Image, ImageChops, ImageOps
from playwright.sync_api import expect

from benchmarks.hosting import fake_camera_flags, launch_chromium
from tests import drawn
from tests.browser.hosts import on_both_hosts, run_server
from tests.support import SAMPLE, SAMPLE_HAND, SAMPLE_STARTER

STORING_SECONDS = 90  # Only a failing test waits this long.
CAMERA = """{
    const canvas = Object.assign(document.createElement("canvas"), { width: 1280, height: 853 });
    const pen = canvas.getContext("2d");
    Object.assign(window, { picture: new Image(), tracks: [], said: [] });
    setInterval(() => {
        if (tracks.at(-1)?.isFrozen) return;
        pen.fillStyle = "tan";
        pen.fillRect(0, 0, 1280, 853);
        if (picture.naturalWidth) pen.drawImage(picture, 0, 0, 1280, 853);
    }, 100);
    // The first front camera says so in the list, and the second only once it is open.
    const facing = { back: "environment", front: "user", coy: "user", wide: "environment" };
    const lenses = Object.keys(facing).map((deviceId) => ({ kind: "videoinput", deviceId }));
    lenses[1].getCapabilities = () => ({ facingMode: ["user"] });
    navigator.mediaDevices.enumerateDevices = async () => lenses;
    navigator.mediaDevices.getUserMedia = async ({ video }) => {
        const stream = canvas.captureStream();
        const deviceId = video.deviceId?.exact ?? "back";
        const settings = { deviceId, facingMode: facing[deviceId], torch: false };
        tracks.push(Object.assign(stream.getTracks()[0], {
            getCapabilities: () => ({ torch: true }),
            getSettings: () => settings,
            applyConstraints: async ({ advanced }) => Object.assign(settings, ...advanced),
        }));
        return stream;
    };
    speechSynthesis.getVoices = () => [{ localService: true, lang: "en-GB" }];
    speechSynthesis.speak = ({ text }) => said.push(text.trim());
    window.SpeechSynthesisUtterance = function (text) { this.text = text; };
}"""
RUNNING = "tracks.filter((track) => track.readyState === 'live').length"
LENS_IN_USE = "document.querySelector('video').srcObject?.getTracks()[0].getSettings().deviceId"
HIDE = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def show(phone, row, above=""):
    return show_jpeg(phone, drawn.photo(row, above))


def show_table(phone, cards_by_place):
    return show_jpeg(phone, drawn.encoded(drawn.game_table(cards_by_place)))


def show_jpeg(phone, jpeg):
    text = base64.b64encode(jpeg).decode()
    phone.page.evaluate("(text) => (picture.src = `data:image/jpeg;base64,${text}`)", text)
    return phone


def wait_until(phone, condition):
    phone.page.wait_for_function(f"() => {condition}")


def wait_until_stored(phone, name, words, times=1):
    """Wait until a text in the browser's database has these words so many times."""
    deadline = time.monotonic() + STORING_SECONDS
    while phone.stored_text(name).count(words) < times:
        assert time.monotonic() < deadline, f"{name} never held {words}."
        phone.page.wait_for_timeout(50)


@pytest.fixture
def live(open_phone):
    return open_phone("?camera=1", CAMERA).sees("Point at the cards")


def film_sample(clip):
    """Write a Motion JPEG clip of the sample photo, which trembles as if held in a hand."""
    still = ImageOps.contain(Image.open(SAMPLE), (1280, 960))
    shifts = [(0, 0), (2, 1), (3, -1), (1, -2), (-2, -1), (-3, 1), (-1, 2)]
    frames = [drawn.encoded(ImageChops.offset(still, *shift), quality=85) for shift in shifts]
    clip.write_bytes(b"".join(frames))
    return clip


@on_both_hosts
def test_the_browsers_own_camera_gives_a_count_with_no_tap(playwright, host, tmp_path):
    clip = film_sample(tmp_path / "clip.mjpeg")
    with launch_chromium(playwright, *fake_camera_flags(clip)) as browser:
        page = browser.new_page()
        page.goto(host.url + "?camera=1")
        counted = page.locator("[data-total]").get_attribute("data-cards", timeout=120_000)
    assert set(counted.split()) == {*SAMPLE_HAND, SAMPLE_STARTER}


def test_a_phone_on_the_wifi_is_led_to_the_camera_over_https(playwright, tmp_path):
    """A name that is not localhost makes the plain address as insecure as it is on the Wi-Fi."""
    flags = fake_camera_flags(film_sample(tmp_path / "clip.mjpeg"))
    home = os.environ | {"XDG_DATA_HOME": str(tmp_path)}
    with (
        run_server("--lan", "--host", "127.0.0.1", env=home) as server,
        launch_chromium(
            playwright, *flags, "--host-resolver-rules=MAP crib.test 127.0.0.1"
        ) as browser,
    ):
        page = browser.new_page(viewport={"width": 390, "height": 780})
        page.goto(server.url.replace("127.0.0.1", "crib.test"))
        page.get_by_role("button", name="Live camera").click()
        expect(page.get_by_text("Save everything")).to_be_visible()
        page.get_by_role("link", name="Go to the secure address").click()
        page.get_by_role("button", name="Advanced").click()  # This is the browser's own warning.
        page.get_by_role("link", name="Proceed").click()
        counted = page.locator("[data-total]").get_attribute("data-cards", timeout=120_000)
        assert page.url.startswith("https://crib.test:")
    assert set(counted.split()) == {*SAMPLE_HAND, SAMPLE_STARTER}


@on_both_hosts
def test_one_hand_after_another(live):
    show(live, "4C 5H 6S JD").sees("Show the starter").check("live")
    assert live.cards(".spread [data-card]") == ["4C", "5H", "6S", "JD"]
    show(live, "4C 5H 6S JD", "5D").shows_total(17).check("live-count")
    assert live.page.evaluate(RUNNING) == 0
    assert live.page.locator(".photo").is_visible()
    live.tap("Next hand").sees("Show the next hand")
    show(live, "2C 7S 9H KD", "5D").shows_total(2)


def test_the_shutter(live):
    show(live, "4C 5H 6S").sees("Show every card").tap("Snap").sees("Tap 1 more card")


def test_the_torch_and_the_lens(live):
    live.tap("Torch")
    wait_until(live, "tracks[0].getSettings().torch")
    live.tap("Another lens")
    wait_until(live, f"{LENS_IN_USE} === 'wide'")
    assert live.page.evaluate(RUNNING) == 1
    assert "front" not in live.page.evaluate("tracks.map((track) => track.getSettings().deviceId)")
    wait_until(live.reload(), f"{LENS_IN_USE} === 'wide'")
    wait_until(live.tap("Another lens"), f"{LENS_IN_USE} === 'back'")


def test_a_front_camera_that_was_remembered_is_not_used(open_phone):
    phone = open_phone("?camera=1", CAMERA + "localStorage['cribsnap.lens'] = 'front';")
    wait_until(phone.sees("Point at the cards"), f"{LENS_IN_USE} === 'back'")


def test_the_camera_is_released_when_it_is_left_or_hidden(live):
    assert live.tab("Practice").page.evaluate(RUNNING) == 0
    wait_until(live.tab("Count"), f"{RUNNING} === 1")
    live.page.evaluate(HIDE, True)
    assert live.page.evaluate(RUNNING) == 0
    live.page.evaluate(HIDE, False)
    show(live, "4C 5H 6S JD", "5D").shows_total(17)


def test_a_stream_that_died_is_opened_again(live):
    live.page.evaluate("tracks[0].stop()")
    show(live, "4C 5H 6S JD", "5D").shows_total(17)


@pytest.mark.parametrize(
    ("error", "words"), [("NotAllowedError", "not allowed"), ("NotFoundError", "No camera")]
)
def test_without_a_camera_it_says_why_and_takes_a_photo(open_phone, error, words):
    refusal = f"Promise.reject(new DOMException('', '{error}'))"
    phone = open_phone("?camera=1", f"navigator.mediaDevices.getUserMedia = () => {refusal}")
    phone.sees(words, "Take photo").check("no-camera")
    phone.send_photo("4C 5H 6S JD", "5D").shows_total(17)


def test_discard(open_phone):
    phone = open_phone("discard", CAMERA).tap("Advise me")
    show(phone, "5H 5D 5S JC 2C 9D").tap("It is my crib").sees("Lay away")


@on_both_hosts
def test_a_deal_is_refereed_and_spoken_with_no_tap(open_phone):
    phone = open_phone(script=CAMERA).start_game().tap("Camera").check("camera-first-screen")
    # Bob lays twice running at the end of the first count, after Ann's go.
    cards = zip(
        ["pack", *"BABBABAA"], ["2D", "7C", "8H", "KS", "4S", "9H", "6S", "7S", "JD"], strict=True
    )
    table = {}
    for number, (place, card) in enumerate(cards, 1):
        table.setdefault(place, []).append(card)
        show_table(phone, table)
        wait_until_stored(phone, "game", '"card"', times=number)
    phone.sees("Bob claims")
    show_table(phone, table | {"crib": ["AC", "3H", "9S", "QH"]}).sees("Clear the table")
    phone.check("camera-crib")
    events = phone.stored_game()["events"]
    assert [event["type"] for event in events[3:6]] == ["lay", "go", "lay"]
    assert [event["type"] for event in events[-3:]] == ["show"] * 3
    assert "Fifteen for two. Ann pegs 2." in phone.page.evaluate("said")
    assert phone.page.evaluate("tracks.length") == 1


@pytest.mark.parametrize(
    "fault",
    ["tracks[0].isFrozen = true", "Object.defineProperty(tracks[0], 'muted', { value: true })"],
    ids=["frozen", "muted"],
)
def test_a_camera_that_stops_says_so_and_then_catches_up_from_the_table(open_phone, fault):
    phone = open_phone(script=CAMERA).start_game().tap("Camera")
    show_table(phone, {"pack": ["2D"]})
    wait_until_stored(phone, "game", "2D")
    phone.page.evaluate(fault)
    show_table(phone, {"pack": ["2D"], "B": ["7C"]})
    wait_until_stored(phone, "game", "7C")
    assert any("The camera has stopped" in words for words in phone.page.evaluate("said"))
    assert phone.page.evaluate(RUNNING) == 1


def test_a_card_that_is_taken_back_during_a_reload_is_unpegged(open_phone):
    phone = open_phone(script=CAMERA).start_game().tap("Camera")
    table = {}
    for place, card in [("pack", "2D"), ("B", "7C"), ("A", "8H")]:
        table[place] = [card]
        show_table(phone, table)
        wait_until_stored(phone, "game", card)
    phone.shows_scores(2, 0).reload()
    show_table(phone, {"pack": ["2D"], "B": ["7C"]}).shows_scores(0, 0)


def test_the_camera_goes_on_watching_behind_the_log(open_phone):
    phone = open_phone(script=CAMERA).start_game().tap("Camera", "Log")
    show_table(phone, {"pack": ["JD"]})
    wait_until_stored(phone, "game-screens", "JD")
    phone.tap("Back to the game").shows_scores(2, 0)
    phone.tap("Menu", "Results").back().tap("About").back().back().shows_scores(2, 0)
    assert phone.page.evaluate("tracks.length") == 1
