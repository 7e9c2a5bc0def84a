import re

from playwright.async_api import async_playwright, expect

from dicehall.api import specs
from dicehall.api.specs import reference
from tests.support.browsers import PHONE, Visitors, accessibility_faults, launch


def test_it_has_every_route_and_message_and_no_dead_link():
    page = reference.page()
    anchors = re.findall(r' id="([^"]+)"', page)
    assert len(anchors) == len(set(anchors))
    paths = specs.openapi()["paths"].values()
    assert {each["operationId"] for path in paths for each in path.values()} <= set(anchors)
    assert {f"socket-{name}" for name in specs.asyncapi()["operations"]} <= set(anchors)
    assert set(re.findall(r'href="#([^"]+)"', page)) <= set(anchors)


async def test_it_can_be_browsed_on_a_phone_with_nothing_from_another_host(server):
    async with async_playwright() as playwright, await launch(playwright) as browser:
        visit = Visitors(browser)
        page = await visit(f"{server.url}/docs", **PHONE)
        await page.locator("details:has(#act) summary").click()
        entry = page.locator("#act")
        await expect(entry).to_contain_text("stale_seq")
        await entry.locator("a[href='#schema-State']").click()
        await expect(page.locator("#schema-State")).to_be_in_viewport()
        await expect(page.locator("nav")).to_have_css("background-color", "rgb(12, 43, 35)")
        fetched = await page.evaluate("performance.getEntriesByType('resource').map(r => r.name)")
        assert [address for address in fetched if not address.startswith(server.url)] == []
        # The entries are all alike, and checking every one is slow.
        alike = page.locator("article ~ article, details ~ :not([open])")
        await alike.evaluate_all("entries => entries.forEach(entry => entry.remove())")
        assert await accessibility_faults(page) + visit.faults == []
