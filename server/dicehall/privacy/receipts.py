"""Take a name out of the answers that are kept for other people's idempotency keys."""

import re
from collections.abc import Collection
from typing import Any

import orjson
from sqlalchemy import Connection, select, union, update

from dicehall.storage.tables.accounts import receipts
from dicehall.storage.tables.matches import seats
from dicehall.storage.tables.tournaments import audit, entries, roles

NAMELESS = "Deleted account"

_ID = re.compile(r'"(?:account_)?id":"([^"]+)"')


def scrub(conn: Connection, account_id: str) -> None:
    """Call it while the account's tournament entries are still its own."""
    its_entries = select(entries.c.id).where(entries.c.account_id == account_id)
    ids = {account_id, *conn.scalars(its_entries)}
    query = select(receipts).where(receipts.c.account_id.in_(_holders(account_id)))
    naming = [row for row in conn.execute(query) if not ids.isdisjoint(_ID.findall(row.answer))]
    for row in naming:
        answer = orjson.dumps(_without_name(orjson.loads(row.answer), ids)).decode()
        this = (receipts.c.account_id == row.account_id, receipts.c.key_hash == row.key_hash)
        conn.execute(update(receipts).where(*this).values(answer=answer))


def _holders(account_id: str) -> Any:
    """Those whose answers can name the account: who invited it, or ran its tournaments."""
    invitations = select(seats.c.match_id).where(seats.c.account_id == account_id, seats.c.invited)
    tournaments = union(
        *(select(t.c.tournament_id).where(t.c.account_id == account_id) for t in (entries, roles))
    )
    return union(
        select(seats.c.account_id).where(seats.c.match_id.in_(invitations), seats.c.seat == 0),
        *(select(t.c.account_id).where(t.c.tournament_id.in_(tournaments)) for t in (roles, audit)),
    )


def _without_name(value: Any, ids: Collection[str]) -> Any:
    if isinstance(value, list):
        return [_without_name(each, ids) for each in value]
    if not isinstance(value, dict):
        return value
    value = {key: _without_name(each, ids) for key, each in value.items()}
    if "name" in value and (value.get("id") in ids or value.get("account_id") in ids):
        value["name"] = None if "kind" in value else NAMELESS  # only a seat may have no name
    return value
