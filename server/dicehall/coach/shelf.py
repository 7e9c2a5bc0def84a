"""A folder of solved Farkle tables, which keeps those that were used last."""

import logging
import os
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING
from uuid import uuid4

from dicehall.games.farkle import FarkleOptions
from dicehall.strategy.farkle.shipped import file_name

if TYPE_CHECKING:
    from dicehall.strategy.farkle.chances import WinTable

log = logging.getLogger(__name__)

# Tables made by a solver that gave other values must not be read: change this with the solver.
_FOLDER = "farkle-1"


class Shelf:
    """Only a cache: a table that cannot be read or written is solved again."""

    def __init__(self, cache_dir: Path, capacity: int = 64) -> None:
        self._folder = cache_dir / _FOLDER
        self._capacity = capacity

    def get(self, options: FarkleOptions) -> "WinTable | None":
        from dicehall.strategy.farkle.chances import WinTable

        path = self._folder / file_name(options)
        try:
            table = WinTable.load(options, path.read_bytes())
        except (FileNotFoundError, NotADirectoryError):
            return None
        except (OSError, ValueError) as error:
            log.warning("Ignoring the cached table %s: %s", path, error)
            return None
        with suppress(OSError):
            os.utime(path)
        return table

    def put(self, table: "WinTable") -> None:
        # Several processes may share the folder, so a file appears whole or not at all.
        draft = self._folder / f"{uuid4().hex}.part"
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(table.dump())
            draft.replace(self._folder / file_name(table.options))
            by_use = sorted(self._folder.iterdir(), key=lambda path: path.stat().st_mtime_ns)
            for path in by_use[: -self._capacity]:
                path.unlink(missing_ok=True)
        except OSError as error:
            log.warning("Could not cache a table in %s: %s", self._folder, error)
