"""These tests count a photo in Firefox, and in WebKitGTK, which has Safari's engine."""

import os
import subprocess
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait

from tests import drawn
from tests.support import SAMPLE, SAMPLE_HAND, SAMPLE_STARTER, SAMPLE_TOTAL, require_program

TIMEOUT_SECONDS = 180
CHOOSE_PHOTO = """
    const bytes = Uint8Array.from(arguments[0].match(/../g), (hex) => parseInt(hex, 16));
    const chosen = new DataTransfer();
    chosen.items.add(new File([bytes], "photo.jpg"));
    const input = document.querySelector("input[name=photo]");
    input.files = chosen.files;
    input.dispatchEvent(new Event("change", { bubbles: true }));
"""


@pytest.fixture(autouse=True)
def offline_selenium(monkeypatch):
    """Keep Selenium from downloading drivers and from sending statistics."""
    monkeypatch.setenv("SE_OFFLINE", "true")
    monkeypatch.setenv("SE_AVOID_STATS", "true")


@pytest.fixture
def display():
    """Give a virtual screen, because WebKitGTK has no headless mode."""
    command = [require_program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        yield f":{screen.stdout.readline().strip()}"
        screen.terminate()


@pytest.fixture
def webkit(display):
    service = webdriver.WebKitGTKService(
        require_program("WebKitWebDriver"), env=os.environ | {"DISPLAY": display}
    )
    options = webdriver.WebKitGTKOptions()
    mini_browser = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)
    if not mini_browser:
        pytest.fail("This test needs WebKitGTK's MiniBrowser, under /usr/lib.", pytrace=False)
    options.binary_location = str(mini_browser)
    options.add_argument("--automation")
    with webdriver.WebKitGTK(options=options, service=service) as driver:
        yield driver


@pytest.fixture
def firefox(request):
    """Give Firefox. With the parameter True it resists fingerprinting, and scrambles canvases."""
    options = webdriver.FirefoxOptions()
    options.binary_location = require_program("firefox-esr", "firefox")
    options.add_argument("-headless")
    options.set_preference("privacy.resistFingerprinting", getattr(request, "param", False))
    with webdriver.Firefox(
        options, webdriver.FirefoxService(require_program("geckodriver"))
    ) as driver:
        yield driver


def wait_for(driver, selector):
    return WebDriverWait(driver, TIMEOUT_SECONDS).until(
        lambda _: driver.find_element("css selector", selector)
    )


def send_photo(driver, host, photo):
    driver.get(host.url)
    driver.execute_script(CHOOSE_PHOTO, photo.hex())


@pytest.mark.parametrize("name", ["webkit", "firefox"])
def test_the_site_counts_a_photo(request, name, site):
    driver = request.getfixturevalue(name)
    send_photo(driver, site, drawn.large_turned(SAMPLE))
    counted = wait_for(driver, "[data-total]").get_attribute("data-cards")
    assert set(counted.split()) == {*SAMPLE_HAND, SAMPLE_STARTER}


@pytest.mark.parametrize("firefox", [True], indirect=True)
def test_with_a_scrambled_canvas_the_site_says_why(firefox, site):
    send_photo(firefox, site, SAMPLE.read_bytes())
    assert "fingerprinting" in wait_for(firefox, "[data-error]").text


@pytest.mark.parametrize("firefox", [True], indirect=True)
def test_with_a_scrambled_canvas_the_server_is_sent_the_original(firefox, server):
    send_photo(firefox, server, drawn.large_turned(SAMPLE))
    assert wait_for(firefox, "[data-total]").get_attribute("data-total") == str(SAMPLE_TOTAL)
