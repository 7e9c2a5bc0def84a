"""Telling a tournament's players that its scheduled start is near."""

from functools import partial

from sqlalchemy import Connection, select

from dicehall.core import Core
from dicehall.notices import Notices
from dicehall.storage import upsert
from dicehall.storage.tables.reminders import start_reminders
from dicehall.storage.tables.tournaments import entries, tournaments
from dicehall.times import SECOND, from_datetime, to_wire
from dicehall.tournaments.records import find_tournament

WARNING = 15 * 60 * SECOND
"""A start that is moved gets another notice, but never within this long of the last."""

_AT_ONCE = 20


class StartReminders:
    def __init__(self, core: Core, notices: Notices) -> None:
        self._core = core
        self._notices = notices
        core.jobs.every(5, self._sweep)

    async def _sweep(self) -> None:
        now = self._core.now()
        told = select(start_reminders.c.tournament_id).where(
            start_reminders.c.tournament_id == tournaments.c.id,
            start_reminders.c.sent_at >= now - WARNING,
        )
        # An open tournament is next due at its start.
        near = select(tournaments.c.id).where(
            tournaments.c.due_at.between(now, now + WARNING),
            tournaments.c.status == "open",
            ~told.exists(),
        )
        found = await self._core.db.read(lambda conn: conn.scalars(near.limit(_AT_ONCE)).all())
        for tournament_id in found:
            await self._core.db.write(partial(self._remind, tournament_id, now))

    def _remind(self, tournament_id: str, now: int, conn: Connection) -> None:
        tournament = find_tournament(conn, tournament_id)
        if tournament.status != "open" or tournament.settings.starts_at is None:
            return
        note = upsert(conn, start_reminders).values(tournament_id=tournament_id, sent_at=now)
        note = note.on_conflict_do_update(
            index_elements=["tournament_id"],
            set_={"sent_at": now},
            where=start_reminders.c.sent_at < now - WARNING,
        )
        if conn.execute(note.returning(start_reminders.c.sent_at)).first() is None:
            return  # another node has sent it
        players = select(entries.c.account_id).where(
            entries.c.tournament_id == tournament_id,
            entries.c.account_id.is_not(None),
            entries.c.left_because.is_(None),
        )
        about = {
            "tournament": tournament_id,
            "starts_at": to_wire(from_datetime(tournament.settings.starts_at)),
        }
        self._notices.send(conn, conn.scalars(players).all(), "tournament_starting", **about)
