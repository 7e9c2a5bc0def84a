"""The reference pages of both SDKs, which `npm run reference` makes."""

import re

from dicehall_client import exports, reference
from tests.support import pages


def committed(page):
    return (pages.ROOT / "docs" / page).read_text(encoding="utf-8")


def test_every_exported_name_is_defined_in_it():
    defined = set(re.findall(r"(?m)^(?:class |def )?(\w+)", reference.markdown()))
    assert set(exports.__all__) - defined == {"Client"}


def test_the_python_page_is_up_to_date():
    assert committed("python-reference.md") == reference.markdown(), "Run `npm run reference`."


async def test_the_javascript_page_has_every_call_and_is_up_to_date():
    page = await pages.run("node", "clients/web/generate-reference.mjs")
    listing = """
        const { Dicehall } = await import("./clients/web/dicehall_web/sdk/dicehall.mjs");
        const hall = new Dicehall("http://127.0.0.1");
        const owners = [hall.tournaments, Dicehall.prototype, Dicehall.__proto__.prototype];
        console.log(owners.flatMap(Object.getOwnPropertyNames).join(" "));
    """
    calls = (await pages.run("node", "--input-type=module", "--eval", listing)).split()
    assert {"act", "request", "myPart"} <= set(calls) <= set(re.findall(r"(?m)^  (\w+)", page))
    assert committed("javascript-reference.md") == page, "Run `npm run reference`."
