"""Farkle's rule sets, positions and equations, written out plainly and apart from the solvers."""

from collections import Counter
from functools import cache
from itertools import product

import numpy as np
from hypothesis import reject
from hypothesis import strategies as st
from pydantic import ValidationError

from dicehall.games.base import Action
from dicehall.games.farkle import FARKLE, FarkleOptions, holds
from dicehall.games.farkle.options import CombinationPoints

RULES = {preset.id: preset.options for preset in FARKLE.presets}


def rules(preset="usual", **changes):
    return FarkleOptions(**{**RULES[preset], **changes})


def digits(text):
    return tuple(map(int, text))


def start(seats=2, first_seat=0, **options):
    return FARKLE.start(rules(**options), seats, first_seat)


def play(state, *steps):
    """Each step is the positions to hold, then the dice that fall or `bank`."""
    for hold, outcome in steps:
        action = Action("bank" if outcome == "bank" else "roll", digits(hold))
        thrown = () if outcome == "bank" else digits(outcome)
        assert FARKLE.check(state, action) == len(thrown)
        state, _ = FARKLE.apply(state, action, thrown)
    return state


FARKLED = [("", "223346")]
THOUSAND = [("", "111234"), ("012", "bank")]


def _steps(least, most):
    between = st.integers(least // 50, most // 50).map(lambda steps: 50 * steps)
    return st.sampled_from([least, most]) | between


@st.composite
def any_rules(draw, highest_target=20_000, most_turns=50):
    """Any options that are accepted, and often those at the end of a range."""
    names = st.sampled_from(list(CombinationPoints.model_fields))
    options = {
        "table": st.sampled_from(["common", "box", "doubling", "adding"]),
        "straight": _steps(0, 5000),
        "entry": _steps(0, 2000),
        "target": _steps(1000, highest_target),
        "ending": st.sampled_from(["last_turn_each", "equal_turns", "at_once"]),
        "turns": st.none() | st.integers(1, most_turns),
        "minimum_bank": _steps(0, 1000),
        "hot_dice": st.sampled_from(["may_roll", "must_roll"]),
        "points": st.just(RULES["bare"]["points"]) | st.dictionaries(names, _steps(0, 10_000)),
        "penalty": st.just(0) | _steps(0, 2000),
    }
    assert options.keys() == FarkleOptions.model_fields.keys()
    try:
        return FarkleOptions(**draw(st.fixed_dictionaries(options)))
    except ValidationError as error:
        if [fault["loc"] for fault in error.errors()] != [("penalty",)]:
            raise
        reject()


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
    reach = offers(options, 6)[2].max()
    worth = np.array([[bank(steps)] * 7 for steps in range(horizon + reach)])
    six = {}
    for steps in reversed(range(horizon)):
        for count in range(1, 7):
            risk, chances, scored, left = offers(options, count)
            six[steps] = risk * bust + chances @ worth[steps + scored, left].max(axis=1)
            worth[steps, count] = np.maximum(six[steps], worth[steps, count])
        if options.hot_dice == "must_roll":
            worth[steps, 6] = six[steps]
    return six
