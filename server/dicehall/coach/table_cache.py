"""A folder of solved tables, which keeps those that were used last."""

import logging
import os
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar
from uuid import uuid4

from dicehall.games.tables import TableRecipe

log = logging.getLogger(__name__)

T = TypeVar("T")


class TableCache:
    """A table that cannot be read or written is no error: it is solved again."""

    def __init__(self, cache_dir: Path, capacity: int = 64) -> None:
        self._folder = cache_dir / "tables"
        self._capacity = capacity

    def get(self, recipe: TableRecipe[T]) -> T | None:
        path = self._folder / recipe.key
        try:
            table = recipe.load(path.read_bytes())
        except (FileNotFoundError, NotADirectoryError):
            return None
        except (OSError, ValueError) as error:
            log.warning("Ignoring the cached table %s: %s", path, error)
            return None
        with suppress(OSError):
            os.utime(path)
        return table

    def put(self, recipe: TableRecipe[Any], solved: bytes) -> None:
        # Several processes may share the folder, so a file appears whole or not at all.
        draft = self._folder / f"{uuid4().hex}.part"
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(solved)
            draft.replace(self._folder / recipe.key)
            by_use = sorted(self._folder.iterdir(), key=lambda path: path.stat().st_mtime_ns)
            for path in by_use[: -self._capacity]:
                path.unlink(missing_ok=True)
        except OSError as error:
            log.warning("Could not cache a table in %s: %s", self._folder, error)
