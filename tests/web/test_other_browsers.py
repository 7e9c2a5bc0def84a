"""Whole matches in Firefox and in WebKit, through their own WebDrivers."""

import asyncio
import os
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.browsers import TURN, keys_for
from tests.support.services import require_program

pytestmark = [
    pytest.mark.soak,
    pytest.mark.timeout(600),
    # Selenium's WebKit driver makes a call that Selenium itself has deprecated.
    pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning"),
]

PATIENCE = 90
WATCH_FOR_FAULTS = """
  window.faults = [];
  addEventListener("error", (event) => faults.push(event.message));
  addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));
  addEventListener("securitypolicyviolation", (event) => faults.push(event.violatedDirective));
"""
NAMED_KEYS = {"ArrowDown": Keys.ARROW_DOWN, "Enter": Keys.ENTER}


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = require_program("firefox-esr", "firefox", package="firefox-esr")
    options.add_argument("-headless")
    options.set_preference("network.proxy.type", 0)
    options.set_preference("network.dns.disabled", True)
    service = webdriver.FirefoxService(require_program("geckodriver", package="geckodriver"))
    with webdriver.Firefox(options, service) as browser:
        yield browser


@contextmanager
def webkit():
    """WebKitGTK has no headless mode, so it gets a screen of its own."""
    driver = require_program("WebKitWebDriver", package="webkit2gtk-driver")
    command = [require_program("Xvfb", package="xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            display = f":{screen.stdout.readline().strip()}"
            env = {**os.environ, "DISPLAY": display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
            service = webdriver.WebKitGTKService(driver, env=env)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as browser:
                yield browser
        finally:
            screen.terminate()


def find(browser, text):
    """The button, link or heading with these words, once there is one."""
    path = f"//main//*[self::button or self::a or self::h2][normalize-space()='{text}']"
    wait = WebDriverWait(browser, PATIENCE, 0.1, [StaleElementReferenceException])
    return wait.until(lambda _: browser.find_element(By.XPATH, path))


def play_and_review(browser):
    """Play the table that is opening to its end. Gives its match and the totals shown."""
    while turn := browser.execute_async_script(f"({TURN})().then(arguments[0])"):
        keys = [NAMED_KEYS.get(key, key) for key in keys_for(turn)]
        webdriver.ActionChains(browser).send_keys(*keys).perform()
    find(browser, "Dice verified")
    match = browser.current_url.split("/m/")[1]
    totals = [total.text for total in browser.find_elements(By.CSS_SELECTOR, ".plaque .total")]
    find(browser, "Review the match").click()
    find(browser, "Luck against skill")
    assert browser.execute_script("return faults") == []
    return match, totals


def play_both_kinds(start, url, short_farkle, token):
    with start() as browser:
        print(browser.capabilities["browserName"], browser.capabilities["browserVersion"])
        browser.set_window_size(1200, 900)
        browser.set_script_timeout(PATIENCE)
        browser.get(f"{url}/rules")
        browser.execute_script(
            "localStorage['dicehall.token'] = JSON.stringify(arguments[0]);"
            "localStorage['dicehall.preferences'] = JSON.stringify({pace: 'quick', sound: true});",
            token,
        )
        browser.get(url)
        browser.execute_script(WATCH_FOR_FAULTS)
        find(browser, "Play").click()
        first = play_and_review(browser)
        browser.get(f"{url}/m/{short_farkle}")
        browser.execute_script(WATCH_FOR_FAULTS)
        return first, play_and_review(browser)


@pytest.mark.parametrize("start", [firefox, webkit])
async def test_a_sheet_and_a_farkle_match_are_played_verified_and_reviewed(
    server, start, monkeypatch
):
    monkeypatch.setenv("no_proxy", "localhost,127.0.0.1")
    ada = await server.guest()
    farkle = await ada.create("farkle", [{"kind": "bot", "level": "casual"}], options={"turns": 4})
    played = await asyncio.to_thread(play_both_kinds, start, server.url, farkle["id"], ada.token)
    for match, totals in played:
        state = await ada.state(match)
        assert state["result"]["reason"] == "completed"
        assert totals == [f"{seat['total']:,}" for seat in state["seats"]]
