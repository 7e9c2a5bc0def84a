"""The sets of options that an account keeps under names of its own."""

from typing import Any

import orjson
from sqlalchemy import Connection, Row, delete, select

from dicehall.errors import Conflict, NotFound
from dicehall.games.base import Json, Options
from dicehall.ids import new_id
from dicehall.storage import upsert
from dicehall.storage.tables.accounts import accounts
from dicehall.storage.tables.saved_rules import saved_rules
from dicehall.times import to_wire
from dicehall.wire import name_key

MAX_SAVED_RULES = 50

_saved = saved_rules.c


def all_of(conn: Connection, account_id: str) -> list[Json]:
    query = select(saved_rules).where(_saved.account_id == account_id)
    return [_wire(row) for row in conn.execute(query.order_by(_saved.game, _saved.name_key))]


def save(
    conn: Connection, account_id: str, game: str, name: str, options: Options, now: int
) -> Json:
    """Keep the options, in place of any that have this name in this game."""
    # One save at a time for each account, so that two cannot both take the last place.
    conn.execute(
        select(accounts.c.id).where(accounts.c.id == account_id).with_for_update(key_share=True)
    )
    key = name_key(name)
    kept = conn.execute(select(_saved.game, _saved.name_key).where(_saved.account_id == account_id))
    if sum(tuple(row) != (game, key) for row in kept) >= MAX_SAVED_RULES:
        raise Conflict(f"An account can save {MAX_SAVED_RULES} sets of rules. Delete one first.")
    place = {"account_id": account_id, "game": game, "name_key": key}
    content = {"name": name, "options": options.model_dump_json(), "saved_at": now}
    statement = upsert(conn, saved_rules).values(id=new_id(), **place, **content)
    statement = statement.on_conflict_do_update(index_elements=list(place), set_=content)
    return _wire(conn.execute(statement.returning(saved_rules)).one())


def forget(conn: Connection, account_id: str, rules_id: str) -> None:
    mine = delete(saved_rules).where(_saved.account_id == account_id, _saved.id == rules_id)
    if not conn.execute(mine).rowcount:
        raise NotFound("You have no saved rules with this id.")


def _wire(row: Row[Any]) -> Json:
    return {
        "id": row.id,
        "game": row.game,
        "name": row.name,
        "options": orjson.loads(row.options),
        "saved_at": to_wire(row.saved_at),
    }
