"""Gives a ledger a long past, by copying the rows of its real requests over four weeks to today."""

import sqlite3
from contextlib import closing

TABLES = ("sightings", "requests", "steps", "turns", "outbox")
_IDS = ("event_id", "thread", "origin")
_TIMES = (
    "created_at",
    "seen_at",
    "received_at",
    "ended_at",
    "at",
    "started_at",
    "alive_at",
    "stored_at",
    "settled_at",
)
_DAYS = 28


def grow(path, rows):
    """Return how many rows it then holds."""
    with closing(sqlite3.connect(path)) as db, db:
        for table in TABLES:
            db.execute(f"CREATE TEMP TABLE real_{table} AS SELECT * FROM {table}")
        copies = rows // _count(db) + 1
        for copy in range(copies):
            back = 86400 * _DAYS * (1 - copy / copies)
            for table in TABLES:
                names = [
                    row[1]
                    for row in db.execute(f"PRAGMA table_info({table})")
                    if row[1] not in ("seq", "id")
                ]
                changed = {name: f"'{copy:08x}' || substr({name}, 9)" for name in _IDS}
                changed |= {name: f"{name} - {int(back)}" for name in _TIMES}
                changed |= {"closing_post": f"-closing_post - {copy * 10_000}", "once": "NULL"}
                values = ", ".join(changed.get(name, name) for name in names)
                db.execute(
                    f"INSERT INTO {table} ({', '.join(names)}) SELECT {values} FROM real_{table}"
                )
        return _count(db)


def _count(db):
    return sum(db.execute(f"SELECT count(*) FROM {table}").fetchone()[0] for table in TABLES)
