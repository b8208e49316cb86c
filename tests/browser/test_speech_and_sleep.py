"""These tests cover the voice that speaks the scores, and a screen that cannot be kept on."""

import json

import pytest

SPEECH = """
    speechSynthesis.getVoices = () => VOICES;
    speechSynthesis.speak = ({ voice }) => (window.spokenBy = voice.name);
    window.SpeechSynthesisUtterance = function () {};"""
HOME_SCREEN_APP = """Object.defineProperties(navigator, { standalone: { value: true },
    userAgent: { value: "Mozilla/5.0 (iPhone; CPU iPhone OS VERSION like Mac OS X)" } });
    navigator.wakeLock.request = async () => (window.lock = { released: false });"""


def voice(name, lang="en-US", **more):
    return {"name": name, "lang": lang, "localService": True} | more


def speak_a_score(open_phone, voices):
    phone = open_phone(script=SPEECH.replace("VOICES", json.dumps(voices)), locale="en-US")
    phone.start_game(choices=["Board only"]).tap("Menu", "Speak the scores")
    return phone.tap("Back to the game", "Ann: peg 2")


def test_the_voice_is_a_plain_one_of_the_phones_own_in_its_accent(open_phone):
    voices = [
        voice("Albert"),
        voice("Bulles", voiceURI="com.apple.speech.synthesis.voice.Bubbles"),
        voice("Online", localService=False),
        voice("Daniel", "en-GB"),
        voice("Samantha"),
    ]
    assert speak_a_score(open_phone, voices).page.evaluate("spokenBy") == "Samantha"


def test_with_no_english_voice_it_says_so_once(open_phone):
    phone = speak_a_score(open_phone, [voice("Thomas", "fr-FR")]).sees("no English voice")
    phone.tap("Bob: peg 3").shows_scores(2, 3)
    assert phone.page.locator("#notice").is_hidden()


@pytest.mark.parametrize(
    "script",
    [
        "delete Navigator.prototype.wakeLock",
        "navigator.wakeLock.request = () => Promise.reject(new Error())",
        HOME_SCREEN_APP.replace("VERSION", "18_3"),
    ],
    ids=["absent", "refused", "ignored"],
)
def test_it_says_when_the_screen_cannot_be_kept_on(open_phone, script):
    open_phone(script=script).start_game().sees("The screen may sleep").check("may-sleep")


def test_it_says_nothing_where_the_screen_is_kept_on(open_phone):
    phone = open_phone(script=HOME_SCREEN_APP.replace("VERSION", "18_4")).start_game()
    phone.page.wait_for_function("() => window.lock")
    assert phone.page.locator("#notice").is_hidden()
