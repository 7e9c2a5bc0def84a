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
    # Copying a dictionary that has every key is much quicker than building one.
    shown = setup.blank_state.copy()
    shown["status"] = match.status
    shown["seq"] = match.seq
    shown["seats"] = seats(match)
    shown["table"] = setup.game.table(play)
    if match.status == "playing":
        shown["turn"] = play.turn
        shown["legal"] = setup.game.legal(play)
        if setup.turn_seconds and (until := deadline(match, core)):
            shown["deadline"] = to_wire(until)
    elif match.result is not None:
        shown["secret"] = setup.secret.hex()
        shown["result"] = match.result
        shown["roster_replaced"] = replaces_recording(match)
    return shown


def seats(match: Match) -> list[Json]:
    totals, left = match.play.totals, match.play.left
    shown = []
    for number, blank in enumerate(match.setup.blank_state["seats"]):
        seat = blank.copy()
        seat["total"] = totals[number]
        seat["left"] = number in left
        shown.append(seat)
    return shown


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
        "options": setup.blank_state["options"],
        "seats": seats(match),
        "commitment": setup.commitment,
        "secret": setup.secret.hex() if match.ended else None,
        "events": events,
    }
