import asyncio
from contextlib import suppress

import pytest

OFFER = b"Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nHTTP2-Settings: AAMAAABk\r\n"
LAST = b"GET /livez HTTP/1.1\r\nConnection: close\r\n\r\n"


async def exchange(server, *parts):
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    answer = b""
    with suppress(ConnectionError):
        for part in parts:
            writer.write(part)
            await server.nobody.get("/livez")  # by then the server has read the part
        while more := await reader.read(2**16):
            answer += more
    writer.close()
    return answer


@pytest.mark.parametrize("together", [True, False])
@pytest.mark.parametrize(
    ("framing", "body"),
    [
        (b"Content-Length: 14", b'{"name":"Ada"}'),
        (b"Transfer-Encoding: chunked", b'e\r\n{"name":"Ada"}\r\n0\r\n\r\n'),
    ],
)
async def test_an_offer_of_http2_is_ignored_and_the_body_is_read(server, framing, body, together):
    parts = [b"POST /v1/guests HTTP/1.1\r\n" + OFFER + framing + b"\r\n\r\n", body, LAST]
    answer = await exchange(server, *([b"".join(parts)] if together else parts))
    assert answer.startswith(b"HTTP/1.1 201")
    assert b'"name":"Ada"' in answer
    assert answer.endswith(b'{"status":"ok"}')


async def test_a_head_that_never_ends_is_refused(server):
    answer = await exchange(server, b"GET / HTTP/1.1\r\nX: ", b"x" * 65_537)
    assert answer.startswith(b"HTTP/1.1 400")


async def test_only_so_many_requests_can_be_sent_ahead(server):
    one = b"GET /livez HTTP/1.1\r\n\r\n"
    assert (await exchange(server, one * 60 + LAST)).count(b" 200 ") == 61
    assert (await exchange(server, one * 100 + LAST)).startswith(b"HTTP/1.1 400")


async def test_a_page_with_a_slash_at_its_end_leads_to_the_page(server):
    for slashed, page in {"/roster/": "/roster", "/m/a%2Cb/?x=1": "/m/a%2Cb?x=1"}.items():
        answer = await server.http.get(slashed)
        assert (answer.status_code, answer.headers["location"]) == (308, page)
    assert await server.nobody.refused("GET", "/v1/games/") == (404, "not_found")
