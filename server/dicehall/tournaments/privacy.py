"""An account's part in tournaments, for its export and its deletion."""

from typing import Any

from sqlalchemy import Connection, delete, update

from dicehall.storage.tables.matches import seats
from dicehall.storage.tables.tournaments import entries, roles
from dicehall.tournaments import leaving, lifecycle, queries, views
from dicehall.tournaments.docket import Docket
from dicehall.tournaments.records import entry_of, find_fixtures, involving
from dicehall.tournaments.service import Tournaments

_NAMELESS = "Deleted account"
_ALL = 2**31 - 1


def export(conn: Connection, account_id: str) -> list[dict[str, Any]]:
    found = queries.newest(conn, queries.concerning(account_id), None, _ALL)
    own = [entry_of(conn, tournament["id"], account_id) for tournament in found]
    return [
        {"tournament": tournament, "entry": entry and views.entry(entry)}
        for tournament, entry in zip(found, own, strict=True)
    ]


def forget(conn: Connection, service: Tournaments, account_id: str) -> None:
    """Withdraw the account's entries and remove its name.

    Results stay, since others' standings rest on them. A tournament that is left without an
    organiser is cancelled, unless it is running and needs none.
    """
    concerned = queries.newest(conn, queries.concerning(account_id), None, _ALL)
    for tournament_id in sorted(tournament["id"] for tournament in concerned):
        with service.docket(conn, tournament_id) as docket:
            _forget_entry(docket, account_id)
            _forget_roles(docket, account_id)


def _forget_entry(docket: Docket, account_id: str) -> None:
    if (entry := entry_of(docket.conn, docket.id, account_id)) is None:
        return
    if docket.tournament.status in ("open", "running"):
        leaving.withdraw(docket, entry)
    nameless = {"name": _NAMELESS, "name_key": entry.id, "account_id": None, "claim_hash": None}
    docket.conn.execute(update(entries).where(entries.c.id == entry.id), nameless)
    for fixture in find_fixtures(docket.conn, docket.id, involving(entry.id)):
        labelled = (seats.c.match_id.in_(fixture.matches), seats.c.label == entry.name)
        docket.conn.execute(update(seats).where(*labelled).values(label=None))
    docket.unname(entry, _NAMELESS)


def _forget_roles(docket: Docket, account_id: str) -> None:
    ours = roles.c.tournament_id == docket.id
    docket.conn.execute(delete(roles).where(ours, roles.c.account_id == account_id))
    if remaining := views.organisers(docket.conn, docket.id):
        heir = (roles.c.account_id == remaining[0]["account_id"], roles.c.role == "organiser")
        docket.conn.execute(update(roles).where(ours, *heir).values(role="creator"))
    elif docket.tournament.status == "open" or (
        docket.tournament.status == "running" and not _runs_unattended(docket)
    ):
        lifecycle.cancel(docket, "Its organiser's account was deleted.")


def _runs_unattended(docket: Docket) -> bool:
    held = docket.tournament.paused or docket.tournament.through is not None
    return docket.settings.online and not held
