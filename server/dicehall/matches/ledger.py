"""What a change writes besides its events, in the same transaction. Most write nothing."""

from functools import partial

import orjson
from sqlalchemy import Connection, bindparam, select, update

from dicehall import roster
from dicehall.core import Core
from dicehall.games.base import Json
from dicehall.matches import clocks, queries, views
from dicehall.matches.model import Change, Match, Setup
from dicehall.notices import Notices
from dicehall.storage.database import Work
from dicehall.storage.tables.matches import matches, seats
from dicehall.storage.writer import Overtaken

RATED_MATCH_FINISHED = "rated_match_finished"
TOURNAMENT_MATCH_ENDED = "tournament_match_ended"

_SET_MATCH = update(matches).where(matches.c.id == bindparam("of_match"))
_SET_SEAT = update(seats).where(
    seats.c.match_id == bindparam("of_match"), seats.c.seat == bindparam("number")
)


class Ledger:
    def __init__(self, core: Core, notices: Notices) -> None:
        self._core = core
        self._notices = notices

    def entries(self, before: Match, change: Change) -> Work[None] | None:
        after = change.match
        if after.status != before.status or after.setup is not before.setup:
            return partial(self._record, before, change)
        # A person's deadline only ever moves later, which the sweep finds out for itself.
        if after.computer_to_move and not before.computer_to_move:
            return partial(self._index, after)
        return None

    def announce_start(self, conn: Connection, setup: Setup) -> None:
        about = {"tournament": setup.tournament_id} if setup.tournament_id else {}
        self._notices.send(conn, setup.people, "match_ready", match=setup.id, **about)

    def _index(self, match: Match, conn: Connection) -> None:
        row = {
            "status": match.status,
            "due_at": clocks.due(match, self._core),
            "due_seq": match.seq,
        }
        if match.ended:
            state = views.state(match, self._core)
            state["seats"] = [{"total": s["total"], "left": s["left"]} for s in state["seats"]]
            row |= {"finished_at": match.changed_at, "final_state": orjson.dumps(state).decode()}
        conn.execute(_SET_MATCH, {"of_match": match.setup.id, **row})

    def _record(self, before: Match, change: Change, conn: Connection) -> None:
        match, setup = change.match, change.match.setup
        self._index(match, conn)
        rows = [
            {"of_match": setup.id, "number": number, "status": match.status}
            | (
                _outcome(match, number)
                if match.ended
                else {"kind": s.kind, "account_id": s.account_id}
            )
            for number, s in enumerate(setup.seats)
        ]
        conn.execute(_SET_SEAT, rows)
        if match.status == "playing":
            self.announce_start(conn, setup)
        elif match.ended:
            self._finish(conn, before, change)

    def _finish(self, conn: Connection, before: Match, change: Change) -> None:
        match, setup = change.match, change.match.setup
        if views.replaces_recording(match):
            log = queries.read_log(conn, setup.id)
            player, recorded = setup.seats
            assert player.account_id is not None
            assert recorded.slot is not None
            roster.overwrite(conn, player.account_id, recorded.slot, roster.record_turns(log, 0))
        if setup.tournament_id is not None:
            self._core.outbox.put(conn, TOURNAMENT_MATCH_ENDED, _summary(change))
        if setup.rated and match.status == "finished":
            self._core.outbox.put(conn, RATED_MATCH_FINISHED, _summary(change))
        if before.status == "waiting":
            self._call_off(conn, change)

    def _call_off(self, conn: Connection, change: Change) -> None:
        setup = change.match.setup
        first = change.events[0]
        if first["type"] == "resigned":
            self._notices.send(conn, setup.named[1:], "invitation_cancelled", match=setup.id)
        elif first["result"]["reason"] == "cancelled":
            self._notices.send(conn, setup.people, "invitation_declined", match=setup.id)
        else:
            self._notices.send(conn, setup.named, "match_expired", match=setup.id)


def check_revision(setup: Setup, conn: Connection) -> None:
    """Refuse a change that was decided before a seat changed hands or the clock began."""
    query = select(matches.c.revision).where(matches.c.id == setup.id)
    if conn.scalar(query.with_for_update(key_share=True)) != setup.revision:
        raise Overtaken


def _outcome(match: Match, seat: int) -> Json:
    assert match.result is not None
    winners = match.result["winners"]
    outcome = "loss" if seat not in winners else "win" if len(winners) == 1 else "draw"
    return {
        "finished_at": match.changed_at,
        "total": match.play.totals[seat],
        "outcome": outcome if winners else None,
        "five_of_a_kinds": match.five_of_a_kinds[seat],
    }


def _summary(change: Change) -> Json:
    match, setup = change.match, change.match.setup
    assert match.result is not None
    rolls, left = match.streams.rolls, match.play.left
    if match.status == "abandoned" and match.result["reason"] in ("expired", "timed_out"):
        unattended = setup.grace_until is not None or not any(rolls)
        absent = [seat for seat in range(len(rolls)) if unattended]
    else:
        absent = [event["seat"] for event in change.events if event.get("no_show")]
    return {
        "match": setup.id,
        "game": setup.game.id,
        "tournament": setup.tournament_id,
        "status": match.status,
        "finished_at": match.changed_at,
        **match.result,
        "seats": [
            {"account_id": seat.account_id, "total": match.play.totals[n], "left": n in left}
            for n, seat in enumerate(setup.seats)
        ],
        "no_shows": absent,
    }
