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
    """The costly parts of a state that no move changes. Whoever shows many states keeps one."""

    setup: Setup
    options: Json
    seats: list[Json]
    commitment: str

    @classmethod
    def of(cls, setup: Setup) -> "SetupView":
        seats = [seat.wire() for seat in setup.seats]
        return cls(setup, setup.options.model_dump(), seats, setup.commitment)


def state(match: Match, core: Core, kept: SetupView | None = None) -> Json:
    setup, options, seats, commitment = kept or SetupView.of(match.setup)
    play, result, playing = match.play, match.result, match.status == "playing"
    until = setup.turn_seconds and deadline(match, core)
    shown = {
        "id": setup.id,
        "game": setup.game.id,
        "options": options,
        "status": match.status,
        "seq": match.seq,
        "turn": play.turn if playing else None,
        "visibility": setup.visibility,
        "rated": setup.rated,
        "clock": setup.turn_seconds and {"turn_seconds": setup.turn_seconds},
        "deadline": to_wire(until) if until else None,
        "tournament": setup.tournament_id,
        "seats": _with_totals(seats, play),
        "table": play.table if isinstance(play, FinalPosition) else setup.game.table(play),
        "legal": setup.game.legal(play) if playing else [],
        "commitment": commitment,
        "secret": match.shown_secret,
        "result": result,
        "roster_replaced": result is not None and replaces_recording(match),
    }
    if match.status == "waiting":
        shown["first_seat"] = setup.first_seat
    if waits := waits_until(match, core):
        shown["waits_until"] = to_wire(waits)
    if setup.deal_id:
        shown["deal"] = setup.deal_id
    if result is not None:
        shown["finished_at"] = to_wire(match.changed_at)
    return shown


def update(match: Match, events: list[Json], core: Core, kept: SetupView | None = None) -> bytes:
    shown = state(match, core, kept)
    return orjson.dumps(
        {"type": "update", "match": match.setup.id, "events": events, "state": shown}
    )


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
