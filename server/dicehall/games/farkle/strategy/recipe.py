"""The table of winning chances in two-seat Farkle: what it depends on, and which ones ship."""

from collections.abc import Callable
from functools import lru_cache
from importlib.resources import files
from typing import TYPE_CHECKING

from dicehall.games.base import Json
from dicehall.games.farkle import FARKLE, FarkleOptions
from dicehall.games.farkle.combinations import SORTED_ROLLS, best_split
from dicehall.games.tables import TableRecipe

if TYPE_CHECKING:
    from dicehall.games.farkle.strategy.chances import WinTable

SHIPPED = (
    FarkleOptions(table="common"),
    FarkleOptions(table="box"),
    FarkleOptions(table="doubling"),
)

_QUICK_TARGET = 3000


class WinRecipe(TableRecipe["WinTable"]):
    game = FARKLE.id
    options: FarkleOptions
    solver_version = 1
    shipped_in = files(__package__) / "tables"

    def __init__(self, options: FarkleOptions) -> None:
        self.options = options
        self.title = f"{FARKLE.name} to {options.target:,}"
        self.quick = options.target <= _QUICK_TARGET
        self.retry_after = options.target // 1000

    def options_that_matter(self) -> Json:
        # Options are left out by name, so that one that is added later counts.
        options = self.options.model_dump(exclude={"table", "straight", "points", "penalty"})
        return options | {"entry": self.options.least_bank(on_board=False)}

    def rules(self) -> Json:
        scoring = self.options.scoring
        return {"scores": [best_split(faces, scoring) for faces in SORTED_ROLLS]}

    def solve(self, progress: Callable[[float], None] = lambda done: None) -> bytes:
        from dicehall.games.farkle.strategy.solver import solve

        return solve(self.options, progress).dump()

    def load(self, solved: bytes) -> "WinTable":
        from dicehall.games.farkle.strategy.chances import WinTable

        return WinTable.load(self.options, solved)

    def describe(self, table: "WinTable") -> str:
        return f"the first to move wins {table.chances[0, 0, 0]:.4%}"


# A recipe remembers its key and its shipped table, so the shipped ones are never let go.
_SHIPPED_RECIPES = {options: WinRecipe(options) for options in SHIPPED}
_recent_recipe = lru_cache(maxsize=256)(WinRecipe)


def has_table(options: FarkleOptions) -> bool:
    """Penalties and a count of turns would each make the table many times larger."""
    return not options.penalty and options.turns is None


def win_recipe(options: FarkleOptions) -> WinRecipe:
    return _SHIPPED_RECIPES.get(options) or _recent_recipe(options)
