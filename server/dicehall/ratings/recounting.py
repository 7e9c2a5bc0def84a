"""Work every rating out again from the matches, to check those that are stored."""

from itertools import groupby
from operator import attrgetter

import orjson
from sqlalchemy import Connection, func, select

from dicehall.matches import queries
from dicehall.ratings.service import counts
from dicehall.ratings.skill import NEWCOMER, Skill, places, rate
from dicehall.storage.tables.matches import matches, seats
from dicehall.storage.tables.online import rating_changes


def recount(conn: Connection) -> dict[tuple[str, str], Skill]:
    """What `stored_ratings` must give once the outbox is empty. It reads every rated match.

    Only the order comes from the stored changes. A match that they lack is counted last.
    Ties among three or more seats that version 0.1.0 rated come out differently.
    """
    of_match = rating_changes.c.match_id == matches.c.id
    serial = select(func.min(rating_changes.c.serial)).where(of_match).scalar_subquery()
    query = (
        select(matches.c.id, matches.c.game, matches.c.final_state, seats.c.account_id)
        .add_columns(serial.label("serial"))
        .join_from(matches, seats)
        .where(matches.c.rated, matches.c.status == "finished")
        .order_by(serial.nulls_last(), matches.c.id, seats.c.seat)
    )
    skills: dict[tuple[str, str], Skill] = {}
    for match_id, group in groupby(conn.execute(query).all(), attrgetter("id")):
        rows = list(group)
        if rows[0].serial is None and not counts(queries.load(conn, match_id).match):
            continue
        state = orjson.loads(rows[0].final_state)
        players = [(row.account_id, row.game) for row in rows]
        before = [skills.get(player, NEWCOMER) for player in players]
        after = rate(before, places(state["seats"], state["result"]["winners"]))
        skills.update(zip(players, after, strict=True))
    return skills
