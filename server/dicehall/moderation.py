"""What an operator can do to an account. Each gives the account's name as it is stored."""

from sqlalchemy import Connection, delete, update

from dicehall.accounts.changes import mark_changed
from dicehall.accounts.identity import Account, find_by_name
from dicehall.errors import Conflict, NotFound
from dicehall.lobby import entries
from dicehall.storage.tables.accounts import accounts, tokens
from dicehall.times import system_clock


def reset_password(conn: Connection, name: str, password_hash: str) -> str:
    account = _change(conn, name, password_hash=password_hash)
    if account.guest:
        raise Conflict(f"{account.name} is a guest, and a guest has no password.")
    # API tokens go too: whoever made the reset necessary may have issued some.
    conn.execute(delete(tokens).where(tokens.c.account_id == account.id))
    return account.name


def set_banned(conn: Connection, name: str, banned: bool) -> str:
    account = _change(conn, name, banned=banned)
    if banned:
        entries.leave(conn, account.id)
    return account.name


def _change(conn: Connection, name: str, **values: object) -> Account:
    account = find_by_name(conn, name) if _could_be_stored(name) else None
    if account is None:
        raise NotFound(f"No account is called {name!r}.")
    conn.execute(update(accounts).where(accounts.c.id == account.id).values(**values))
    mark_changed(conn, account.id, system_clock())
    return account


def _could_be_stored(name: str) -> bool:
    """Bytes on a command line that are not UTF-8 arrive as lone surrogates."""
    return not any("\ud800" <= char <= "\udfff" for char in name)
