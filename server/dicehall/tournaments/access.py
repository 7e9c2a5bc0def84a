"""Who may see a tournament, and who may run it."""

from sqlalchemy import Connection, select

from dicehall.accounts import Caller
from dicehall.errors import Forbidden
from dicehall.storage.tables.tournaments import roles
from dicehall.tournaments.records import Entry, Tournament, entry_of, no_such_tournament

ORGANISING = ("creator", "organiser")


def roles_of(conn: Connection, tournament_id: str, account_id: str) -> set[str]:
    mine = (roles.c.tournament_id == tournament_id, roles.c.account_id == account_id)
    return set(conn.scalars(select(roles.c.role).where(*mine)))


def organises(conn: Connection, tournament_id: str, caller: Caller) -> bool:
    held = roles_of(conn, tournament_id, caller.account.id)
    return caller.may("organise") and not held.isdisjoint(ORGANISING)


def check_visible(conn: Connection, tournament: Tournament, account_id: str | None) -> None:
    if tournament.settings.visibility != "private":
        return
    if account_id is None or not (
        roles_of(conn, tournament.id, account_id) or entry_of(conn, tournament.id, account_id)
    ):
        raise no_such_tournament()


def check_organiser(conn: Connection, tournament_id: str, caller: Caller) -> None:
    caller.require("organise")
    if not organises(conn, tournament_id, caller):
        raise Forbidden("Only an organiser of this tournament can do that.")


def check_speaks_for(conn: Connection, entry: Entry, caller: Caller) -> bool:
    """Allow the entry's player or an organiser, and say whether it is an organiser."""
    if organises(conn, entry.tournament_id, caller):
        return True
    if entry.account_id != caller.account.id:
        raise Forbidden("Only the entry's player, or an organiser with that scope, can do that.")
    caller.require("play")
    return False
