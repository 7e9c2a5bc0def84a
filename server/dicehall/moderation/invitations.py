"""Invitation links, by which somebody registers. Only the hash of a code is stored."""

from typing import Any

from sqlalchemy import ColumnElement, Connection, delete, func, insert, select, update

from dicehall.errors import Conflict, Forbidden, InvalidRequest, NotFound
from dicehall.games.base import Json
from dicehall.ids import new_id
from dicehall.moderation.log import Act
from dicehall.storage.tables.moderation import invitations
from dicehall.times import DAY, to_wire
from dicehall.tournaments.claims import digest, new_code

MAX_INVITATIONS = 200
MAX_USES = 1000
MAX_DAYS = 365


def _good(now: int) -> ColumnElement[bool]:
    return (invitations.c.uses_left > 0) & (invitations.c.expires_at > now)


def issue(act: Act, uses: int, days: int) -> Json:
    if not (1 <= uses <= MAX_USES and 1 <= days <= MAX_DAYS):
        raise InvalidRequest(f"A link has 1 to {MAX_USES} uses, and lasts 1 to {MAX_DAYS} days.")
    conn, now = act.conn, act.now
    conn.execute(delete(invitations).where(~_good(now)))
    if conn.execute(select(func.count()).select_from(invitations)).scalar_one() >= MAX_INVITATIONS:
        raise Conflict(f"A hall can have {MAX_INVITATIONS} invitation links. Revoke one first.")
    code = new_code()
    row = {"id": new_id(), "code_hash": digest(code), "moderator_id": act.moderator_id}
    row_limits = {"uses_left": uses, "created_at": now, "expires_at": now + days * DAY}
    stored = conn.execute(insert(invitations).returning(invitations), row | row_limits).one()
    act.log("invitation_issued", subject=stored.id)
    return {**_wire(stored), "code": code}


def link(hall_url: str, code: str) -> str:
    """The code is in the fragment, which browsers never send to a server."""
    return f"{hall_url}/join#{code}"


def all_good(conn: Connection, now: int) -> list[Json]:
    query = select(invitations).where(_good(now)).order_by(invitations.c.id.desc())
    return [_wire(row) for row in conn.execute(query)]


def revoke(act: Act, invitation_id: str) -> None:
    if not act.conn.execute(delete(invitations).where(invitations.c.id == invitation_id)).rowcount:
        raise NotFound("There is no invitation link with that id.")
    act.log("invitation_revoked", subject=invitation_id)


def check_offered(registration: str, code: str | None) -> None:
    """Refuse what can be refused without the database."""
    if registration == "closed":
        raise Forbidden("This hall takes no new accounts.")
    if registration == "invite" and code is None:
        raise Forbidden("You need an invitation link to register here. Ask a moderator for one.")


def use(conn: Connection, code: str, now: int) -> None:
    this = update(invitations).where(invitations.c.code_hash == digest(code), _good(now))
    if not conn.execute(this.values(uses_left=invitations.c.uses_left - 1)).rowcount:
        raise Forbidden(
            "This invitation link is used up, expired or cut short. Ask a moderator for another."
        )


def _wire(row: Any) -> Json:
    return {
        "id": row.id,
        "uses_left": row.uses_left,
        "created_at": to_wire(row.created_at),
        "expires_at": to_wire(row.expires_at),
    }
