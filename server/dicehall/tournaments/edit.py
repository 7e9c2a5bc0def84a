"""A tournament that is locked for a change, with the means to make and record one."""

from dataclasses import dataclass, replace
from typing import Any

import orjson
from sqlalchemy import ColumnElement, Connection, bindparam, delete, func, insert, select, update

from dicehall.accounts import Caller
from dicehall.core.uptime import Uptime
from dicehall.errors import Conflict
from dicehall.notices import Notices
from dicehall.pairing import Format
from dicehall.pairing.model import Result
from dicehall.storage.tables.tournaments import audit, entries, pairings
from dicehall.tournaments import tallies
from dicehall.tournaments.play import TournamentMatches, stop, stop_all
from dicehall.tournaments.records import Entry, Fixture, Tournament
from dicehall.tournaments.requests import CommonSettings, Status
from dicehall.tournaments.snapshot import Snapshot

_STATUS_WORDS = {
    "open": "has not started",
    "running": "has started",
    "finished": "has finished",
    "cancelled": "was cancelled",
}
_CHANGE_FIXTURE = update(pairings).where(pairings.c.id == bindparam("which"))


@dataclass
class TournamentEdit:
    """Whatever is done to `tournament` is stored when the edit ends."""

    conn: Connection
    tournament: Tournament
    now: int
    caller: Caller | None
    matches: TournamentMatches
    notices: Notices
    invalidates_pairing: bool
    """Whether a step that was worked out before this change must be worked out again."""
    uptime: Uptime
    earlier: Snapshot | None
    """What this node last loaded of the tournament."""

    @property
    def id(self) -> str:
        return self.tournament.id

    @property
    def settings(self) -> CommonSettings:
        return self.tournament.settings

    @property
    def format(self) -> Format:
        """That of the current stage."""
        return self.tournament.stage.format

    def snapshot(self) -> Snapshot:
        """The tournament as this edit has left it so far. It is costly in a large one."""
        return Snapshot.load(self.conn, self.tournament, self.earlier)

    def require(self, *statuses: Status) -> None:
        if self.tournament.status not in statuses:
            words = _STATUS_WORDS[self.tournament.status]
            raise Conflict(f"That cannot be done now: the tournament {words}.")

    def log(self, action: str, text: str, reason: str | None = None, **about: object) -> None:
        last = select(func.max(audit.c.seq)).where(audit.c.tournament_id == self.id)
        line = {
            "tournament_id": self.id,
            "seq": (self.conn.scalar(last) or 0) + 1,
            "at": self.now,
            "account_id": self.caller and self.caller.account.id,
            "body": orjson.dumps(
                {"action": action, "text": text, "reason": reason, **about}
            ).decode(),
        }
        self.conn.execute(insert(audit), line)

    def change_entry(self, entry: Entry, **changes: Any) -> Entry:
        changed = replace(entry, **changes)
        row = changed.row()
        values = {name: row[name] for name in changes}
        self.conn.execute(update(entries).where(entries.c.id == entry.id), values)
        return changed

    def change_fixture(self, fixture: Fixture, **changes: Any) -> Fixture:
        stage = self.tournament.stage_of(fixture)
        if changes.get("result") and stage is self.tournament.stage and stage.format.continuous:
            changes["result"] = tallies.count(
                self.conn, stage, fixture, changes["result"], self.now
            )
        changed = replace(fixture, version=self.tournament.version, **changes)
        row = changed.row()
        values = {name: row[name] for name in ("version", *changes)}
        self.conn.execute(_CHANGE_FIXTURE, {"which": fixture.id, **values})
        return changed

    def change_fixtures(self, *where: ColumnElement[bool], **columns: Any) -> None:
        """Set columns, in their stored form, of any number of pairings in one statement."""
        these = update(pairings).where(pairings.c.tournament_id == self.id, *where)
        self.conn.execute(these.values(version=self.tournament.version, **columns))

    def decide(self, fixture: Fixture, result: Result) -> Fixture:
        """Give a pairing its result, and stop any match that it still has in play."""
        stop(self.conn, fixture, result.winners)
        return self.change_fixture(
            fixture, state="decided", match_id=None, result=result, reports={}
        )

    def remove_fixtures(self, *where: ColumnElement[bool]) -> None:
        stop_all(self.conn, self.id, *where)
        these = delete(pairings).where(pairings.c.tournament_id == self.id, *where)
        if self.conn.execute(these).rowcount:
            self.tournament.removed = self.tournament.version
