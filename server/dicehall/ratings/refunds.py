"""Striking out a rated match: each of its players gets back just what it did to their rating.

Later matches are not rated again. That would spread through the whole hall, at no bounded cost.
"""

from sqlalchemy import Connection, insert, select, update

from dicehall.ratings.records import skill_of
from dicehall.ratings.skill import standing, without_match
from dicehall.storage.tables.matches import seats
from dicehall.storage.tables.moderation import rating_refunds
from dicehall.storage.tables.online import rating_changes, ratings


def strike_some(conn: Connection, account_id: str, after: str, most: int, now: int) -> str | None:
    """Go through so many of an account's matches. Gives the last, or None if there are no more."""
    finished = select(seats.c.match_id).where(
        seats.c.account_id == account_id, seats.c.status == "finished", seats.c.match_id > after
    )
    ids: list[str] = list(conn.scalars(finished.order_by(seats.c.match_id).limit(most)))
    for match_id in ids:
        _strike(conn, match_id, now)
    return ids[-1] if len(ids) == most else None


def _strike(conn: Connection, match_id: str, now: int) -> None:
    made = conn.execute(select(rating_changes).where(rating_changes.c.match_id == match_id)).all()
    if not made:
        return
    game, gains = made[0].game, {row.account_id: row.after - row.before for row in made}
    theirs = select(ratings).where(ratings.c.account_id.in_(gains), ratings.c.game == game)
    rows = conn.execute(theirs.order_by(ratings.c.account_id).with_for_update()).all()
    if conn.scalar(select(rating_refunds.c.game).where(rating_refunds.c.match_id == match_id)):
        return
    serial = max(row.serial for row in rows) + 1
    refund = insert(rating_refunds).values(game=game, serial=serial, match_id=match_id, at=now)
    for row in rows:
        skill = without_match(skill_of(row), gains[row.account_id])
        established = row.established and skill.games > 0
        this = update(ratings).where(ratings.c.account_id == row.account_id, ratings.c.game == game)
        shown = {"established": established, "standing": standing(skill, established)}
        conn.execute(this.values(**skill._asdict(), **shown, serial=serial))
        conn.execute(
            refund.values(account_id=row.account_id, before=row.rating, after=skill.rating)
        )
