"""A match as clients see it. It is the same for every viewer."""

from typing import Any, NamedTuple

import orjson

from dicehall.core import Core
from dicehall.games.base import Json
from dicehall.games.record import FORMAT
from dicehall.matches.clocks import deadline, waits_until
from dicehall.matches.final_state import FinalPosition
from dicehall.matches.model import Match, Setup
from dicehall.matches.recordings import replaces_recording
from dicehall.times import to_wire


class SetupView(NamedTuple):
    """The parts of an update that no move changes. Whoever makes many updates keeps one."""

    setup: Setup
    seats: list[Json]
    fixed: bytes
    """The fields of `_fixed` as JSON, without the opening brace."""

    @classmethod
    def of(cls, setup: Setup) -> "SetupView":
        seats = [seat.wire() for seat in setup.seats]
        # A copy of exactly the right size: orjson's own bytes keep their spare room.
        return cls(setup, seats, orjson.dumps(_fixed(setup))[1:])


def state(match: Match, core: Core) -> Json:
    seats = [seat.wire() for seat in match.setup.seats]
    return _fixed(match.setup) | _changing(match, core, seats)


def update(match: Match, events: bytes, core: Core, kept: SetupView | None = None) -> bytes:
    """An `update` of these events, which are JSON already. A match's id needs no escaping."""
    setup, seats, fixed = kept or SetupView.of(match.setup)
    changing = orjson.dumps(_changing(match, core, seats))[:-1]
    parts = setup.id.encode(), events, changing, fixed
    return b'{"type":"update","match":"%b","events":%b,"state":%b,%b}' % parts


def events_alone(match: Match, events: bytes) -> bytes:
    return b'{"type":"update","match":"%b","events":%b}' % (match.setup.id.encode(), events)


def _fixed(setup: Setup) -> Json:
    shown = {
        "id": setup.id,
        "game": setup.game.id,
        "options": setup.options.model_dump(),
        "visibility": setup.visibility,
        "rated": setup.rated,
        "clock": setup.turn_seconds and {"turn_seconds": setup.turn_seconds},
        "tournament": setup.tournament_id,
        "commitment": setup.commitment,
    }
    return {**shown, "deal": setup.deal_id} if setup.deal_id else shown


def _changing(match: Match, core: Core, seats: list[Json]) -> Json:
    setup, play, result, status = match.setup, match.play, match.result, match.status
    playing = status == "playing"
    until = setup.turn_seconds and deadline(match, core)
    shown = {
        "status": status,
        "seq": match.seq,
        "turn": play.turn if playing else None,
        "deadline": to_wire(until) if until else None,
        "seats": _with_totals(seats, play),
        "table": play.table if isinstance(play, FinalPosition) else setup.game.table(play),
        "legal": setup.game.legal(play) if playing else [],
        "secret": result and match.shown_secret,
        "result": result,
        "roster_replaced": result is not None and replaces_recording(match),
    }
    if playing and setup.grace_until is None:
        return shown
    if status == "waiting":
        shown["first_seat"] = setup.first_seat
    if waits := waits_until(match, core):
        shown["waits_until"] = to_wire(waits)
    if result is not None:
        shown["finished_at"] = to_wire(match.changed_at)
    return shown


def _with_totals(seats: list[Json], play: Any) -> list[Json]:
    shown = []
    for number, total in enumerate(play.totals):
        seat = seats[number].copy()
        seat["total"], seat["left"] = total, number in play.left
        shown.append(seat)
    return shown


def record(match: Match, events: list[Json]) -> Json:
    setup, play = match.setup, match.play
    return {
        "format": FORMAT,
        "id": setup.id,
        "game": setup.game.id,
        "kind": setup.game.kind,
        # As they were logged: a later release may know more options than the match began with.
        "options": events[0]["options"],
        "seats": _with_totals([seat.wire() for seat in setup.seats], play),
        "commitment": setup.commitment,
        "secret": match.shown_secret,
        "events": events,
    }
