"""The webhooks and push subscriptions that accounts have set up."""

import base64
import secrets
from typing import Any, Literal, NamedTuple

from sqlalchemy import ColumnElement, Connection, Row, delete, func, insert, select, update

from dicehall.errors import Conflict, NotFound
from dicehall.games.base import Json
from dicehall.ids import new_id
from dicehall.notices import topic_of
from dicehall.storage.tables.accounts import accounts
from dicehall.storage.tables.deliveries import deliveries, muted_kinds, receivers
from dicehall.times import to_wire

MAX_WEBHOOKS = 5
"""For one account's notices, for one tournament, or for the hall."""
MAX_WEBHOOKS_OWNED = 25
MAX_DEVICES = 10
SECRET_PREFIX = "whsec_"

Receiver = Row[Any]

_col = receivers.c
_IS_PUSH = _col.format == "push"
_FRESH = {"switched_off_at": None, "failures": 0, "last_error": None, "not_before": 0}


class Draft(NamedTuple):
    account_id: str
    topic: str
    format: Literal["json", "text", "push"]
    url: str
    site: str


def add_webhook(conn: Connection, draft: Draft, now: int) -> Json:
    _lock_owner(conn, draft.account_id)
    if _count(conn, _col.topic == draft.topic) >= MAX_WEBHOOKS:
        raise Conflict(f"There can be {MAX_WEBHOOKS} webhooks here. Delete one first.")
    if _count(conn, _col.account_id == draft.account_id) >= MAX_WEBHOOKS_OWNED:
        raise Conflict(f"An account can make {MAX_WEBHOOKS_OWNED} webhooks. Delete one first.")
    secret = SECRET_PREFIX + base64.b64encode(secrets.token_bytes(32)).decode()
    return _webhook(_add(conn, draft, secret, None, now)) | {"secret": secret}


def webhooks_of(conn: Connection, topic: str) -> list[Json]:
    return [_webhook(row) for row in _find(conn, _col.topic == topic, ~_IS_PUSH)]


def remove_webhook(conn: Connection, topic: str, webhook_id: str) -> None:
    if not conn.execute(delete(receivers).where(*_one(topic, webhook_id))).rowcount:
        raise _no_such_webhook()


def revive_webhook(conn: Connection, topic: str, webhook_id: str, account_id: str) -> Json:
    """Switch it on, as this account's if it was off, and make all that waits for it due."""
    if not (found := _find(conn, *_one(topic, webhook_id))):
        raise _no_such_webhook()
    was = found[0]
    # A receiver that has not failed may have an attempt under way, which must not be doubled.
    if was.failures or was.switched_off_at is not None:
        owner = was.account_id if was.switched_off_at is None else account_id
        conn.execute(update(receivers).where(_col.id == was.id).values(account_id=owner, **_FRESH))
        conn.execute(update(deliveries).where(deliveries.c.receiver_id == was.id).values(due_at=0))
    return _webhook(was) | {"enabled": True, "failures": 0, "last_error": None}


def add_device(conn: Connection, draft: Draft, keys: str, token_id: str, now: int) -> Json:
    """A browser that subscribes again keeps its place. One too many takes that of the oldest."""
    _lock_owner(conn, draft.account_id)
    mine = _find(conn, _col.topic == draft.topic, _IS_PUSH)
    for row in mine:
        if row.url == draft.url:
            same = update(receivers).where(_col.id == row.id)
            conn.execute(same.values(secret=keys, token_id=token_id, site=draft.site))
            return _device(row)
    oldest = [row.id for row in mine[: 1 - MAX_DEVICES]]
    conn.execute(delete(receivers).where(_col.id.in_(oldest)))
    return _device(_add(conn, draft, keys, token_id, now))


def devices_of(conn: Connection, account_id: str) -> list[Json]:
    return [_device(row) for row in _find(conn, _col.topic == topic_of(account_id), _IS_PUSH)]


def remove_device(conn: Connection, account_id: str, device_id: str) -> None:
    mine = delete(receivers).where(_col.id == device_id, _col.account_id == account_id, _IS_PUSH)
    if not conn.execute(mine).rowcount:
        raise NotFound("You have no push subscription with this id.")


def muted_by(conn: Connection, account_id: str) -> list[str]:
    mine = select(muted_kinds.c.kind).where(muted_kinds.c.account_id == account_id)
    return list(conn.scalars(mine.order_by(muted_kinds.c.kind)))


def set_muted(conn: Connection, account_id: str, kind: str, muted: bool) -> None:
    _lock_owner(conn, account_id)
    conn.execute(delete(muted_kinds).filter_by(account_id=account_id, kind=kind))
    if muted:
        conn.execute(insert(muted_kinds).values(account_id=account_id, kind=kind))


def export(conn: Connection, account_id: str) -> Json:
    """Secrets and a browser's keys are left out."""
    owned = _find(conn, _col.account_id == account_id, ~_IS_PUSH)
    return {
        "webhooks": [_webhook(row) for row in owned],
        "push_subscriptions": devices_of(conn, account_id),
        "muted_notices": muted_by(conn, account_id),
    }


def _lock_owner(conn: Connection, account_id: str) -> None:
    """One change at a time for each account, so that two cannot both take the last place."""
    owner = select(accounts.c.id).where(accounts.c.id == account_id)
    conn.execute(owner.with_for_update(key_share=True))


def _add(conn: Connection, draft: Draft, secret: str, token_id: str | None, now: int) -> Receiver:
    row = {"id": new_id(), "secret": secret, "token_id": token_id, "created_at": now}
    statement = insert(receivers).values(**row, **draft._asdict(), **_FRESH)
    return conn.execute(statement.returning(receivers)).one()


def _find(conn: Connection, *where: ColumnElement[bool]) -> list[Receiver]:
    return list(conn.execute(select(receivers).where(*where).order_by(_col.id)))


def _count(conn: Connection, where: ColumnElement[bool]) -> int:
    return conn.execute(select(func.count()).where(where, ~_IS_PUSH)).scalar_one()


def _one(topic: str, webhook_id: str) -> tuple[ColumnElement[bool], ...]:
    return _col.id == webhook_id, _col.topic == topic, ~_IS_PUSH


def _no_such_webhook() -> NotFound:
    return NotFound("There is no webhook with this id here.")


def _webhook(row: Receiver) -> Json:
    return {
        "id": row.id,
        "topic": row.topic,
        "url": row.url,
        "format": row.format,
        "enabled": row.switched_off_at is None,
        "failures": row.failures,
        "last_error": row.last_error,
        "created_at": to_wire(row.created_at),
    }


def _device(row: Receiver) -> Json:
    return {"id": row.id, "endpoint": row.url, "created_at": to_wire(row.created_at)}
