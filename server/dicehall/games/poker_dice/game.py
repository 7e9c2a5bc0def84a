"""The turns of Poker Dice."""

from functools import cache
from typing import NamedTuple

from dicehall.games.base import (
    Action,
    Dice,
    Game,
    IllegalAction,
    Json,
    Options,
    check_positions,
    too_few_remain,
)
from dicehall.games.poker_dice.scoring import BOXES, scores

DICE = 5
ROLLS = 3

_FIRST_ROLL: Json = {"action": {"type": "roll", "hold": []}}
_REROLL: Json = {**_FIRST_ROLL, "any_hold": True}


class PokerOptions(Options):
    """Poker Dice has no options."""


class PokerState(NamedTuple):
    turn: int | None
    totals: tuple[int, ...]
    left: frozenset[int]
    sheets: tuple[dict[str, int], ...]
    dice: Dice = ()
    rolls_left: int = ROLLS


class PokerDice(Game[PokerState, PokerOptions]):
    id = "poker_dice"
    name = "Poker Dice"
    max_seats = 6
    options = PokerOptions

    def start(self, options: PokerOptions, seats: int, first_seat: int) -> PokerState:
        return PokerState(first_seat, (0,) * seats, frozenset(), tuple({} for _ in range(seats)))

    def legal(self, state: PokerState) -> list[Json]:
        if state.turn is None:
            return []
        if not state.dice:
            return [_FIRST_ROLL]
        sheet = state.sheets[state.turn]
        entries = _box_entries(tuple(sorted(state.dice)))
        boxes = [entry for box, entry in entries if box not in sheet]
        return [_REROLL, *boxes] if state.rolls_left else boxes

    def check(self, state: PokerState, action: Action) -> int:
        assert state.turn is not None
        if action.type == "roll":
            if not state.rolls_left:
                raise IllegalAction("You have rolled three times: fill a box.")
            check_positions(action.hold, state.dice)
            if len(action.hold) == DICE:
                raise IllegalAction("All five dice are held: release one, or fill a box.")
            return DICE - len(action.hold)
        if action.type != "score":
            raise IllegalAction(f"Poker Dice has no `{action.type}` action: roll, or fill a box.")
        if not state.dice:
            raise IllegalAction("Roll before you fill a box.")
        if action.category not in BOXES:
            raise IllegalAction("The sheet has no such box.")
        if action.category in state.sheets[state.turn]:
            raise IllegalAction(f"The box `{action.category}` is already filled.")
        return 0

    def apply(self, state: PokerState, action: Action, thrown: Dice) -> tuple[PokerState, Json]:
        if action.category is not None:
            return _fill(state, action.category, scores(state.dice)[action.category])
        turn, totals, left, sheets, before, rolls_left = state
        faces = list(thrown)
        for position in action.hold:
            faces.insert(position, before[position])
        event = {"type": "rolled", "seat": turn, "hold": list(action.hold), "dice": faces}
        return PokerState(turn, totals, left, sheets, tuple(faces), rolls_left - 1), event

    def thrown(self, rolled: Json) -> Dice:
        hold = rolled["hold"]
        return tuple(face for position, face in enumerate(rolled["dice"]) if position not in hold)

    def time_out(self, state: PokerState) -> tuple[PokerState, Json]:
        assert state.turn is not None
        points = scores(state.dice) if state.dice else dict.fromkeys(BOXES, 0)
        sheet = state.sheets[state.turn]
        box = max((box for box in BOXES if box not in sheet), key=points.__getitem__)
        after, event = _fill(state, box, points[box])
        return after, {**event, "auto": True}

    def leave(self, state: PokerState, seat: int) -> PokerState:
        state = state._replace(left=state.left | {seat})
        if too_few_remain(len(state.totals), state.left):
            return state._replace(turn=None, dice=(), rolls_left=0)
        return _pass_dice(seat, *state[1:4]) if seat == state.turn else state

    def table(self, state: PokerState) -> Json:
        turn, _, _, sheets, dice, rolls_left = state
        current = max(1, *map(len, sheets)) if turn is None else len(sheets[turn]) + 1
        return {"dice": dice, "rolls_left": rolls_left, "round": current, "sheets": sheets}


def _fill(state: PokerState, box: str, points: int) -> tuple[PokerState, Json]:
    seat = state.turn
    assert seat is not None
    totals, sheets = list(state.totals), list(state.sheets)
    totals[seat] += points
    sheets[seat] = {**sheets[seat], box: points}
    event = {"type": "scored", "seat": seat, "category": box, "points": points}
    return _pass_dice(seat, tuple(totals), state.left, tuple(sheets)), event


def _pass_dice(
    seat: int, totals: tuple[int, ...], left: frozenset[int], sheets: tuple[dict[str, int], ...]
) -> PokerState:
    for step in range(1, len(sheets) + 1):
        following = (seat + step) % len(sheets)
        if following not in left and len(sheets[following]) < len(BOXES):
            return PokerState(following, totals, left, sheets)
    return PokerState(None, totals, left, sheets, (), 0)


@cache
def _box_entry(box: str, points: int) -> tuple[str, Json]:
    return box, {"action": {"type": "score", "category": box}, "points": points}


@cache
def _box_entries(dice: Dice) -> tuple[tuple[str, Json], ...]:
    return tuple(_box_entry(box, points) for box, points in scores(dice).items())


POKER_DICE = PokerDice()
