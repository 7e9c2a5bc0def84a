"""The deliveries that wait, and the turns that nodes take at sending them.

A receiver has one attempt under way at a time, on whichever node has taken it. After a failure the
whole receiver rests, so a long backlog costs no more attempts than a single delivery.
"""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

import orjson
from sqlalchemy import (
    ColumnElement,
    Connection,
    Row,
    bindparam,
    delete,
    func,
    insert,
    select,
    update,
)

from dicehall.deliveries.receivers import Receiver
from dicehall.games.base import Json
from dicehall.ids import new_id
from dicehall.storage import Prepared
from dicehall.storage.tables.deliveries import deliveries, receivers
from dicehall.times import DAY, SECOND

MAX_WAITING = 1000
"""Further news for a receiver that has so many deliveries waiting is dropped."""
RESTS = [seconds * SECOND for seconds in (5, 15, 60, 300, 1800, 7200, 21_600, 28_800, 28_800)]
"""After each failure in a row. One more failure switches the receiver off."""
LEASE = 30 * SECOND
"""If a node dies during an attempt, another takes the receiver over after this long."""

_to, _sent = receivers.c, deliveries.c
WAITS_FOR = _to.not_before, _sent.due_at
_WAITING = select(func.count()).where(_sent.receiver_id == _to.id).scalar_subquery()
# The lock keeps a receiver from being deleted under the change that is writing to it.
_LISTENING = Prepared(
    select(_to.id, _to.topic, _to.format, _to.account_id, _to.failures, _to.not_before)
    .add_columns(_WAITING.label("waiting"))
    .where(_to.topic.in_(bindparam("topics")), _to.switched_off_at.is_(None))
    .with_for_update(read=True, key_share=True, of=receivers)
)


class News(NamedTuple):
    type: str
    data: Json


class Attempt(NamedTuple):
    receiver: Receiver
    id: str
    news: News
    created_at: int


def listening(conn: Connection, topics: Collection[str]) -> Sequence[Row[Any]]:
    return _LISTENING.all(conn, {"topics": list(topics)})


def put(conn: Connection, receiver: Row[Any], news: Sequence[News], now: int) -> None:
    """Store news for a receiver that `listening` gave."""
    common = {
        "receiver_id": receiver.id,
        "created_at": now,
        "attempts": 0,
        "due_at": receiver.not_before if receiver.failures else 0,
    }
    if kept := news[: max(MAX_WAITING - receiver.waiting, 0)]:
        ids = sorted(new_id() for _ in kept)
        rows = [
            common | {"id": id_, "type": kind, "data": orjson.dumps(data).decode()}
            for id_, (kind, data) in zip(ids, kept, strict=True)
        ]
        conn.execute(insert(deliveries), rows)


def due(conn: Connection, now: int, limit: int) -> Sequence[Row[str, int]]:
    """The `id` and `failures` of receivers that have something to be sent. Sound ones first."""
    waited_for = _to.id.in_(select(_sent.receiver_id).where(_has_come(_sent.due_at, now)))
    query = select(_to.id, _to.failures).where(waited_for, *_free(now))
    return conn.execute(query.order_by(_to.failures, _to.not_before).limit(limit)).all()


def take(conn: Connection, receiver_id: str, now: int) -> Attempt | None:
    """Lease a receiver, with its next delivery. One that has failed goes behind the others."""
    this = _to.id == receiver_id
    lease = update(receivers).where(this, *_free(now)).values(not_before=now + LEASE)
    if (receiver := conn.execute(lease.returning(receivers)).first()) is None:
        return None
    waiting = select(deliveries).where(_sent.receiver_id == receiver_id)
    if (row := conn.execute(waiting.order_by(_sent.attempts, _sent.id).limit(1)).first()) is None:
        conn.execute(update(receivers).where(this).values(not_before=now))
        return None
    return Attempt(receiver, row.id, News(row.type, orjson.loads(row.data)), row.created_at)


def finish(conn: Connection, attempt: Attempt, now: int, *, delivered: bool) -> None:
    """The delivery has arrived, or there is no longer anything to say."""
    sound = {"failures": 0, "last_error": None} if delivered else {}
    this = update(receivers).where(_to.id == attempt.receiver.id)
    conn.execute(this.values(not_before=now, **sound))
    conn.execute(delete(deliveries).where(_sent.id == attempt.id))


def fail(conn: Connection, attempt: Attempt, reason: str, now: int) -> bool:
    """Rest the receiver. False if it has had its last chance."""
    this = update(receivers).where(_to.id == attempt.receiver.id)
    counted = this.values(failures=_to.failures + 1, last_error=reason)
    if (failures := conn.scalar(counted.returning(_to.failures))) is None:
        return True  # it has been deleted meanwhile
    if failures > len(RESTS):
        return False
    again_at = now + RESTS[failures - 1]
    conn.execute(this.values(not_before=again_at))
    waiting = update(deliveries).where(_sent.receiver_id == attempt.receiver.id)
    conn.execute(waiting.values(due_at=again_at))
    conn.execute(waiting.where(_sent.id == attempt.id).values(attempts=_sent.attempts + 1))
    return True


def switch_off(conn: Connection, receiver: Receiver, reason: str, now: int) -> bool:
    """Drop what waits for it. A webhook stays, to show why. False if it was off already."""
    this = (_to.id == receiver.id, _to.switched_off_at.is_(None))
    if receiver.format == "push":
        return bool(conn.execute(delete(receivers).where(*this)).rowcount)
    off = update(receivers).where(*this).values(switched_off_at=now, last_error=reason)
    was_on = bool(conn.execute(off).rowcount)
    conn.execute(delete(deliveries).where(_sent.receiver_id == receiver.id))
    return was_on


def _free(now: int) -> tuple[ColumnElement[bool], ...]:
    return _has_come(_to.not_before, now), _to.switched_off_at.is_(None)


def _has_come(time: ColumnElement[int], now: int) -> ColumnElement[bool]:
    """A time that is further off than any rest was written before the clock was set back."""
    return (time <= now) | (time > now + DAY)
