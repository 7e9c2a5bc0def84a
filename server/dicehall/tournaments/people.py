"""Co-organisers and invitations."""

from sqlalchemy import delete

from dicehall.accounts import Caller
from dicehall.accounts.blocks import blocked_by
from dicehall.accounts.identity import find_account
from dicehall.errors import Conflict, Forbidden
from dicehall.storage import upsert
from dicehall.storage.tables.tournaments import roles
from dicehall.tournaments import views
from dicehall.tournaments.access import roles_of
from dicehall.tournaments.docket import Docket

MAX_ORGANISERS = 20


def grant(docket: Docket, account_id: str, role: str) -> bool:
    """Whether the role is new to the account."""
    row = {"tournament_id": docket.id, "account_id": account_id, "role": role}
    statement = upsert(docket.conn, roles).values(row).on_conflict_do_nothing()
    return docket.conn.execute(statement.returning(roles.c.role)).first() is not None


def _revoke(docket: Docket, account_id: str, role: str) -> bool:
    held = (roles.c.tournament_id == docket.id, roles.c.account_id == account_id)
    return docket.conn.execute(delete(roles).where(*held, roles.c.role == role)).rowcount > 0


def _check_not_blocked(docket: Docket, account_id: str, caller: Caller) -> None:
    if caller.account.id in blocked_by(docket.conn, account_id):
        raise Forbidden("That account does not take invitations from you.")


def invite(docket: Docket, account_id: str, caller: Caller) -> None:
    docket.require("open", "running")
    find_account(docket.conn, account_id)
    _check_not_blocked(docket, account_id, caller)
    if grant(docket, account_id, "invited"):
        about = {"tournament": docket.id, "account_id": caller.account.id}
        docket.notices.send(docket.conn, [account_id], "tournament_invited", **about)


def uninvite(docket: Docket, account_id: str) -> None:
    _revoke(docket, account_id, "invited")


def add_organiser(docket: Docket, account_id: str, caller: Caller) -> None:
    _check_creator(docket, caller)
    find_account(docket.conn, account_id)
    _check_not_blocked(docket, account_id, caller)
    if account_id != caller.account.id and grant(docket, account_id, "organiser"):
        if len(views.organisers(docket.conn, docket.id)) > MAX_ORGANISERS:
            raise Conflict(f"A tournament has at most {MAX_ORGANISERS} organisers.")
        docket.log("organiser_added", "{} became an organiser.", subject=account_id)


def remove_organiser(docket: Docket, account_id: str, caller: Caller) -> None:
    if account_id != caller.account.id:
        _check_creator(docket, caller)
    if "creator" in roles_of(docket.conn, docket.id, account_id):
        raise Conflict("The tournament's creator stays an organiser.")
    if _revoke(docket, account_id, "organiser"):
        docket.log("organiser_removed", "{} is no longer an organiser.", subject=account_id)


def _check_creator(docket: Docket, caller: Caller) -> None:
    if "creator" not in roles_of(docket.conn, docket.id, caller.account.id):
        raise Forbidden("Only the tournament's creator chooses its organisers.")
