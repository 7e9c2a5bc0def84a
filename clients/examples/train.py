"""Learn to play one turn of Farkle by trial and error, and compare the result with perfect play.

python train.py [TURNS TO LEARN FROM] [TURNS TO MEASURE]
"""

import sys

import numpy as np

from dicehall.training import SoloEnv

STEP, MOST = 50, 200  # Points come in fifties, and the table has room for 200 of those.

env = SoloEnv("farkle", {"turns": 1, "entry": 0})
TURN_POINTS = env.encoding.names.index("turn_points")
ROLLS = np.array([action.type == "roll" for action in env.encoding.actions])
HELD = np.array([len(action.hold) for action in env.encoding.actions])

# What a throw of so many dice, with so many points at stake, has brought on average.
worth = np.zeros((7, MOST))
tries = np.zeros((7, MOST))


def choices(observation, info):
    """The allowed actions, the table's cell for each, and what the agent thinks each will bring."""
    actions = np.flatnonzero(info["action_mask"])
    at_stake = observation[TURN_POINTS] + info["points"][actions]
    left = int(observation[:36].sum()) - HELD[actions]
    cells = np.where(left == 0, 6, left), np.minimum(at_stake // STEP, MOST - 1).astype(int)
    return actions, cells, np.where(ROLLS[actions], worth[cells], at_stake)


def learn(turns, rng):
    """Q-learning: move each throw's worth towards that of the best choice that followed it."""
    env.reset(seed=1)
    for _ in range(turns):
        actions, cells, values = choices(*env.reset())
        over = False
        while not over:
            # A throw that has seldom been tried gets the benefit of the doubt.
            doubt = ROLLS[actions] * 3000 / np.sqrt(1 + tries[cells])
            pick = np.argmax(values + doubt * rng.random(len(actions)))
            action, cell = actions[pick], (cells[0][pick], cells[1][pick])
            observation, outcome, over, _, info = env.step(action)
            if not over:
                actions, cells, values = choices(observation, info)
                outcome = values.max()
            if ROLLS[action]:
                tries[cell] += 1
                worth[cell] += (outcome - worth[cell]) * 2 / (tries[cell] + 1)


def measure(name, turns):
    """Perfect play's mean, less what each move gave away: the mean score with the luck removed."""
    env.reset(seed=2)
    lost = np.zeros(turns)
    for turn in range(turns):
        (observation, info), over = env.reset(), False
        while not over:
            actions, _, values = choices(observation, info)
            action = actions[np.argmax(values)]
            lost[turn] += env.regret(action)
            observation, _, over, _, info = env.step(action)
    mean, margin = env.optimum() - lost.mean(), 1.96 * lost.std(ddof=1) / np.sqrt(turns)
    print(f"{name:<10}{mean:6.1f} ± {margin:.1f} points, {mean / env.optimum():.1%} of the optimum")


if __name__ == "__main__":
    to_learn = int(sys.argv[1]) if len(sys.argv) > 1 else 40_000
    to_measure = int(sys.argv[2]) if len(sys.argv) > 2 else 2000
    print(f"Perfect   {env.optimum():6.1f} points")
    measure("Untrained", to_measure)
    learn(to_learn, np.random.default_rng(0))
    measure("Trained", to_measure)
