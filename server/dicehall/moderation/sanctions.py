"""Acts that reach into any number of matches or tournaments.

The act leaves a note, and any node carries it out in small transactions, after a crash too.
"""

from functools import partial
from typing import Literal

from sqlalchemy import ColumnElement, Connection, delete, select, update

from dicehall.accounts.identity import find_account
from dicehall.core import Core
from dicehall.core.work import Requester
from dicehall.ratings import refunds
from dicehall.storage import upsert
from dicehall.storage.tables.moderation import sanctions
from dicehall.storage.tables.tournaments import entries
from dicehall.tournaments import Tournaments, leaving
from dicehall.tournaments.edit import TournamentEdit
from dicehall.tournaments.records import Entry, entry_of
from dicehall.wire import name_key

Kind = Literal["withdraw", "rename", "strike"]

MATCHES_AT_ONCE = 10
TOURNAMENTS_AT_ONCE = 5
_SANCTIONS_AT_ONCE = 20


def impose(conn: Connection, account_id: str, kind: Kind) -> None:
    note = upsert(conn, sanctions).values(account_id=account_id, kind=kind, after="")
    key = ["account_id", "kind"]
    conn.execute(note.on_conflict_do_update(index_elements=key, set_={"after": ""}))


def lift(conn: Connection, account_id: str, kind: Kind) -> None:
    conn.execute(delete(sanctions).where(_note(account_id, kind)))


def _note(account_id: str, kind: Kind) -> ColumnElement[bool]:
    return (sanctions.c.account_id == account_id) & (sanctions.c.kind == kind)


class Sanctions:
    def __init__(self, core: Core, tournaments: Tournaments) -> None:
        self._core = core
        self._tournaments = tournaments
        self.job = core.jobs.every(2, self._follow_up)

    async def _follow_up(self) -> None:
        """A step of each note, so that a long one holds up no other."""
        query = select(sanctions.c.account_id, sanctions.c.kind).limit(_SANCTIONS_AT_ONCE)
        notes = await self._core.db.read(lambda conn: conn.execute(query).all())
        for account_id, kind in notes:
            async with self._core.work.bulk.turn(Requester("sanctions")):
                await self._core.db.write(partial(self._step, account_id, kind))
        if notes:
            self.job.wake()

    def _step(self, account_id: str, kind: Kind, conn: Connection) -> None:
        this = _note(account_id, kind)
        if (after := conn.scalar(select(sanctions.c.after).where(this).with_for_update())) is None:
            return
        if kind == "strike":
            last = refunds.strike_some(conn, account_id, after, MATCHES_AT_ONCE, self._core.now())
        else:
            last = self._change_entries(conn, account_id, kind, after)
        if last is None:
            lift(conn, account_id, kind)
        else:
            conn.execute(update(sanctions).where(this).values(after=last))

    def _change_entries(
        self, conn: Connection, account_id: str, kind: Kind, after: str
    ) -> str | None:
        """Gives the last tournament that it reached, or None if there are no more."""
        which = entries.c.tournament_id
        query = select(which).where(entries.c.account_id == account_id, which > after)
        ids: list[str] = list(conn.scalars(query.order_by(which).limit(TOURNAMENTS_AT_ONCE)))
        for tournament_id in ids:
            with self._tournaments.edit(conn, tournament_id, invalidates_pairing=False) as edit:
                if entry := entry_of(conn, tournament_id, account_id):
                    (_withdraw if kind == "withdraw" else _rename)(edit, entry)
        return ids[-1] if len(ids) == TOURNAMENTS_AT_ONCE else None


def _withdraw(edit: TournamentEdit, entry: Entry) -> None:
    if edit.tournament.status in ("open", "running"):
        edit.invalidates_pairing = True
        leaving.withdraw(edit, entry)


def _rename(edit: TournamentEdit, entry: Entry) -> None:
    """An entry that an organiser added by name keeps the name that the organiser gave it."""
    if entry.claim_hash is None and entry.account_id is not None:
        name = find_account(edit.conn, entry.account_id).name
        key = name_key(name)
        same = select(entries.c.id).where(
            entries.c.tournament_id == edit.id, entries.c.name_key == key
        )
        edit.change_entry(entry, name=name, name_key=entry.id if edit.conn.scalar(same) else key)
