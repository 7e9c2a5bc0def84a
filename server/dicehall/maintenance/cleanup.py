"""Remove expired tokens, and guests who never played."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from sqlalchemy import Column, Connection, delete, select, update

from dicehall.accounts.changes import mark_changed
from dicehall.core import Core
from dicehall.storage.tables import all_tables
from dicehall.storage.tables.accounts import accounts, tokens
from dicehall.times import DAY, SECOND

BATCH = 200
"""The most rows in one transaction, which on SQLite holds up moves for as long as it lasts."""

_EVERY_SECONDS = 600
_REMOVAL_DELAY = 60 * SECOND
_CLOSED_GUEST = accounts.c.guest & accounts.c.name.is_(None)


class Cleanup:
    """A guest goes in two steps.

    First it loses its tokens and its name, and every node closes its sockets. Its row goes later,
    when no request that was already under way can still want to refer to it.
    """

    def __init__(self, core: Core) -> None:
        self._core = core
        self._references = _references()
        self._checked_up_to = ""
        core.jobs.every(_EVERY_SECONDS, self.clean_up)

    async def clean_up(self) -> None:
        await self._remove_expired_tokens()
        await self._remove_closed_guests()
        await self._close_unused_guests()

    async def _remove_expired_tokens(self) -> None:
        expired = select(tokens.c.id).where(tokens.c.expires_at <= self._core.now()).limit(BATCH)
        removal = delete(tokens).where(tokens.c.id.in_(expired.with_for_update(skip_locked=True)))
        while await self._core.db.write(lambda conn: conn.execute(removal).rowcount) == BATCH:
            pass

    async def _close_unused_guests(self) -> None:
        # Ids sort by age, so each account is looked at once, when it becomes old enough.
        created_by = self._core.now() - self._core.settings.unused_guest_seconds * SECOND
        while ids := await self._core.db.read(
            partial(_next_old_enough, self._checked_up_to, created_by)
        ):
            if unused := await self._core.db.read(partial(self._unused, ids)):
                await self._core.db.write(partial(self._close, unused))
            self._checked_up_to = ids[-1]

    async def _remove_closed_guests(self) -> None:
        now = self._core.now()
        closed = select(accounts.c.id).where(
            accounts.c.changed_at.between(now - 90 * DAY, now - _REMOVAL_DELAY), _CLOSED_GUEST
        )
        ids = await self._core.db.read(lambda conn: conn.scalars(closed).all())
        for start in range(0, len(ids), BATCH):
            batch = ids[start : start + BATCH]
            if unused := await self._core.db.read(partial(self._unused, batch)):
                await self._core.db.write(partial(self._remove, unused))

    def _unused(self, ids: Sequence[str], conn: Connection, *, lock: bool = False) -> list[str]:
        """The guests among these to whom no match, tournament or other record refers."""
        guests = select(accounts.c.id).where(
            accounts.c.id.in_(ids), accounts.c.guest, ~accounts.c.banned
        )
        if lock:
            guests = guests.order_by(accounts.c.id).with_for_update()
        unused = set(conn.scalars(guests))
        for column in self._references:
            if unused:
                unused -= set(conn.scalars(select(column).where(column.in_(unused)).distinct()))
        return sorted(unused)

    def _close(self, ids: Sequence[str], conn: Connection) -> None:
        unused = self._unused(ids, conn, lock=True)
        conn.execute(delete(tokens).where(tokens.c.account_id.in_(unused)))
        named = update(accounts).where(accounts.c.id.in_(unused), accounts.c.name.is_not(None))
        closed = named.values(name=None, name_key=None).returning(accounts.c.id)
        for account_id in conn.scalars(closed).all():
            mark_changed(conn, account_id, self._core.now())

    def _remove(self, ids: Sequence[str], conn: Connection) -> None:
        unused = self._unused(ids, conn, lock=True)
        conn.execute(delete(accounts).where(accounts.c.id.in_(unused), _CLOSED_GUEST))


def _next_old_enough(after: str, created_by: int, conn: Connection) -> list[str]:
    page = select(accounts.c.id, accounts.c.created_at).where(accounts.c.id > after)
    ids = []
    for account_id, created_at in conn.execute(page.order_by(accounts.c.id).limit(BATCH)).all():
        if created_at > created_by:
            break
        ids.append(account_id)
    return ids


def _references() -> list[Column[Any]]:
    """Every column, of any feature, that refers to an account and would outlive it."""
    return [
        key.parent
        for table in all_tables().sorted_tables
        for key in table.foreign_keys
        if key.references(accounts) and key.ondelete is None
    ]
