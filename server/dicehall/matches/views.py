"""A match as clients see it. It is the same for every viewer."""

from dicehall import roster
from dicehall.core import Core
from dicehall.games.base import Json
from dicehall.games.record import FORMAT
from dicehall.matches.clocks import deadline
from dicehall.matches.model import Match
from dicehall.times import to_wire


def state(match: Match, core: Core) -> Json:
    setup, play = match.setup, match.play
    playing = match.status == "playing"
    until = deadline(match, core)
    return {
        **setup.header,
        "status": match.status,
        "seq": match.seq,
        "turn": play.turn if playing else None,
        "deadline": until and to_wire(until),
        "seats": seats(match),
        "table": setup.game.table(play),
        "legal": setup.game.legal(play) if playing else [],
        "secret": None if match.result is None else setup.secret.hex(),
        "result": match.result,
        "roster_replaced": replaces_recording(match),
    }


def seats(match: Match) -> list[Json]:
    totals, left = match.play.totals, match.play.left
    return [
        {**seat, "total": totals[number], "left": number in left}
        for number, seat in enumerate(match.setup.shown_seats)
    ]


def replaces_recording(match: Match) -> bool:
    return (
        match.result is not None
        and match.setup.recording is not None
        and match.result["reason"] == "completed"
        and match.play.totals[0] > roster.TO_BEAT
    )


def record(match: Match, events: list[Json]) -> Json:
    setup = match.setup
    return {
        "format": FORMAT,
        "id": setup.id,
        "game": setup.game.id,
        "options": setup.header["options"],
        "seats": seats(match),
        "commitment": setup.commitment,
        "secret": setup.secret.hex() if match.ended else None,
        "events": events,
    }
