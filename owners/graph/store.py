"""The index on disk: one SQLite file, which is only a cache. Writers hold the folder's lock."""

import json
import sqlite3
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from .facts import Facts, Stamp

# Raise this when the schema, the queries or the terms change: the index is then built anew.
VERSION = 7
FILE_NAME = f"index-{VERSION}.db"

_AMONG = "IN (SELECT value FROM json_each(?))"


class File(NamedTuple):
    id: int
    path: str
    state: str
    tokens: int
    leaf: int | None


class Store:
    def __init__(self, folder: Path) -> None:
        self.db = sqlite3.connect(folder / FILE_NAME, check_same_thread=False)
        try:
            self.db.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA cache_size = -65536"
            )
            if not self.rows("SELECT 1 FROM sqlite_master LIMIT 1"):
                schema = Path(__file__).with_name("schema.sql").read_text("utf-8")
                self.db.executescript(f"BEGIN; {schema} COMMIT")
        except sqlite3.Error:
            self.db.close()
            raise

    def rows(self, query: str, *values: object) -> list[Any]:
        """Run a statement. A list is bound as JSON, for `IN (SELECT value FROM json_each(?))`."""
        bound = [json.dumps(v, ensure_ascii=False) if isinstance(v, list) else v for v in values]
        return self.db.execute(query, bound).fetchall()

    def note(self, key: str) -> Any:
        found = self.rows("SELECT value FROM notes WHERE key = ?", key)
        return json.loads(found[0][0]) if found else None

    def set_note(self, key: str, value: object) -> None:
        if self.note(key) != value:
            self.rows("REPLACE INTO notes VALUES (?, ?)", key, json.dumps(value))

    @cached_property
    def files(self) -> dict[str, File]:
        """All of them, which in a large tree takes longer to load than a route takes to find."""
        return self._files("")

    def files_at(self, paths: Iterable[str]) -> dict[str, File]:
        return self._files(f"WHERE path {_AMONG}", list(paths))

    def stamps(self) -> dict[str, Stamp]:
        return dict(zip(*self.columns("path", "stamp"), strict=True))

    def columns(self, *names: str) -> list[list[Any]]:
        """Load whole columns of `files`, which is quicker than a row at a time."""
        arrays = ", ".join(f"json_group_array({name})" for name in names)
        return list(map(json.loads, self.rows(f"SELECT {arrays} FROM files")[0]))

    def forget(self) -> None:
        """Drop what is held in memory, after a change to `files`."""
        self.__dict__.pop("files", None)

    def put(self, batch: Sequence[tuple[Facts, Stamp]]) -> None:
        """Add files, or replace what is known of them. Each stays in its leaf."""
        leaves = {file.path: file.leaf for file in self.remove(facts.path for facts, _ in batch)}
        for (path, state, tokens, length, terms, edges), stamp in batch:
            counts = (edges.symbols, edges.links) if edges else (0, 0)
            row = (path, stamp, state, tokens, length, *counts, leaves.get(path))
            insert = "INSERT INTO files VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)"
            file = self.db.execute(insert, row).lastrowid
            if terms:
                insert = "INSERT INTO file_terms (rowid, tokens) VALUES (?, ?)"
                self.db.execute(insert, (file, terms))
            if edges:
                insert = "INSERT INTO edges VALUES (?, ?, ?)"
                self.db.execute(insert, (file, edges.definitions, edges.uses))

    def remove(self, paths: Iterable[str]) -> list[File]:
        """Forget these files, and return what was known of them."""
        self.forget()
        if files := list(self.files_at(paths).values()):
            ids = [file.id for file in files]
            self.rows(f"INSERT INTO removed SELECT id, length FROM files WHERE id {_AMONG}", ids)
            for table, column in (("edges", "file"), ("vectors", "file"), ("files", "id")):
                self.rows(f"DELETE FROM {table} WHERE {column} {_AMONG}", ids)
        return files

    def _files(self, condition: str, *values: object) -> dict[str, File]:
        rows = self.rows(f"SELECT {', '.join(File._fields)} FROM files {condition}", *values)
        return {row[1]: tuple.__new__(File, row) for row in rows}  # `_make`, without its checks
