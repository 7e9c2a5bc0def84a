"""Whose chat and invitations an account refuses."""

from sqlalchemy import Connection, bindparam, delete, select

from dicehall.accounts.identity import COLUMNS, Account, find_account
from dicehall.errors import Conflict, InvalidRequest
from dicehall.storage import upsert
from dicehall.storage.tables.accounts import accounts, blocks

MAX_BLOCKS = 1000

_BLOCKED = select(blocks.c.blocked_id).where(blocks.c.account_id == bindparam("account_id"))


def blocked_by(conn: Connection, account_id: str) -> frozenset[str]:
    return frozenset(conn.scalars(_BLOCKED, {"account_id": account_id}))


def block(conn: Connection, account_id: str, other_id: str) -> None:
    if other_id == account_id:
        raise InvalidRequest("You cannot block yourself.")
    find_account(conn, other_id)
    if len(blocked_by(conn, account_id) - {other_id}) >= MAX_BLOCKS:
        raise Conflict(f"An account can block {MAX_BLOCKS} others. Unblock one first.")
    row = {"account_id": account_id, "blocked_id": other_id}
    conn.execute(upsert(conn, blocks).values(row).on_conflict_do_nothing())


def unblock(conn: Connection, account_id: str, other_id: str) -> None:
    mine = blocks.c.account_id == account_id
    conn.execute(delete(blocks).where(mine, blocks.c.blocked_id == other_id))


def list_blocked(conn: Connection, account_id: str, after: str | None, limit: int) -> list[Account]:
    query = (
        select(*COLUMNS)
        .join_from(blocks, accounts, blocks.c.blocked_id == accounts.c.id)
        .where(blocks.c.account_id == account_id, accounts.c.name.is_not(None))
        .where(blocks.c.blocked_id > (after or ""))
        .order_by(blocks.c.blocked_id)
        .limit(limit)
    )
    return [Account.of(row) for row in conn.execute(query)]
