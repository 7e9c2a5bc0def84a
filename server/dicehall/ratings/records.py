"""Reading ratings, their history and the leaderboards."""

from collections.abc import Collection
from typing import Any, NamedTuple

from sqlalchemy import BigInteger, Connection, literal, select, tuple_

from dicehall.games.base import Json
from dicehall.ratings.skill import Skill
from dicehall.storage.tables.accounts import accounts
from dicehall.storage.tables.moderation import rating_refunds
from dicehall.storage.tables.online import rating_changes, ratings
from dicehall.times import to_wire

BOARD_CURSOR = r"^[0-9]{1,9}_-?[0-9]{1,12}_[0-9a-z]{1,64}$"


class Listed(NamedTuple):
    """An entry of a list, and the cursor that continues after it."""

    entry: Json
    cursor: str


def skill_of(row: Any) -> Skill:
    return Skill(row.rating, row.deviation, row.games)


def _shown(row: Any) -> Json:
    return {
        "rating": round(row.rating, 1),
        "deviation": round(row.deviation, 1),
        "games": row.games,
        "provisional": not row.established,
    }


def current_ratings(conn: Connection, game: str, account_ids: Collection[str]) -> dict[str, float]:
    """The rating of each of these accounts that has one."""
    query = select(ratings).where(ratings.c.account_id.in_(account_ids), ratings.c.game == game)
    return {row.account_id: row.rating for row in conn.execute(query)}


def stored_ratings(conn: Connection) -> dict[tuple[str, str], Skill]:
    """Every rating, by account and game, to compare with `recount`."""
    return {(row.account_id, row.game): skill_of(row) for row in conn.execute(select(ratings))}


def ratings_of(conn: Connection, account_id: str) -> dict[str, Json]:
    rows = conn.execute(select(ratings).where(ratings.c.account_id == account_id))
    return {row.game: _shown(row) for row in rows}


def rating_history(
    conn: Connection, account_id: str, game: str, cursor: str | None, limit: int
) -> list[Listed]:
    """Newest first. A match that was struck out comes again, where it was undone."""
    found: dict[int, Json] = {}
    for table, mark in ((rating_changes, {}), (rating_refunds, {"struck": True})):
        query = select(table).where(table.c.account_id == account_id, table.c.game == game)
        if cursor is not None:
            query = query.where(table.c.serial < int(cursor))
        rows = conn.execute(query.order_by(table.c.serial.desc()).limit(limit))
        found |= {row.serial: _change(row) | mark for row in rows}
    return [Listed(found[serial], str(serial)) for serial in sorted(found, reverse=True)[:limit]]


def _change(row: Any) -> Json:
    before, after = round(row.before, 1), round(row.after, 1)
    change = round(after - before, 1)
    return {"match": row.match_id, "at": to_wire(row.at), "rating": after, "change": change}


def leaders(
    conn: Connection, game: str, bots: bool, cursor: str | None, limit: int
) -> list[Listed]:
    """Best first. The cursor carries the rank, so that no page has to count those above it."""
    query = (
        select(ratings, accounts.c.name)
        .join_from(ratings, accounts)
        .where(ratings.c.game == game, ratings.c.bot == bots, ratings.c.games > 0)
        .where(accounts.c.name.is_not(None), ~accounts.c.banned)
        .order_by(ratings.c.standing.desc(), ratings.c.account_id.desc())
        .limit(limit)
    )
    if not bots:  # a rating learns a moment later that its account has become a bot
        query = query.where(~accounts.c.bot)
    above = 0
    if cursor is not None:
        rank, standing, account_id = cursor.split("_")
        last = tuple_(literal(int(standing), BigInteger), literal(account_id))
        query = query.where(tuple_(ratings.c.standing, ratings.c.account_id) < last)
        above = int(rank)
    return [_leader(rank, row) for rank, row in enumerate(conn.execute(query), above + 1)]


def _leader(rank: int, row: Any) -> Listed:
    leader = {"rank": rank, "account_id": row.account_id, "name": row.name, **_shown(row)}
    return Listed(leader, f"{rank}_{row.standing}_{row.account_id}")
