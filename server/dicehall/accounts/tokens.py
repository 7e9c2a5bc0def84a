"""Logins and personal API tokens. Only a token's hash is stored."""

import hashlib
import secrets
from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, bindparam, func, insert, select

from dicehall.accounts.identity import COLUMNS, Account, Caller
from dicehall.errors import Conflict, Forbidden, Unauthenticated
from dicehall.ids import new_id
from dicehall.storage import Prepared
from dicehall.storage.tables.accounts import accounts, tokens
from dicehall.times import to_wire

PREFIX = "dh_"
MAX_API_TOKENS = 100

_HOLDER = (
    select(*COLUMNS, accounts.c.banned, tokens.c.id.label("token_id"), tokens.c.scopes)
    .add_columns(tokens.c.expires_at, accounts.c.moderator, accounts.c.by_claim)
    .join_from(tokens, accounts)
)
_BY_HASH = Prepared(_HOLDER.where(tokens.c.hash == bindparam("hash")))
_BY_ACCOUNT = _HOLDER.where(accounts.c.id == bindparam("account_id"), ~accounts.c.banned)


def new_token() -> str:
    return PREFIX + secrets.token_hex(32)


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def _caller(row: Any) -> Caller:
    scopes = None if row.scopes is None else tuple(row.scopes.split())
    return Caller(
        Account.of(row), row.token_id, scopes, row.expires_at, row.moderator, row.by_claim
    )


def banned() -> Forbidden:
    return Forbidden("This account is banned. Ask the hall's moderators or its operator.")


def authenticate(conn: Connection, token: str, now: int) -> Caller:
    row = _BY_HASH.first(conn, {"hash": _hash(token)})
    if row is None or (row.expires_at is not None and row.expires_at <= now):
        raise Unauthenticated("The token is unknown, expired or revoked. Log in again.")
    if row.banned:
        raise banned()
    return _caller(row)


def callers_of(conn: Connection, account_id: str) -> dict[str, Caller]:
    """The account as each of its tokens now stands, by the token's id."""
    rows = conn.execute(_BY_ACCOUNT, {"account_id": account_id})
    return {row.token_id: _caller(row) for row in rows}


def _store(conn: Connection, account_id: str, token: str, now: int, **columns: object) -> str:
    row = {"id": new_id(), "account_id": account_id, "hash": _hash(token), "created_at": now}
    conn.execute(insert(tokens), {**row, **columns})
    return str(row["id"])


def add_login(
    conn: Connection, account: Account, token: str, now: int, expires_at: int | None
) -> dict[str, Any]:
    _store(conn, account.id, token, now, expires_at=expires_at)
    expiry = None if expires_at is None else to_wire(expires_at)
    return {"token": token, "expires_at": expiry, "account": account.wire()}


def add_api_token(
    conn: Connection, account_id: str, token: str, name: str, scopes: Sequence[str], now: int
) -> dict[str, Any]:
    mine = select(func.count()).where(tokens.c.account_id == account_id, tokens.c.name.is_not(None))
    if conn.execute(mine).scalar_one() >= MAX_API_TOKENS:
        raise Conflict(f"An account can have {MAX_API_TOKENS} API tokens. Revoke one first.")
    scopes = list(dict.fromkeys(scopes))
    token_id = _store(conn, account_id, token, now, name=name, scopes=" ".join(scopes))
    return {**_describe(token_id, name, scopes, now), "token": token}


def list_api_tokens(conn: Connection, account_id: str) -> list[dict[str, Any]]:
    query = select(tokens).where(tokens.c.account_id == account_id, tokens.c.name.is_not(None))
    rows = conn.execute(query.order_by(tokens.c.id))
    return [_describe(row.id, row.name, row.scopes.split(), row.created_at) for row in rows]


def _describe(token_id: str, name: str, scopes: Sequence[str], at: int) -> dict[str, Any]:
    return {"id": token_id, "name": name, "scopes": scopes, "created_at": to_wire(at)}
