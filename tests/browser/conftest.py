"""The tests in this folder open the page in real browsers, with the real models.

Most take the `phone` fixture, which is Chromium at the size of a small phone (see phone.py), and
run against the server. hosts.py says how a test asks for the static site as well.

They need Chromium or Chrome, and Node.js to build the site. test_other_browsers.py also needs
Firefox with geckodriver, and WebKitGTK (on Debian, the packages webkit2gtk-driver and xvfb).

Set CRIBSNAP_SCREENSHOTS to a folder to keep a picture of every checked screen, light and dark.
Set CRIBSNAP_TIMEOUT_SECONDS to make a failing test give up sooner.
"""

import os

import pytest

from tests.support import require_program

try:
    from filelock import FileLock
    from playwright.sync_api import expect, sync_playwright

    from benchmarks.hosting import StaticHost, build_site, find_chromium, launch_chromium
    from tests.browser.connections import ServerConnection, WorkerConnection
    from tests.browser.hosts import Server, StoredSite, run_server
    from tests.browser.phone import Phone
except ModuleNotFoundError as error:
    raise SystemExit(
        f'The browser tests need {error.name}. Install it with: pip install -e ".[browser]"'
    ) from None

# Only a failing test waits this long, so it leaves plenty of room for a busy machine.
TIMEOUT_MS = int(os.environ.get("CRIBSNAP_TIMEOUT_SECONDS", 90)) * 1000
PHONE_OPTIONS = {
    "viewport": {"width": 360, "height": 560},
    "has_touch": True,
    "is_mobile": True,
    "reduced_motion": "reduce",
}
DESKTOP_OPTIONS = {
    "viewport": {"width": 1280, "height": 800},
    "has_touch": False,
    "is_mobile": False,
}


@pytest.fixture(scope="session")
def playwright():
    if not find_chromium():
        message = "This test needs Chromium or Chrome, on the PATH or named in CRIBSNAP_CHROMIUM."
        pytest.fail(message, pytrace=False)
    expect.set_options(timeout=TIMEOUT_MS)
    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="session")
def browser(playwright):
    with launch_chromium(playwright) as chromium:
        yield chromium


def _new_context(browser, **options):
    context = browser.new_context(**PHONE_OPTIONS | options)
    context.set_default_timeout(TIMEOUT_MS)
    return context


@pytest.fixture(scope="session")
def built_site(tmp_path_factory):
    """Give the folder of the static site, which is built once for all parallel test processes."""
    require_program("node")
    run_folder = tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        run_folder = run_folder.parent
    folder = run_folder / "site"
    with FileLock(run_folder / "site.lock"):
        if not folder.exists():
            # The rename keeps a failed build from being taken for a whole one.
            build_site(tmp_path_factory.mktemp("build")).rename(folder)
    return folder


@pytest.fixture(scope="session")
def server():
    with run_server() as running:
        yield running


@pytest.fixture
def site(built_site):
    """Give the site on a host of this test's own, which it may update, break or stop."""
    with StaticHost(built_site) as static_host:
        yield static_host


@pytest.fixture(scope="session")
def stored_site(browser, built_site):
    """Give the site as a returning player has it: already downloaded."""
    with StaticHost(built_site) as static_host, _new_context(browser) as context:
        page = context.new_page()
        page.goto(static_host.url)
        page.locator("[data-offline-ready]").wait_for()
        stored = StoredSite(static_host.url, static_host.origin, context)
        stored.reset()
        yield stored


@pytest.fixture
def host(request):
    """Give the host that `phone` visits, which is the server unless a mark names another."""
    return request.getfixturevalue(getattr(request, "param", "server"))


@pytest.fixture
def open_phone(browser, host):
    """Give a function that opens the page on another phone, which shares nothing with the others.

    It takes the path to visit, a script to run before the page's own, and any options of
    Playwright's `new_context`. With a path of None, the phone has never visited the page.

    The test fails if a script throws, breaks the content security policy or asks another host.
    """
    phones = []
    own_contexts = []
    is_stored_site = isinstance(host, StoredSite)

    def open_one(path="", script="", **options):
        # The shared context can stand for only one phone, of the usual kind, that has been before.
        if is_stored_site and not phones and not options and path is not None:
            context = host.context
        else:
            context = _new_context(browser, **options)
            own_contexts.append(context)
        page = context.new_page()
        page.add_init_script(script)
        phone = Phone(
            page,
            host.url,
            ServerConnection if isinstance(host, Server) else WorkerConnection,
            has_javascript=options.get("java_script_enabled", True),
            # What the stored site shows, the same test shows on the server, where it is audited.
            audits_accessibility=not is_stored_site,
        )
        phones.append(phone)
        if path is not None:
            phone.visit(path)
        return phone

    yield open_one
    for context in own_contexts:
        context.close()
    if is_stored_site:
        host.reset()
    assert [fault for phone in phones for fault in phone.faults] == []


@pytest.fixture
def phone(open_phone):
    return open_phone()


@pytest.fixture
def desktop(open_phone):
    """Give the page on a computer, with a mouse and a keyboard."""
    return open_phone(**DESKTOP_OPTIONS)
