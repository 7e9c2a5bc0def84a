"""Matches with mistakes in them."""

from tests.support.wire import RESIGN, quick_move


def worst_move(state):
    """On a sheet, the box that scores least, with no second roll."""
    boxes = [entry for entry in state["legal"] if entry["action"]["type"] == "score"]
    return min(boxes, key=lambda entry: entry["points"])["action"] if boxes else quick_move(state)


async def play_badly(player, game="poker_dice", turns=3, state=None, **fields):
    """A solo match that is resigned after some turns, each ended at its first roll."""
    state = state or await player.create(game, **fields)
    while turns and state["status"] == "playing":
        state = (await player.act(state["id"], worst_move(state)))["state"]
        turns -= not state["table"]["dice"]
    if state["status"] == "playing":
        await player.act(state["id"], RESIGN)
    return state["id"]
