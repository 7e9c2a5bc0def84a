"""A tournament's rows as values, and the queries that load them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, Literal

import orjson
from sqlalchemy import ColumnElement, Connection, Row, bindparam, func, select

from dicehall.errors import NotFound
from dicehall.pairing.model import Entrant, Pairing, Result, Tally
from dicehall.storage.tables.tournaments import entries, pairings, tournaments
from dicehall.tournaments.requests import CommonSettings, Status
from dicehall.tournaments.stages import Stage

State = Literal["scheduled", "ready", "playing", "decided"]
Leaving = Literal["withdrew", "no_shows", "not_checked_in", "disqualified"]

IN_PLAY = ("ready", "playing")
FIRST_BYE = 100_000  # the position of a round's first bye, after every table

_TOURNAMENT = select(tournaments).where(tournaments.c.id == bindparam("id"))
_LOCK_TOURNAMENT = _TOURNAMENT.with_for_update()
_PLAYING = select(pairings).where(pairings.c.match_id == bindparam("match"))


@dataclass(slots=True)
class Tournament:
    """The columns are explained in `storage.tables.tournaments`."""

    id: str
    settings: CommonSettings
    stages: list[Stage]
    lot: str
    created_at: int
    status: Status = "open"
    stage_number: int = 1
    round: int = 0
    through: int | None = None
    paused: bool = False
    waiting: bool = False
    note: str | None = None
    version: int = 0
    pairing_version: int = 0
    due_at: int | None = None
    pushed: int = 0
    removed: int = 0
    started_at: int | None = None
    finished_at: int | None = None
    apart: Sequence[Sequence[str]] = ()
    timer_from: int | None = None
    timer_left: int | None = None

    @classmethod
    def of(cls, row: Row[*tuple[Any, ...]]) -> "Tournament":
        columns = row._asdict()
        del columns["game"], columns["visibility"]
        columns["settings"] = CommonSettings.model_validate_json(row.settings)
        columns["stages"] = [Stage.of(stored) for stored in orjson.loads(row.stages)]
        columns["apart"] = orjson.loads(row.apart)
        return cls(**columns)

    def row(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.__slots__} | {
            "settings": self.settings.model_dump_json(),
            "stages": _json([stage.stored() for stage in self.stages]),
            "apart": _json(self.apart),
            "game": self.settings.game,
            "visibility": self.settings.visibility,
        }

    @property
    def stage(self) -> Stage:
        """The stage that is being played, or that will be first."""
        return self.stages[self.stage_number - 1]

    @property
    def next_stage(self) -> Stage | None:
        return self.stages[self.stage_number] if self.stage_number < len(self.stages) else None

    @property
    def between_stages(self) -> bool:
        return self.status == "running" and self.stage.ended_at is not None

    def finish(self, now: int) -> None:
        self.status, self.finished_at = "finished", now
        self.stage.ended_at, self.waiting = None, False

    def reopen(self) -> None:
        """The current stage may have more to play, even if it had ended."""
        self.status, self.finished_at = "running", None
        self.stage.ended_at, self.waiting = None, False

    @property
    def takes_entries_now(self) -> bool:
        """Entries join the first stage or none."""
        return self.stage_number == 1 and self.stage.ended_at is None

    def stage_of(self, fixture: "Fixture") -> Stage:
        return self.stages[fixture.stage - 1]


@dataclass(frozen=True, slots=True)
class Entry:
    id: str
    tournament_id: str
    name: str
    name_key: str
    seed: int
    rating: float | None = None
    account_id: str | None = None
    bot: str | None = None
    claim_hash: str | None = None
    checked_in: bool = False
    in_field: bool = True
    left_because: Leaving | None = None
    no_shows: int = 0
    byes: dict[int, float] = field(default_factory=dict)
    paused: bool = False
    playing: bool = False
    tally: Tally = field(default_factory=Tally)

    @classmethod
    def of(cls, row: Row[*tuple[Any, ...]]) -> "Entry":
        columns = row._asdict()
        columns["byes"] = dict(orjson.loads(row.byes))
        columns["tally"] = Tally(**orjson.loads(row.tally))
        return cls(**columns)

    def row(self) -> dict[str, Any]:
        columns = {name: getattr(self, name) for name in self.__slots__}
        return columns | {"byes": _json(sorted(self.byes.items())), "tally": _json(self.tally)}

    def entrant(self) -> Entrant:
        return Entrant(self.id, self.active, self.status == "disqualified", self.byes, self.tally)

    @property
    def active(self) -> bool:
        return self.left_because is None

    @property
    def status(self) -> str:
        if self.left_because == "disqualified":
            return "disqualified"
        return "active" if self.active else "withdrawn"


@dataclass(frozen=True, slots=True, kw_only=True)
class Fixture(Pairing):
    """A stored pairing, with its table and its matches."""

    tournament_id: str
    stage: int
    position: int
    state: State
    matches: tuple[str, ...] = ()
    match_id: str | None = None
    seated: tuple[str, ...] = ()
    outcomes: tuple[Result, ...] = ()
    reports: Mapping[str, Result] = field(default_factory=dict)
    computers_only: bool = False
    version: int = 0

    @classmethod
    def of(cls, row: Row[*tuple[Any, ...]]) -> "Fixture":
        columns = row._asdict()
        for name in ("entries", "matches", "seated"):
            columns[name] = tuple(orjson.loads(columns[name]))
        columns["outcomes"] = tuple(map(_result, orjson.loads(row.outcomes)))
        columns["result"] = row.result and _result(orjson.loads(row.result))
        columns["reports"] = {e: _result(each) for e, each in orjson.loads(row.reports).items()}
        return cls(**columns)

    def row(self) -> dict[str, Any]:
        columns = {column.name: getattr(self, column.name) for column in fields(self)}
        for name in ("entries", "matches", "seated", "outcomes", "reports"):
            columns[name] = _json(columns[name])
        return columns | {"result": self.result and _json(self.result)}

    @property
    def table(self) -> int | None:
        return self.position if self.position < FIRST_BYE else None

    @property
    def is_bye(self) -> bool:
        return self.table is None

    @property
    def place(self) -> str:
        return f"Round {self.round}, table {self.table}"


def _json(value: object) -> str:
    return orjson.dumps(value).decode()


def _result(stored: dict[str, Any]) -> Result:
    for name in ("winners", "forfeits", "resigned", "unscored"):
        stored[name] = tuple(stored.get(name, ()))
    return Result(**stored)


def no_such_tournament() -> NotFound:
    return NotFound("There is no such tournament, or it is private.")


def find_tournament(conn: Connection, tournament_id: str, *, lock: bool = False) -> Tournament:
    query = _LOCK_TOURNAMENT if lock else _TOURNAMENT
    if (row := conn.execute(query, {"id": tournament_id}).first()) is None:
        raise no_such_tournament()
    return Tournament.of(row)


def find_entries(conn: Connection, tournament_id: str, *where: ColumnElement[bool]) -> list[Entry]:
    query = select(entries).where(entries.c.tournament_id == tournament_id, *where)
    return [Entry.of(row) for row in conn.execute(query.order_by(entries.c.seed, entries.c.id))]


def field_by_seed(conn: Connection, tournament_id: str) -> Sequence[str]:
    """The ids of the entries that were there at the start, or came later."""
    query = select(entries.c.id).where(entries.c.tournament_id == tournament_id, entries.c.in_field)
    return conn.scalars(query.order_by(entries.c.seed, entries.c.id)).all()


def find_entry(conn: Connection, tournament_id: str, entry_id: str) -> Entry:
    if not (found := find_entries(conn, tournament_id, entries.c.id == entry_id)):
        raise NotFound("This tournament has no such entry.")
    return found[0]


def entry_of(conn: Connection, tournament_id: str, account_id: str) -> Entry | None:
    return next(iter(find_entries(conn, tournament_id, entries.c.account_id == account_id)), None)


def entries_in(conn: Connection, *fixtures: Fixture) -> dict[str, Entry]:
    wanted = {entry for fixture in fixtures for entry in fixture.entries}
    rows = conn.execute(select(entries).where(entries.c.id.in_(wanted)))
    return {row.id: Entry.of(row) for row in rows}


def count_active(conn: Connection, tournament_id: str) -> int:
    active = (entries.c.tournament_id == tournament_id, entries.c.left_because.is_(None))
    return conn.execute(select(func.count()).where(*active)).scalar_one()


def find_fixtures(
    conn: Connection, tournament_id: str, *where: ColumnElement[bool], limit: int | None = None
) -> list[Fixture]:
    query = select(pairings).where(pairings.c.tournament_id == tournament_id, *where)
    rows = conn.execute(query.order_by(pairings.c.round, pairings.c.position).limit(limit))
    return [Fixture.of(row) for row in rows]


def find_fixture(conn: Connection, tournament_id: str, pairing_id: str) -> Fixture:
    if not (found := find_fixtures(conn, tournament_id, pairings.c.id == pairing_id)):
        raise NotFound("This tournament has no such pairing. It may have been taken back.")
    return found[0]


def fixture_playing(conn: Connection, match_id: str) -> Fixture | None:
    row = conn.execute(_PLAYING, {"match": match_id}).first()
    return None if row is None else Fixture.of(row)


def count_fixtures(conn: Connection, tournament_id: str, *where: ColumnElement[bool]) -> int:
    query = select(func.count()).where(pairings.c.tournament_id == tournament_id, *where)
    return conn.execute(query).scalar_one()


def any_fixture(conn: Connection, tournament_id: str, *where: ColumnElement[bool]) -> bool:
    query = select(pairings.c.id).where(pairings.c.tournament_id == tournament_id, *where)
    return conn.scalar(query.limit(1)) is not None


def holding_up() -> ColumnElement[bool]:
    """Whether a pairing is one that the next round waits for."""
    return in_play() & pairings.c.postponed.is_(None)


def in_play() -> ColumnElement[bool]:
    return pairings.c.state.in_(IN_PLAY)


def involving(entry_id: str) -> ColumnElement[bool]:
    return pairings.c.entries.contains(_json(entry_id), autoescape=True)
