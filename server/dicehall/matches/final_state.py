"""An ended match, read from the state that was stored with its last change."""

from dataclasses import replace
from typing import NamedTuple

import orjson
from sqlalchemy import Connection, bindparam, select, update

from dicehall.games import GAMES
from dicehall.games.base import Dice, Json
from dicehall.matches import queries
from dicehall.matches.model import Match, Setup
from dicehall.storage.tables.matches import matches

_FINAL = select(matches.c.final_state, matches.c.finished_at).where(matches.c.id == bindparam("id"))


class FinalPosition(NamedTuple):
    """Stands in for the game's own state, which only a replay could give."""

    totals: tuple[int, ...]
    left: frozenset[int]
    table: Json
    turn: None = None
    dice: Dice = ()


def is_up_to_date(state: Json) -> bool:
    """Whether a stored state has every option, and every field of the table, of this release."""
    game = GAMES[state["game"]]
    shapes = {"table": game.table_model, "options": game.options}
    return all(shape.model_fields.keys() <= state[part].keys() for part, shape in shapes.items())


def read(conn: Connection, setup: Setup) -> Match | None:
    """None if the match has not ended, or if an earlier release stored less than is shown now."""
    text, finished_at = conn.execute(_FINAL, {"id": setup.id}).one()
    if text is None:
        return None
    if not is_up_to_date(state := orjson.loads(text)):
        return None
    seats = state["seats"]
    return replace(
        Match.blank(setup),
        status=state["status"],
        seq=state["seq"],
        result=state["result"],
        changed_at=finished_at,
        first_seat=queries.read_first_seat(conn, setup.id),
        play=FinalPosition(
            tuple(seat["total"] for seat in seats),
            frozenset(number for number, seat in enumerate(seats) if seat["left"]),
            state["table"],
        ),
    )


def renew(match: Match, conn: Connection) -> None:
    """Store the table of a match that had to be replayed, so that it need not be again."""
    setup = match.setup
    if text := conn.execute(_FINAL, {"id": setup.id}).one().final_state:
        state = orjson.loads(text)
        state |= {"table": setup.game.table(match.play), "options": setup.options.model_dump()}
        renewed = update(matches).values(final_state=orjson.dumps(state).decode())
        conn.execute(renewed.where(matches.c.id == setup.id))
