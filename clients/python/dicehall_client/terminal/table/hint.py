"""The best move, offered only where no other person stands to lose by it."""

from contextlib import suppress

from dicehall_client.client import Client
from dicehall_client.errors import Unavailable
from dicehall_client.models.actions import Action
from dicehall_client.models.matches import State


def hint_allowed(state: State, seat: int | None) -> bool:
    others = (other for number, other in enumerate(state.seats) if number != seat)
    computers = all(other.kind in ("bot", "roster") for other in others)
    return seat is not None and computers and state.tournament is None


async def hint(server: str, state: State) -> tuple[Action, str]:
    """The best move for the seat whose turn it is, and what that move is worth."""
    assert state.turn is not None
    table, total = state.table, state.seats[state.turn].total
    # No patience: while a table is still being solved, a simpler answer beats a late one.
    async with Client(server, patience=0) as adviser:
        advise = adviser.games.advice
        if state.game == "poker_dice":
            boxes = [entry.action.category for entry in state.choices("score")]
            advice = await advise(
                state.game, "game", open=boxes, dice=table.dice, rolls_left=table.rolls_left
            )
            return advice.choices[0].action, f"Expected total: {total + advice.value:.0f}."
        position = {"options": state.options, "dice": table.dice, "turn_points": table.turn_points}
        if len(state.seats) == 2:
            with suppress(Unavailable):
                totals = [total, state.seats[1 - state.turn].total]
                advice = await advise(state.game, "win", totals=totals, **position)
                return advice.choices[0].action, f"Chance of winning: {advice.value:.0%}."
        advice = await advise(state.game, "turn", totals=[total, 0], **position)
        return advice.choices[0].action, f"Expected this turn: {advice.value:,.0f}."
