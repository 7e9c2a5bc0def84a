"""Which games can be dealt, and how two attempts at one deal compare."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from dicehall.games.base import Game, Json, Options
from dicehall.games.replay import action_of, steps

USUAL_TURNS = 10


def why_not_dealt(game: Game[Any, Any], options: Options) -> str | None:
    """Totals can be compared only where everyone has the same number of turns."""
    if game.box_ids or getattr(options, "turns", None):
        return None
    if "turns" in game.options.model_fields:
        return f"options.turns: a deal of {game.name} needs a number of turns."
    return f"game: {game.name} has no fixed number of turns, so it cannot be dealt."


def usual_options(game: Game[Any, Any]) -> Options | None:
    """Those of the game's daily deal; None if it cannot be dealt."""
    turns = {"turns": USUAL_TURNS} if "turns" in game.options.model_fields else {}
    options: Options = game.options.model_validate(turns)
    return None if why_not_dealt(game, options) else options


class Turn(NamedTuple):
    events: list[Json]
    total: int
    """The player's total after it."""


def turns_of(log: Sequence[Json]) -> list[Turn]:
    """The turns of a solo match. The last may be unfinished."""
    turns: list[Turn] = []
    events: list[Json] = []
    total = 0
    for before, event, after in steps(log):
        if event.get("auto"):
            turns[-1].events.append(event)
        elif after is not before:
            events.append(event)
            total = after.totals[0]
            if not after.dice:
                turns.append(Turn(events, total))
                events = []
    return [*turns, Turn(events, total)] if events else turns


def compare(first: Sequence[Json], second: Sequence[Json]) -> Json:
    """Two logs side by side, with the first choice in which they differ."""
    pairs = list(zip_longest(turns_of(first), turns_of(second)))
    partings = (
        {"turn": number, "event": index}
        for number, pair in enumerate(pairs)
        if (index := _first_difference(*pair)) is not None
    )
    return {
        "parted": next(partings, None),
        "turns": [{"first": a and a._asdict(), "second": b and b._asdict()} for a, b in pairs],
    }


def _first_difference(first: Turn | None, second: Turn | None) -> int | None:
    if first is None or second is None:
        return 0
    choices = zip_longest(_as_faces(first), _as_faces(second), fillvalue="nothing")
    return next((index for index, (a, b) in enumerate(choices) if a != b), None)


def _as_faces(turn: Turn) -> list[object]:
    """Keeping one 6 or another is the same choice."""
    choices: list[object] = []
    dice: Sequence[int] = ()
    for event in turn.events:
        action = action_of(event)
        choices.append(action and action._replace(hold=tuple(sorted(dice[n] for n in action.hold))))
        dice = event.get("dice", dice)
    return choices
