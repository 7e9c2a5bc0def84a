"""Tables that take long to solve, and so are kept in files under a digest of their rules."""

import hashlib
import json
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cached_property
from importlib.resources.abc import Traversable
from typing import Generic, TypeVar

from dicehall.games.base import Json, Options

T = TypeVar("T")


class TableRecipe(ABC, Generic[T]):
    """How to solve and read the table of one game under one set of options.

    Only `solve`, `load` and `describe` may import NumPy.
    """

    game: str
    options: Options
    solver_version: int
    """Raise it whenever the same rules would give another table, or another format of file."""
    title: str
    """What a progress bar calls the table."""
    quick: bool
    """Whether it is solved in a few seconds, and so should not wait behind the slow ones."""
    retry_after: int
    """The seconds after which a caller that waits for it should ask again."""
    shipped_in: Traversable
    """The folder of the game's tables that come with the package."""

    @abstractmethod
    def rules(self) -> Json:
        """What the solver learns from the game's rules, such as the score of every roll."""

    @abstractmethod
    def solve(self, progress: Callable[[float], None] = lambda done: None) -> bytes:
        """The table as a NumPy file. `progress` hears the share that is done."""

    @abstractmethod
    def load(self, solved: bytes) -> T:
        """Raises `ValueError` unless the bytes are a whole table of the right size."""

    @abstractmethod
    def describe(self, table: T) -> str:
        """One finding of the table, for `dicehall solve` to print."""

    def options_that_matter(self) -> Json:
        """Options that agree in these, and in `rules`, share a table. By default all count."""
        return self.options.model_dump(mode="json")

    @cached_property
    def key(self) -> str:
        """The name of the table's file."""
        inputs = [self.solver_version, self.options_that_matter(), self.rules()]
        digest = hashlib.sha256(json.dumps(inputs, sort_keys=True).encode())
        return f"{self.game}-{digest.hexdigest()[:32]}.npy"

    @cached_property
    def is_shipped(self) -> bool:
        return (self.shipped_in / self.key).is_file()

    @cached_property
    def shipped(self) -> T:
        """The table that comes with the package, if `is_shipped`."""
        return self.load((self.shipped_in / self.key).read_bytes())
