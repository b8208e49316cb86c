"""WebKitGTK, which is Safari's engine, and Firefox."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests import drawn
from tests.support import SAMPLE, SAMPLE_TOTAL, real_photo

PATIENCE = 180  # seconds
CHOOSE = """
    const bytes = Uint8Array.from(arguments[0].match(/../g), (hex) => parseInt(hex, 16));
    const chosen = new DataTransfer();
    chosen.items.add(new File([bytes], "photo.jpg"));
    const input = document.querySelector("input[name=photo]");
    input.files = chosen.files;
    input.dispatchEvent(new Event("change", { bubbles: true }));
"""


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(f"needs {names[0]}")


@pytest.fixture
def webdriver(monkeypatch):
    monkeypatch.setenv("SE_OFFLINE", "true")
    monkeypatch.setenv("SE_AVOID_STATS", "true")
    return pytest.importorskip("selenium.webdriver", reason="needs the browser extra")


@pytest.fixture
def display():
    command = [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        yield f":{screen.stdout.readline().strip()}"
        screen.terminate()


@pytest.fixture
def webkit(webdriver, display):
    service = webdriver.WebKitGTKService(
        program("WebKitWebDriver"), env=os.environ | {"DISPLAY": display}
    )
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    with webdriver.WebKitGTK(options=options, service=service) as driver:
        yield driver


@pytest.fixture
def firefox(webdriver, request):
    """Its parameter, if any, is whether it resists fingerprinting."""
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    options.set_preference("privacy.resistFingerprinting", getattr(request, "param", False))
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


def shown(driver, selector):
    from selenium.webdriver.support.wait import WebDriverWait

    return WebDriverWait(driver, PATIENCE).until(
        lambda _: driver.find_element("css selector", selector)
    )


def send(driver, host, photo):
    driver.get(host.url)
    driver.execute_script(CHOOSE, photo.hex())


@pytest.mark.parametrize("name", ["webkit", "firefox"])
def test_the_site_counts_a_real_photo(request, name, site):
    driver, (photo, cards) = request.getfixturevalue(name), real_photo()
    send(driver, site, photo.read_bytes())
    assert set(shown(driver, "[data-total]").get_attribute("data-cards").split()) == cards


@pytest.mark.parametrize("firefox", [True], indirect=True)
def test_with_a_scrambled_canvas_the_site_says_why(firefox, site):
    send(firefox, site, SAMPLE.read_bytes())
    assert "fingerprinting" in shown(firefox, "#trouble:not([hidden])").text


@pytest.mark.parametrize("firefox", [True], indirect=True)
def test_with_a_scrambled_canvas_the_server_is_sent_the_original(firefox, server):
    send(firefox, server, drawn.large_turned(SAMPLE))
    assert shown(firefox, "[data-total]").get_attribute("data-total") == str(SAMPLE_TOTAL)
