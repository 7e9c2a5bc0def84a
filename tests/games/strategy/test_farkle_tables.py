"""The tables are checked against the game's equations, written out plainly and apart."""

from collections import Counter
from functools import cache
from itertools import product
from random import Random

import numpy as np
import pytest

from dicehall.games.farkle import FarkleOptions, holds
from dicehall.games.farkle.strategy.chances import WinTable, for_win
from dicehall.games.farkle.strategy.recipe import SHIPPED, win_recipe
from dicehall.games.farkle.strategy.solver import solve


@cache
def falls(count):
    return Counter(tuple(sorted(dice)) for dice in product(range(1, 7), repeat=count))


@cache
def offers(options, count):
    """The chance of a farkle; and for the other throws, chances, steps scored and dice left."""
    found = Counter()
    for dice, ways in falls(count).items():
        most = {}
        for hold, points in holds(dice, options):
            left = count - len(hold) or 6
            most[left] = max(most.get(left, 0), points // 50)
        found[tuple(sorted((steps, left) for left, steps in most.items()))] += ways / 6**count
    risk = found.pop(())
    padded = np.array([(offer * count)[:count] for offer in found])
    return risk, np.array(list(found.values())), padded[..., 0], padded[..., 1]


def turn_values(options, bank, bust, horizon):
    """By steps at stake, the worth of rolling six dice. `bank` may give one worth for each case."""
    worth = np.array([[bank(steps)] * 7 for steps in range(horizon + 200)])
    six = {}
    for steps in reversed(range(horizon)):
        for count in range(1, 7):
            risk, chances, scored, left = offers(options, count)
            six[steps] = risk * bust + chances @ worth[steps + scored, left].max(axis=1)
            worth[steps, count] = np.maximum(six[steps], worth[steps, count])
    return six


def equations(options, chances, mine, theirs):
    size, far = len(chances), len(chances) + 130
    chasing = turn_values(options, lambda steps: np.heaviside(steps - far, 0.5), 0, far + 1)
    chase = np.array([chasing[far - behind] for behind in range(far + 1)] + [0])

    def bank(steps):
        total = mine + steps
        playing_on = chances[theirs, np.minimum(total, size - 1)]
        worth = 1 - np.where(total < size, playing_on, chase[np.clip(total - theirs, 0, far + 1)])
        return np.where((mine == 0) & (steps < options.entry // 50), -1, worth)

    return turn_values(options, bank, 1 - chances[theirs, mine], far)[0]


@pytest.mark.parametrize("options", SHIPPED, ids=lambda options: options.table)
def test_a_shipped_table_satisfies_the_equations(options):
    chances, rng = win_recipe(options).shipped.chances, Random(1)
    steps = sorted({0, 10, 198, 199, *rng.sample(range(10, 200), 12)})
    mine, theirs = np.array(list(product(steps, steps))).T
    assert equations(options, chances, mine, theirs) == pytest.approx(
        chances[mine, theirs], abs=2e-7
    )


def test_a_fresh_solve_satisfies_the_equations_everywhere():
    options = FarkleOptions(table="doubling", straight=2500, entry=1000, target=1100)
    done = []
    chances = solve(options, done.append)
    mine, theirs = np.indices(chances.shape).reshape(2, -1)
    assert equations(options, chances, mine, theirs) == pytest.approx(chances.ravel(), abs=1e-7)
    assert done == sorted(done)
    assert done[-1] == 1


@pytest.mark.parametrize(("total", "other"), [(0, 0), (0, 9950), (9950, 0), (4200, 7350)])
def test_a_turn_begins_with_the_chance_in_the_table(total, other):
    table = win_recipe(FarkleOptions()).shipped
    stored = table.chances[total // 50, other // 50]
    assert for_win(table, total, other).value == pytest.approx(stored, abs=2e-7)


@pytest.mark.parametrize(
    "damage", [lambda b: b"", lambda b: b[:-9], lambda b: b[:-4] + b"\xff" * 4]
)
def test_a_damaged_table_is_refused(damage):
    options = FarkleOptions(target=1000)
    whole = WinTable(options, np.full((20, 20), 0.5)).dump()
    assert WinTable.load(options, whole).chances.shape == (20, 20)
    with pytest.raises(ValueError, match=r"EOF|not a table"):
        WinTable.load(options, damage(whole))
