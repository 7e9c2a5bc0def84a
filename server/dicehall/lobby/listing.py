"""The public matches that can be joined or watched."""

from collections.abc import Sequence
from typing import Any

import orjson
from sqlalchemy import ColumnElement, Connection, func, literal_column, select

from dicehall.games.base import Json
from dicehall.matches import Match, Seat, history, queries
from dicehall.storage.tables.accounts import accounts, blocks
from dicehall.storage.tables.matches import matches, seats
from dicehall.times import to_wire

LIVE = ("waiting", "playing")

# A database uses the partial index only if it sees the value in the statement itself.
_PUBLIC = matches.c.visibility == literal_column("'public'")
_OF_MATCH = select(func.count()).select_from(seats).where(seats.c.match_id == matches.c.id)
_JOINABLE = (_OF_MATCH.where(seats.c.kind == "open").scalar_subquery() > 0) & (
    _OF_MATCH.join(accounts).where(accounts.c.banned).scalar_subquery() == 0
)


def page(
    conn: Connection,
    status: str,
    game: str | None,
    before: str | None,
    limit: int,
    viewer: str | None = None,
) -> list[Json]:
    """Newest first, without the matches of those whom a block keeps apart from the viewer."""
    wanted = [] if viewer is None else [_open_to(viewer)]
    if game is not None:
        wanted.append(matches.c.game == game)
    if before is not None:
        wanted.append(matches.c.id < before)
    return _listed(conn, status, wanted, limit)


def of_account(conn: Connection, account_id: str) -> dict[str, Json | None]:
    """The account's live public matches, each with its summary if it is listed."""
    theirs = matches.c.id.in_(history.match_ids(conn, account_id, LIVE))
    found = dict.fromkeys(conn.scalars(select(matches.c.id).where(_PUBLIC, theirs)))
    listed = [each for status in LIVE for each in _listed(conn, status, [theirs], None)]
    return found | {each["id"]: each for each in listed}


def summary(match: Match) -> Json | None:
    """A public match as the lobby shows it, or None if it has no place there."""
    setup = match.setup
    if match.status == "playing" or (
        match.status == "waiting" and any(seat.kind == "open" for seat in setup.seats)
    ):
        return _summary(setup, setup.game.id, setup.options.model_dump(), match.status, setup.seats)
    return None


def _open_to(viewer: str) -> ColumnElement[bool]:
    blocked = select(blocks.c.blocked_id).where(blocks.c.account_id == viewer)
    blocking = select(blocks.c.account_id).where(blocks.c.blocked_id == viewer)
    apart = _OF_MATCH.where(seats.c.account_id.in_(blocked.union(blocking)))
    own = _OF_MATCH.where(seats.c.account_id == viewer)
    return (apart.scalar_subquery() == 0) | (own.scalar_subquery() > 0)


def _listed(
    conn: Connection, status: str, wanted: Sequence[ColumnElement[bool]], limit: int | None
) -> list[Json]:
    # Written out too, or PostgreSQL may settle on a plan that suits `finished`, and read them all.
    of_status = {each: matches.c.status == literal_column(f"'{each}'") for each in LIVE}[status]
    columns = ("id", "game", "options", "rated", "turn_seconds", "first_seat", "created_at")
    query = select(*(matches.c[name] for name in columns)).where(_PUBLIC, of_status, *wanted)
    if status == "waiting":
        query = query.where(_JOINABLE)
    rows = conn.execute(query.order_by(matches.c.id.desc()).limit(limit)).all()
    seated = queries.read_seats(conn, [row.id for row in rows])
    return [
        _summary(row, row.game, orjson.loads(row.options), status, seated[row.id]) for row in rows
    ]


def _summary(setup: Any, game: str, options: Json, status: str, seated: Sequence[Seat]) -> Json:
    """`setup` is a `Setup` or a row of `matches`."""
    return {
        "id": setup.id,
        "game": game,
        "options": options,
        "status": status,
        "rated": setup.rated,
        "clock": setup.turn_seconds and {"turn_seconds": setup.turn_seconds},
        "first_seat": setup.first_seat,
        "created_at": to_wire(setup.created_at),
        "seats": [seat.wire() for seat in seated],
    }
