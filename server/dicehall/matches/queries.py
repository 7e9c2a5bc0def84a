"""Reading matches from the database."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

import orjson
from sqlalchemy import Connection, bindparam, select

from dicehall.games import GAMES
from dicehall.games.base import Json, Options
from dicehall.matches.model import Change, Match, Seat, Setup, no_such_match
from dicehall.storage import change_queries
from dicehall.storage.tables.accounts import accounts
from dicehall.storage.tables.matches import matches, seats

_MATCH = select(matches).where(matches.c.id == bindparam("id"))
_SEAT_ROWS = (
    select(*(seats.c[name] for name in Seat._fields[:6]))
    .add_columns(accounts.c.name, accounts.c.bot, seats.c.match_id)
    .outerjoin_from(seats, accounts)
    .order_by(seats.c.match_id, seats.c.seat)
)
_SEATS = _SEAT_ROWS.where(seats.c.match_id == bindparam("id"))
_HEADS = select(matches.c.id, matches.c.revision, change_queries.last_change_of(matches.c.id))


class Stored(NamedTuple):
    at: int
    events: list[Json]


def load(conn: Connection, match_id: str, known: Match | None = None) -> Change:
    """The match as it stands, with the events that `known` had not seen."""
    setup = read_setup(conn, match_id)
    match = Match.blank(setup) if known is None else replace(known, setup=setup)
    news: list[Json] = []
    for at, events in read_changes(conn, match_id, match.seq):
        match = match.after_all(events, at)
        news += events
    return Change(match, news)


def read_setup(conn: Connection, match_id: str) -> Setup:
    if (row := conn.execute(_MATCH, {"id": match_id}).first()) is None:
        raise no_such_match()
    return Setup(
        id=row.id,
        game=GAMES[row.game],
        options=_options(row.game, row.options),
        seats=tuple(_seat(seat) for seat in conn.execute(_SEATS, {"id": match_id}).all()),
        secret=bytes.fromhex(row.secret),
        visibility=row.visibility,
        rated=row.rated,
        turn_seconds=row.turn_seconds,
        first_seat=row.first_seat,
        created_at=row.created_at,
        recording=row.recording and orjson.loads(row.recording),
        rematch_of=row.rematch_of,
        tournament_id=row.tournament_id,
        grace_until=row.grace_until,
        clock_from=row.clock_from,
        revision=row.revision,
        deal_id=row.deal_id,
        sealed=row.sealed,
    )


def read_seats(conn: Connection, match_ids: Collection[str]) -> dict[str, list[Seat]]:
    found: dict[str, list[Seat]] = {}
    for row in conn.execute(_SEAT_ROWS.where(seats.c.match_id.in_(match_ids))).all():
        found.setdefault(row.match_id, []).append(_seat(row))
    return found


def read_changes(conn: Connection, match_id: str, after: int = 0) -> list[Stored]:
    """The changes that begin after this `seq`."""
    return read_page(conn, match_id, after, change_queries.END)


def read_log(conn: Connection, match_id: str) -> list[Json]:
    return [event for _, events in read_changes(conn, match_id) for event in events]


def read_change(conn: Connection, match_id: str, first_seq: int) -> list[Json]:
    """The events of the change that begins at this `seq`, if one does."""
    found = change_queries.read(conn, match_id, first_seq, first_seq)
    return [event for _, _, events in found for event in orjson.loads(events)]


def read_page(conn: Connection, match_id: str, after: int, limit: int) -> list[Stored]:
    """The first `limit` changes that begin after this `seq`."""
    found = change_queries.read(conn, match_id, after + 1, limit=limit)
    return [Stored(at, orjson.loads(events)) for _, at, events in found]


def read_text(conn: Connection, match_id: str, first: int, last: int) -> str:
    """The events of the changes that begin in this range, as JSON without the array's brackets."""
    found = change_queries.read(conn, match_id, first, last)
    return ",".join(events[1:-1] for _, _, events in found)


def find_change(conn: Connection, match_id: str, **fields: object) -> list[Json]:
    """The events of the last change that has these fields, each with this value."""
    # Searching the stored text is far cheaper than parsing all of it.
    pairs = [orjson.dumps({name: value})[1:-1].decode() for name, value in fields.items()]
    return list(orjson.loads(change_queries.search(conn, match_id, pairs) or "[]"))


def read_first_seat(conn: Connection, match_id: str) -> int | None:
    """None if the match never started."""
    found = change_queries.search(conn, match_id, ['"type":"started"'], backwards=False)
    events = orjson.loads(found or "[]")
    return next((event["first_seat"] for event in events if event["type"] == "started"), None)


def read_events(conn: Connection, match_id: str, after: int, limit: int) -> list[Json]:
    """Up to `limit` events after this `seq`, which may be in the middle of a change."""
    last = min(after + limit, change_queries.END)
    found = change_queries.read(conn, match_id, after + 1, last, holding=True)
    events = (event for _, _, text in found for event in orjson.loads(text))
    return [event for event in events if after < event["seq"] <= last]


def read_heads(conn: Connection, match_ids: Sequence[str]) -> list[tuple[str, int, int]]:
    """For each match, its id, its revision and the `seq` at which its last change begins."""
    return [(a, b, c) for a, b, c in conn.execute(_HEADS.where(matches.c.id.in_(match_ids)))]


def _seat(row: Any) -> Seat:
    return Seat._make((*row[:7], bool(row.bot)))


@lru_cache(maxsize=1024)
def _options(game: str, text: str) -> Options:
    options: Options = GAMES[game].options.model_validate_json(text)
    return options
