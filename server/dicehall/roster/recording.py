"""One recorded game: taking it from a match's log, and playing it back."""

from collections.abc import Iterable

from dicehall.games.base import Action, Dice, Json
from dicehall.games.events import Logged
from dicehall.games.poker_dice import POKER_DICE
from dicehall.games.sheet import SheetState

GAME = POKER_DICE
"""Recordings are stored without their game, so this is the only one that has a roster."""
SLOTS = 13
TO_BEAT = 150
"""A completed game with a total over this replaces the recording that it faced."""

Turns = list[Json]
"""Thirteen of `{rolls: [{hold, dice}], category, points}`."""


def total(turns: Turns) -> int:
    return sum(turn["points"] for turn in turns)


def record_turns(events: Iterable[Logged], seat: int) -> Turns:
    turns: Turns = []
    rolls: list[Json] = []
    for event in events:
        if event.get("seat") != seat:
            continue
        if event["type"] == "rolled":
            rolls.append({"hold": event["hold"], "dice": event["dice"]})
        elif event["type"] == "scored":
            turns.append({"rolls": rolls, "category": event["category"], "points": event["points"]})
            rolls = []
    return turns


def next_move(turns: Turns, state: SheetState) -> tuple[Action, Dice]:
    """What the recording did at this point of the game, and the dice that fell."""
    assert state.turn is not None
    turn = turns[len(state.sheets[state.turn])]
    rolled = GAME.rolls - state.rolls_left
    if rolled == len(turn["rolls"]):
        return Action("score", category=turn["category"]), ()
    roll = turn["rolls"][rolled]
    return Action("roll", tuple(roll["hold"])), GAME.thrown(roll)
