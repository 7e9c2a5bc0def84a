"""What the server sends for the web client."""

import re

import pytest
import segno

from dicehall.api import pages, web


async def test_every_address_of_the_client_gets_the_page_and_a_strict_policy(server):
    addresses = pages.addresses("routes.js")
    assert len(addresses) == (web.ROOT / "static/routes.js").read_text().count('() => import("')
    for address in addresses:
        response = await server.http.get(re.sub(r"{\w+}", "x", address))
        assert "/static/main.js" in response.text
        policy = response.headers["content-security-policy"]
        assert policy.startswith("default-src 'none'")
        assert "frame-ancestors 'none'" in policy
        assert not re.search(r"unsafe|\*|https?:|data:", policy)


@pytest.mark.parametrize("path", ["/v1/nothing", "/static/nothing.js", "/sdk/", "/static/a%00"])
async def test_other_addresses_are_the_apis_404(server, path):
    assert await server.nobody.refused("GET", path) == (404, "not_found")


async def test_modules_are_revalidated_and_open_to_other_origins(server):
    path = "/sdk/dicehall.mjs"
    response = await server.http.get(path, headers={"Origin": "https://elsewhere.test"})
    assert response.headers["content-type"].startswith("text/javascript")
    assert response.headers["access-control-allow-origin"] == "*"
    assert response.headers["cache-control"] == "no-cache"
    again = await server.http.get(path, headers={"If-None-Match": response.headers["etag"]})
    assert again.status_code == 304
    assert await server.nobody.refused("POST", path) == (405, "method_not_allowed")


async def test_a_qr_code_comes_as_rows_of_modules(server):
    link = "https://würfel.example/claim#abc"
    rows = (await server.nobody.post("/v1/qr", {"text": link}))["rows"]
    expected = segno.make_qr(link.encode(), error="m").matrix
    assert [bytearray(map(int, row)) for row in rows] == list(expected)
    assert len((await server.nobody.post("/v1/qr", {"text": "🎲" * 512}))["rows"]) <= 177
    for text in ("", "x" * 513):
        refusal = await server.nobody.refused("POST", "/v1/qr", {"text": text})
        assert refusal == (422, "invalid_request")
