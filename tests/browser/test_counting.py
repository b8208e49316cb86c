"""These tests count, dispute, learn, practise and discard, from photos and from taps."""

from PIL import Image

from tests import drawn
from tests.browser.hosts import on_both_hosts
from tests.support import SAMPLE_TOTAL

SPEECH = """
    window.spoken = [];
    speechSynthesis.getVoices = () => [{ name: "Daniel", lang: "en-GB", localService: true }];
    speechSynthesis.speak = ({ text }) => text.trim() && spoken.push(text);
    window.SpeechSynthesisUtterance = function (text) { this.text = text; };"""
UNCLEAR = "?v=1&cards=4C-5H.6H3H.6H-6S-9D-5D&starter=5D&photo=750&problems=dark"


@on_both_hosts
def test_the_sample_is_counted_on_the_first_screen(phone):
    phone.check("start")
    assert phone.page.get_by_label("Take photo").get_attribute("capture") == "environment"
    assert phone.page.get_by_label("Choose photo").get_attribute("capture") is None
    phone.tap("Try a sample").shows_total(SAMPLE_TOTAL).check("count")
    assert phone.page.locator("[data-total]").get_attribute("data-cards") == "4C 5H 6S JD 5D"
    assert set(phone.cards(".tag")) == {"4C", "5D", "5H", "6S", "JD"}
    assert phone.page.locator("#spoken").inner_text() == f"{SAMPLE_TOTAL} points"


def test_the_breakdown_is_grouped_as_it_is_said_and_lights_its_cards(phone):
    phone.tap("Try a sample").tap("Double run", exact=False).check("lit", may_scroll=True)
    assert phone.page.locator(".line .figure").all_inner_texts() == ["8", "8", "1"]
    assert phone.cards(".hand .lit") == ["4C", "5H", "6S", "5D"]
    assert set(phone.cards(".tag.lit")) == {"4C", "5H", "6S", "5D"}


def test_a_card_and_the_starter_each_change_in_two_taps(phone):
    phone.tap("Try a sample", "Change jack of diamonds").check("change")
    phone.tap("Clubs").shows_total(16)
    phone.tap("Change 4 of clubs", "It is the starter").shows_total(17)


def test_too_few_cards_are_kept_and_the_rest_asked_for(phone):
    phone.send_photo("5H 5S JC").sees("Tap 1 more card").check("too-few").tap_cards("5D")
    phone.sees("Which is the starter?").tap_cards("5C").shows_total(29).check("twenty-nine")
    phone.send_photo("TC TH 3S 8H").check("last-starter").tap("The last starter", exact=False)
    phone.shows_total(6)


def test_too_many_cards_are_asked_about(phone):
    phone.send_photo("2C 7S 9H KD 8D 4S").sees("Which 5 cards?").check("too-many")
    phone.tap("2 of clubs", "7 of spades", "9 of hearts", "king of diamonds", "8 of diamonds")
    phone.shows_total(5)


def test_a_photo_without_cards_says_why(phone):
    phone.choose_file(drawn.encoded(Image.new("RGB", (800, 600), "#151008"))).settle()
    phone.sees("no cards", "too dark").check("no-cards")


def test_ranks_are_enough(phone):
    phone.tap("Tap the cards").check("enter").tap_cards("2 4 6 8 Q")
    phone.shows_total(0, provisional=True).check("ask-suits").tap("A flush in the hand")
    phone.shows_total(4, provisional=True).check("ask-crib").tap("It is the crib").shows_total(0)


def test_the_starter_is_asked_only_where_it_matters(phone):
    phone.send_photo("2C 7S 9H KD 8D").shows_total(5)
    phone.send_photo("JD 2C 7S 9H KD").shows_total(1, provisional=True).check("ask-starter")
    phone.tap("The starter is the 2 of clubs").shows_total(0)


def test_an_unclear_card_is_asked_about(phone):
    phone.visit(UNCLEAR).shows_total(14, provisional=True).sees("too dark").check("ask-card")
    phone.tap("It is the 6 of hearts").shows_total(16)


def test_one_tap_steps_through_the_count_aloud(open_phone):
    phone = open_phone(script=SPEECH).tap("Try a sample")
    phone.page.clock.install()
    phone.button("Call it aloud").click()
    assert phone.cards(".hand .lit") == ["5H", "JD"]
    assert phone.page.locator(".call:visible").first.inner_text() == "“Fifteen two…”"
    phone.page.clock.run_for(15_000)
    said = ", ".join(phone.page.evaluate("spoken")).capitalize()
    assert f"“{said}.”" == phone.page.locator(".call.in-full").inner_text()
    assert phone.cards(".lit") == []


def test_two_cards_of_one_rank_are_lit_one_at_a_time(phone):
    phone.tap("Tap the cards").tap_cards("6 7 8 8 7").tap("7 second 8").check("ranks", True)
    lit = phone.page.locator(".hand .lit").all()
    assert [card.get_attribute("data-face") for card in lit] == ["7", "8second"]


def test_a_tag_on_the_photo_changes_its_card(phone):
    phone.tap("Try a sample").page.locator(".tag[data-card=JD]").click()
    phone.settle().tap("Clubs").shows_total(16)


def test_the_play_is_keyed_and_disputed(phone):
    phone.tap("Tap the cards", "Play").tap_cards("4 6 5").shows_total(5).check("laying")
    phone.tap("Done").check("play-count").tap("Dispute", 2).sees("Muggins!").check("play-verdict")


def test_a_dispute_is_shared_as_a_picture_with_its_link(phone):
    phone.tap("Menu").check("count-menu").tap("Take the claim first", "Back", "Try a sample")
    phone.sees("Total hidden").check("hidden")
    assert phone.page.locator("[data-total], .lines").count() == 0
    phone.tap_number(19, "Claim").sees("Claimed 19, meaning", "pegs 17").check("nineteen")
    phone.tap("I really pegged 19").sees("Too many!").tap("Change claim", 14).sees("Muggins!")
    phone.tap("Muggins off").sees("muggins is off")
    with phone.page.expect_download() as download:
        phone.page.get_by_role("link", name="Share").click()
    picture = Image.open(download.value.path()).convert("RGB")
    assert (189, 26, 43) in {colour for _, colour in picture.getcolors(10**6)}  # The hearts' ink.
    link = phone.sees("link").page.get_by_label("The link").input_value()
    other = phone.open_browser_tab(link).sees("Too few!", "pegs 14").shows_total(SAMPLE_TOTAL)
    assert other.page.locator(".photo").count() == 0


def test_learning_is_by_tapping_each_combination(open_phone):
    phone = open_phone(script=SPEECH).tap("Menu", "Let me count it first", "Back", "Try a sample")
    phone.check("learn").tap("5 of hearts", "4 of clubs", "Pair")
    phone.sees("two cards of the same rank").tap("4 of clubs", "5 of diamonds, the starter", "Pair")
    assert phone.page.evaluate("spoken") == ["a pair is two"]
    phone.tap("Hint").sees("There is still a fifteen").check("learn-hint")
    assert phone.page.locator("[data-total]").count() == 0
    phone.tap("That’s all").shows_total(SAMPLE_TOTAL).sees("You found 2").check("learn-done")


@on_both_hosts
def test_practice_from_a_shared_deal(phone):
    phone.visit("practice?deal=class").check("practice-start").tap("What scores")
    phone.check("practice-scoring").back().tap("Deal these cards").check("practice-discard")
    for card in phone.page.locator(".hand button").all()[:2]:
        card.click()
        phone.settle()
    phone.tap("Lay away").reload().check("practice-count").tap("That’s all")
    phone.sees("You found 0").check("practice-review")


def test_six_and_seven_cards_fit(phone):
    phone.visit("?v=1&game=seven-card&cards=4C-4D-5H-5S-6C-6D&starter=6D")
    phone.shows_total(46).check("seven-card")
    phone.visit("discard?game=seven-card&cards=4C-4D-5H-5S-6C-6D-KH").check("seven-card-dealt")


@on_both_hosts
def test_discards_from_a_photo_and_from_taps(phone):
    phone.tab("Discard").check("discard-start").send_photo("5H 5D 5S JC 2C 9D").sees("Whose crib")
    phone.tap("It is theirs").check("discard")
    assert phone.cards(".away [data-card]") == ["2C", "9D"]
    see_all = phone.button("See all", exact=False).inner_text()
    rows = phone.tap(see_all).page.locator(".ranked li")
    assert see_all == f"See all {rows.count()}"
    phone.tap("Tap the cards", "Three or four").tap_cards("AC 4H 7S 8D").check("discard-enter")
    phone.tap_cards("KD").tap("It is my crib").sees("See all 5")


def test_discards_take_a_typed_score(phone):
    phone.visit("discard?cards=5C-5D-AH-2S-3H-3D&dealer=0").tap("Add the score").check("score-form")
    for name, score in (("You", "111"), ("Them", "112")):
        phone.page.get_by_role("textbox", name=name).fill(score)
    phone.tap("Use this score").sees("wins more often").check("typed-score")
