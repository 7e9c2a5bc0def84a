"""The processor time of Farkle's hints, and of the warm-ups that come before them.

    python benchmarks/farkle_advice.py [--questions 20]

Every hint is for a new position. A hint from the shipped table is the yardstick.
"""

import argparse
import time
from random import Random
from statistics import median
from typing import Any

from dicehall.games.farkle import FARKLE, FarkleOptions, FarkleState
from dicehall.games.farkle.strategy import STRATEGY

rng = Random(1)
RULES = {preset.id: preset.options for preset in FARKLE.presets}
GENEROUS = {"points": dict.fromkeys(("three_ones", "three_pairs", "five_in_a_row"), 10_000)}

# Each has its options, its seats, and whether it is in the last round.
CASES: dict[str, tuple[dict[str, Any], int, bool]] = {
    "Two seats": ({}, 2, False),
    "Solo": ({}, 1, False),
    "Solo, ten turns": (RULES["ten_turns"], 1, False),
    "Four seats, ten turns": (RULES["ten_turns"], 4, False),
    "Eight seats, kitchen rules": (RULES["kitchen"], 8, False),
    "Three seats, generous scoring": (GENEROUS, 3, False),
    **{f"Last round, {seats} seats": ({}, seats, True) for seats in (2, 3, 4, 8)},
}


def position(options: FarkleOptions, others: list[int], last_round: bool) -> FarkleState:
    state = FARKLE.start(options, 1 + len(others), 0)
    return state._replace(
        totals=(rng.randrange(1000, 10_000, 50), *others),
        closer=len(others) if last_round else None,
        dice=(1, *rng.choices(range(1, 7), k=5)),
    )


def measure(
    rules: dict[str, Any], seats: int, last_round: bool, questions: int
) -> tuple[float, list[float]]:
    options = FarkleOptions(**rules)
    others = [rng.randrange(7000, 10_000, 50) for _ in range(seats - 1)]
    if last_round:
        others[-1] = options.target
    needs = STRATEGY.needs_for_judgement(position(options, others, last_round))
    began = time.thread_time()
    for work, arguments in needs.warmups:
        work(*arguments)
    table = needs.table.shipped if needs.table else None
    warming, times = time.thread_time() - began, []
    for _ in range(questions):
        state, began = position(options, others, last_round), time.thread_time()
        STRATEGY.hint(state, table)
        times.append(time.thread_time() - began)
    return warming, times


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--questions", type=int, default=20, help="of each kind")
    count = parser.parse_args().questions
    results = {name: measure(*case, count) for name, case in CASES.items()}
    yardstick = median(results["Two seats"][1])
    print("| Hint | Median | Ratio | Longest | Warm-up |\n| --- | --: | --: | --: | --: |")
    for name, (warm_up, taken) in results.items():
        print(
            f"| {name} | {median(taken) * 1000:.1f} ms | {median(taken) / yardstick:.1f} "
            f"| {max(taken) * 1000:.1f} ms | {warm_up * 1000:.0f} ms |"
        )
