"""The stored reviews of an account's latest matches, and the trends that they show."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

import orjson
from sqlalchemy import Connection, Row, delete, select

from dicehall.games.base import Game, Json
from dicehall.games.error_kinds import OTHER, ErrorKinds
from dicehall.practice import positions
from dicehall.practice.findings import Findings
from dicehall.storage import upsert
from dicehall.storage.tables.matches import seats
from dicehall.storage.tables.practice import reviews
from dicehall.times import to_wire

LATEST = 100
"""How many of an account's finished matches of each game are plotted and reviewed."""
OTHERS_KEPT = 20
"""How many reviews are kept besides theirs, for each game: those that were made last."""

_review = reviews.c


def waiting(conn: Connection, account_id: str, games: Iterable[str]) -> list[str]:
    """Those of the latest matches that have no review, newest first."""
    done = set(conn.scalars(select(_review.match_id).where(_review.account_id == account_id)))
    played = [row for game in games for row in _latest(conn, account_id, game)]
    played.sort(key=lambda row: row.finished_at, reverse=True)
    return [row.match_id for row in played if row.match_id not in done]


def exists(conn: Connection, account_id: str, match_id: str) -> bool:
    this = _review.account_id == account_id, _review.match_id == match_id
    return conn.scalar(select(_review.match_id).where(*this)) is not None


def store(
    conn: Connection, account_id: str, match_id: str, game: str, found: Findings, now: int
) -> None:
    """If another node has stored it first, nothing changes."""
    key = {"account_id": account_id, "match_id": match_id, "game": game}
    row = upsert(conn, reviews).values(
        **key,
        reviewed_at=now,
        decisions=found.decisions,
        accuracy=found.accuracy,
        luck=found.luck,
        unit=found.unit,
        costs=orjson.dumps(found.costs).decode(),
    )
    if conn.execute(row.on_conflict_do_nothing().returning(_review.match_id)).first():
        positions.add(conn, key, found.worst, now)
        _drop_old(conn, account_id, game, match_id)


def trends(conn: Connection, account_id: str, game: Game[Any, Any]) -> Json:
    own = select(reviews).where(_review.account_id == account_id, _review.game == game.id)
    reviewed = {row.match_id: row for row in conn.execute(own)}
    played = _latest(conn, account_id, game.id)[::-1]
    found = [reviewed[row.match_id] for row in played if row.match_id in reviewed]
    strategy = game.strategy()
    return {
        "game": game.id,
        "matches": [
            {"match": row.match_id, "finished_at": to_wire(row.finished_at), "total": row.total}
            | _figures(reviewed.get(row.match_id))
            for row in played
        ],
        "waiting": len(played) - len(found) if strategy else 0,
        "errors": _errors(found, strategy.error_kinds) if strategy else [],
    }


def export(conn: Connection, account_id: str) -> list[Json]:
    own = select(reviews).where(_review.account_id == account_id).order_by(_review.match_id)
    return [
        {"match": row.match_id, "game": row.game, **_figures(row)}
        | {
            "reviewed_at": to_wire(row.reviewed_at),
            "decisions": row.decisions,
            "errors": {
                kind: {"count": count, "cost": cost}
                for kind, (count, cost) in orjson.loads(row.costs).items()
            },
        }
        for row in conn.execute(own)
    ]


def _latest(conn: Connection, account_id: str, game: str) -> Sequence[Any]:
    query = select(seats.c.match_id, seats.c.finished_at, seats.c.total).where(
        seats.c.account_id == account_id,
        seats.c.game == game,
        seats.c.status == "finished",
        seats.c.finished_at.is_not(None),
        seats.c.kind == "person",
    )
    newest_first = query.order_by(seats.c.finished_at.desc(), seats.c.match_id.desc())
    return conn.execute(newest_first.limit(LATEST)).all()


def _drop_old(conn: Connection, account_id: str, game: str, just_stored: str) -> None:
    latest = {row.match_id for row in _latest(conn, account_id, game)}
    own = select(_review.match_id).where(_review.account_id == account_id, _review.game == game)
    last_first = (_review.match_id == just_stored).desc(), _review.reviewed_at.desc()
    others = [match for match in conn.scalars(own.order_by(*last_first)) if match not in latest]
    if old := others[OTHERS_KEPT:]:
        these = _review.account_id == account_id, _review.match_id.in_(old)
        conn.execute(delete(reviews).where(*these))
        positions.drop(conn, account_id, old)


def _figures(review: Row[Any] | None) -> Json:
    return {name: review and getattr(review, name) for name in ("accuracy", "luck", "unit")}


def _errors(found: Iterable[Row[Any]], kinds: ErrorKinds) -> list[Json]:
    counts: Counter[str] = Counter()
    costs: defaultdict[str, float] = defaultdict(float)
    for review in found:
        for stored, (count, cost) in orjson.loads(review.costs).items():
            kind = stored if stored in kinds.by_id else OTHER.id
            counts[kind] += count
            costs[kind] += cost
    whole = sum(costs.values())
    return [
        {**kinds.by_id[kind]._asdict(), "count": counts[kind], "cost": cost, "share": cost / whole}
        for kind, cost in sorted(costs.items(), key=lambda each: -each[1])
    ]
