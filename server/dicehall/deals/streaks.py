"""Days in a row on which an account has played one game's daily deal to the end.

Each attempt keeps the streak that it reached, so a long one costs no more to read than a short one.
"""

from sqlalchemy import Connection, func, select

from dicehall.storage.tables.deals import attempts, deals


def standing(conn: Connection, account_id: str | None, game: str, day: int) -> int:
    """The streak on this day. Yesterday's stands until the day is over."""
    recent = select(deals.c.id).where(deals.c.day.in_((day - 1, day)), deals.c.game == game)
    own = attempts.c.account_id == account_id, attempts.c.deal_id.in_(recent)
    return (account_id and conn.scalar(select(func.max(attempts.c.streak)).where(*own))) or 0


def extended(conn: Connection, deal_id: str | None, account_id: str | None) -> int:
    """The streak that completing this deal makes."""
    game, day = conn.execute(select(deals.c.game, deals.c.day).where(deals.c.id == deal_id)).one()
    return 0 if day is None else standing(conn, account_id, game, day) + 1
