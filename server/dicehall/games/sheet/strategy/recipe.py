"""The table of a sheet that is too slow to solve on first use, and what it depends on."""

from collections.abc import Callable
from functools import cache
from importlib.resources.abc import Traversable
from itertools import combinations_with_replacement
from typing import TYPE_CHECKING

from dicehall.games.base import Json
from dicehall.games.sheet import SheetGame, SheetOptions
from dicehall.games.tables import TableRecipe

if TYPE_CHECKING:
    from dicehall.games.sheet.strategy.sheets import Sheets
    from dicehall.games.sheet.strategy.solver import Prospects


class SheetRecipe(TableRecipe["Prospects"]):
    options = SheetOptions()
    solver_version = 1
    quick = False
    retry_after = 30

    def __init__(self, game: SheetGame, shipped_in: Traversable) -> None:
        self._game = game
        self.game, self.title, self.shipped_in = game.id, game.name, shipped_in

    def rules(self) -> Json:
        game = self._game
        rolls = combinations_with_replacement(range(1, 7), game.dice)
        upper, repeat, joker = game.bonuses
        return {
            "rolls": game.rolls,
            "boxes": [[box.id, box.face] for box in game.boxes],
            "scores": [game.scores(dice) for dice in rolls],
            "bonuses": [upper, repeat and [repeat.box, repeat.points], joker],
        }

    def solve(self, progress: Callable[[float], None] = lambda done: None) -> bytes:
        from dicehall.games.sheet.strategy.solver import solve
        from dicehall.games.sheet.strategy.table_file import dump

        return dump(self._sheets(), solve(self._sheets(), progress))

    def load(self, solved: bytes) -> "Prospects":
        from dicehall.games.sheet.strategy.table_file import load

        return load(self._sheets(), solved)

    def describe(self, table: "Prospects") -> str:
        return f"an empty sheet is worth {table.mean[self._sheets().positions.of({})]:.6f}"

    def _sheets(self) -> "Sheets":
        from dicehall.games.sheet.strategy.sheets import sheets_of

        return sheets_of(self._game)


@cache
def recipe_of(game: SheetGame) -> SheetRecipe | None:
    return None if game.tables is None else SheetRecipe(game, game.tables)
