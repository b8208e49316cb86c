"""These tests use the page on a computer: a wide window, a mouse and a keyboard."""

import base64

import pytest

from tests.browser.hosts import on_both_hosts
from tests.support import SAMPLE, SAMPLE_TOTAL

DROP_OR_PASTE = """([kind, base64]) => {
    const data = new DataTransfer();
    const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
    data.items.add(new File([bytes], "photo.jpg"));
    document.dispatchEvent(kind === "drop"
        ? new DragEvent(kind, { dataTransfer: data })
        : new ClipboardEvent(kind, { clipboardData: data }));
}"""


def give_sample(desktop, event):
    desktop.page.evaluate(DROP_OR_PASTE, [event, base64.b64encode(SAMPLE.read_bytes()).decode()])
    return desktop.settle()


def box(desktop, selector):
    return desktop.page.locator(selector).bounding_box()


@pytest.mark.parametrize("event", ["drop", "paste"])
def test_a_photo_is_dropped_or_pasted(desktop, event):
    give_sample(desktop, event).shows_total(SAMPLE_TOTAL)


def test_a_photo_that_a_screen_cannot_take_is_said_to_be_unused(desktop):
    give_sample(desktop.tab("Practice"), "drop").sees("That photo was not used")


def test_the_drop_area_is_large_and_opens_the_file_chooser(desktop):
    desktop.check("desktop-start")
    assert box(desktop, ".drop")["width"] > 600
    with desktop.page.expect_file_chooser() as chooser:
        desktop.button("Drop a photo here", exact=False).click()
    chooser.value.set_files(SAMPLE)
    desktop.shows_total(SAMPLE_TOTAL)


def test_the_photo_is_large_and_beside_the_count(desktop):
    desktop.tap("Try a sample").check("desktop-count").has_in_view(".photo").has_in_view(".call")
    photo, breakdown = box(desktop, ".photo"), box(desktop, ".lines")
    assert photo["width"] > 600
    assert photo["x"] + photo["width"] < breakdown["x"]


def test_the_board_is_wide(desktop):
    desktop.start_game().tap_cards("5 4 7").check("desktop-game")
    assert box(desktop, ".board .walnut:visible")["width"] > 1000


@on_both_hosts
def test_cards_are_typed_from_the_first_screen_ahead_of_the_host(phone):
    phone.connection.hold()
    phone.page.keyboard.type("5h5d")
    phone.is_covered("One moment").page.keyboard.type("5sjc5c")
    phone.connection.release()
    phone.shows_total(29)
    assert phone.page.locator("[data-total]").get_attribute("data-cards") == "5H 5D 5S JC 5C"


def test_a_ten_is_typed_in_three_ways(desktop):
    desktop.type("th0d10s")
    assert desktop.cards() == ["TH", "TD", "TS"]


@pytest.mark.parametrize(
    ("keys", "cards", "why"),
    [("5h1d6s", ["5H"], "A for an ace"), ("5h5h6s", ["5H", "5"], "5♥ is there already")],
)
def test_a_key_that_makes_no_card_is_refused_with_the_rest_of_its_burst(desktop, keys, cards, why):
    assert desktop.type(keys).sees(why).cards() == cards


def test_a_result_takes_the_next_hand_and_its_questions_from_the_keyboard(desktop):
    desktop.tap("Try a sample").type("2468qn").shows_total(0).check("desktop-ranks")
    desktop.page.keyboard.press("Escape")
    desktop.settle().sees("What’s it worth?")


def test_keys_typed_ahead_never_reach_another_tab(desktop):
    desktop.start_game().tab("Count").connection.hold()
    desktop.page.keyboard.type("5jj")
    desktop.page.get_by_role("link", name="Game").click()
    desktop.connection.release()
    desktop.settle()
    assert desktop.stored_game()["events"] == []


def test_a_game_is_played_by_keyboard(desktop):
    desktop.start_game().type("j5t").shows_scores(4, 0)
    assert "Fifteen for two" in desktop.page.get_by_role("status").first.text_content()
    desktop.type("u").shows_scores(2, 0)


def test_a_score_is_typed_as_digits(desktop):
    desktop.start_game(choices=["Board only"]).type("\n14\n6\n").shows_scores(6, 14)


def test_the_tab_key_alone_corrects_a_card(desktop):
    def press_on(name):
        for _ in range(80):
            desktop.page.keyboard.press("Tab")
            if desktop.page.evaluate("document.activeElement.ariaLabel") == name:
                desktop.page.keyboard.press("Enter")
                return desktop.settle()
        raise AssertionError(f"Tab never reaches {name}")

    desktop.tap("Try a sample")
    press_on("Change jack of diamonds")
    press_on("Spades").shows_total(16)
    assert desktop.page.evaluate("document.activeElement.innerText").split() == ["16", "points"]
