"""What the offline commands share: checked input, progress bars, and Farkle's solved tables."""

from pathlib import Path
from typing import Any, TypeVar

import typer
from platformdirs import user_cache_path
from pydantic import BaseModel, ValidationError
from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

from dicehall.coach.shelf import Shelf
from dicehall.games.farkle import FarkleOptions
from dicehall.strategy.farkle.chances import WinTable, shipped_table
from dicehall.strategy.farkle.shipped import SHIPPED, file_name
from dicehall.strategy.farkle.solver import solve

M = TypeVar("M", bound=BaseModel)


def validated(model: type[M], fields: dict[str, Any]) -> M:
    """The model, or a usage error that names the flag at fault."""
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        fault = error.errors()[0]
        name = "-".join(part for part in fault["loc"] if isinstance(part, str)).replace("_", "-")
        flag = {"dice": "DICE", "totals": "--total or --opponent-total"}.get(name, f"--{name}")
        raise typer.BadParameter(fault["msg"], param_hint=flag if name else None) from None


def house_rules(**flags: object) -> FarkleOptions:
    given = {name: value for name, value in flags.items() if value is not None}
    return validated(FarkleOptions, given)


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


def win_table(options: FarkleOptions) -> WinTable:
    """The shipped table, the one in the user's cache, or else a fresh solve, which is cached."""
    if options in SHIPPED:
        return shipped_table(options)
    shelf = Shelf(user_cache_path("dicehall"))
    table = shelf.get(options)
    if table is None:
        table = _solved(options)
        shelf.put(table)
    return table


def write_table(options: FarkleOptions, folder: Path) -> WinTable:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        table = _solved(options)
        (folder / file_name(options)).write_bytes(table.dump())
    except OSError as error:
        raise typer.BadParameter(str(error), param_hint="--out") from None
    return table


def _solved(options: FarkleOptions) -> WinTable:
    with progress_bars() as bars:
        task = bars.add_task(f"Solving Farkle to {options.target:,}", total=1)
        chances = solve(options, lambda done: bars.update(task, completed=done))
    # Rounded as it is stored, so that the first answer equals the later ones.
    return WinTable.load(options, WinTable(options, chances).dump())
