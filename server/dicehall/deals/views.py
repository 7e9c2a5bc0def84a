"""Deals as the API shows them."""

import orjson
from sqlalchemy import Connection, select

from dicehall.deals import results, streaks
from dicehall.deals.records import Deal
from dicehall.games.base import Json
from dicehall.games.dice import commit
from dicehall.storage.tables.accounts import accounts
from dicehall.times import DAY, to_wire


def deal(conn: Connection, shown: Deal, viewer: str | None) -> Json:
    closed, day, expert = shown.status == "closed", shown.day, shown.expert_match
    creator = select(accounts.c.name).where(accounts.c.id == shown.account_id)
    return {
        "id": shown.id,
        "game": shown.game,
        "options": orjson.loads(shown.options),
        "status": "closed" if closed else "open",
        "commitment": commit(bytes.fromhex(shown.secret)),
        "secret": shown.secret if closed else None,
        "created_at": to_wire(shown.created_at),
        "closes_at": shown.closes_at and to_wire(shown.closes_at),
        "creator_id": shown.account_id,
        "creator_name": shown.account_id and conn.scalar(creator),
        "day": day and to_wire(day * DAY).partition("T")[0],
        "tournament": shown.tournament_id,
        "round": shown.round,
        "attempts": shown.attempts,
        "expert_match": expert,
        "expert_total": expert and results.final_total(conn, expert),
        "mine": viewer and results.attempt_of(conn, shown.id, viewer),
        "streak": day and streaks.standing(conn, viewer, shown.game, day),
    }
