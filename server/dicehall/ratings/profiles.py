"""What anyone may know of a player's past matches."""

from sqlalchemy import ColumnElement, Connection, func, select

from dicehall.games import GAMES
from dicehall.storage.tables.matches import matches, seats

_MERIT = {"win": 2, "draw": 1, "loss": 0}


def _on_record(match_id: ColumnElement[str]) -> ColumnElement[bool]:
    """Whether a match is public, or rated and not private.

    As a subquery it costs one look-up a seat, and no planner can turn it into a scan of matches.
    """
    visibility = matches.c.visibility
    shown = (visibility == "public") | (matches.c.rated & (visibility != "private"))
    return select(shown).where(matches.c.id == match_id).scalar_subquery()


def public_match_ids(
    conn: Connection, account_id: str, game: str | None, before: str | None, limit: int
) -> list[str]:
    """Finished matches, newest first."""
    query = select(seats.c.match_id).where(
        seats.c.account_id == account_id, seats.c.status == "finished"
    )
    if game is not None:
        query = query.where(seats.c.game == game)
    if before is not None:
        query = query.where(seats.c.match_id < before)
    query = query.where(_on_record(seats.c.match_id))
    return list(conn.scalars(query.order_by(seats.c.match_id.desc()).limit(limit)))


def versus(
    conn: Connection, account_id: str, other_id: str, viewer: str | None
) -> dict[str, dict[str, int]]:
    """One account's record against another. Only the two of them see every match counted."""
    own, other = seats.alias("own"), seats.alias("other")
    query = (
        select(own.c.game, own.c.outcome, other.c.outcome, func.count())
        .join_from(own, other, (other.c.match_id == own.c.match_id) & (other.c.seat != own.c.seat))
        .where(own.c.account_id == account_id, own.c.status == "finished")
        .where(other.c.account_id == other_id, other.c.status == "finished")
        .where(own.c.outcome.is_not(None))
        .group_by(own.c.game, own.c.outcome, other.c.outcome)
    )
    if viewer not in (account_id, other_id):
        query = query.where(_on_record(own.c.match_id))
    tallies = {game: {"wins": 0, "losses": 0, "draws": 0} for game in GAMES}
    for game, mine, theirs, count in conn.execute(query):
        if mine != theirs:
            tallies[game]["wins" if _MERIT[mine] > _MERIT[theirs] else "losses"] += count
        elif mine == "draw":  # when a third seat beat both, neither beat the other
            tallies[game]["draws"] += count
    return tallies
