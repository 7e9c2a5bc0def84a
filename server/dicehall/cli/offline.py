"""What the offline commands share: progress bars and solved tables."""

from pathlib import Path
from typing import Any, TypeVar

import typer
from platformdirs import user_cache_path
from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

from dicehall.coach.table_cache import TableCache
from dicehall.games.tables import TableRecipe

T = TypeVar("T")


def progress_bars() -> Progress:
    """On standard error, and only on a terminal, so that the answer can be piped."""
    console = Console(stderr=True)
    return Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TaskProgressColumn(),
        TimeRemainingColumn(),
        console=console,
        transient=True,
        disable=not console.is_terminal,
    )


def table_of(recipe: TableRecipe[T] | None) -> T | None:
    """The shipped table, the one in the user's cache, or else a fresh solve, which is cached."""
    if recipe is None:
        return None
    if recipe.is_shipped:
        return recipe.shipped
    cache = TableCache(user_cache_path("dicehall"))
    if (table := cache.get(recipe)) is not None:
        return table
    solved = _solve(recipe)
    cache.put(recipe, solved)
    return recipe.load(solved)


def write_table(recipe: TableRecipe[T], folder: Path) -> T:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        solved = _solve(recipe)
        (folder / recipe.key).write_bytes(solved)
    except OSError as error:
        raise typer.BadParameter(str(error), param_hint="--out") from None
    return recipe.load(solved)


def _solve(recipe: TableRecipe[Any]) -> bytes:
    with progress_bars() as bars:
        task = bars.add_task(f"Solving {recipe.title}", total=1)
        return recipe.solve(lambda done: bars.update(task, completed=done))
