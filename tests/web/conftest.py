import pytest
from playwright.async_api import async_playwright

from tests.support.browsers import Visitors, launch


@pytest.fixture
async def visit(serve, request):
    """`await visit(url, player=None)` opens a page. It must throw nothing and break no policy.

    It depends on `serve` so that the browser closes before the servers do.
    """
    async with async_playwright() as playwright:
        browser = await launch(playwright, request.node.get_closest_marker("whole_browser"))
        visitors = Visitors(browser)
        yield visitors
        await browser.close()
    assert visitors.faults == []
