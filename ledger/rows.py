"""Plain reads and writes by column, on either database.

Building a statement takes SQLAlchemy ten times as long as running it. These are built once, and so
is any other that a request runs on its way.
"""

from collections.abc import Sequence
from functools import cache
from importlib import import_module
from typing import Any

from sqlalchemy import (
    Connection,
    Insert,
    Select,
    Table,
    Update,
    bindparam,
    insert,
    select,
    update,
)

from .prepared import Values, apply, fetch


def find(db: Connection, table: Table, /, **equal: object) -> Sequence[Any]:
    return fetch(db, _select(table, tuple(equal)), equal)


def first(db: Connection, table: Table, /, **equal: object) -> Any:
    return next(iter(find(db, table, **equal)), None)


def change(db: Connection, table: Table, equal: Values, /, **values: object) -> int:
    """Return the number of rows."""
    where = {f"is_{name}": value for name, value in equal.items()}
    return apply(db, _update(table, tuple(equal)), {**where, **values})


def append(db: Connection, table: Table, rows: Sequence[Values]) -> None:
    for row in rows:
        apply(db, _insert_plain(table), row)


def insert_new(db: Connection, table: Table, row: Values) -> Any:
    """Return the first column of the new row's primary key, or None if it would be a duplicate."""
    return next((key for (key,) in fetch(db, _insert_new(db.dialect.name, table), row)), None)


def upsert(db: Connection, table: Table, key: Values, /, **values: object) -> None:
    apply(db, _upsert(db.dialect.name, table, tuple(key), tuple(values), False), {**key, **values})


def add_to(db: Connection, table: Table, column: str, rows: Sequence[Values]) -> None:
    """Insert the rows, or add their `column` to that of the rows with the same primary key."""
    key = tuple(each.name for each in table.primary_key)
    for row in rows:
        apply(db, _upsert(db.dialect.name, table, key, (column,), True), row)


@cache
def _select(table: Table, names: tuple[str, ...]) -> Select[Any]:
    return select(table).where(*(table.c[name] == bindparam(name) for name in names))


@cache
def _update(table: Table, names: tuple[str, ...]) -> Update:
    return update(table).where(*(table.c[name] == bindparam(f"is_{name}") for name in names))


_insert_plain = cache(insert)


@cache
def _insert_new(dialect: str, table: Table) -> Insert:
    statement: Insert = _insert(dialect, table).on_conflict_do_nothing()
    return statement.returning(next(iter(table.primary_key)))


@cache
def _upsert(
    dialect: str, table: Table, key: tuple[str, ...], changed: tuple[str, ...], adds: bool
) -> Insert:
    new = _insert(dialect, table)
    changes = {n: table.c[n] + new.excluded[n] if adds else new.excluded[n] for n in changed}
    statement: Insert = new.on_conflict_do_update(index_elements=key, set_=changes)
    return statement


def _insert(dialect: str, table: Table) -> Any:
    return import_module(f"sqlalchemy.dialects.{dialect}").insert(table)
