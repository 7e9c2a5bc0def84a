"""A name cannot pass for another's, or for one of the hall's own words."""

import asyncio
import gzip

from sqlalchemy import select, update

from dicehall.accounts.names import shape_of
from dicehall.storage.tables.accounts import accounts
from tests.support.sdk import ROOT
from tests.support.servers import Clock, Server
from tests.support.wire import PASSWORD

TAKEN = (409, "name_taken")
LOOK_ALIKES = ["P\u0430ula", "PauIa", "Pau1a", "\u03a1aula", "PauIa\u2800", "PAUL\u0410"]
RESERVED = ["Master bot", "recording 3", "Deleted  account", "Y\u043eu", "YOU", "Open seat"]
WALES = "\U0001f3f4\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f"


async def test_look_alike_and_reserved_names_are_refused_wherever_a_name_is_taken(server):
    await server.guest("Paula")
    guest = await server.guest()
    for name in LOOK_ALIKES + RESERVED:
        assert await server.nobody.refused("POST", "/v1/guests", {"name": name}) == TAKEN, name
        assert await guest.refused("PATCH", "/v1/me", {"name": name}) == TAKEN, name
    for caller in (guest, server.nobody):
        body = {"name": "PauIa", "password": PASSWORD}
        assert await caller.refused("POST", "/v1/accounts", body) == TAKEN


async def test_names_that_a_reader_tells_apart_are_free(server):
    names = ["Paula", "Paulo", "José", "Jose", "Паула", "李雷", "علي", "Yousef", "My master bot"]
    assert [(await server.guest(name)).account["name"] for name in names] == names


async def test_a_name_is_free_again_once_it_is_given_up(server):
    paula = await server.guest("Paula")
    await paula.patch("/v1/me", {"name": "PAULA"})
    await paula.post("/v1/me/deletion")
    await server.guest("PauIa")


async def test_a_look_alike_from_before_stays_with_its_owner(server):
    await server.guest("Paula")
    old = await server.guest()
    row = {"name": "PauIa", "name_key": "pauia", "name_shape": shape_of("PauIa")}
    rename = update(accounts).where(accounts.c.id == old.id).values(row)
    await server.db.write(lambda conn: conn.execute(rename).close())
    await old.post("/v1/accounts", {"name": "PauIa", "password": PASSWORD})
    assert (await server.log_in("PauIa")).id == old.id


async def test_the_names_in_an_old_database_are_protected_too(tmp_path, cache_dir):
    stored = ROOT / "tests/compatibility/releases/0.1.0/database.db.gz"
    (tmp_path / "old.db").write_bytes(gzip.decompress(stored.read_bytes()))
    server = Server(Clock(), None, database=f"sqlite:///{tmp_path}/old.db", cache_dir=cache_dir)
    await server.start()
    try:
        named = select(accounts.c.name, accounts.c.name_shape).where(accounts.c.name.is_not(None))
        shapes = dict(await server.db.read(lambda conn: conn.execute(named).all()))
        assert shapes == {name: shape_of(name) for name in shapes}
        assert await server.nobody.refused("POST", "/v1/guests", {"name": "\u0410da"}) == TAKEN
    finally:
        await server.close()


async def test_of_look_alikes_that_come_at_once_one_is_taken(server):
    asks = (server.nobody.request("POST", "/v1/guests", {"name": name}) for name in LOOK_ALIKES[:4])
    assert sorted(answer.status_code for answer in await asyncio.gather(*asks)) == [201, *[409] * 3]


async def test_the_flag_of_a_region_is_text_and_loose_tag_characters_are_not(server):
    match, ada, _ = await server.table()
    path = f"/v1/matches/{match}/chat"
    assert (await ada.post(path, {"text": f"Go {WALES}!"}))["text"] == f"Go {WALES}!"
    for text in (f"Go{WALES[1:]}", WALES[:-1], WALES[0] + WALES[1] * 40 + WALES[-1]):
        assert await ada.refused("POST", path, {"text": text}) == (422, "invalid_request")
