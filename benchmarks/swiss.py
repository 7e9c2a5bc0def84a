"""How long a large Swiss round takes to pair, and what that does to the event loop.

    python benchmarks/swiss.py [--entries 1000] [--rounds 10] [--whole]

Each round is paired in a thread, as the server does it, while the loop notes its longest wait.
`--whole` also pairs each round as one matching of the whole field, to compare time and quality.
"""

import argparse
import asyncio
import random
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from unittest.mock import patch

from dicehall.pairing.formats import swiss
from dicehall.pairing.model import Entrant, Pairing, Result, TournamentState

TICK = 0.001
FORMAT = swiss.Swiss()


async def timed(state: TournamentState) -> tuple[list[Pairing], float, float]:
    """The pairings, the seconds that they took, and the loop's longest stall."""
    began = last = time.perf_counter()
    work = asyncio.create_task(asyncio.to_thread(FORMAT.pair_round, state))
    stall = 0.0
    while not work.done():
        await asyncio.sleep(TICK)
        now = time.perf_counter()
        stall, last = max(stall, now - last - TICK), now
    return work.result(), last - began, stall


def quality(state: TournamentState, made: Sequence[Pairing]) -> str:
    points = {row.entry: row.points for row in FORMAT.standings(state)}
    games = [pairing for pairing in made if len(pairing.entries) == 2]
    unequal = sum(points[game.entries[0]] != points[game.entries[1]] for game in games)
    starts: Counter[str] = Counter()
    for pairing in (*state.pairings, *games):
        if len(pairing.entries) == 2:
            starts.update({pairing.entries[0]: 1, pairing.entries[1]: -1})
    uneven = sum(abs(balance) > 1 for balance in starts.values())
    rematches = sum(game.rematch for game in games)
    return f"{rematches} rematches, {unequal} unequal scores, {uneven} with uneven starts"


def played(pairing: Pairing, lot: random.Random) -> Pairing:
    if pairing.result:
        return pairing
    winners = pairing.entries if lot.random() < 0.02 else (lot.choice(pairing.entries),)
    return replace(pairing, result=Result(winners))


async def main(entries: int, rounds: int, whole: bool) -> None:
    lot = random.Random(1)
    field = [Entrant(str(seed)) for seed in range(entries)]
    state = TournamentState(field, rounds=rounds, tiebreaks=FORMAT.default_tiebreaks)
    for round in range(1, rounds + 1):
        made, seconds, stall = await timed(state)
        print(f"round {round:2}: {seconds:5.2f} s, stall {stall:6.3f} s; {quality(state, made)}")
        if whole:
            with patch.object(swiss, "WINDOW", entries):
                best, slow, stall = await timed(state)
            print(
                f"   whole: {slow / seconds:5.1f} x, stall {stall:6.3f} s; {quality(state, best)}"
            )
        results = [played(pairing, lot) for pairing in made]
        state = replace(state, pairings=[*state.pairings, *results], round=round)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Time Swiss pairing.")
    parser.add_argument("--entries", type=int, default=1000)
    parser.add_argument("--rounds", type=int, default=10)
    parser.add_argument("--whole", action="store_true")
    asyncio.run(main(**vars(parser.parse_args())))
