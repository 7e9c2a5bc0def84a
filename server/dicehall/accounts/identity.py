"""An account, and an account acting through one of its tokens."""

from typing import Any, Literal, NamedTuple

from sqlalchemy import Connection, Row, select

from dicehall.errors import Forbidden, NotFound
from dicehall.storage.tables.accounts import accounts
from dicehall.times import to_wire
from dicehall.wire import name_key

Scope = Literal["read", "play", "organise"]
Access = Literal["read", "play", "organise", "login"]

COLUMNS = (accounts.c.id, accounts.c.name, accounts.c.guest, accounts.c.bot, accounts.c.created_at)


class Account(NamedTuple):
    id: str
    name: str
    guest: bool
    bot: bool
    created_at: int

    @classmethod
    def of(cls, row: Row[*tuple[Any, ...]]) -> "Account":
        """From a row that begins with `COLUMNS`."""
        return cls(*row[: len(COLUMNS)])

    def wire(self) -> dict[str, Any]:
        return {**self._asdict(), "created_at": to_wire(self.created_at)}


class Caller(NamedTuple):
    account: Account
    token_id: str
    scopes: tuple[str, ...] | None
    """None for a login, which may do everything."""
    expires_at: int | None
    moderator: bool = False
    by_claim: bool = False
    """Whether a tournament's claim link let this account in, where guests are refused."""

    def may(self, access: Access) -> bool:
        return self.scopes is None or access == "read" or access in self.scopes

    def require(self, access: Access) -> None:
        if self.may(access):
            return
        if access == "login":
            raise Forbidden("An API token cannot do this. Log in with your password.")
        raise Forbidden(f"This token lacks the scope `{access}`.")

    def require_moderator(self) -> None:
        self.require("login")
        if not self.moderator:
            raise Forbidden("Only a moderator of this hall can do that.")


def find_account(conn: Connection, account_id: str) -> Account:
    """An account that has not been deleted, or `NotFound`."""
    query = select(*COLUMNS).where(accounts.c.id == account_id, accounts.c.name.is_not(None))
    if (row := conn.execute(query).first()) is None:
        raise NotFound("There is no account with that id.")
    return Account.of(row)


def find_by_name(conn: Connection, name: str) -> Account | None:
    row = conn.execute(select(*COLUMNS).where(accounts.c.name_key == name_key(name))).first()
    return None if row is None else Account.of(row)
