"""A season's rows as values, and the queries that load them."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import orjson
from sqlalchemy import ColumnElement, Connection, Row, Select, func, select

from dicehall.errors import NotFound
from dicehall.seasons.requests import MAX_FIELD, SeasonSettings
from dicehall.storage.tables.seasons import events, links, members, seasons
from dicehall.storage.tables.tournaments import audit, entries, tournaments


@dataclass(frozen=True, slots=True)
class Season:
    id: str
    account_id: str | None
    settings: SeasonSettings
    version: int
    created_at: int

    @classmethod
    def of(cls, row: Row[*tuple[Any, ...]]) -> "Season":
        settings = SeasonSettings.model_validate_json(row.settings)
        return cls(row.id, row.account_id, settings, row.version, row.created_at)


class Event(NamedTuple):
    id: str
    name: str
    status: str
    version: int
    started_at: int | None
    size: int  # its entries, with those that left

    @property
    def counts(self) -> bool:
        return self.status == "finished" and self.size <= MAX_FIELD


class Member(NamedTuple):
    id: str
    name: str
    name_key: str
    rating: float | None = None
    active: bool = True


class Appearance(NamedTuple):
    """An entry of one of the season's events."""

    id: str
    name: str
    name_key: str
    rating: float | None
    account_id: str | None
    claim_hash: str | None
    in_field: bool
    left_because: str | None


class Stored(NamedTuple):
    """All that the list of members is worked out from."""

    members: list[Member]
    links: dict[str, str]
    appearances: list[tuple[Event, list[Appearance]]]
    reissued: set[str]  # the entries whose claim link an organiser has replaced
    whole: bool  # no event was left out for its size


def no_such_season() -> NotFound:
    return NotFound("There is no such season, or it is private.")


def find_season(conn: Connection, season_id: str, viewer: str | None, lock: bool = False) -> Season:
    """A private season is `NotFound` to all but its organiser and its events' players."""
    query = select(seasons).where(seasons.c.id == season_id)
    if (row := conn.execute(query.with_for_update() if lock else query).first()) is None:
        raise no_such_season()
    if row.visibility == "private" and not (
        viewer and conn.scalar(query.where(concerning(viewer)))
    ):
        raise no_such_season()
    return Season.of(row)


def played_by(account_id: str) -> Select[Any]:
    """The ids of the seasons in whose events an account has an entry."""
    joined = events.join(entries, entries.c.tournament_id == events.c.tournament_id)
    return select(events.c.season_id).select_from(joined).where(entries.c.account_id == account_id)


def concerning(account_id: str) -> ColumnElement[bool]:
    in_good_standing = entries.c.left_because.is_distinct_from("disqualified")
    playing = seasons.c.id.in_(played_by(account_id).where(in_good_standing))
    return (seasons.c.account_id == account_id) | playing


def newest(
    conn: Connection, which: ColumnElement[bool], before: str | None, limit: int | None
) -> list[Season]:
    query = select(seasons).where(which).order_by(seasons.c.id.desc()).limit(limit)
    if before is not None:
        query = query.where(seasons.c.id < before)
    return [Season.of(row) for row in conn.execute(query)]


def season_of(conn: Connection, tournament_id: str) -> str | None:
    found: str | None = conn.scalar(
        select(events.c.season_id).where(events.c.tournament_id == tournament_id)
    )
    return found


def find_events(conn: Connection, season_id: str) -> list[Event]:
    """In the order in which they started; then the others, as they were made."""
    size = select(func.count()).where(entries.c.tournament_id == tournaments.c.id)
    columns = tournaments.c.id, tournaments.c.settings, tournaments.c.status, tournaments.c.version
    query = select(*columns, tournaments.c.started_at, size.scalar_subquery())
    rows = conn.execute(query.join_from(tournaments, events).where(events.c.season_id == season_id))
    found = [Event(id, orjson.loads(settings)["name"], *rest) for id, settings, *rest in rows]
    return sorted(found, key=lambda event: (not event.started_at, event.started_at or 0, event.id))


def find_appearances(conn: Connection, tournament_id: str) -> list[Appearance]:
    query = select(*(entries.c[name] for name in Appearance._fields))
    people = query.where(entries.c.tournament_id == tournament_id, entries.c.bot.is_(None))
    return list(map(Appearance._make, conn.execute(people.order_by(entries.c.seed))))


def load(conn: Connection, season_id: str, its_events: list[Event]) -> Stored:
    listed = select(*(members.c[name] for name in Member._fields))
    linked = select(links.c.entry_id, links.c.member_id).where(links.c.season_id == season_id)
    reissues = select(audit.c.body).where(
        audit.c.tournament_id.in_([each.id for each in its_events]),
        audit.c.body.startswith('{"action":"link_reissued"', autoescape=True),
    )
    return Stored(
        list(map(Member._make, conn.execute(listed.where(members.c.season_id == season_id)))),
        {row.entry_id: row.member_id for row in conn.execute(linked)},
        [(each, find_appearances(conn, each.id)) for each in its_events if each.size <= MAX_FIELD],
        {orjson.loads(line)["entry_id"] for line in conn.scalars(reissues)},
        all(each.size <= MAX_FIELD for each in its_events),
    )
