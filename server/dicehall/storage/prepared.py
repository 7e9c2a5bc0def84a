"""Statements that run for every match or request, and that moves may be waiting for."""

import sqlite3
from collections import namedtuple
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from sqlalchemy import Boolean, CompoundSelect, Connection, Select, TextClause, UpdateBase
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import DBAPIError

from dicehall.storage.sqlite import driver

Values = Mapping[str, object]
"""A statement's parameters by name. Those of an `IN` are a list."""

LONGEST_LIST = 8
"""Each length of a list is a statement of its own. Longer lists are left to SQLAlchemy."""

_SQLITE = sqlite.dialect()


class _Compiled(NamedTuple):
    sql: str
    order: Sequence[str]
    constants: Values


class Prepared:
    """On SQLite it is compiled once and given to the driver, past SQLAlchemy's work for each call.

    Its columns must be of types that the driver takes as they are: text, bytes and integers, and
    also booleans. On PostgreSQL it is executed in the usual way.
    """

    def __init__(
        self, statement: Select[*tuple[Any, ...]] | CompoundSelect[Any] | UpdateBase | TextClause
    ) -> None:
        self._statement = statement
        self._compiled: dict[tuple[str, ...], _Compiled] = {}

    def run(self, conn: Connection, *rows: Values) -> int:
        """Execute it for each of these, which all have the same names.

        Given only one, it says how many rows changed.
        """
        if not _is_direct(conn, rows[0]):
            return conn.execute(self._statement, rows).rowcount
        return sum(self._execute(conn, values).rowcount for values in rows)

    def all(self, conn: Connection, values: Values) -> Sequence[Any]:
        """A query's rows, as named tuples."""
        if not _is_direct(conn, values):
            return conn.execute(self._statement, values).all()
        return [self._row(cells) for cells in self._execute(conn, values).fetchall()]

    def first(self, conn: Connection, values: Values) -> Any:
        """For a query that finds one row at most. None if there is none."""
        return next(iter(self.all(conn, values)), None)

    def _execute(self, conn: Connection, values: Values) -> sqlite3.Cursor:
        flat = _flattened(values)
        if (compiled := self._compiled.get(names := tuple(flat))) is None:
            compiled = self._compiled[names] = self._compile(values)
        flat.update(compiled.constants)
        try:
            return driver(conn).execute(compiled.sql, [flat[name] for name in compiled.order])
        except sqlite3.Error as error:
            raise DBAPIError.instance(compiled.sql, None, error, sqlite3.Error) from error

    def _compile(self, values: Values) -> _Compiled:
        compiled = self._statement.compile(dialect=_SQLITE, column_keys=list(values))
        expanded = compiled.construct_expanded_state(dict(values))
        given = _flattened(values)
        constants = {name: each for name, each in expanded.parameters.items() if name not in given}
        return _Compiled(expanded.statement, expanded.positiontup or (), constants)

    def _row(self, cells: Sequence[object]) -> Any:
        row_type, booleans = self._shape
        return row_type._make(
            bool(cell) if is_boolean and cell is not None else cell
            for cell, is_boolean in zip(cells, booleans, strict=True)
        )

    @cached_property
    def _shape(self) -> tuple[Any, list[bool]]:
        assert isinstance(self._statement, Select | CompoundSelect)
        columns = self._statement.selected_columns
        row_type = namedtuple("row_type", columns.keys(), rename=True)  # type: ignore[misc]
        return row_type, [isinstance(column.type, Boolean) for column in columns]


def _is_direct(conn: Connection, values: Values) -> bool:
    return conn.dialect.name == "sqlite" and not any(
        isinstance(value, list) and len(value) > LONGEST_LIST for value in values.values()
    )


def _flattened(values: Values) -> dict[str, object]:
    """With each item of a list under the name that SQLAlchemy gives it."""
    flat = dict(values)
    for name, value in values.items():
        if isinstance(value, list):
            flat.update((f"{name}_{number}", item) for number, item in enumerate(value, 1))
    return flat
