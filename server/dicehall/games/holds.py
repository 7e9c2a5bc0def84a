"""Lets a bot choose among sorted dice, and then hold the same faces of the dice as they lie."""

from dicehall.games.base import Dice, Hold


def unsorted_hold(hold: Hold, dice: Dice) -> Hold:
    """From positions in the sorted dice to positions in `dice`. Dice alike keep their order."""
    places = sorted(range(len(dice)), key=dice.__getitem__)
    return tuple(sorted([places[at] for at in hold]))
