"""Work every rating out again from the matches, to check those that are stored."""

from itertools import groupby
from operator import attrgetter

import orjson
from sqlalchemy import Connection, func, select, union_all

from dicehall.matches import queries
from dicehall.ratings.service import counts
from dicehall.ratings.skill import NEWCOMER, Skill, places, rate, without_match
from dicehall.storage.tables.matches import matches, seats
from dicehall.storage.tables.moderation import rating_refunds
from dicehall.storage.tables.online import rating_changes


def recount(conn: Connection) -> dict[tuple[str, str], Skill]:
    """What `stored_ratings` must give once the outbox is empty. It reads every rated match.

    Only the order comes from the stored changes. A match that they lack is counted last.
    Ties among three or more seats that version 0.1.0 rated come out differently.
    """
    of_match = rating_changes.c.match_id == matches.c.id
    serial = select(func.min(rating_changes.c.serial)).where(of_match).scalar_subquery()
    refund = rating_refunds.c
    seated = select(matches.c.id, matches.c.game, matches.c.final_state, seats.c.account_id)
    seated = seated.add_columns(seats.c.seat).join_from(matches, seats)
    played = seated.add_columns(serial.label("serial")).where(
        matches.c.rated, matches.c.status == "finished"
    )
    struck = seated.add_columns(refund.serial).where(
        refund.match_id == matches.c.id, refund.account_id == seats.c.account_id
    )
    steps = union_all(played, struck).subquery()
    query = select(steps).order_by(steps.c.serial.nulls_last(), steps.c.id, steps.c.seat)
    gains: dict[str, list[float]] = {}
    skills: dict[tuple[str, str], Skill] = {}
    for (match_id, _), group in groupby(conn.execute(query).all(), attrgetter("id", "serial")):
        rows = list(group)
        if rows[0].serial is None and not counts(queries.load(conn, match_id).match):
            continue
        state = orjson.loads(rows[0].final_state)
        players = [(row.account_id, row.game) for row in rows]
        before = [skills.get(player, NEWCOMER) for player in players]
        if match_id in gains:  # a match comes a second time when it is struck out
            after = list(map(without_match, before, gains[match_id]))
        else:
            after = rate(before, places(state["seats"], state["result"]["winners"]))
            gains[match_id] = [b.rating - a.rating for a, b in zip(before, after, strict=True)]
        skills.update(zip(players, after, strict=True))
    return skills
