"""Real Chromium, and the things that a person does in it."""

import json
import re
import shutil
from pathlib import Path

from playwright.async_api import expect

from tests.support.wire import PATIENCE, eventually

ROOT = Path(__file__).parents[2]
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}

# A name for loopback that browsers do not trust, like a server on a club's network.
CLUB = "club.test"
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-domain-reliability",
    # The address bar's pop-ups would cost a process for each visitor.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,"
    "SpareRendererForSitePerProcess,OptimizationHints,AutofillServerCommunication,Translate,"
    "HttpsUpgrades,PaintHolding,RenderDocument",
    "--disable-gpu",
    "--disable-sync",
    "--no-pings",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {CLUB} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]

_REMEMBER = """(kept) => {
  if (!location.host) return;
  for (const key in kept) localStorage[`dicehall.${key}`] ??= JSON.stringify(kept[key]);
}"""

expect.set_options(timeout=PATIENCE * 1000)


def launch(playwright, whole=False):
    """The headless shell is the same engine with no browser around it, and so no notifications."""
    names = ["chromium", "chromium-browser", "google-chrome"]
    if not whole:
        names.insert(0, "chromium-headless-shell")
    found = next(filter(None, map(shutil.which, names)), None)
    return playwright.chromium.launch(executable_path=found, args=FLAGS)


class Visitors:
    """Opens pages, each in a profile of its own, and collects their faults."""

    def __init__(self, browser):
        self.browser = browser
        self.faults = []

    async def __call__(self, url, player=None, *, pace="instant", **options):
        context = await self.browser.new_context(
            **{**DESKTOP, "reduced_motion": "reduce", **options}
        )
        context.set_default_timeout(PATIENCE * 1000)
        kept = {"preferences": {"pace": pace}, "token": player and player.token}
        await context.add_init_script(f"({_REMEMBER})({json.dumps(kept)})")
        context.on("weberror", lambda error: self.faults.append(str(error.error)))
        context.on("console", self._note)
        page = await context.new_page()
        await page.goto(url)
        return page

    def _note(self, message):
        # Refusals and outages, which tests bring about on purpose, are logged as errors too.
        network = message.text.startswith(("Failed to load resource", "WebSocket connection"))
        if message.type == "error" and not network:
            self.faults.append(message.text)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


async def follow(page, name):
    """Click a link, and wait for the old page to go: it stays until the new one is drawn."""
    await page.get_by_role("link", name=name, exact=True).click()
    await arrived(page)


async def shows(page, text):
    """Wait for a pattern, or for text in its very case, where Playwright would take any."""
    if isinstance(text, str):
        text = re.compile(r"\s+".join(map(re.escape, text.split())))
    await expect(page.get_by_text(text).filter(visible=True).first).to_be_visible()


async def arrived(page):
    await page.wait_for_selector("main:not([aria-busy]) h1")


async def go(page, address):
    """Change address as Back and Forward do, which is quicker than loading the page afresh."""
    change = "a => { history.pushState(null, '', a); dispatchEvent(new Event('popstate')); }"
    await page.evaluate(change, address)
    await arrived(page)


async def faces(page):
    dice = page.locator(".die:not([hidden])")
    return await dice.evaluate_all("dice => dice.map(die => Number(die.dataset.value))")


async def box_of(locator):
    """Where an element is. A redraw between finding it and measuring it leaves no answer."""
    return await eventually(locator.bounding_box)


def match_of(page):
    return page.url.split("/m/")[1].split("/")[0]


# Waits in the page itself, since Playwright's own polling backs off to half a second.
TURN = """() => new Promise(function look(resolve) {
  const felt = document.querySelector(".felt[data-yours]");
  if (document.querySelector(".outcome")) return resolve(null);
  if (!felt) return setTimeout(look, 10, resolve);
  const offered = [...felt.querySelectorAll(".big[aria-disabled=false]")];
  resolve({
    rolled: !felt.querySelector('.die[data-value="0"]:not([hidden])'),
    picked: Boolean(felt.querySelector(".die[aria-pressed=true]")),
    bank: offered.some((button) => button.textContent.startsWith("Bank")),
    boxes: Boolean(document.querySelector(".box")),
  });
})"""


async def your_turn(page):
    """What the table offers once it is the player's move, or None when the match has ended."""
    return await page.evaluate(TURN)


def keys_for(turn):
    """What to press so that the turn stops as early as possible."""
    if turn["boxes"]:
        return ["ArrowDown", "Enter"]
    if turn["bank"]:
        return ["b"]
    return ["a"] if turn["rolled"] and not turn["picked"] else ["r"]


async def play_by_keyboard(page):
    """Play to the end, stopping each turn as early as possible."""
    while turn := await your_turn(page):
        for key in keys_for(turn):
            await page.keyboard.press(key)


async def accessibility_faults(page):
    """Axe's serious and critical findings, and any sideways overflow."""
    if not await page.evaluate("'axe' in window"):
        await page.evaluate((ROOT / "node_modules/axe-core/axe.min.js").read_text())
    found = await page.evaluate("axe.run({resultTypes: ['violations']}).then(r => r.violations)")
    faults = [
        f"{page.url}: {violation['id']}: {violation['nodes'][0]['html']}"
        for violation in found
        if violation["impact"] in ("serious", "critical")
    ]
    overflow = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
    if pixels := await page.evaluate(overflow):
        faults.append(f"{page.url}: {pixels} px too wide")
    return faults
