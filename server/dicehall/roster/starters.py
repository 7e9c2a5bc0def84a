"""The thirteen starter games, played from a seed by a simple strategy.

Every account's untouched slots depend on this module: a change to it changes their rosters.
"""

from functools import cache
from itertools import count

from dicehall.games.base import Action, Dice, Hold
from dicehall.games.dice import draw
from dicehall.games.sheet import SheetState
from dicehall.roster.recording import GAME, SLOTS, Turns, record_turns, total

_SEED = b"dicehall starter games"
_CANDIDATES = 49

# What a box is roughly worth if it is kept for later, in sheet order.
_PAR = dict(zip(GAME.box_ids, (2, 5, 8, 10, 13, 15, 20, 12, 20, 27, 28, 14, 22), strict=True))


@cache
def starter_games() -> list[Turns]:
    """Evenly spaced from the weakest to the strongest of the candidates."""
    played = sorted((_play(game) for game in range(_CANDIDATES)), key=total)
    return played[:: (_CANDIDATES - 1) // (SLOTS - 1)]


def _play(game: int) -> Turns:
    state = GAME.start(GAME.options(), 1, 0)
    events = []
    for n in count():
        if state.turn is None:
            break
        action = _choose(state)
        thrown = draw(_SEED, game, "", n, GAME.check(state, action))
        state, event = GAME.apply(state, action, thrown)
        events.append(event)
    return record_turns(events, 0)


def _choose(state: SheetState) -> Action:
    if not state.dice:
        return Action("roll")
    points = GAME.scores(state.dice)
    unfilled = [box for box in GAME.box_ids if box not in state.sheets[0]]
    box = max(unfilled, key=lambda box: points[box] - _PAR[box])
    hold = _hold(state.dice, unfilled)
    made = points[box] > 0 and box in ("full_house", "large_straight", "five_kind")
    if made or not state.rolls_left or len(hold) == len(state.dice):
        return Action("score", category=box)
    return Action("roll", hold)


def _hold(dice: Dice, unfilled: list[str]) -> Hold:
    runs = [{face for face in dice if low <= face < low + 4} for low in (2, 3, 1)]
    run = max(runs, key=len)
    face = max(dice, key=lambda face: (dice.count(face), GAME.box_ids[face - 1] in unfilled, face))
    if {"small_straight", "large_straight"} & set(unfilled) and len(run) > dice.count(face) + 1:
        return tuple(sorted(dice.index(member) for member in run))
    return tuple(position for position, shown in enumerate(dice) if shown == face)
