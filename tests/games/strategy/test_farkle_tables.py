"""The tables are checked against the game's equations, written out plainly and apart."""

from itertools import product
from random import Random

import numpy as np
import pytest

from dicehall.games.farkle import FarkleOptions, FarkleState
from dicehall.games.farkle.strategy import STRATEGY
from dicehall.games.farkle.strategy.chances import WinTable
from dicehall.games.farkle.strategy.recipe import SHIPPED, win_recipe
from dicehall.games.farkle.strategy.solver import solve
from tests.support.farkle import rules, turn_values


def equations(options, chances, mine, theirs, place=0, margin=130):
    size, far = chances.shape[-1], chances.shape[-1] + margin
    entry, minimum = max(options.entry, options.minimum_bank) // 50, options.minimum_bank // 50

    def chase(draw):
        rolling = turn_values(options, lambda s: np.heaviside(s - far, draw), 0, far + margin)
        return np.array([rolling[far - behind] for behind in range(far + 1)] + [0])

    passing, reaching, replies = chase(0.5), chase(1), chances[-1 - place]
    chased = options.ending != "at_once" and place == 0

    def bank(steps):
        total, least = mine + steps, np.where(theirs, minimum, entry)
        gap = np.clip(total - theirs, 0, far + 1)
        caught = np.where(gap < least, reaching[least], passing[gap]) * chased
        worth = 1 - np.where(total < size, replies[theirs, np.minimum(total, size - 1)], caught)
        return np.where(steps < np.where(mine, minimum, entry), -1, worth)

    return turn_values(options, bank, 1 - replies[theirs, mine], far)[0]


@pytest.mark.parametrize("options", SHIPPED, ids=lambda options: options.table)
def test_a_shipped_table_satisfies_the_equations(options):
    chances, rng = win_recipe(options).shipped.chances, Random(1)
    steps = sorted({0, 10, 198, 199, *rng.sample(range(10, 200), 12)})
    mine, theirs = np.array(list(product(steps, steps))).T
    assert equations(options, chances, mine, theirs) == pytest.approx(
        chances[0, mine, theirs], abs=2e-7
    )


@pytest.mark.parametrize(
    ("options", "margin"),
    [
        (rules(table="doubling", straight=2500, entry=1000, target=1100), 130),
        (rules("kitchen", ending="equal_turns", minimum_bank=300, target=1000), 300),
        (rules("bare", entry=2000, minimum_bank=1000, target=1000), 130),
        (rules("bare", entry=2000, target=1000, ending="last_turn_each"), 130),
        pytest.param(
            rules(points={"three_pairs": 10_000, "five_in_a_row": 10_000}, target=1000),
            2000,
            marks=pytest.mark.soak,
        ),
    ],
)
def test_a_fresh_solve_satisfies_the_equations_everywhere(options, margin):
    done = []
    table = solve(options, done.append)
    mine, theirs = np.indices(table.chances[0].shape).reshape(2, -1)
    for place, chances in enumerate(table.chances):
        expected = equations(options, table.chances, mine, theirs, place, margin)
        assert expected == pytest.approx(chances.ravel(), abs=1e-7)
        state = FarkleState(options, 0, (0, 900), frozenset(), first_seat=place)
        assert STRATEGY.hint(state, table).value == pytest.approx(chances[0, 18], abs=2e-7)
    assert done == sorted(done)
    assert done[-1] == 1


@pytest.mark.parametrize(
    ("target", "chance"), [(2000, 0.578759), pytest.param(10_000, 0.536953, marks=pytest.mark.soak)]
)
def test_the_first_to_move_under_bare_rules_has_the_known_chance(target, chance):
    assert round(solve(rules("bare", target=target)).chances[0, 0, 0], 6) == chance


@pytest.mark.parametrize(("total", "other"), [(0, 0), (0, 9950), (9950, 0), (4200, 7350)])
def test_a_turn_begins_with_the_chance_in_the_table(total, other):
    table = win_recipe(FarkleOptions()).shipped
    state = FarkleState(table.options, 0, (total, other), frozenset())
    stored = table.chances[0, total // 50, other // 50]
    assert STRATEGY.hint(state, table).value == pytest.approx(stored, abs=2e-7)


@pytest.mark.parametrize(
    "damage", [lambda b: b"", lambda b: b[:-9], lambda b: b[:-4] + b"\xff" * 4]
)
def test_a_damaged_table_is_refused(damage):
    options = FarkleOptions(target=1000)
    whole = WinTable(options, np.full((1, 20, 20), 0.5)).dump()
    assert WinTable.load(options, whole).chances.shape == (1, 20, 20)
    with pytest.raises(ValueError, match=r"EOF|not a table"):
        WinTable.load(options, damage(whole))
