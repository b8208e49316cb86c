"""A seeded walk presses whatever the screen offers, on a narrow phone, and checks every screen.

tests/page has a far longer walk without a browser, which checks the scores. This one checks what
only a browser can: the script, and the layout.
"""

import random
from functools import cache

import pytest

from tests import drawn
from tests.browser import screen_checks
from tests.support import ROOT

NARROW_PHONE = {"width": 320, "height": 568}
NAMES = ("Bartholomew Featherstone", "Wilhelmina", "W" * 24, "דן כהן")
TYPED = ("5H 10D J", "45", "3", "nonsense", "")
PHOTOS = (
    ("4C 5H 6S JD", "5D"),
    ("JD 2C 7S 9H KD", ""),
    ("TC TH 3S 8H", ""),
    ("5H 5D 5S JC 2C 9D", ""),
    ("2C 7S 9H KD 8D 4S AH QC", ""),
    ("7D", ""),
    ("", ""),
)
SAVED_GAME = ROOT / "tests/scorer/game-v2.json"
STEPS_ON_TAB = {"Count": 35, "Discard": 12, "Practice": 13, "Game": 70}
STEPS_BETWEEN_RELOADS = 15

# The walk leaves out what opens another window, and a practice deal that no seed would repeat.
CONTROLS = """() => [...document.querySelectorAll("#screen :is(button, input, summary, a)")]
    .filter((control) => control.checkVisibility() && !control.disabled && !control.readOnly)
    .filter((control) => !control.matches("[target], [download], [data-save], [value='deal:']"))"""
# A control's kind is its message without the values, so that all thirteen ranks are one kind.
KINDS = f"""() => ({CONTROLS})().map((control) =>
    control.matches("button[value]") ? control.value.split(":")[0] : control.name || "other")"""
TEXT_SIZE = "getComputedStyle(document.documentElement).fontSize"
WAYS_ON = "#screen :is(button[name=do]:enabled, input[type=file]):visible"
# A warning and a notice are shown once, so they are not expected back after a reload.
WHAT_A_RELOAD_KEEPS = """() => {
    const screen = document.querySelector(".screen");
    const controls = [...screen.querySelectorAll("button[name=do]:enabled")];
    return [screen.dataset.screen, screen.dataset.token, ...controls.map(({ value }) => value)];
}"""
# Without these the walk would seldom get to the end of a count or a deal.
WEIGHTS = {"lay": 12, "key-rank": 10, "cut": 5, "points": 6, "peg": 4, "pick": 4, "choose-card": 6}

draw_photo = cache(drawn.photo)


def press_any_control(phone, rng):
    """Use one of the screen's controls, and return a description of it."""
    kinds = phone.page.evaluate(KINDS)
    weights = [WEIGHTS.get(kind, 1) / kinds.count(kind) for kind in kinds]
    (place,) = rng.choices(range(len(kinds)), weights)
    control = phone.page.evaluate_handle(f"(place) => ({CONTROLS})()[place]", place).as_element()
    kind = kinds[place]
    if kind == "photo":
        photo = draw_photo(*rng.choice(PHOTOS))
        control.set_input_files({"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": photo})
    elif kind == "saved":
        control.set_input_files(SAVED_GAME)
    elif kind.startswith("name") and kind[-1].isdecimal():
        control.fill(NAMES[int(kind[-1])])
    elif kind in ("typed", "skunk_line", "match_length"):
        control.fill(rng.choice(TYPED))
    else:
        # The layout check has shown that a finger can reach it, and this is much quicker.
        kind = control.evaluate(
            "(control) => (control.click(), control.value || control.innerText)"
        )
    phone.settle()
    return kind


def check_screen(phone, steps):
    trail = f"after {steps[-8:]}"
    assert phone.faults == [], trail
    assert phone.page.locator("[data-failure], #trouble:visible").count() == 0, trail
    assert screen_checks.find_layout_faults(phone.page) == [], trail
    assert phone.page.locator(WAYS_ON).count() > 0, trail


@pytest.mark.parametrize(
    ("seed", "text_pixels", "choices", "players"),
    [
        (1, 16, ["Two"], 2),
        (2, 16, ["Four", "Board only"], 4),
        (3, 24, ["Three"], 3),
        (4, 24, ["Partners", "Muggins off"], 4),
    ],
    ids=["two", "four-board-only", "three-large-text", "partners-large-text"],
)
def test_every_screen_on_a_random_walk_is_sound(open_phone, seed, text_pixels, choices, players):
    rng, steps = random.Random(seed), []
    phone = open_phone(f"practice?deal=walk{seed}", viewport=NARROW_PHONE)
    devtools = phone.page.context.new_cdp_session(phone.page)
    devtools.send("Page.setFontSizes", {"fontSizes": {"standard": text_pixels}})
    phone.start_game(*NAMES[:players], choices=choices)
    for tab, step_count in STEPS_ON_TAB.items():
        steps.append(tab)
        check_screen(phone.tab(tab), steps)
        for _ in range(step_count):
            steps.append(press_any_control(phone, rng))
            check_screen(phone, steps)
            if len(steps) % STEPS_BETWEEN_RELOADS == 0:
                before = phone.page.evaluate(WHAT_A_RELOAD_KEEPS)
                assert phone.reload().page.evaluate(WHAT_A_RELOAD_KEEPS) == before, steps[-8:]
    assert phone.page.evaluate(TEXT_SIZE) == f"{text_pixels}px"
