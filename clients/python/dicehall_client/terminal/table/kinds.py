"""The board for each kind of game."""

from dicehall_client.errors import DicehallError
from dicehall_client.models.games import Game
from dicehall_client.terminal.table.board import Board
from dicehall_client.terminal.table.push_your_luck import PushYourLuckBoard
from dicehall_client.terminal.table.sheet import SheetBoard

BOARDS: dict[str, type[Board]] = {"sheet": SheetBoard, "push_your_luck": PushYourLuckBoard}


def board_for(game: Game) -> type[Board]:
    if game.kind is None:
        raise DicehallError(f"This server does not say how to show {game.name}: please update it.")
    if game.kind not in BOARDS:
        raise DicehallError(
            f"This client cannot show {game.name}, a game of the kind {game.kind!r}: "
            "please update it."
        )
    return BOARDS[game.kind]
