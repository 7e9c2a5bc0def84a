"""Rating each finished match, once."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from sqlalchemy import Connection, bindparam, insert, select, update

from dicehall.core import Core
from dicehall.matches import Match, totals
from dicehall.matches.lifecycle import MatchEnded
from dicehall.matches.listeners import Listeners
from dicehall.ratings.records import skill_of
from dicehall.ratings.skill import (
    NEWCOMER,
    PROVISIONAL_OPPONENTS,
    Skill,
    is_established,
    places,
    rate,
    standing,
)
from dicehall.storage import upsert
from dicehall.storage.tables.accounts import accounts
from dicehall.storage.tables.online import rating_changes, ratings

_IS_BOT = select(accounts.c.bot).where(accounts.c.id == ratings.c.account_id).scalar_subquery()
_SET_RATING = (
    update(ratings)
    .where(ratings.c.account_id == bindparam("of_account"), ratings.c.game == bindparam("of_game"))
    .values(bot=_IS_BOT)
)


class Ratings:
    def __init__(self, core: Core, listeners: Listeners) -> None:
        self._db = core.db
        listeners.durable(MatchEnded, "rated_match_finished", _apply, wants=counts)

    async def account_changed(self, account_id: str) -> None:
        """Move an account that has declared itself a bot to the bots' boards."""
        misplaced = (ratings.c.account_id == account_id, ratings.c.bot != _IS_BOT)
        if await self._db.read(lambda conn: conn.scalar(select(ratings.c.game).where(*misplaced))):
            move = update(ratings).where(*misplaced).values(bot=_IS_BOT)
            await self._db.write(lambda conn: conn.execute(move).close())


def counts(match: Match) -> bool:
    """Only play is rated: not a match with no roll, nor a tournament's ruling or walkover."""
    setup = match.setup
    if not (setup.rated and match.status == "finished" and any(match.streams.rolls)):
        return False
    assert match.result is not None
    reason = match.result["reason"]
    walkover = reason == "timed_out" and setup.grace_until is not None
    return setup.tournament_id is None or not (walkover or reason == "ruling")


def _columns(row: Any, skill: Skill, players: Sequence[str]) -> dict[str, object]:
    """A rating's row after a match among these players. Once established, it stays so."""
    others = [player for player in players if player != row.account_id]
    met = list(dict.fromkeys([*row.opponents.split(), *others]))[:PROVISIONAL_OPPONENTS]
    established = row.established or is_established(skill, len(met))
    return {
        **skill._asdict(),
        "opponents": " ".join(met),
        "established": established,
        "standing": standing(skill, established),
    }


def _apply(conn: Connection, ended: MatchEnded) -> None:
    game, players = ended.game, [seat.account_id for seat in ended.seats if seat.account_id]
    # Rows are made, and then locked, in the order of their ids, so that nodes cannot deadlock.
    fresh = {**NEWCOMER._asdict(), "game": game, "serial": 0, "bot": False, "standing": 0}
    conn.execute(
        upsert(conn, ratings).on_conflict_do_nothing(),
        [{**fresh, "account_id": account_id} for account_id in sorted(players)],
    )
    theirs = select(ratings).where(ratings.c.account_id.in_(players), ratings.c.game == game)
    locked = conn.execute(theirs.order_by(ratings.c.account_id).with_for_update())
    rows = {row.account_id: row for row in locked}

    serial = max(row.serial for row in rows.values()) + 1
    before = [skill_of(rows[account_id]) for account_id in players]
    after = rate(before, places([asdict(seat) for seat in ended.seats], ended.winners))
    conn.execute(
        _SET_RATING,
        [
            {"of_account": account_id, "of_game": game, "serial": serial}
            | _columns(rows[account_id], skill, players)
            for account_id, skill in zip(players, after, strict=True)
        ],
    )
    change = {"game": game, "serial": serial, "match_id": ended.match}
    conn.execute(
        insert(rating_changes).values(**change, at=ended.finished_at),
        [
            {"account_id": account_id, "before": old.rating, "after": new.rating}
            for account_id, old, new in zip(players, before, after, strict=True)
        ],
    )
    totals.add_rating(conn, ended.match)
