"""Who may see a tournament, and who may run it."""

from sqlalchemy import Connection, select, union_all

from dicehall.accounts import Caller
from dicehall.errors import Forbidden
from dicehall.storage.tables.tournaments import entries, roles
from dicehall.tournaments.records import Entry, Tournament, no_such_tournament

ORGANISING = ("creator", "organiser")


def roles_of(conn: Connection, tournament_id: str, account_id: str) -> set[str]:
    mine = (roles.c.tournament_id == tournament_id, roles.c.account_id == account_id)
    return set(conn.scalars(select(roles.c.role).where(*mine)))


def organises(conn: Connection, tournament_id: str, caller: Caller) -> bool:
    held = roles_of(conn, tournament_id, caller.account.id)
    return caller.may("organise") and not held.isdisjoint(ORGANISING)


def readers(
    conn: Connection, tournament: Tournament, account_ids: set[str | None]
) -> set[str | None]:
    """Those of these accounts that may see the tournament.

    A private one is for its organisers, and for its entries and those invited, unless disqualified.
    """
    if tournament.settings.visibility != "private":
        return account_ids
    wanted = account_ids - {None}
    held = select(roles.c.account_id, roles.c.role).where(
        roles.c.tournament_id == tournament.id, roles.c.account_id.in_(wanted)
    )
    entered = select(entries.c.account_id, entries.c.left_because).where(
        entries.c.tournament_id == tournament.id, entries.c.account_id.in_(wanted)
    )
    parts = conn.execute(union_all(held, entered)).all()
    expelled = {account for account, part in parts if part == "disqualified"}
    return {account for account, part in parts if part in ORGANISING or account not in expelled}


def check_visible(conn: Connection, tournament: Tournament, account_id: str | None) -> None:
    if not readers(conn, tournament, {account_id}):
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
