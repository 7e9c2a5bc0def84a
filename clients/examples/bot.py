"""A bot for both games. Try it: dicehall bot clients/examples/bot.py --against casual"""

from statistics import mode

from dicehall_client import Action, Move, State


def bot(state: State) -> Move:
    dice = state.table.dice
    if not dice:
        return Action.roll()
    if state.game == "farkle":
        best = state.choices("roll")[0]  # The hold that scores most.
        banks = state.choices("bank")
        return banks[0] if banks and state.table.turn_points + best.points >= 350 else best
    box = state.choices("score")[0]  # The open box that scores most.
    hold = [position for position, face in enumerate(dice) if face == mode(dice)]
    done = box.points >= 25 or state.table.rolls_left == 0 or len(hold) == len(dice)
    return box if done else Action.roll(hold)
