"""The rules of every game, as pure code. A new game is one folder and one entry in `GAMES`."""

from typing import Any

from dicehall.games.base import Game
from dicehall.games.farkle import FARKLE
from dicehall.games.poker_dice import POKER_DICE
from dicehall.games.poker_dice_bonus import POKER_DICE_BONUS
from dicehall.games.yatzy import YATZY
from dicehall.registry import Registry

GAMES: Registry[Game[Any, Any]] = Registry(
    [
        POKER_DICE,
        FARKLE,
        POKER_DICE_BONUS,
        YATZY,
    ]
)
"""The first is the one that clients offer by default."""
