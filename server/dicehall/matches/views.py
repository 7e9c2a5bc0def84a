"""A match as clients see it. It is the same for every viewer."""

from orjson import Fragment, dumps, loads

from dicehall.core import Core
from dicehall.games.base import Json
from dicehall.games.record import FORMAT
from dicehall.matches.clocks import deadline
from dicehall.matches.model import Match, Setup
from dicehall.matches.recordings import replaces_recording
from dicehall.times import to_wire

# JSON escapes these bytes, so nothing that a user wrote can be taken for a gap.
_GAP, _NUMBER = Fragment(b"\0"), Fragment(b"\1")
_NOT_ENDED = b"null", b"null", b"false"


class Stencil:
    """An `update` with its set-up serialised once, and gaps for what each change decides."""

    __slots__ = ("_text", "setup")

    def __init__(self, setup: Setup) -> None:
        state = {
            "id": setup.id,
            "game": setup.game.id,
            "options": setup.options.model_dump(),
            "status": _GAP,
            "seq": _NUMBER,
            "turn": _GAP,
            "visibility": setup.visibility,
            "rated": setup.rated,
            "clock": setup.turn_seconds and {"turn_seconds": setup.turn_seconds},
            "deadline": _GAP,
            "tournament": setup.tournament_id,
            "seats": [{**seat.wire(), "total": _NUMBER, "left": _GAP} for seat in setup.seats],
            "table": _GAP,
            "legal": _GAP,
            "commitment": setup.commitment,
            "secret": _GAP,
            "result": _GAP,
            "roster_replaced": _GAP,
        }
        update = {"type": "update", "match": setup.id, "events": _GAP, "state": state}
        self.setup = setup
        self._text = dumps(update).replace(b"%", b"%%").replace(b"\0", b"%b").replace(b"\1", b"%d")

    def fill(self, match: Match, events: list[Json], core: Core) -> bytes:
        """The values go in the order of the gaps."""
        setup, play, playing = self.setup, match.play, match.status == "playing"
        until = setup.turn_seconds and deadline(match, core)
        values: list[bytes | int] = [
            dumps(events),
            b'"playing"' if playing else dumps(match.status),
            match.seq,
            dumps(play.turn) if playing else b"null",
            dumps(to_wire(until)) if until else b"null",
        ]
        for seat, total in enumerate(play.totals):
            values += total, b"true" if seat in play.left else b"false"
        values += dumps(setup.game.table(play)), dumps(setup.game.legal(play) if playing else [])
        values += _NOT_ENDED if match.result is None else _ending(match)
        return self._text % tuple(values)


def _ending(match: Match) -> tuple[bytes, ...]:
    return dumps(match.setup.secret.hex()), dumps(match.result), dumps(replaces_recording(match))


def update(match: Match, events: list[Json], core: Core) -> bytes:
    return Stencil(match.setup).fill(match, events, core)


def state(match: Match, core: Core) -> Json:
    shown: Json = loads(update(match, [], core))["state"]
    return shown


def record(match: Match, events: list[Json]) -> Json:
    setup, play = match.setup, match.play
    return {
        "format": FORMAT,
        "id": setup.id,
        "game": setup.game.id,
        "options": setup.options.model_dump(),
        "seats": [
            {**seat.wire(), "total": play.totals[n], "left": n in play.left}
            for n, seat in enumerate(setup.seats)
        ],
        "commitment": setup.commitment,
        "secret": setup.secret.hex() if match.ended else None,
        "events": events,
    }
