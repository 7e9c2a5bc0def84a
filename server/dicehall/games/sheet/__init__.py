"""Games in which each turn fills one box of a sheet. A game of this kind is only data."""

from dicehall.games.sheet.boxes import Box
from dicehall.games.sheet.game import SheetGame, SheetOptions, SheetState

__all__ = ["Box", "SheetGame", "SheetOptions", "SheetState"]
