import base64

import pytest
from PIL import Image

from tests import drawn
from tests.support import SAMPLE, SAMPLE_HAND, SAMPLE_TOTAL

UNCLEAR = "?v=1&cards=4C-5H.6H3H.6H-6S-9D-5D&starter=5D&problems=dark"


def test_the_sample_is_counted_on_the_first_screen(phone):
    phone.check("start").sees("Take photo", "Choose photo")
    assert phone.page.get_by_label("Take photo").get_attribute("capture") == "environment"
    assert phone.page.get_by_label("Choose photo").get_attribute("capture") is None
    phone.tap("Try a sample").shows_total(SAMPLE_TOTAL).check("result")
    assert (set(phone.cards()[:4]), phone.cards(".starter [data-card]")) == (SAMPLE_HAND, ["5D"])
    assert sorted(phone.cards(".mark")) == sorted(phone.cards())
    for part in ("[data-total]", ".hand", ".photo"):
        box = phone.page.locator(part).bounding_box()
        assert 0 <= box["y"] < box["y"] + box["height"] <= 740
    assert phone.page.get_by_role("status").inner_text() == f"{SAMPLE_TOTAL} points"


def test_a_line_lights_its_cards_and_the_total_runs(phone):
    phone.tap("Try a sample").tap("His nobs", exact=False).check("lit")
    assert set(phone.cards(".hand .lit")) == set(phone.cards(".mark.lit")) == {"JD"}
    running = [text.split()[-1] for text in phone.page.locator(".breakdown b").all_inner_texts()]
    assert running == ["2", "4", "6", "8", "10", "13", "16", "17"]


def test_a_large_turned_photo_is_shrunk_before_it_is_sent(phone):
    exif = Image.Exif()
    exif[0x0112] = 6
    stored = Image.open(SAMPLE).resize((4200, 2880)).transpose(Image.Transpose.ROTATE_90)
    large = drawn.encoded(stored, quality=97, exif=exif)
    with phone.page.expect_request(lambda request: request.method == "POST") as sent:
        phone.choose(large)
    phone.settle().shows_total(SAMPLE_TOTAL)
    assert 0 < int(sent.value.all_headers()["content-length"]) < len(large) / 3


def test_a_heic_that_the_browser_cannot_open_is_counted_and_shown(phone):
    import vision.photo  # noqa: F401  (teaches Pillow HEIF)

    phone.choose(drawn.encoded(Image.open(SAMPLE), "HEIF")).settle().shows_total(SAMPLE_TOTAL)
    assert phone.page.locator(".photo").is_visible()


@pytest.mark.parametrize("event", ["drop", "paste"])
def test_drop_and_paste_on_a_desktop(open_phone, event):
    desk = open_phone(viewport={"width": 1200, "height": 800}, is_mobile=False, has_touch=False)
    desk.page.evaluate(
        """([kind, text]) => {
            const data = new DataTransfer();
            const bytes = Uint8Array.from(atob(text), (c) => c.charCodeAt(0));
            data.items.add(new File([bytes], "p.jpg"));
            document.dispatchEvent(kind === "drop"
                ? new DragEvent(kind, { dataTransfer: data })
                : new ClipboardEvent(kind, { clipboardData: data }));
        }""",
        [event, base64.b64encode(SAMPLE.read_bytes()).decode()],
    )
    desk.settle().shows_total(SAMPLE_TOTAL).check("desktop")


def test_a_card_and_the_starter_each_change_in_two_taps(phone):
    phone.tap("Try a sample", "Change jack of diamonds").sees("It may be").check("change")
    assert len(phone.cards(".choice [data-card]")) == 3
    phone.tap("jack of clubs").shows_total(16)
    phone.tap("Change 4 of clubs", "This is the starter").shows_total(17)
    phone.back().shows_total(16)


def test_too_few_cards_are_kept_and_the_rest_asked_for(phone):
    phone.snap("5H 5S JC").sees("3 cards read", "Tap 1 more held card").check("too-few")
    phone.tap("5 of diamonds").sees("Which card is the starter?")
    phone.tap("5 of clubs").shows_total(29).check("twenty-nine")


def test_too_many_cards_are_asked_about(phone):
    phone.snap("2C 7S 9H KD 8D 4S").sees("Which cards do not belong?").check("too-many")
    phone.tap("Leave out the 4 of spades").shows_total(5)


def test_a_photo_without_cards_says_why(phone):
    phone.choose(drawn.encoded(Image.new("RGB", (800, 600), "#151008"))).settle()
    phone.sees("No cards found", "too dark").check("no-cards")


def test_a_hand_entered_without_a_photo_asks_hand_or_crib(phone):
    phone.tap("Enter cards").check("enter").pick("2H 4H 6H 8H QS")
    phone.shows_total(4, provisional=True).check("ask-crib")
    phone.tap("It is the crib").shows_total(0).sees("No flush").check("near-miss")


def test_the_starter_is_asked_only_where_it_matters(phone):
    phone.snap("2C 7S 9H KD 8D").shows_total(5)
    phone.tap("New deal").snap("JD 2C 7S 9H KD").shows_total(1, provisional=True).check(
        "ask-starter"
    )
    phone.tap("The starter is the 2 of clubs").shows_total(0)


def test_an_unclear_card_is_asked_about(phone):
    phone.visit(UNCLEAR).shows_total(14, provisional=True).sees("too dark").check("ask-card")
    phone.tap("It is the 6 of hearts").shows_total(16)
    phone.visit("?v=1&cards=4C-5H-6S-9D-5D&starter=5D&extras=7C&claim=14").check("ask-extra")
    phone.shows_total(14, provisional=True).tap("Yes, these are right").shows_total(14)


def test_one_starter_serves_three_counts_and_no_more(phone):
    phone.snap("2C 7S 9H KD", above="5D").shows_total(2)
    phone.snap("TC TH 3S 8H").shows_total(6).sees("Remembered", "is remembered for this deal")
    phone.snap("QC 4H 6S AD").shows_total(9)
    phone.snap("3C 3H 9S KS").shows_total(6, provisional=True).sees("last count").check("ask-stale")
    phone.tap("No, new deal").sees("Which card is the starter?").check("ask-fifth")
    phone.tap("3 of diamonds").shows_total(12)
    phone.visit("").check("start-remembered").tap("New deal")
    phone.snap("TC TH 3S 8H").sees("Which card is the starter?")


def test_a_pause_a_repeated_card_or_another_starter_is_confirmed(phone):
    phone.snap("2C 7S 9H KD", above="5D")
    phone.snap("TC TH 3S 2C").sees("already counted")
    phone.snap("TC TH 3S 8H", above="4S").sees("another starter")
    phone.page.clock.set_fixed_time(phone.page.evaluate("Date.now()") / 1000 + 600)
    phone.snap("TC TH 3S 8H").sees("a while").tap("Yes, still 5♦").shows_total(6)


def test_a_dispute_and_its_link(phone, open_phone):
    phone.tap("Dispute").check("start-dispute").tap("Try a sample").sees("Total hidden").check(
        "hidden"
    )
    assert phone.page.locator("[data-total], .breakdown").count() == 0
    phone.enter("How many points", "lots").sees('"lots" is not a claim').check("bad-claim")
    phone.enter("How many points", 19).sees("taken as nothing", "peg 17").check("nineteen")
    phone.tap("I really pegged 19").sees("Over by 2")
    phone.tap("Change the claim").enter("How many points", 14).sees(
        "may call muggins and peg 3"
    ).check("verdict")
    phone.tap("Muggins off").sees("nobody pegs").page.get_by_text("Link to this").click()
    link = phone.check("share").page.get_by_label("can open the link").input_value()
    other = open_phone(link).sees("Under by 3", "nobody pegs").shows_total(SAMPLE_TOTAL)
    assert other.page.locator(".photo").count() == 0
    assert (
        phone.visit("?mode=dispute").button("Muggins off").get_attribute("aria-pressed") == "true"
    )


def test_learning_reveals_one_combination_at_a_time(phone):
    lines = phone.page.locator(".breakdown li")
    phone.tap("Learn", "Try a sample").check("learn").enter("What do you make it", 12)
    assert lines.count() == 0
    phone.tap("Show the first", "Show the next").check("learn-reveal")
    assert (lines.count(), phone.page.locator("[data-total]").count()) == (2, 0)
    phone.tap("Show all").shows_total(SAMPLE_TOTAL).sees("You guessed 12").check("learn-done")


def test_the_keyboard_alone_corrects_a_card(phone):
    def press_on(name):
        for _ in range(80):
            phone.page.keyboard.press("Tab")
            if phone.button(name).evaluate("button => button === document.activeElement"):
                phone.page.keyboard.press("Enter")
                return phone.settle()
        raise AssertionError(f"Tab never reaches {name}")

    press_on("Try a sample")
    press_on("Change jack of diamonds")
    press_on("jack of spades").shows_total(16)
    assert phone.page.evaluate("document.activeElement.innerText").split() == ["16", "points"]


def test_upload_and_breakdown_without_javascript(open_phone):
    phone = open_phone(java_script_enabled=False).check("no-script")
    phone.choose(SAMPLE.read_bytes()).page.get_by_label("Claim, if any").fill("14")
    phone.tap("Send photo").sees("Under by 3", "His nobs").check("no-script-result")
    assert phone.page.locator(".photo").is_visible()
    phone.tap("Change jack of diamonds", "jack of clubs").sees("Under by 2")


def test_the_policy_the_privacy_note_and_a_bad_link(phone):
    policy = phone.page.request.get(phone.url).headers["content-security-policy"]
    assert ("default-src 'none'" in policy, "unsafe" in policy) == (True, False)
    assert "keeps no photos" in phone.page.locator("footer").inner_text()
    phone.visit("?cards=5H-5H").sees("is there twice").check("bad-link")
