"""Everything kept about one account, as one JSON document."""

from collections.abc import AsyncIterator, Callable
from functools import partial
from typing import Any

import orjson
from sqlalchemy import Connection

from dicehall import practice, roster, saved_rules
from dicehall.accounts import Account, blocks, tokens
from dicehall.chat import lines
from dicehall.core import Core
from dicehall.core.work import Requester, requester
from dicehall.deals import privacy as deals
from dicehall.deliveries import receivers
from dicehall.games import GAMES
from dicehall.games.base import Json
from dicehall.lobby import entries
from dicehall.matches import history, totals
from dicehall.matches.reading import Reading
from dicehall.moderation import privacy as moderation
from dicehall.notices import Notices, inbox
from dicehall.ratings import records
from dicehall.seasons import privacy as seasons
from dicehall.times import to_wire
from dicehall.tournaments import privacy as tournaments

FORMAT = 1

_Batch = tuple[list[Json], Any]
"""Some entries of a list, and the cursor that continues after them."""


async def export_account(
    core: Core, reading: Reading, notices: Notices, account: Account
) -> AsyncIterator[bytes]:
    """The document's bytes. Its long lists are read a batch at a time, as the client takes them."""
    async with core.work.bulk.turn():
        head = await core.db.read(partial(_head, account, core.now()))
    return _document(core, reading, notices, account.id, head)


def _head(account: Account, now: int, conn: Connection) -> Json:
    blocked = blocks.list_blocked(conn, account.id, None, blocks.MAX_BLOCKS)
    return {
        "format": FORMAT,
        "exported_at": to_wire(now),
        "account": account.wire(),
        "tokens": tokens.list_api_tokens(conn, account.id),
        "blocks": [other.wire() for other in blocked],
        "stats": totals.stats(conn, account.id),
        "ratings": records.ratings_of(conn, account.id),
        "roster": [slot.wire() for slot in roster.all_slots(conn, account.id)],
        "saved_rules": saved_rules.all_of(conn, account.id),
        **receivers.export(conn, account.id),
        "read_notices": inbox.read_ids(conn, account.id),
        "practice": practice.export(conn, account.id),
        "queue": entries.status_of(conn, account.id).wire(),
        "moderation": moderation.export(conn, account.id, now),
        "seasons": seasons.export(conn, account.id),
        "tournaments": tournaments.export(conn, account.id),
    }


async def _document(
    core: Core, reading: Reading, notices: Notices, account_id: str, head: Json
) -> AsyncIterator[bytes]:
    def rated(game: str, cursor: str | None, conn: Connection) -> _Batch:
        found = records.rating_history(conn, account_id, game, cursor, 1000)
        return [{"game": game, **each.entry} for each in found], found and found[-1].cursor

    def said(after: str | None, conn: Connection) -> _Batch:
        found = lines.said_by(conn, account_id, after, 1000)
        return found, found and found[-1]["chat_id"]

    def told(after: int | None, conn: Connection) -> _Batch:
        found = notices.since(conn, account_id, after or 0, 1000)
        return found, found and found[-1]["notice_id"]

    lists: dict[str, list[Callable[[Any, Connection], _Batch]]] = {
        "rating_history": [partial(rated, game) for game in GAMES],
        "deals": [partial(deals.export, account_id)],
        "chat": [said],
        "notices": [told],
    }
    # Once the answer has begun it cannot be refused, and the response itself notices a hang-up.
    requester.set(Requester(account_id))
    yield orjson.dumps(head).removesuffix(b"}") + b',"matches":['
    async for match in _matches(core, reading, account_id):
        yield match
    yield b"]"
    for name, readers in lists.items():
        yield f',"{name}":['.encode()
        comma = b""
        for read in readers:
            batch, cursor = await core.db.read(partial(read, None))
            while batch:
                yield comma + b",".join(map(orjson.dumps, batch))
                comma = b","
                batch, cursor = await core.db.read(partial(read, cursor))
        yield b"]"
    yield b"}"


async def _matches(core: Core, reading: Reading, account_id: str) -> AsyncIterator[bytes]:
    """One match at a time, since a single log can run to megabytes."""
    before, comma = None, b""
    read = partial(history.match_ids, account_id=account_id, limit=20)
    while ids := await core.db.read(partial(read, before=before)):
        for state in await reading.states(ids):
            await core.work.allowance.take(requester.get())
            events = orjson.Fragment(await reading.log_text(state["id"], state["seq"]))
            yield comma + orjson.dumps({**state, "events": events})
            comma = b","
        before = ids[-1]
