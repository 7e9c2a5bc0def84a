"""The rules of every game, as pure code. A new game is one folder and one entry in `GAMES`."""

from typing import Any

from dicehall.games.base import Game
from dicehall.games.farkle import FARKLE
from dicehall.games.poker_dice import POKER_DICE

GAMES: dict[str, Game[Any, Any]] = {game.id: game for game in (POKER_DICE, FARKLE)}
