"""These tests cover what only the static site does: downloading, updating and working offline."""

import io
import shutil
import zipfile

import pillow_heif
import pytest
from PIL import Image

from benchmarks.hosting import build_site, launch_chromium_with_profile
from tests import drawn
from tests.browser.hosts import on_the_stored_site
from tests.support import SAMPLE, SAMPLE_TOTAL
from webapp.phone.site.installing import write_service_worker

TAKE_OVER_TIMEOUT_MS = 20_000
CHANGED = "page/site.css"
VERSION = "getComputedStyle(document.body).getPropertyValue('--version')"
IS_UPDATED = f"() => document.body && {VERSION} === '2'"
UPDATE_IS_STORED = "navigator.serviceWorker.getRegistration().then((r) => Boolean(r.waiting))"
UPDATE_HAS_ENDED = """async () => {
    const registration = await navigator.serviceWorker.getRegistration();
    await registration.update();
    while (registration.installing) await new Promise((done) => setTimeout(done, 50));
}"""
UPDATE_HAS_TAKEN_OVER = """async (site) => {
    const registration = await navigator.serviceWorker.getRegistration(site);
    for (let tries = 0; registration.waiting && tries < 1000; tries++) {
        await new Promise((done) => setTimeout(done, 50));
    }
}"""
SAFARI = """Object.defineProperties(navigator, {
    vendor: { value: "Apple Computer, Inc." }, standalone: { value: false } });
    navigator.storage.persist = async () => (window.askedToPersist = true);"""

# This runs in the worker before its own script, and refuses a shared memory over so many pages.
LIMITED_MEMORY = """WebAssembly.Memory = new Proxy(WebAssembly.Memory, {
    construct(Memory, [size]) {
        if (size.shared && size.maximum > PAGES) throw new RangeError("Out of memory");
        return new Memory(size);
    },
});"""
GIGABYTE_PAGES = 16384
IPAD = "Object.defineProperty(navigator, 'maxTouchPoints', { value: 5 })"
# Decoding never ends, and the page is given no word of its own end, as when a phone kills it.
DEADLY_DECODING = """
    window.createImageBitmap = () => new Promise(() => (window.isDecoding = true));
    addEventListener("pagehide", (event) => window.dies && event.stopImmediatePropagation());"""


@pytest.fixture
def host(request):
    """Give a site that the phone has yet to download, unless a mark names another host."""
    return request.getfixturevalue(getattr(request, "param", "site"))


@pytest.fixture
def stored(phone):
    """Give a phone that has just finished downloading the site."""
    phone.page.locator("[data-offline-ready]").wait_for()
    return phone


@pytest.fixture
def next_build(built_site, tmp_path):
    """Give a later version of the site, which differs in a style sheet and the sample photo."""
    folder = shutil.copytree(built_site, tmp_path / "next", ignore=shutil.ignore_patterns("*e.zip"))
    for name, more in ((CHANGED, b"body { --version: 2; }"), ("sample.jpg", b"2")):
        (folder / name).write_bytes((folder / name).read_bytes() + more)
    write_service_worker(folder)
    return folder


def publish(phone, site, build):
    """Publish a build while the page is open. One that is stored as a page opens needs no tap."""
    phone.reload().page.evaluate(UPDATE_HAS_ENDED)
    site.folder, site.requested = build, []
    phone.page.evaluate(UPDATE_HAS_ENDED)
    return phone.sees("A new version is ready")


def wait_for_update(page):
    """Wait until the next build is showing, which must not wait for the old worker to stop."""
    page.wait_for_function(IS_UPDATED, timeout=TAKE_OVER_TIMEOUT_MS)


def test_with_the_server_stopped_it_counts_a_photo_and_plays_a_deal(stored, site):
    stored.sees("works with no network").check("ready")
    site.stop()
    stored.reload().choose_file(SAMPLE.read_bytes()).shows_total(SAMPLE_TOTAL)
    stored.start_game().tap_cards("2 K Q 7 go 4 J 9 8 go 6")
    stored.tap("Count it", "No", "Count it", "No").tap_cards("3 4 5 J")
    stored.tap("Count it", "His nobs").shows_scores(11, 4)
    stored.visit("discard?cards=4D-5D-6S-JH-KD-KH&dealer=1").sees("Lay away")
    stored.visit("?v=1&cards=4C-5H-6S-JD-5D&starter=5D").shows_total(SAMPLE_TOTAL)


def test_what_is_done_during_a_broken_download_is_kept(open_phone, site):
    site.broken = {"runtime/numpy.zip.zst"}
    phone = open_phone(None)
    phone.page.goto(site.url)
    phone.sees("The download stopped").check("download")
    assert 0 < float(phone.page.get_by_label("The download").get_attribute("value")) < 1
    phone.choose_file(SAMPLE.read_bytes())
    site.broken = set()
    phone.shows_total(SAMPLE_TOTAL)
    assert site.requested.count("runtime/pyodide.asm.wasm") == 1


def test_an_update_fetches_what_changed_and_takes_over_on_a_tap(stored, site, next_build):
    publish(stored, site, next_build).check("update")
    assert set(site.requested) == {"service-worker.js", CHANGED, "sample.jpg"}
    assert stored.page.evaluate(VERSION) == ""
    stored.button("Update").click()
    wait_for_update(stored.page)
    site.stop()
    stored.settle().tap("Try a sample").shows_total(SAMPLE_TOTAL)


def test_a_second_update_takes_over_before_the_site_has_been_closed(stored, site, next_build):
    first_build = site.folder
    publish(stored, site, next_build).button("Update").click()
    wait_for_update(stored.page)
    # A check that is asked for during the page's own is merged with it, and would find nothing.
    stored.settle().page.evaluate(UPDATE_HAS_ENDED)
    site.folder = first_build
    stored.page.evaluate(UPDATE_HAS_ENDED)
    stored.page.reload()
    stored.page.wait_for_function(f"() => document.body && {VERSION} === ''")
    site.stop()
    stored.reload().tap("Try a sample").shows_total(SAMPLE_TOTAL)
    assert stored.page.evaluate(VERSION) == ""


def test_a_tap_updates_a_site_that_is_open_in_two_tabs(stored, site, next_build):
    other = stored.open_browser_tab("")
    site.folder = next_build
    stored.reload().button("Update").click()
    wait_for_update(stored.page)
    wait_for_update(other.page)


def test_an_update_waits_for_the_end_of_the_deal_and_the_next_start(stored, site, next_build):
    stored.start_game().tap_cards("5 5 5")
    site.folder = next_build
    stored.page.evaluate(UPDATE_HAS_ENDED)
    stored.reload().tap_cards("5").shows_scores(2, 8)
    assert stored.page.evaluate(UPDATE_IS_STORED)
    assert stored.page.evaluate(VERSION) == ""
    assert not stored.button("Update").is_visible()
    stored.tap("Other ways", "Next deal").sees("A new version is ready")
    stored.page.reload()
    wait_for_update(stored.page)
    stored.settle().shows_scores(2, 8)


def test_closing_the_site_in_a_deal_brings_the_update_and_keeps_the_deal(stored, site, next_build):
    stored.start_game().tap_cards("5 5 5")
    site.folder = next_build
    stored.page.evaluate(UPDATE_HAS_ENDED)
    # The browser swaps versions by itself once no page of the site is open.
    stored.page.goto(site.origin + "/elsewhere")
    stored.page.evaluate(UPDATE_HAS_TAKEN_OVER, site.url)
    stored.faults.clear()  # the visit elsewhere counts as a request to another host
    stored.visit("game").tap_cards("5").shows_scores(2, 8)
    assert stored.page.evaluate(VERSION) == "2"


def test_half_an_update_leaves_the_old_version_working(stored, site, next_build):
    site.folder, site.broken, site.requested = next_build, {"sample.jpg"}, []
    stored.page.evaluate(UPDATE_HAS_ENDED)
    assert CHANGED in site.requested
    site.stop()
    stored.reload().tap("Try a sample").shows_total(SAMPLE_TOTAL)
    assert stored.page.evaluate(VERSION) == ""


def test_a_host_that_adds_a_script_to_every_page(open_phone, site, built_site, tmp_path):
    site.folder = shutil.copytree(built_site, tmp_path / "altered")
    for page in site.folder.rglob("*.html"):
        added = '<script type="application/json">{}</script></body>'
        page.write_text(page.read_text("utf-8").replace("</body>", added), "utf-8")
    phone = open_phone()
    phone.page.locator("[data-offline-ready]").wait_for()
    site.stop()
    phone.visit("game").sees("Start the game")


def limit_shared_memory(site, folder, pages):
    shutil.copytree(site.folder, folder)
    for worker in (folder / "page/worker.js", folder / "page/networks_worker.js"):
        worker.write_text(LIMITED_MEMORY.replace("PAGES", str(pages)) + worker.read_text("utf-8"))
    write_service_worker(folder)
    site.folder = folder


def test_a_phone_that_refuses_a_gigabyte_of_shared_memory_reads_cards(open_phone, site, tmp_path):
    limit_shared_memory(site, tmp_path / "limited", GIGABYTE_PAGES - 1)
    phone = open_phone(script=IPAD).tap("Try a sample").shows_total(SAMPLE_TOTAL)
    assert phone.page.workers[0].evaluate("navigator.maxTouchPoints") == 5


def test_if_the_networks_cannot_start_all_else_works(open_phone, site, tmp_path):
    limit_shared_memory(site, tmp_path / "limited", 1)  # Pyodide needs one page.
    phone = open_phone()
    (python,) = phone.page.workers
    phone.tap("Try a sample").sees("The card reader cannot start").check("no-reader")
    phone.start_game().tap_cards("5 5 5").shows_scores(2, 0)
    assert python in phone.page.workers


@on_the_stored_site
def test_a_photo_that_kills_the_page_twice_is_given_up(open_phone):
    phone = open_phone(script=DEADLY_DECODING).choose_file(SAMPLE.read_bytes())
    for dies in (True, False, True):  # An ordinary reload does not count.
        phone.page.wait_for_function("() => window.isDecoding")
        phone.page.evaluate("(dies) => (window.dies = dies)", dies)
        phone.page.reload()
    phone.sees("stopped cribsnap twice").settle()
    assert "photo-attempts" not in phone.page.evaluate("Object.keys(localStorage).join()")


def test_no_webassembly(open_phone):
    open_phone(script="delete window.WebAssembly").sees("Lockdown Mode").check("no-webassembly")


def test_storage_that_is_refused(open_phone):
    phone = open_phone(script="delete Navigator.prototype.serviceWorker")
    phone.sees("will not store cribsnap").check("unstored")
    phone.tap("Try a sample").shows_total(SAMPLE_TOTAL)
    assert phone.page.locator("[data-offline-ready]").count() == 0


def test_storage_that_is_full(open_phone, site):
    phone = open_phone(None)
    phone.page.goto(site.url + "licences.txt")
    quota = {"origin": site.origin, "quotaSize": 2_000_000}
    phone.page.context.new_cdp_session(phone.page).send("Storage.overrideQuotaForOrigin", quota)
    phone.visit("").sees("storage is full").tap("Try a sample").shows_total(SAMPLE_TOTAL)


@on_the_stored_site
def test_a_dead_worker_is_replaced_and_loses_no_tap(phone):
    phone.start_game(choices=["Board only"]).tap("Ann: peg 2").connection.cut_off()
    phone.tap("Bob: peg 3").is_covered("Your game is kept").connection.restore()
    phone.shows_scores(2, 3)


@on_the_stored_site
def test_a_picture_that_the_browser_cannot_open(phone):
    pillow_heif.register_heif_opener()
    phone.choose_file(drawn.encoded(Image.open(SAMPLE), "HEIF")).sees("HEIC", "tap the cards")
    phone.check("cannot-open")


@on_the_stored_site
def test_a_large_photo_is_never_decoded_whole(open_phone):
    phone = open_phone(script="delete window.createImageBitmap")
    phone.choose_file(drawn.large_turned(SAMPLE)).settle().shows_total(SAMPLE_TOTAL)
    progressive = drawn.encoded(Image.new("L", (6000, 5000)), progressive=True)
    phone.choose_file(progressive).sees("30 megapixels, and this browser can open 16")


@on_the_stored_site
def test_safari_is_told_how_to_keep_a_match_and_how_to_install(open_phone):
    phone = open_phone(script=SAFARI).start_game().sees("seven days").check("safari")
    assert phone.page.evaluate("window.askedToPersist")
    phone.tap("Close", "Menu", "About").check("site-about")
    phone.page.get_by_text("Put cribsnap on the Home Screen").click()
    phone.sees("Tap Add to Home Screen")


def test_chromium_would_install_it(playwright, site, tmp_path):
    """Chromium installs nothing from a private window, so this test uses an ordinary one."""
    with launch_chromium_with_profile(playwright, tmp_path) as context:
        page = context.new_page()
        page.goto(site.url)
        reply = context.new_cdp_session(page).send("Page.getInstallabilityErrors")
    assert reply["installabilityErrors"] == []


@pytest.mark.parametrize("name", ["Pyodide", "CPython", "onnxruntime", "numpy", "jinja2"])
def test_it_carries_the_licences(built_site, name):
    sections = (built_site / "licences.txt").read_text(encoding="utf-8").split("=" * 79 + "\n")
    title = next(n for n, text in enumerate(sections) if text.startswith(name))
    assert "warrant" in sections[title + 1].lower()


@on_the_stored_site
def test_it_offers_its_source(phone):
    phone.tap("Menu", "About")
    with phone.page.expect_download() as download:
        phone.page.get_by_role("link", name="Source code").click()
    names = zipfile.ZipFile(io.BytesIO(download.value.path().read_bytes())).namelist()
    assert any(name.endswith("webapp/phone/static/worker.js") for name in names)


def test_two_builds_are_the_same_so_that_an_update_is_small(built_site, tmp_path):
    again = build_site(tmp_path / "again")
    stored_files = [(site / "service-worker.js").read_text() for site in (built_site, again)]
    assert stored_files[0] == stored_files[1]
