"""Whether totals rise under a set of rules, so that a game to a target comes to an end."""

from collections import Counter
from functools import lru_cache
from math import factorial, prod

from dicehall.games.farkle.combinations import (
    DICE,
    SORTED_ROLLS,
    STEP,
    Scoring,
    best_holds,
    dice_left,
)

FARKLES_TO_PENALTY = 3

# Penalties may take this part of what is banked. Any more, and a game would barely advance.
_MOST_LOST = 0.8

_CHANCES = {
    faces: factorial(len(faces)) / prod(map(factorial, Counter(faces).values())) / 6 ** len(faces)
    for faces in SORTED_ROLLS
}


@lru_cache(maxsize=256)
def highest_penalty(scoring: Scoring, minimum_bank: int, must_roll: bool) -> int:
    """The highest penalty under which a plain player's total still rises in the long run.

    That player keeps the dice that score most, and banks as soon as the rules allow. Hot dice
    that must be rolled are counted as if the rest of the turn added nothing.
    """
    outcomes = {count: dict[tuple[int, int], float]() for count in range(1, DICE + 1)}
    for faces, most in best_holds(scoring).items():
        if most:
            points, held = max((points, held) for held, points in most.items())
            chances, outcome = outcomes[len(faces)], (points, dice_left(len(faces), held))
            chances[outcome] = chances.get(outcome, 0) + _CHANCES[faces]
    hot = sum(chance for (_, left), chance in outcomes[DICE].items() if left == DICE)
    survives_hot_dice = (sum(outcomes[DICE].values()) - hot) / (1 - hot) if must_roll else 1

    rolling = {(0, DICE): 1.0}
    banks = gain = 0.0
    for at_stake in range(0, max(minimum_bank, STEP), STEP):
        for count, chances in outcomes.items():
            reached = rolling.get((at_stake, count), 0)
            for (points, left), chance in chances.items() if reached else ():
                after = (at_stake + points, left)
                if at_stake + points < minimum_bank:
                    rolling[after] = rolling.get(after, 0) + reached * chance
                else:
                    banked = reached * chance * (survives_hot_dice if left == DICE else 1)
                    banks, gain = banks + banked, gain + banked * (at_stake + points)
    return int(_MOST_LOST * gain / penalties_a_turn(1 - banks)) // STEP * STEP


def penalties_a_turn(risk: float) -> float:
    """How often a seat pays the penalty in the long run, if this part of its turns farkle."""
    return risk**FARKLES_TO_PENALTY / sum(risk**length for length in range(FARKLES_TO_PENALTY))
