"""Games and tournament formats are registered by id, and the rest of the server asks here."""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from functools import cache, wraps
from typing import Any, Protocol, TypeVar, cast

from pydantic import GetCoreSchemaHandler, GetJsonSchemaHandler
from pydantic.json_schema import JsonSchemaValue
from pydantic_core import CoreSchema, PydanticKnownError, core_schema


class Identified(Protocol):
    @property
    def id(self) -> str: ...


T = TypeVar("T", bound=Identified)
F = TypeVar("F", bound=Callable[..., Any])

_registries: list["Registry[Any]"] = []
_editions: dict[object, int] = {}
"""A number for each set of entries that has been registered."""
_edition = 0


def cache_until_registration(function: F) -> F:
    """Like `functools.cache`, for a result that depends on what is registered."""

    @cache
    def of_edition(_: int, /, *args: Any, **keywords: Any) -> Any:
        return function(*args, **keywords)

    @wraps(function)
    def cached(*args: Any, **keywords: Any) -> Any:
        return of_edition(_edition, *args, **keywords)

    return cast(F, cached)


class Registry(dict[str, T]):
    """Entries by id, in the order of their registration. Register before a node starts."""

    def __init__(self, entries: Iterable[T] = ()) -> None:
        _registries.append(self)
        for entry in entries:
            self.register(entry)

    def register(self, entry: T) -> None:
        if entry.id in self:
            raise ValueError(f"`{entry.id}` is registered already.")
        self[entry.id] = entry
        _changed()

    @contextmanager
    def including(self, entry: T) -> Iterator[T]:
        """Register an entry until the block ends."""
        self.register(entry)
        try:
            yield entry
        finally:
            del self[entry.id]
            _changed()


def _changed() -> None:
    global _edition
    entries = tuple(tuple(registry.values()) for registry in _registries)
    _edition = _editions.setdefault(entries, len(_editions) + 1)


class OneOf:
    """Annotates a `str` field as a `Literal` whose values are looked up each time it is used."""

    def __init__(self, values: Callable[[], Collection[str]]) -> None:
        self._values = values

    def __get_pydantic_core_schema__(self, source: Any, _: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.no_info_plain_validator_function(self._check)

    def __get_pydantic_json_schema__(
        self, schema: CoreSchema, handler: GetJsonSchemaHandler
    ) -> JsonSchemaValue:
        return handler(core_schema.literal_schema(list(self._values())))

    def _check(self, value: object) -> str:
        if isinstance(value, str) and value in self._values():
            return value
        *others, last = map(repr, self._values())
        expected = f"{', '.join(others)} or {last}" if others else last
        raise PydanticKnownError("literal_error", {"expected": expected})
