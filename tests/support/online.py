"""Short cuts for the tests of online play."""

import asyncio

from sqlalchemy import func, select, update

from dicehall.accounts.identity import find_account
from dicehall.moderation.accounts import set_banned, set_moderator
from dicehall.moderation.log import Act
from dicehall.ratings import recount, stored_ratings
from dicehall.storage.tables.accounts import accounts
from dicehall.storage.tables.service import outbox
from tests.support.wire import RESIGN, ROLL, eventually, start_match

POKER = {"game": "poker_dice"}
IDLE = {"status": "idle", "match": None}
WAITING = {"status": "waiting", "match": None}


async def guests(server, count):
    return await asyncio.gather(*(server.guest() for _ in range(count)))


async def members(server, *names):
    """Accounts that may play rated matches, without the cost of hashing passwords."""
    players = [await server.guest(name) for name in names]
    theirs = update(accounts).where(accounts.c.id.in_([player.id for player in players]))
    await server.db.write(lambda conn: conn.execute(theirs.values(guest=False)).close())
    return players


async def beat(winner, loser, game="poker_dice", **fields):
    """A finished match, rated unless `fields` say otherwise."""
    match = await start_match([winner, loser], game, **{"rated": True, **fields})
    await winner.act(match, ROLL)
    await loser.act(match, RESIGN)
    return match


async def count(server, table, *conditions):
    query = select(func.count()).select_from(table).where(*conditions)
    return await server.db.read(lambda conn: conn.scalar(query))


async def all_rated(server):
    """Wait for the outbox to empty, check the ratings against a recount, and give them."""

    async def drained():
        return await count(server, outbox) == 0

    await eventually(drained)
    stored, recounted = await server.db.read(lambda conn: (stored_ratings(conn), recount(conn)))
    assert stored == recounted
    return stored


async def _as_operator(server, change, player, value):
    await server.db.write(
        lambda conn: change(Act(conn, server.clock()), find_account(conn, player.id), value)
    )
    await server.hall.accounts.changes.settle()


async def ban(server, player, banned=True):
    await _as_operator(server, set_banned, player, banned)


async def appoint(server, player, moderator=True):
    await _as_operator(server, set_moderator, player, moderator)
    return player


async def every_page(player, path, key, **query):
    page = await player.get(path, **query)
    found = page[key]
    while page["next"] is not None:
        page = await player.get(path, **query, cursor=page["next"])
        found += page[key]
    return found


async def notices_of(player, kind):
    return [
        each for each in (await player.get("/v1/me/notices"))["notices"] if each["kind"] == kind
    ]
