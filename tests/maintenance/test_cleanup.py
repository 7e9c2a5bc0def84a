import pytest
from sqlalchemy import func, select

from dicehall.maintenance import cleanup
from dicehall.storage.tables import all_tables
from dicehall.storage.tables.accounts import accounts, tokens
from tests.support.wire import RESIGN

pytestmark = pytest.mark.both_databases

DAY = 86_400


async def stored(server, column):
    return set(await server.db.read(lambda conn: conn.scalars(select(column)).all()))


async def test_a_guest_who_never_played_goes_and_everyone_else_stays(server, monkeypatch):
    monkeypatch.setattr(cleanup, "BATCH", 2)
    idle = [await server.guest(f"Idle {number}") for number in range(3)]
    player, organiser, entrant = [await server.guest() for _ in range(3)]
    member = await server.register("Member")
    await player.act((await player.create())["id"], RESIGN)
    body = {"name": "Club night", "game": "farkle", "format": "swiss"}
    tournament = (await organiser.post("/v1/tournaments", body))["id"]
    await entrant.post(f"/v1/tournaments/{tournament}/entries")
    await member.put(f"/v1/me/blocks/{idle[0].id}")
    socket = await idle[1].socket()

    await server.pass_time(29 * DAY)
    assert await idle[0].get("/v1/me")
    young = await server.guest()
    await server.pass_time(2 * DAY)

    assert await idle[0].refused("GET", "/v1/me") == (401, "unauthenticated")
    assert await socket.close_code() == 1008
    kept = [player, organiser, entrant, member, young, await server.guest("Idle 0")]
    await server.pass_time(120)
    assert await stored(server, accounts.c.id) == {each.id for each in kept}
    for each in kept:
        assert (await each.get("/v1/me"))["name"]


async def test_expired_logins_go_and_other_tokens_stay(serve, monkeypatch):
    monkeypatch.setattr(cleanup, "BATCH", 1)
    server = await serve(login_seconds=3600)
    ada = await server.register("Ada")
    await server.log_in("Ada")
    lasting = [await ada.with_scopes("read"), await server.guest()]
    await server.pass_time(3000)
    lasting.append(await server.log_in("Ada"))
    await server.pass_time(1000)

    assert await server.db.read(lambda conn: conn.scalar(select(func.count(tokens.c.id)))) == 3
    for each in lasting:
        assert await each.get("/v1/me")


def leads_to_its_account(column):
    """Directly, or through a row that takes this one with it when it goes."""
    return column.references(accounts.c.id) or any(
        key.ondelete == "CASCADE" and leads_to_its_account(key.column)
        for key in column.foreign_keys
    )


def test_every_column_that_names_an_account_is_a_foreign_key():
    """The clean-up finds what refers to a guest by these keys."""
    columns = [column for table in all_tables().tables.values() for column in table.columns]
    named = [column for column in columns if column.name.endswith("account_id")]
    assert named
    assert [column for column in named if not leads_to_its_account(column)] == []
