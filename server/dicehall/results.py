"""The hall's public results: finished matches of two or more seats that anyone may see."""

from collections.abc import Callable
from functools import partial
from typing import Any

import orjson
from sqlalchemy import ColumnElement, Connection, insert, select, tuple_

from dicehall.core import Core
from dicehall.errors import NotFound
from dicehall.games.base import Json
from dicehall.matches import Match, queries
from dicehall.matches.lifecycle import MatchEnded
from dicehall.matches.listeners import Listeners
from dicehall.notices.wording import tournament_names
from dicehall.storage import after_commit
from dicehall.storage.tables.accounts import accounts
from dicehall.storage.tables.matches import matches, seats
from dicehall.storage.tables.results import public_results
from dicehall.storage.tables.tournaments import tournaments
from dicehall.times import to_wire

TOPIC = "results"

_listed = public_results.c
_BANNED_PLAYER = (
    select(seats.c.seat).join(accounts).where(seats.c.match_id == matches.c.id, accounts.c.banned)
)
# A tournament can be made private, and a player banned, after the match has been listed.
_STILL_PUBLIC = (
    select(matches.c.id, matches.c.game, matches.c.rated, matches.c.tournament_id)
    .add_columns(matches.c.finished_at, matches.c.final_state)
    .outerjoin_from(matches, tournaments, tournaments.c.id == matches.c.tournament_id)
    .where((matches.c.visibility == "public") | (tournaments.c.visibility == "public"))
    .where(~_BANNED_PLAYER.exists())
)


class Results:
    def __init__(self, core: Core, listeners: Listeners) -> None:
        self._topics = core.topics
        self.in_transaction: list[Callable[[Connection, str], object]] = []
        """Each is given the id of a match as it is listed."""
        core.topics.offer(TOPIC, _check_access)
        listeners.in_transaction(MatchEnded, self._ended, wants=_may_be_public)

    def _ended(self, conn: Connection, event: MatchEnded, _: Match) -> None:
        rows = conn.execute(_STILL_PUBLIC.where(matches.c.id == event.match)).all()
        for result in _wire(conn, rows):
            row = {"match_id": event.match, "game": event.game, "finished_at": event.finished_at}
            conn.execute(insert(public_results), row)
            push = {"type": "result", "result": result}
            after_commit(conn, partial(self._topics.publish, TOPIC, push))
            for listener in self.in_transaction:
                listener(conn, event.match)


def page(conn: Connection, game: str | None, before: str | None, limit: int) -> list[Json]:
    """Newest first. `before` is the id of a listed match."""
    wanted = [] if game is None else [_listed.game == game]
    if before is not None:
        at = conn.scalar(select(_listed.finished_at).where(_listed.match_id == before))
        wanted.append(tuple_(_listed.finished_at, _listed.match_id) < (at or 0, before))
    return _find(conn, wanted, limit)


def find(conn: Connection, match_id: str) -> Json | None:
    """None if it is no longer public."""
    return next(iter(_find(conn, [_listed.match_id == match_id], 1)), None)


def _find(conn: Connection, wanted: list[ColumnElement[bool]], limit: int) -> list[Json]:
    query = _STILL_PUBLIC.join(public_results, _listed.match_id == matches.c.id).where(*wanted)
    query = query.order_by(_listed.finished_at.desc(), _listed.match_id.desc()).limit(limit)
    return _wire(conn, conn.execute(query).all())


def _wire(conn: Connection, rows: Any) -> list[Json]:
    if not rows:
        return []
    seated = queries.read_seats(conn, [row.id for row in rows])
    events = tournament_names(conn, {row.tournament_id for row in rows if row.tournament_id})
    found = []
    for row in rows:
        state = orjson.loads(row.final_state)
        ends = zip(seated[row.id], state["seats"], strict=True)
        found.append(
            {
                "match": row.id,
                "game": row.game,
                "rated": row.rated,
                "finished_at": to_wire(row.finished_at),
                "tournament": row.tournament_id,
                "tournament_name": events.get(row.tournament_id),
                "seats": [seat.wire() | {"total": end["total"]} for seat, end in ends],
                "winners": state["result"]["winners"],
                "reason": state["result"]["reason"],
            }
        )
    return found


def _may_be_public(match: Match) -> bool:
    setup = match.setup
    if match.status != "finished" or len(setup.seats) == 1 or setup.visibility == "private":
        return False
    return setup.visibility == "public" or setup.tournament_id is not None


async def _check_access(which: str, _account_id: str | None) -> None:
    if which:
        raise NotFound(f"There is one list of results. Its topic is `{TOPIC}`.")
