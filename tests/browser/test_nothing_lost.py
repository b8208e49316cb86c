from tests import drawn
from tests.support import SAMPLE, SAMPLE_TOTAL


def test_choices_typing_and_the_photo_survive_a_reload(phone):
    phone.tap("Dispute", "Crib").reload()
    assert [phone.button(name).get_attribute("aria-pressed") for name in ("Dispute", "Crib")] == [
        "true"
    ] * 2
    phone.tap("Try a sample").page.get_by_label("How many points").fill("14")
    phone.reload().tap("Judge it").sees("Under by 3")
    assert phone.reload().page.locator(".photo image").get_attribute("href").startswith("data:")
    phone.tab("Board").tab("Count").sees("Under by 3")


def test_back_steps_through_counts(phone):
    phone.tap("Try a sample", "Change 4 of clubs").back().shows_total(SAMPLE_TOTAL)
    phone.back().sees("Try a sample")


def test_a_refused_file_leaves_the_count(phone):
    phone.tap("Try a sample").choose(b"%PDF-1.4").settle()
    phone.sees("a PDF document").shows_total(SAMPLE_TOTAL).check("refused")


def test_a_lost_connection_keeps_the_photo_for_another_try(phone):
    phone.page.context.set_offline(True)
    phone.choose(SAMPLE.read_bytes()).settle().sees("cannot be reached").check("offline")
    phone.page.context.set_offline(False)
    phone.tap("Try again").shows_total(SAMPLE_TOTAL)


def test_a_busy_server_offers_another_try(phone):
    busy = {"error": "The server is busy with other photos. Try again in a moment."}
    phone.page.route(phone.url, lambda route: route.fulfill(status=503, json=busy), times=1)
    phone.choose(SAMPLE.read_bytes()).settle().sees("busy")
    phone.tap("Try again").shows_total(SAMPLE_TOTAL)


def test_a_slow_reply_never_overwrites_a_newer_one(phone):
    held = []
    phone.page.route(phone.url, lambda route: held.append(route), times=1)
    phone.button("Try a sample").click()
    phone.sees("Sending the photo").check("progress")
    phone.choose(drawn.photo("2C 7S 9H KD 8D")).settle().shows_total(5)
    held[0].fulfill(response=held[0].fetch())
    phone.tap("Crib").shows_total(5)


def test_a_photo_still_arrives_if_the_screen_is_redrawn_while_the_camera_is_open(phone):
    with phone.page.expect_file_chooser() as camera:
        phone.page.get_by_label("Take photo").click()
    phone.tap("Crib")
    camera.value.set_files(SAMPLE)
    phone.shows_total(SAMPLE_TOTAL)
