"""Adding events to a season, with its members entered, and taking them out."""

from sqlalchemy import Connection, delete, insert, select

from dicehall.accounts import Caller
from dicehall.errors import Conflict, InvalidRequest, NotFound
from dicehall.seasons import editing, records
from dicehall.seasons.editing import View
from dicehall.seasons.requests import MAX_EVENTS, MAX_FIELD, NewSeasonEvent
from dicehall.storage.tables.accounts import blocks
from dicehall.storage.tables.seasons import events, links
from dicehall.storage.tables.tournaments import entries
from dicehall.tournaments import Tournaments, access, entering, settings
from dicehall.tournaments.claims import Issued
from dicehall.tournaments.edit import TournamentEdit
from dicehall.tournaments.records import Tournament
from dicehall.tournaments.requests import TournamentSettings


def add(
    conn: Connection, service: Tournaments, view: View, caller: Caller, given: NewSeasonEvent
) -> tuple[Tournament, list[Issued]]:
    """The event, and the entries that were made in it if it has not started."""
    if len(view.events) >= MAX_EVENTS:
        raise Conflict(f"A season has at most {MAX_EVENTS} events.")
    tournament_id = given.tournament
    if tournament_id is None:
        wanted = given.settings or _like_latest(conn, service, view, given.name)
        tournament_id = service.create(conn, caller, wanted).id
    with service.edit(conn, tournament_id, caller) as edit:
        access.check_visible(conn, edit.tournament, caller.account.id)
        access.check_organiser(conn, tournament_id, caller)
        if records.season_of(conn, tournament_id):
            raise Conflict("That tournament is already in a season.")
        conn.execute(insert(events), {"tournament_id": edit.id, "season_id": view.season.id})
        issued = _enter_members(edit, view) if edit.tournament.status == "open" else []
        if len(entering.name_keys(conn, edit.id)) > MAX_FIELD:
            raise Conflict(f"An event of a season has at most {MAX_FIELD:,} entries.")
    return edit.tournament, issued


def remove(conn: Connection, view: View, tournament_id: str) -> None:
    """The tournament itself stays, and so do the members that it brought."""
    this = delete(events).filter_by(season_id=view.season.id, tournament_id=tournament_id)
    if not conn.execute(this).rowcount:
        raise NotFound("This season has no such event.")
    its_entries = select(entries.c.id).where(entries.c.tournament_id == tournament_id)
    conn.execute(delete(links).where(links.c.entry_id.in_(its_entries)))


def _like_latest(
    conn: Connection, service: Tournaments, view: View, name: str | None
) -> TournamentSettings:
    if not view.events:
        raise InvalidRequest("settings: the season has no event yet to make this one like.")
    latest = service.find(conn, view.events[-1].id, view.season.account_id)
    name = name or f"{view.season.settings.name[:96]} {len(view.events) + 1}"
    return settings.as_request(latest).model_copy(update={"name": name})


def _enter_members(edit: TournamentEdit, view: View) -> list[Issued]:
    """In the order of the table. Whoever is entered already, by name or account, is not again."""
    roster = view.roster
    place = {row.member.id: row.rank for row in view.table}
    wanted = [member for member in roster.members.values() if member.active]
    if len(wanted) > MAX_FIELD:
        raise Conflict(f"An event starts from at most {MAX_FIELD:,} members. Remove some first.")
    wanted.sort(key=lambda member: (place.get(member.id, len(place) + 1), member.name_key))
    names = entering.name_keys(edit.conn, edit.id)
    entered = {entry.account_id for entry in records.find_appearances(edit.conn, edit.id)} - {None}
    blocking = select(blocks.c.account_id).where(blocks.c.blocked_id == view.season.account_id)
    unwilling = set(edit.conn.scalars(blocking))
    new = {}
    for member in wanted:
        account_id = roster.accounts.get(member.id)
        if member.name_key not in names and account_id not in entered:
            account_id = None if account_id in unwilling else account_id
            by_name = account_id is None or member.id not in roster.entered_themselves
            new[member.id] = entering.newcomer(
                edit.id, member.name, by_name=by_name, account_id=account_id, rating=member.rating
            )
    if not new:
        return []
    editing.store_links(edit.conn, view.season.id, {n.entry.id: m for m, n in new.items()})
    return entering.add_all(edit, list(new.values()))
