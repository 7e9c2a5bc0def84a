"""Games in which each turn fills one box of a sheet. A game of this kind is only data."""

from dicehall.games.sheet.bonus_game import BonusSheetGame
from dicehall.games.sheet.bonuses import Bonuses, Joker, RepeatBonus, UpperBonus
from dicehall.games.sheet.boxes import Box
from dicehall.games.sheet.game import SheetGame, SheetOptions, SheetState

__all__ = [
    "BonusSheetGame",
    "Bonuses",
    "Box",
    "Joker",
    "RepeatBonus",
    "SheetGame",
    "SheetOptions",
    "SheetState",
    "UpperBonus",
]
