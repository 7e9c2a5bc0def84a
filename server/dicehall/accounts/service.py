"""Making, entering and changing accounts. Methods that take a connection join its transaction."""

import secrets
from typing import Any

from sqlalchemy import Connection, delete, select, update
from sqlalchemy.exc import IntegrityError

from dicehall.accounts import names
from dicehall.accounts import tokens as token_store
from dicehall.accounts.changes import Changes
from dicehall.accounts.identity import COLUMNS, Account, Caller, find_account
from dicehall.accounts.muting import check_not_muted
from dicehall.accounts.passwords import Passwords
from dicehall.accounts.receipts import forget_receipts
from dicehall.core import Core
from dicehall.errors import Conflict, Forbidden, NameTaken, NotFound, Unauthenticated
from dicehall.ids import new_id
from dicehall.storage import upsert
from dicehall.storage.tables.accounts import accounts, tokens
from dicehall.storage.tables.moderation import password_resets
from dicehall.times import SECOND
from dicehall.wire import name_key

Login = dict[str, Any]


class Accounts:
    def __init__(self, core: Core) -> None:
        self._core = core
        self.passwords = Passwords()
        self.changes = Changes(core)
        core.jobs.every(60, lambda: core.db.write(lambda conn: forget_receipts(conn, core.now())))

    async def authenticate(self, token: str) -> Caller:
        now = self._core.now()
        return await self._core.db.read(lambda conn: token_store.authenticate(conn, token, now))

    def add_guest(
        self, conn: Connection, name: str | None, token: str, *, by_claim: bool = False
    ) -> Login:
        while True:
            try:
                chosen = name or f"Guest {secrets.token_hex(3).upper()}"
                account = self._add(conn, chosen, None, by_claim=by_claim)
            except NameTaken:
                if name is not None:
                    raise
            else:
                return token_store.add_login(conn, account, token, self._core.now(), None)

    def register(
        self, conn: Connection, caller: Caller | None, name: str, password_hash: str, token: str
    ) -> Login:
        """A new account; or the calling guest, upgraded in place so that it keeps everything."""
        if caller is None:
            return self._log_in(conn, self._add(conn, name, password_hash), token)
        account_id = caller.account.id
        upgrade = update(accounts).where(accounts.c.id == account_id, accounts.c.guest)
        if not conn.execute(upgrade.values(guest=False, password_hash=password_hash)).rowcount:
            raise Conflict("This account is registered already. Send no token to make another.")
        logins = update(tokens).where(tokens.c.account_id == account_id, tokens.c.name.is_(None))
        conn.execute(logins.values(expires_at=self._expiry()))
        return self._log_in(conn, self.change(conn, account_id, name=name), token)

    async def check_login(self, name: str, password: str, address: str) -> tuple[Account, str]:
        """The account and the hash that the password matched, for `log_in`."""
        await self._core.limits.hit("logins", address)
        await self._core.limits.hit("password_attempts", f"{address} {name_key(name)}")
        query = select(*COLUMNS, accounts.c.password_hash, accounts.c.banned).where(
            accounts.c.name_key == name_key(name)
        )
        row = await self._core.db.read(lambda conn: conn.execute(query).first())
        matches = await self.passwords.matches(None if row is None else row.password_hash, password)
        if row is None or not matches:
            raise _wrong_login()
        if row.banned:
            raise token_store.banned()
        return Account.of(row), row.password_hash

    def log_in(self, conn: Connection, account: Account, password_hash: str, token: str) -> Login:
        # The password may have been changed while it was being checked.
        query = select(accounts.c.password_hash).where(accounts.c.id == account.id)
        if conn.scalar(query.with_for_update(key_share=True)) != password_hash:
            raise _wrong_login()
        return self._log_in(conn, account, token)

    async def confirm_password(self, account: Account, password: str, address: str) -> None:
        """Ask again for the password of someone who is logged in."""
        try:
            await self.check_login(account.name, password, address)
        except Unauthenticated:
            raise Forbidden("That is not this account's password.") from None

    def change(
        self, conn: Connection, account_id: str, name: str | None = None, bot: bool | None = None
    ) -> Account:
        this = update(accounts).where(accounts.c.id == account_id, accounts.c.name.is_not(None))
        if name is not None and name != find_account(conn, account_id).name:
            check_not_muted(conn, account_id, self._core.now())
            names.check_not_taken_away(conn, name, account_id)
            self.rename(conn, account_id, name)
        if bot:
            conn.execute(this.values(bot=True))
        elif bot is False and find_account(conn, account_id).bot:
            raise Conflict("A bot account stays one, so that its ratings stay apart from people's.")
        self.changes.announce(conn, account_id)
        return find_account(conn, account_id)

    def rename(self, conn: Connection, account_id: str, name: str) -> None:
        names.check_free(conn, name, account_id)
        this = update(accounts).where(accounts.c.id == account_id, accounts.c.name.is_not(None))
        try:
            conn.execute(this.values(name=name, **_keys(name)))
        except IntegrityError:
            raise names.taken() from None
        self.changes.announce(conn, account_id)

    def set_password(self, conn: Connection, caller: Caller, password_hash: str) -> None:
        """Change the password, and end every login but the caller's."""
        account_id = caller.account.id
        this = update(accounts).where(accounts.c.id == account_id)
        conn.execute(this.values(password_hash=password_hash))
        logins = delete(tokens).where(tokens.c.account_id == account_id, tokens.c.name.is_(None))
        conn.execute(logins.where(tokens.c.id != caller.token_id))
        conn.execute(delete(password_resets).where(password_resets.c.account_id == account_id))
        self.changes.announce(conn, account_id)

    def revoke(self, conn: Connection, account_id: str, token_id: str) -> None:
        this = delete(tokens).where(tokens.c.account_id == account_id, tokens.c.id == token_id)
        if not conn.execute(this).rowcount:
            raise NotFound("You have no token with that id.")
        self.changes.announce(conn, account_id)

    def _add(
        self, conn: Connection, name: str, password_hash: str | None, *, by_claim: bool = False
    ) -> Account:
        account = Account(new_id(), name, password_hash is None, False, self._core.now())
        names.check_free(conn, name, account.id)
        row = {**_keys(name), "password_hash": password_hash, "banned": False, "by_claim": by_claim}
        statement = upsert(conn, accounts).on_conflict_do_nothing().returning(accounts.c.id)
        if conn.execute(statement, {**account._asdict(), **row}).first() is None:
            raise names.taken()
        return account

    def _log_in(self, conn: Connection, account: Account, token: str) -> Login:
        return token_store.add_login(conn, account, token, self._core.now(), self._expiry())

    def _expiry(self) -> int:
        return self._core.now() + self._core.settings.login_seconds * SECOND


def _keys(name: str) -> dict[str, str | None]:
    return {"name_key": name_key(name), "name_shape": names.shape_of(name)}


def _wrong_login() -> Unauthenticated:
    return Unauthenticated("The name or the password is wrong.")
