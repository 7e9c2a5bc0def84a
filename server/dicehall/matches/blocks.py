"""Whom a block keeps apart. It holds both ways, whichever of the two made it."""

from collections.abc import Collection, Sequence

from sqlalchemy import Connection, bindparam, select, union

from dicehall.errors import Forbidden
from dicehall.matches.model import Seat
from dicehall.matches.seating import KEPT_APART
from dicehall.storage import Prepared
from dicehall.storage.tables.accounts import blocks

_IDS = bindparam("ids", expanding=True, type_=blocks.c.account_id.type)
_KEPT_APART = Prepared(
    union(
        select(blocks.c.blocked_id).where(blocks.c.account_id.in_(_IDS)),
        select(blocks.c.account_id).where(blocks.c.blocked_id.in_(_IDS)),
    )
)


def kept_apart(conn: Connection, account_ids: Collection[str]) -> set[str]:
    """Those who block any of these accounts, and those whom any of them blocks."""
    rows = _KEPT_APART.all(conn, {"ids": list(account_ids)}) if account_ids else ()
    return {account_id for (account_id,) in rows}


def check_blocks(conn: Connection, seats: Sequence[Seat]) -> None:
    """Refuse to invite anyone whom a block keeps apart from another of these seats."""
    invited = [seat.account_id for seat in seats if seat.kind == "invite" and seat.account_id]
    if not kept_apart(conn, invited).isdisjoint(seat.account_id for seat in seats):
        raise Forbidden(KEPT_APART)
