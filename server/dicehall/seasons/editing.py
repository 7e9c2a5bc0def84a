"""The changes to a season's settings and members."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, bindparam, delete, insert, update

from dicehall.accounts import Caller
from dicehall.errors import Conflict, Forbidden, InvalidRequest, NameTaken
from dicehall.ids import new_id
from dicehall.seasons.records import Event, Member, Season
from dicehall.seasons.requests import MAX_FIELD, MemberChanges, SeasonChanges
from dicehall.seasons.roster import Roster
from dicehall.seasons.table import TableRow
from dicehall.storage.tables.seasons import events, links, members, seasons
from dicehall.wire import name_key


@dataclass(frozen=True, slots=True)
class View:
    """A whole season at one moment."""

    season: Season
    events: list[Event]
    roster: Roster
    table: list[TableRow]


def check_organiser(season: Season, caller: Caller) -> None:
    if season.account_id != caller.account.id:
        raise Forbidden("Only the season's organiser can do that.")
    caller.require("organise")


def store_members(conn: Connection, season_id: str, new: Collection[Member]) -> None:
    if new:
        conn.execute(insert(members), [each._asdict() | {"season_id": season_id} for each in new])


def store_links(conn: Connection, season_id: str, new: dict[str, str]) -> None:
    if rows := [{"season_id": season_id, "entry_id": e, "member_id": m} for e, m in new.items()]:
        conn.execute(insert(links), rows)


def drop_links(conn: Connection, entry_ids: Collection[str]) -> None:
    if entry_ids:
        statement = delete(links).where(links.c.entry_id == bindparam("entry"))
        conn.execute(statement, [{"entry": each} for each in entry_ids])


def change_settings(conn: Connection, season: Season, changes: SeasonChanges) -> None:
    given = changes.model_dump(exclude_unset=True)
    kept = {name: value for name, value in given.items() if value is not None or name == "best"}
    settings = season.settings.model_copy(update=kept)
    values = {"settings": settings.model_dump_json(), "visibility": settings.visibility}
    conn.execute(update(seasons).where(seasons.c.id == season.id), values)


def remove(conn: Connection, season: Season) -> None:
    """Its tournaments stay."""
    for table in (links, members, events):
        conn.execute(delete(table).where(table.c.season_id == season.id))
    conn.execute(delete(seasons).where(seasons.c.id == season.id))


def new_member(name: str, rating: float | None) -> Member:
    return Member(new_id(), name, name_key(name), rating)


def add_members(conn: Connection, view: View, new: Sequence[Member]) -> None:
    for member in new:
        _check_name(view, member.name_key)
    if len(view.roster.members) + len(new) > 2 * MAX_FIELD:
        raise Conflict(f"A season has at most {2 * MAX_FIELD:,} members, with those who left.")
    store_members(conn, view.season.id, new)


def change_member(conn: Connection, view: View, member_id: str, changes: MemberChanges) -> Member:
    member = view.roster.member(member_id)
    given = changes.model_dump(exclude_unset=True)
    values = {name: value for name, value in given.items() if value is not None or name == "rating"}
    if changes.name is not None:
        values["name_key"] = name_key(changes.name)
        if values["name_key"] != member.name_key:
            _check_name(view, values["name_key"])
    return _update(conn, view, member, values)


def remove_member(conn: Connection, view: View, member_id: str) -> None:
    """One who has had an entry stays in the table, and is only left out of new events."""
    member = view.roster.member(member_id)
    if member_id in view.roster.links.values():
        _update(conn, view, member, {"active": False})
    else:
        conn.execute(delete(members).filter_by(season_id=view.season.id, id=member_id))


def merge_members(conn: Connection, view: View, member_id: str, into: str) -> None:
    if view.roster.member(member_id) == view.roster.member(into):
        raise InvalidRequest("into: name another member.")
    moved = update(links).filter_by(season_id=view.season.id, member_id=member_id)
    conn.execute(moved.values(member_id=into))
    conn.execute(delete(members).filter_by(season_id=view.season.id, id=member_id))


def _update(conn: Connection, view: View, member: Member, values: dict[str, Any]) -> Member:
    if values:
        this = update(members).filter_by(season_id=view.season.id, id=member.id)
        conn.execute(this.values(values))
    return member._replace(**values)


def _check_name(view: View, key: str) -> None:
    if namesake := view.roster.by_name.get(key):
        name = view.roster.members[namesake].name
        raise NameTaken(f"There is already a member called {name}. Add an initial.")
