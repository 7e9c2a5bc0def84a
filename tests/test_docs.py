"""The links between the README, the pages under docs/ and the source."""

import re
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[1]
README = ROOT / "README.md"
PAGES = sorted((ROOT / "docs").glob("*.md"))


@cache
def parsed(page):
    return MarkdownIt().enable("table").parse(page.read_text("utf-8"))


def links(page):
    """The file and the anchor of each link or picture that stays within the project."""
    inline = [child for token in parsed(page) for child in token.children or ()]
    addresses = [token.attrs.get("href") or token.attrs.get("src") for token in inline]
    return [
        ((page.parent / url.path).resolve() if url.path else page, url.fragment)
        for url in map(urlsplit, filter(None, addresses))
        if not url.scheme
    ]


def anchors(page):
    tokens = parsed(page)
    titles = [tokens[n + 1].content for n, each in enumerate(tokens) if each.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def test_every_link_leads_to_a_file_and_a_heading():
    broken = [
        f"{page.name} links to {target.name}#{anchor}"
        for page in (README, *PAGES)
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert broken == []


def test_the_readme_links_to_every_page():
    linked = {target for target, _ in links(README)}
    assert [page.name for page in PAGES if page.resolve() not in linked] == []
