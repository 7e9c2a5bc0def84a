import pytest

from dicehall.matches.audience import SERVED_AT_ONCE
from tests.support.online import ban, every_page, guests
from tests.support.wire import OPEN, RESIGN, start_match


def path(match):
    return f"/v1/matches/{match}/chat"


async def say(player, match, text, **options):
    return await player.post(path(match), {"text": text}, **options)


async def read(player, match):
    return [line["text"] for line in await every_page(player, path(match), "messages", limit=2)]


async def following(player, match):
    socket = await player.socket()
    await socket.subscribe(match)
    return socket


async def heard(socket, last):
    """The lines pushed, up to this one."""
    texts = []
    while last not in texts:
        texts.append((await socket.next("chat"))["text"])
    return texts


@pytest.mark.both_databases
async def test_a_line_is_kept_as_text_pushed_once_and_does_not_move_seq(server):
    match, ada, bo = await server.table()
    before = await ada.state(match)
    socket = await following(bo, match)
    text, key = "<b>'; DROP TABLE 骰子 🎲 %s", {"Idempotency-Key": "once"}
    line = await say(ada, match, text, headers=key)
    assert await say(ada, match, text, headers=key) == line
    assert (line["text"], line["seat"], line["name"]) == (text, 0, ada.account["name"])
    assert await socket.next("chat") == {"type": "chat", **line}
    assert (await socket.ask("chat", match=match, text="gl"))["type"] == "ok"
    assert await heard(socket, "gl") == ["gl"]
    assert (await server.nobody.get(path(match)))["messages"][0] == line
    assert await read(server.nobody, match) == [text, "gl"]
    assert await ada.state(match) == before


async def spectators_are_unheard_by_the_seats_until_the_end(here, there):
    match, ada, bo = await here.table()
    cy, di = await guests(here, 2)
    seat, tokenless = await following(bo.on(there), match), await following(there.nobody, match)
    crowd = [await following(di.on(there), match) for _ in range(SERVED_AT_ONCE + 1)]
    await say(cy, match, "hold the fives"), await say(ada, match, "hello")
    for socket in crowd:
        assert await heard(socket, "hello") == ["hold the fives", "hello"]
    assert await heard(seat, "hello") == await heard(tokenless, "hello") == ["hello"]
    assert await read(bo, match) == await read(there.nobody, match) == ["hello"]
    assert await read(di, match) == ["hold the fives", "hello"]

    await ada.act(match, RESIGN)
    await say(cy, match, "gg")
    assert await heard(seat, "gg") == await heard(tokenless, "gg") == ["gg"]
    assert await read(bo.on(there), match) == ["hold the fives", "hello", "gg"]


@pytest.mark.both_databases
async def test_spectators_are_unheard_by_the_seats_until_the_end(server):
    await spectators_are_unheard_by_the_seats_until_the_end(server, server)


async def test_chat_crosses_nodes_under_the_same_rules(nodes):
    await spectators_are_unheard_by_the_seats_until_the_end(*nodes)


async def test_whoever_is_invited_or_sits_down_stops_hearing_spectators(server):
    ada, bo, cy, di = await guests(server, 4)
    match = (await ada.create("farkle", [OPEN, {"kind": "invite", "account_id": di.id}]))["id"]
    socket = await following(bo, match)
    await say(bo, match, "may I?")
    await bo.join(match)
    await say(cy, match, "psst"), await say(di, match, "coming")
    assert await heard(socket, "coming") == await read(bo, match) == ["may I?", "coming"]
    assert await read(di, match) == ["coming"]


@pytest.mark.both_databases
async def test_blocked_and_banned_accounts_are_not_heard(server):
    ada, bo, cy = await guests(server, 3)
    match = await start_match([ada, bo, cy])
    socket = await following(ada, match)
    await ada.put(f"/v1/me/blocks/{bo.id}")
    await say(bo, match, "rude"), await say(cy, match, "kind")
    assert await heard(socket, "kind") == await read(ada, match) == ["kind"]
    await ada.delete(f"/v1/me/blocks/{bo.id}")
    assert await read(ada, match) == ["rude", "kind"]
    await ban(server, bo)
    assert await read(ada, match) == ["kind"]


async def test_length_and_rate_are_limited_over_both_doors(serve):
    server = await serve(rate_chat="2/hour")
    match, ada, bo = await server.table()
    socket = await ada.socket()
    for text in ("", " ", "x" * 501, "two\nlines", "nul\0", "\x1b[2J", 7):
        assert await ada.refused("POST", path(match), {"text": text}) == (422, "invalid_request")
        assert (await socket.ask("chat", match=match, text=text))["code"] == "invalid_request"
    await say(ada, match, "x" * 500), await socket.ask("chat", match=match, text="two")
    assert await ada.refused("POST", path(match), {"text": "three"}) == (429, "rate_limited")
    assert (await socket.ask("chat", match=match, text="three"))["retry_after"] > 0
    await say(bo, match, "mine")
    assert await read(bo, match) == ["x" * 500, "two", "mine"]


async def test_a_private_table_has_no_chat_for_outsiders(server):
    ada, bo = await guests(server, 2)
    match = (await ada.create(visibility="private"))["id"]
    assert await bo.refused("GET", path(match)) == (404, "not_found")
    assert await bo.refused("POST", path(match), {"text": "hi"}) == (404, "not_found")
