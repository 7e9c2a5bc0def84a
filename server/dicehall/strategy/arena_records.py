"""An arena's game as the record that a server would export."""

from collections.abc import Sequence
from typing import Any

from dicehall.games.base import Game, Json, Options, winners
from dicehall.games.dice import commit
from dicehall.games.record import FORMAT
from dicehall.games.replay import Step


def record_of(
    game: Game[Any, Any], options: Options, seats: list[Json], secret: bytes, steps: Sequence[Step]
) -> Json:
    """`steps` are those that `play` made with this secret. They may stop before the end."""
    setup = {"game": game.id, "options": options.model_dump(), "commitment": commit(secret)}
    _, last, end = steps[-1]
    result: Json
    if end.turn is not None:
        ending, result = "abandoned", {"winners": [], "reason": "expired"}
    else:
        left_by = "ruling" if last.get("ruling") else "resigned"
        reason = left_by if end.left else "completed"
        ending, result = "finished", {"winners": winners(end), "reason": reason}
    events = [
        {"seq": 1, "type": "created", **setup, "seats": seats},
        {"seq": 2, "type": "started", "first_seat": steps[0].before.turn},
        *(step.event for step in steps),
        {"seq": last["seq"] + 1, "type": ending, "result": result, "secret": secret.hex()},
    ]
    return {
        "format": FORMAT,
        **setup,
        "kind": game.kind,
        "seats": [
            {**seat, "total": end.totals[number], "left": number in end.left}
            for number, seat in enumerate(seats)
        ],
        "secret": secret.hex(),
        "events": events,
    }
