"""What a change's transaction does besides adding to the log. For most, that is nothing."""

from collections.abc import Sequence
from functools import partial

import orjson
from sqlalchemy import Connection, bindparam, select, update

from dicehall.core import Core
from dicehall.games.base import Json
from dicehall.matches import clocks, views
from dicehall.matches.listeners import Listeners
from dicehall.matches.model import Change, Match, Setup
from dicehall.storage import Prepared
from dicehall.storage.changes import Overtaken
from dicehall.storage.database import Work
from dicehall.storage.tables.matches import matches, seats

_SET_MATCH = Prepared(update(matches).where(matches.c.id == bindparam("of_match")))
_SET_SEAT = Prepared(
    update(seats).where(
        seats.c.match_id == bindparam("of_match"), seats.c.seat == bindparam("number")
    )
)
_REVISION = Prepared(
    select(matches.c.revision)
    .where(matches.c.id == bindparam("id"))
    .with_for_update(key_share=True)
)


class MatchEffects:
    """Keeps the rows that index a match in step with its log, and publishes its events."""

    def __init__(self, core: Core, listeners: Listeners) -> None:
        self._core = core
        self._listeners = listeners

    def of(self, before: Match, change: Change) -> Work[None] | None:
        after = change.match
        unchanged = after.status == before.status and after.setup is before.setup
        within_turn = after.play.dice and after.play.turn == before.play.turn
        if unchanged and within_turn and not before.setup.revisable:
            return None  # as for most moves
        steps: list[Work[object]] = []
        if before.setup.revisable:
            steps.append(partial(_check_revision, before.setup))
        if not unchanged:
            steps += partial(self._index_match, after), partial(_index_seats, after)
        # A person's deadline only ever moves later, which the sweep finds out for itself.
        elif after.setup.computers and after.computer_to_move and not before.computer_to_move:
            steps.append(partial(self._index_match, after))
        steps += self._listeners.calls_for(before, change)
        return partial(_run, steps) if steps else None

    def publish_creation(self, conn: Connection, match: Match, announce: bool) -> None:
        _run(self._listeners.calls_for(None, Change(match, []), announce), conn)

    def _index_match(self, match: Match, conn: Connection) -> None:
        row = {
            "status": match.status,
            "due_at": clocks.due(match, self._core),
            "due_seq": match.seq,
        }
        if match.setup.grace_until is not None:
            row["grace_until"] = match.setup.grace_until
        if match.ended:
            state = views.state(match, self._core)
            state["seats"] = [{"total": s["total"], "left": s["left"]} for s in state["seats"]]
            row |= {"finished_at": match.changed_at, "final_state": orjson.dumps(state).decode()}
        _SET_MATCH.run(conn, {"of_match": match.setup.id, **row})


def _run(steps: Sequence[Work[object]], conn: Connection) -> None:
    for step in steps:
        step(conn)


def _check_revision(setup: Setup, conn: Connection) -> None:
    """Refuse a change that was decided before a seat changed hands or the clock began."""
    if _REVISION.first(conn, {"id": setup.id}) != (setup.revision,):
        raise Overtaken


def _index_seats(match: Match, conn: Connection) -> None:
    rows = [
        {"of_match": match.setup.id, "number": number, "status": match.status}
        | (
            _outcome(match, number)
            if match.ended
            else {"kind": seat.kind, "account_id": seat.account_id}
        )
        for number, seat in enumerate(match.setup.seats)
    ]
    _SET_SEAT.run(conn, *rows)


def _outcome(match: Match, seat: int) -> Json:
    assert match.result is not None
    winners = match.result["winners"]
    outcome = "loss" if seat not in winners else "win" if len(winners) == 1 else "draw"
    return {
        "finished_at": match.changed_at,
        "total": match.play.totals[seat],
        "outcome": outcome if winners else None,
        "five_of_a_kinds": match.setup.game.feats(match.play)[seat],
    }
