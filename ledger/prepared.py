"""Runs the statements that are built once and run for every request.

On SQLite, SQLAlchemy's work around a statement takes three times as long as the statement, so
these go straight to the driver, as SQLAlchemy compiled them. They may not use `in_` with a list.
"""

import sqlite3
from collections import namedtuple
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from sqlalchemy import Boolean, Connection, Insert, Select, Update
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import DBAPIError

Statement = Select[*tuple[Any, ...]] | Insert | Update
Values = Mapping[str, object]


def fetch(db: Connection, statement: Statement, values: Values) -> Sequence[Any]:
    """Return the rows, as named tuples."""
    if db.dialect.name != "sqlite":
        return db.execute(statement, values).all()
    compiled = _compile(statement, tuple(values))
    return compiled.named(*compiled.run(db, values))


def apply(db: Connection, statement: Insert | Update, values: Values) -> int:
    """Return the number of rows that changed."""
    if db.dialect.name != "sqlite":
        return db.execute(statement, values).rowcount
    return _compile(statement, tuple(values)).run(db, values)[0].rowcount


def drive(db: Connection, sql: str, values: Values) -> tuple[sqlite3.Cursor, list[Any]]:
    """Run SQL on SQLite's own driver, and raise its errors as SQLAlchemy would."""
    driver: Any = db.connection.dbapi_connection
    try:
        cursor = driver.execute(sql, values)
        return cursor, cursor.fetchall()
    except sqlite3.Error as error:
        raise DBAPIError.instance(sql, None, error, sqlite3.Error) from error


class _Compiled:
    def __init__(self, statement: Statement, keys: tuple[str, ...]) -> None:
        compiled = statement.compile(dialect=sqlite.dialect(paramstyle="named"), column_keys=keys)
        self._sql = str(compiled)
        self._literals = {
            name: bind.effective_value
            for bind, name in compiled.bind_names.items()
            if not bind.required
        }
        columns = enumerate(statement.exported_columns)
        self._flags = [at for at, column in columns if isinstance(column.type, Boolean)]
        self._row: Any = None

    def run(self, db: Connection, values: Values) -> tuple[sqlite3.Cursor, list[Any]]:
        return drive(db, self._sql, {**self._literals, **values})

    def named(self, cursor: sqlite3.Cursor, rows: list[Any]) -> list[Any]:
        if self._row is None:
            names = [column[0] for column in cursor.description]
            self._row = namedtuple("Row", names, rename=True)  # type: ignore[misc]
        if not (self._flags and rows):
            return list(map(self._row._make, rows))
        named = []
        for row in map(list, rows):
            for at in self._flags:
                row[at] = None if row[at] is None else bool(row[at])
            named.append(self._row._make(row))
        return named


_compile = lru_cache(maxsize=512)(_Compiled)
