"""A QR code, from the printed page to the page that it opens."""

import pypdfium2
import zxingcpp
from playwright.async_api import expect

from tests.support.browsers import PHONE, button

DOTS_PER_POINT = 150 / 72


async def test_printed_claim_slips_scan_and_open_their_own_entries(server, visit):
    boss = await server.guest()
    settings = {"name": "Open", "game": "farkle", "format": "round_robin"}
    event = (await boss.post("/v1/tournaments", settings))["id"]
    for name in ("Ada", "W" * 40):
        await boss.post(f"/v1/tournaments/{event}/entries", {"name": name})
    page = await visit(f"{server.url}/t/{event}/print/claims", boss, color_scheme="dark")
    await button(page, "Issue new links").click()
    await button(page, "Issue them").click()
    await expect(page.get_by_role("img", name="QR code")).to_have_count(2)

    with pypdfium2.PdfDocument(await page.pdf(format="A4")) as printed:
        paper = printed[0].render(scale=DOTS_PER_POINT, grayscale=True).to_numpy()
        scanned = {code.text for code in zxingcpp.read_barcodes(paper)}

    assert scanned == set(await page.locator(".claim-slip code").all_inner_texts())
    link = await page.locator(".claim-slip", has=page.get_by_text("Ada", exact=True)).inner_text()
    ada = await visit(next(text for text in scanned if text in link), **PHONE)
    await expect(button(ada, "Play as Ada")).to_be_visible()
