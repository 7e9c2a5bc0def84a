"""Everything kept about one account, as one JSON document."""

from collections.abc import AsyncIterator, Callable
from functools import partial
from typing import Any

import orjson
from sqlalchemy import Connection

from dicehall import roster, saved_rules
from dicehall.accounts import Account, blocks, tokens
from dicehall.chat import lines
from dicehall.core import Core
from dicehall.games import GAMES
from dicehall.games.base import Json
from dicehall.lobby import entries
from dicehall.matches import history, queries
from dicehall.notices import Notices
from dicehall.ratings import records
from dicehall.times import to_wire
from dicehall.tournaments import privacy as tournaments

FORMAT = 1

_Batch = tuple[list[Json], Any]
"""Some entries of a list, and the cursor that continues after them."""


async def export_account(core: Core, notices: Notices, account: Account) -> AsyncIterator[bytes]:
    """The document's bytes. Its long lists are read a batch at a time, as the client takes them."""
    head = await core.db.read(partial(_head, account, core.now()))
    return _document(core, notices, account.id, head)


def _head(account: Account, now: int, conn: Connection) -> Json:
    blocked = blocks.list_blocked(conn, account.id, None, blocks.MAX_BLOCKS)
    return {
        "format": FORMAT,
        "exported_at": to_wire(now),
        "account": account.wire(),
        "tokens": tokens.list_api_tokens(conn, account.id),
        "blocks": [other.wire() for other in blocked],
        "stats": history.stats(conn, account.id),
        "ratings": records.ratings_of(conn, account.id),
        "roster": [slot.wire() for slot in roster.all_slots(conn, account.id)],
        "saved_rules": saved_rules.all_of(conn, account.id),
        "queue": entries.status_of(conn, account.id).wire(),
        "tournaments": tournaments.export(conn, account.id),
    }


async def _document(
    core: Core, notices: Notices, account_id: str, head: Json
) -> AsyncIterator[bytes]:
    def played(before: str | None, conn: Connection) -> _Batch:
        ids = history.match_ids(conn, account_id, before=before, limit=20)
        states = history.states(conn, ids, core)
        return [{**state, "events": _events(conn, state["id"])} for state in states], ids and ids[
            -1
        ]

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
        "matches": [played],
        "rating_history": [partial(rated, game) for game in GAMES],
        "chat": [said],
        "notices": [told],
    }
    yield orjson.dumps(head).removesuffix(b"}")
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


def _events(conn: Connection, match_id: str) -> list[Json]:
    return [event for _, events in queries.read_changes(conn, match_id) for event in events]
