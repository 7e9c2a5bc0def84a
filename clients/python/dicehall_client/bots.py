"""A bot is one function from a state to a move."""

import importlib
import importlib.util
import sys
from collections.abc import Awaitable, Callable
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import cast

from dicehall_client.models.actions import Move
from dicehall_client.models.matches import State

Bot = Callable[[State], Move | Awaitable[Move]]


def load_bot(source: str) -> Bot:
    """The function that `FILE.py`, `FILE.py:NAME` or `MODULE:NAME` names; NAME defaults to `bot`.

    Raises `ValueError` if there is none. What the bot's own code raises is let through.
    """
    place, colon, name = source.rpartition(":")
    if not colon or not name.isidentifier():
        place, name = source, "bot"
    module = _run_file(Path(place)) if place.lower().endswith(".py") else _import(place)
    function = getattr(module, name, None)
    if not callable(function):
        raise ValueError(f"{place} has no function `{name}`. Name yours as {place}:FUNCTION.")
    return cast(Bot, function)


def _run_file(path: Path) -> ModuleType:
    path = path.expanduser()
    loader = SourceFileLoader(f"dicehall_bot_{path.stem}", str(path))
    spec = importlib.util.spec_from_loader(loader.name, loader)
    if spec is None or not path.is_file():
        raise ValueError(f"There is no file {path}.")
    # As under `python FILE`, the bot can import the files beside it.
    sys.path.insert(0, str(path.resolve().parent))
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    loader.exec_module(module)
    return module


def _import(name: str) -> ModuleType:
    missing = ValueError(f"{name!r} is neither a .py file nor a module that can be imported.")
    if not all(part.isidentifier() for part in name.split(".")):
        raise missing
    sys.path.append(str(Path.cwd()))
    try:
        return importlib.import_module(name)
    except ModuleNotFoundError as error:
        if f"{name}.".startswith(f"{error.name}."):
            raise missing from None
        raise
