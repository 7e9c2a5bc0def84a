"""What is the same for every game's strategy: the analysis of matches, and the arena."""

from typing import Any

from dicehall.errors import Conflict
from dicehall.games.base import Game
from dicehall.games.strategy import Strategy


class NoStrategy(Conflict):
    """The game has no odds, advice, bots or analysis."""

    def __init__(self, game: Game[Any, Any]) -> None:
        super().__init__(
            f"{game.name} has no strategy, so it has no odds, advice, bots or analysis."
        )


def strategy_of(game: Game[Any, Any]) -> Strategy[Any, Any, Any]:
    """Raises `NoStrategy` if the game has none."""
    strategy = game.strategy()
    if strategy is None:
        raise NoStrategy(game)
    return strategy
