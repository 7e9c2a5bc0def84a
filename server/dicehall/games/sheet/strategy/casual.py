"""The `casual` bot of a sheet game: rules of thumb, with the mistakes that people make.

It knows the customary boxes by their ids. It fills any other box when that gives the most points.
"""

from random import Random

from dicehall.games.base import Action, Dice
from dicehall.games.sheet import SheetGame, SheetState
from dicehall.games.sheet.boxes import longest_run

_FACE_BOXES = ("ones", "twos", "threes", "fours", "fives", "sixes")
_PATTERNS = ("five_kind", "large_straight", "full_house")


def casual_move(game: SheetGame, state: SheetState, rng: Random) -> Action:
    """Collects dice alike, overlooks some straights, and spends Chance too soon."""
    assert state.turn is not None
    dice, sheet = state.dice, state.sheets[state.turn]
    offers = game.offers(sheet, dice)
    box = max(offers, key=offers.__getitem__)
    settled = any(offers.get(pattern) for pattern in _PATTERNS) or (
        offers.get("small_straight") and ("large_straight" not in offers or longest_run(dice) == 5)
    )
    if state.rolls_left and not settled:
        hold = _hold(dice, offers, rng)
        if len(hold) < len(dice):
            return Action("roll", tuple(sorted(hold)))
    return Action("score", category=box)


def _hold(dice: Dice, offers: dict[str, int], rng: Random) -> list[int]:
    alike = max(dice, key=lambda face: (dice.count(face), _FACE_BOXES[face - 1] in offers, face))
    if "small_straight" in offers or "large_straight" in offers:
        runs = ([face for face in range(low, low + 4) if face in dice] for low in (2, 3, 1))
        run = max(runs, key=len)
        if len(run) == 4 or (len(run) == 3 and dice.count(alike) < 3 and rng.random() < 0.4):
            return [dice.index(face) for face in run]
    pairs = [at for at, face in enumerate(dice) if dice.count(face) == 2]
    if len(pairs) == 4 and "full_house" in offers:
        return pairs
    return [at for at, face in enumerate(dice) if face == alike]
