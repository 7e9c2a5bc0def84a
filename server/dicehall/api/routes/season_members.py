"""A season's list of members."""

from typing import Any

from pydantic import Field
from sqlalchemy import Connection

from dicehall.api.call import Call
from dicehall.api.models import seasons as shown
from dicehall.api.routes.seasons import SEASON
from dicehall.api.routing import Routes
from dicehall.api.tournament_calls import Numbered, page
from dicehall.errors import Conflict, NameTaken
from dicehall.seasons import editing, records, views
from dicehall.seasons.editing import View
from dicehall.seasons.requests import MemberChanges, MemberMerge, NewMember
from dicehall.tournaments import entry_lists
from dicehall.tournaments.entry_lists import MAX_BYTES, Choices
from dicehall.tournaments.views import Json
from dicehall.wire import Query

routes = Routes("Seasons")

MEMBERS = f"{SEASON}/members"
MEMBER = f"{MEMBERS}/{{member}}"


class MemberColumns(Query):
    encoding: str | None = Field(default=None, max_length=40)
    """For text in neither Unicode nor Windows-1252, such as `cp1251`."""
    name_column: str | None = Field(default=None, max_length=300)
    """The names' column, by heading or by number from 1."""
    rating_column: str | None = Field(default=None, max_length=300)
    """The ratings' column; 0 for none."""


@routes.get(MEMBERS, "public", shown.SeasonMembers)
async def list_season_members(call: Call, id: str, query: Numbered) -> Json:
    """List the members. Whoever plays in one of the season's events becomes one."""
    roster = (await call.hall.seasons.view(id, call.viewer)).roster
    return page("members", roster.listed, query, lambda member: views.member(member, roster))


@routes.post(
    MEMBERS, "organise", shown.SeasonMember, status=201, creates=True, errors=[Conflict, NameTaken]
)
async def add_season_member(call: Call, id: str, body: NewMember) -> Any:
    """Add a member by name, for the events to come."""

    def add(conn: Connection, view: View) -> Json:
        member = editing.new_member(body.name, body.rating)
        editing.add_members(conn, view, [member])
        return views.member(member, view.roster)

    return await call.hall.seasons.change(id, call.caller, add, commit=call.create)


@routes.post(
    f"{MEMBERS}/import",
    "organise",
    shown.ImportedMembers,
    creates=True,
    max_body=MAX_BYTES,
    errors=[Conflict],
)
async def import_season_members(call: Call, id: str, body: bytes, query: MemberColumns) -> Any:
    """Add those on an entry list who are not members yet. It is read as for a tournament."""
    season = await call.db.read(lambda conn: records.find_season(conn, id, call.viewer))
    editing.check_organiser(season, call.caller)
    found = await call.core.work.compute(
        lambda: entry_lists.read(body, Choices(**query.model_dump()))
    )
    listed = await call.core.work.compute(
        lambda: [editing.new_member(row.name, row.rating) for row in found.entries]
    )

    def add(conn: Connection, view: View) -> Json:
        new = [member for member in listed if member.name_key not in view.roster.by_name]
        editing.add_members(conn, view, new)
        known = [f"Members already: {len(listed) - len(new):,}."] * (len(new) < len(listed))
        added = [views.member(member, view.roster) for member in new]
        return {"members": added, "warnings": found.warnings + known}

    return await call.hall.seasons.change(id, call.caller, add, commit=call.create)


@routes.patch(MEMBER, "organise", shown.SeasonMember, errors=[NameTaken])
async def change_season_member(call: Call, id: str, member: str, body: MemberChanges) -> Any:
    """Change a member's name or rating, or whether new events start with them."""

    def change(conn: Connection, view: View) -> Json:
        return views.member(editing.change_member(conn, view, member, body), view.roster)

    return await call.hall.seasons.change(id, call.caller, change)


@routes.delete(MEMBER, "read")
async def remove_season_member(call: Call, id: str, member: str) -> None:
    """Leave the season (scope `play`), or remove a member (`organise`). Their results stay."""

    def remove(conn: Connection, view: View) -> None:
        editing.remove_member(conn, view, member)

    await call.hall.seasons.change(id, call.caller, remove, or_member=member)


@routes.post(f"{MEMBER}/merge", "organise")
async def merge_season_members(call: Call, id: str, member: str, body: MemberMerge) -> None:
    """Give a member's results to another who is the same person, and remove the first."""

    def merge(conn: Connection, view: View) -> None:
        editing.merge_members(conn, view, member, body.into)

    await call.hall.seasons.change(id, call.caller, merge)
