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
from dicehall.tournaments.edit import TournamentEdit

MAX_ORGANISERS = 20


def grant(edit: TournamentEdit, account_id: str, role: str) -> bool:
    """Whether the role is new to the account."""
    row = {"tournament_id": edit.id, "account_id": account_id, "role": role}
    statement = upsert(edit.conn, roles).values(row).on_conflict_do_nothing()
    return edit.conn.execute(statement.returning(roles.c.role)).first() is not None


def _revoke(edit: TournamentEdit, account_id: str, role: str) -> bool:
    held = (roles.c.tournament_id == edit.id, roles.c.account_id == account_id)
    return edit.conn.execute(delete(roles).where(*held, roles.c.role == role)).rowcount > 0


def _check_not_blocked(edit: TournamentEdit, account_id: str, caller: Caller) -> None:
    if caller.account.id in blocked_by(edit.conn, account_id):
        raise Forbidden("That account does not take invitations from you.")


def invite(edit: TournamentEdit, account_id: str, caller: Caller) -> None:
    edit.require("open", "running")
    find_account(edit.conn, account_id)
    _check_not_blocked(edit, account_id, caller)
    if grant(edit, account_id, "invited"):
        about = {"tournament": edit.id, "account_id": caller.account.id}
        edit.notices.send(edit.conn, [account_id], "tournament_invited", **about)


def uninvite(edit: TournamentEdit, account_id: str) -> None:
    _revoke(edit, account_id, "invited")


def add_organiser(edit: TournamentEdit, account_id: str, caller: Caller) -> None:
    _check_creator(edit, caller)
    find_account(edit.conn, account_id)
    _check_not_blocked(edit, account_id, caller)
    if account_id != caller.account.id and grant(edit, account_id, "organiser"):
        if len(views.organisers(edit.conn, edit.id)) > MAX_ORGANISERS:
            raise Conflict(f"A tournament has at most {MAX_ORGANISERS} organisers.")
        edit.log("organiser_added", "{} became an organiser.", subject=account_id)


def remove_organiser(edit: TournamentEdit, account_id: str, caller: Caller) -> None:
    if account_id != caller.account.id:
        _check_creator(edit, caller)
    if "creator" in roles_of(edit.conn, edit.id, account_id):
        raise Conflict("The tournament's creator stays an organiser.")
    if _revoke(edit, account_id, "organiser"):
        edit.log("organiser_removed", "{} is no longer an organiser.", subject=account_id)


def _check_creator(edit: TournamentEdit, caller: Caller) -> None:
    if "creator" not in roles_of(edit.conn, edit.id, caller.account.id):
        raise Forbidden("Only the tournament's creator chooses its organisers.")
