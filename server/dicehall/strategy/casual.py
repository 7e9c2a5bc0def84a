"""The `casual` bot: rules of thumb, with the mistakes that people make at a kitchen table."""

from random import Random

from dicehall.games.base import Action, Dice
from dicehall.games.farkle import FarkleState, holds
from dicehall.games.poker_dice import BOXES, PokerState, scores

_PATTERNS = ("five_kind", "large_straight", "full_house")


def poker_move(state: PokerState, rng: Random) -> Action:
    """Collects dice alike, overlooks some straights, and spends Chance too soon."""
    assert state.turn is not None
    dice, sheet = state.dice, state.sheets[state.turn]
    offers = {box: points for box, points in scores(dice).items() if box not in sheet}
    box = max(offers, key=offers.__getitem__)
    settled = any(offers.get(pattern) for pattern in _PATTERNS) or (
        offers.get("small_straight") and "large_straight" not in offers
    )
    if state.rolls_left and not settled:
        hold = _poker_hold(dice, offers, rng)
        if len(hold) < len(dice):
            return Action("roll", tuple(sorted(hold)))
    return Action("score", category=box)


def _poker_hold(dice: Dice, offers: dict[str, int], rng: Random) -> list[int]:
    alike = max(dice, key=lambda face: (dice.count(face), BOXES[face - 1] in offers, face))
    if "small_straight" in offers or "large_straight" in offers:
        runs = ([face for face in range(low, low + 4) if face in dice] for low in (2, 3, 1))
        run = max(runs, key=len)
        if len(run) == 4 or (len(run) == 3 and dice.count(alike) < 3 and rng.random() < 0.4):
            return [dice.index(face) for face in run]
    pairs = [at for at, face in enumerate(dice) if dice.count(face) == 2]
    if len(pairs) == 4 and "full_house" in offers:
        return pairs
    return [at for at, face in enumerate(dice) if face == alike]


def farkle_move(state: FarkleState, rng: Random) -> Action:
    """Sets aside every die that scores, and banks by mood more than by the dice that are left."""
    assert state.turn is not None
    hold, points = holds(state.dice, state.options)[0]
    total, at_stake = state.totals[state.turn], state.turn_points + points
    if not total and at_stake < state.options.entry:
        bank = False
    elif state.closer is not None:
        rivals = (points for seat, points in enumerate(state.totals) if seat not in state.left)
        bank = total + at_stake > max(rivals)
    elif len(hold) == len(state.dice):
        bank = at_stake >= rng.choice((1000, 1500, 3000))
    else:
        bank = at_stake >= rng.choice((250, 300, 400, 500, 750, 1000))
    return Action("bank" if bank else "roll", hold)
