"""A tournament that is locked for a change, with the means to make and record one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import orjson
from sqlalchemy import Connection, bindparam, delete, func, insert, select, update

from dicehall.accounts import Caller
from dicehall.errors import Conflict
from dicehall.notices import Notices
from dicehall.pairing import Format
from dicehall.pairing.model import Result
from dicehall.storage.tables.tournaments import audit, entries, pairings
from dicehall.tournaments.play import TournamentMatches, stop
from dicehall.tournaments.records import Entry, Fixture, Tournament
from dicehall.tournaments.requests import CommonSettings, Status

_STATUS_WORDS = {
    "open": "has not started",
    "running": "has started",
    "finished": "has finished",
    "cancelled": "was cancelled",
}
_REMOVED_AT_ONCE = 500
_CHANGE_FIXTURE = update(pairings).where(pairings.c.id == bindparam("which"))


def quoted(name: str) -> str:
    """A name as the audit log has it, in marks by which `remove_name` can find it again."""
    return f"“{name}”"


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

    def remove_name(self, entry: Entry, instead: str) -> None:
        """Take an entry's names, past and present, out of the audit log."""
        ours = audit.c.tournament_id == self.id
        rows = self.conn.execute(select(audit.c.seq, audit.c.body).where(ours))
        lines = {seq: orjson.loads(body) for seq, body in rows}
        names = {quoted(entry.name)} | {
            line["text"].partition(" was renamed ")[0]
            for line in lines.values()
            if line["action"] == "entry_renamed" and line["entry_id"] == entry.id
        }
        for seq, line in lines.items():
            if found := [name for name in names if name in line["text"]]:
                for name in found:
                    line["text"] = line["text"].replace(name, quoted(instead))
                this = update(audit).where(ours, audit.c.seq == seq)
                self.conn.execute(this.values(body=orjson.dumps(line).decode()))

    def change_entry(self, entry: Entry, **changes: Any) -> Entry:
        changed = replace(entry, **changes)
        row = changed.row()
        values = {name: row[name] for name in changes}
        self.conn.execute(update(entries).where(entries.c.id == entry.id), values)
        return changed

    def add_fixtures(self, fixtures: Sequence[Fixture]) -> None:
        if fixtures:
            rows = [fixture.row() | {"version": self.tournament.version} for fixture in fixtures]
            self.conn.execute(insert(pairings), rows)

    def change_fixture(self, fixture: Fixture, **changes: Any) -> Fixture:
        changed = replace(fixture, version=self.tournament.version, **changes)
        row = changed.row()
        values = {name: row[name] for name in ("version", *changes)}
        self.conn.execute(_CHANGE_FIXTURE, {"which": fixture.id, **values})
        return changed

    def decide(self, fixture: Fixture, result: Result) -> Fixture:
        """Give a pairing its result, and stop any match that it still has in play."""
        stop(self.conn, fixture, result.winners)
        return self.change_fixture(
            fixture, state="decided", match_id=None, result=result, reports={}
        )

    def remove_fixtures(self, fixtures: Sequence[Fixture]) -> None:
        for fixture in fixtures:
            stop(self.conn, fixture)
        for start in range(0, len(fixtures), _REMOVED_AT_ONCE):
            ids = [fixture.id for fixture in fixtures[start : start + _REMOVED_AT_ONCE]]
            self.conn.execute(delete(pairings).where(pairings.c.id.in_(ids)))
            self.tournament.removed = self.tournament.version
