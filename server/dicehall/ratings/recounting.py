"""Work every rating out again from the matches, to check those that are stored."""

from itertools import groupby
from operator import attrgetter

import orjson
from sqlalchemy import Connection, func, select

from dicehall.ratings.skill import NEWCOMER, Skill, places, rate
from dicehall.storage.tables.matches import matches, seats
from dicehall.storage.tables.online import rating_changes


def recount(conn: Connection) -> dict[tuple[str, str], Skill]:
    """What `stored_ratings` must give once the outbox is empty. It reads every rated match.

    Only the order comes from the stored changes. A match that they lack is counted last.
    """
    serial = select(func.min(rating_changes.c.serial)).where(
        rating_changes.c.match_id == matches.c.id
    )
    query = (
        select(matches.c.id, matches.c.game, matches.c.final_state, seats.c.account_id)
        .join_from(matches, seats)
        .where(matches.c.rated, matches.c.status == "finished")
        .order_by(serial.scalar_subquery().nulls_last(), matches.c.id, seats.c.seat)
    )
    skills: dict[tuple[str, str], Skill] = {}
    for _, group in groupby(conn.execute(query), attrgetter("id")):
        rows = list(group)
        state = orjson.loads(rows[0].final_state)
        players = [(row.account_id, row.game) for row in rows]
        before = [skills.get(player, NEWCOMER) for player in players]
        after = rate(before, places(state["seats"], state["result"]["winners"]))
        skills.update(zip(players, after, strict=True))
    return skills
