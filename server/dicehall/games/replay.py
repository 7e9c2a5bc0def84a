"""Follow a trusted log of events through the rules. `verify` does the same for untrusted ones."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from dicehall.games import GAMES
from dicehall.games.base import Action, Game, Json, S
from dicehall.games.events import Logged

STRIKES = 3
"""This many time-outs, with no move of the seat's own between them, forfeit the match."""

_MOVES = {"rolled": "roll", "scored": "score", "banked": "bank", "resigned": "resign"}


def action_of(event: Logged) -> Action | None:
    """The action that a seat chose in making this event, if it chose one."""
    kind = _MOVES.get(event["type"])
    if kind is None or event.get("auto"):
        return None
    return Action(kind, tuple(event.get("hold", ())), event.get("category"))


def follow(game: Game[S, Any], state: S, event: Logged) -> S:
    """The state after an event of play. A time-out includes the automatic move that follows it."""
    kind = event["type"]
    if kind == "resigned" or (kind == "timed_out" and event["forfeit"]):
        return game.leave(state, event["seat"])
    if kind == "timed_out":
        return game.time_out(state)[0]
    action = action_of(event)
    if action is None:
        return state
    return game.apply(state, action, game.thrown(event) if kind == "rolled" else ())[0]


def time_out_penalty(game: Game[S, Any], state: S) -> int | None:
    """The points that the seat to move would lose by running out of time, if any."""
    lost = sum(state.totals) - sum(game.time_out(state)[0].totals)
    return lost if lost > 0 else None


class Step(NamedTuple):
    """One event after the start, between the game's states before and after it."""

    before: Any
    event: Json
    after: Any


def steps(events: Sequence[Json]) -> Iterator[Step]:
    """Every event after `started` in a whole log, which begins with `created`."""
    created = events[0]
    game = GAMES[created["game"]]
    state = None
    for event in events:
        if event["type"] == "started":
            options = game.options.model_validate(created["options"])
            state = game.start(options, len(created["seats"]), event["first_seat"])
        elif state is not None:
            after = follow(game, state, event)
            yield Step(state, event, after)
            state = after
