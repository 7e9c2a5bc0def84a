"""What the exact endgame adds to `master` in Poker Dice.

    python benchmarks/endgame.py [--games 1000] [--seed 1]

`master` meets a player that differs from it only by keeping to the estimate until the end. Before
the endgame they play alike, so their chances are even on average. From there `master` loses
nothing, and the exact values say what each of the other's decisions gives away. The mean sum of
those losses is therefore `master`'s win rate above one half, with the luck taken out.
"""

import argparse
from functools import partial
from random import Random
from statistics import NormalDist, fmean, stdev

from dicehall.games.advice import with_ties_broken
from dicehall.games.base import Action
from dicehall.games.poker_dice import POKER_DICE
from dicehall.games.sheet import SheetState
from dicehall.games.sheet.strategy.judges import SheetPoints, contest_in
from dicehall.games.sheet.strategy.sheets import sheets_of
from dicehall.games.sheet.strategy.turn import SheetTurn
from dicehall.strategy import strategy_of
from dicehall.strategy.arena import play

STRATEGY, SHEETS = strategy_of(POKER_DICE), sheets_of(POKER_DICE)


def master(state: SheetState, seq: int) -> Action:
    return STRATEGY.hint(state).choices[0].action


def given_away(first_seat: int, dice: Random) -> float:
    """The chances that the estimate loses in one game's endgame."""
    losses = []

    def estimating(state: SheetState, seq: int) -> Action:
        contest, exact = contest_in(SHEETS, state), STRATEGY.hint(state)
        if not contest.exact:
            return exact.choices[0].action
        turn = SheetTurn(SHEETS, contest.position, contest.estimate)
        points = partial(SheetPoints(SHEETS).advise, state)
        made = with_ties_broken(turn.advise(state.dice, state.rolls_left), points).choices[0].action
        losses.append(exact.value - dict(exact.choices)[made])
        return made

    list(play(POKER_DICE, POKER_DICE.options(), [master, estimating], first_seat, dice))
    return sum(losses)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    rng = Random(arguments.seed)
    gains = [given_away(game % 2, rng) for game in range(arguments.games)]
    rate, margin = (
        0.5 + fmean(gains),
        NormalDist().inv_cdf(0.975) * stdev(gains) / len(gains) ** 0.5,
    )
    print(f"`master` wins {rate:.3%} ({rate - margin:.3%} to {rate + margin:.3%}) without luck.")
