"""The index on disk: one SQLite file, which is only a cache. Writers hold the folder's lock."""

import json
import sqlite3
import zlib
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, NamedTuple

from .facts import Facts
from .languages import Edge

# Raise this when the schema, the queries or the terms change: the index is then built anew.
VERSION = 2
FILE_NAME = f"index-{VERSION}.db"

Corpus = Literal["file", "commit"]


class File(NamedTuple):
    id: int
    path: str
    stamp: int
    state: str
    tokens: int
    length: int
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
        rows = self.db.execute(f"SELECT {', '.join(File._fields)} FROM files")
        return {row[1]: tuple.__new__(File, row) for row in rows}  # `_make`, without its checks

    @cached_property
    def by_id(self) -> dict[int, File]:
        return {file.id: file for file in self.files.values()}

    def forget(self) -> None:
        """Drop what is held in memory, which another process may have outdated."""
        for name in ("files", "by_id"):
            self.__dict__.pop(name, None)

    def put(self, facts: Facts, stamp: int) -> None:
        """Add a file, or replace what is known of it. It stays in its leaf."""
        self.__dict__.pop("by_id", None)
        old = self.files.get(facts.path)
        if old:
            self.remove(old)
        row = (
            facts.path,
            stamp,
            facts.state,
            facts.tokens,
            facts.length,
            old.leaf if old else None,
        )
        symbols = len([line for _, _, line in facts.edges if line])
        insert = "INSERT INTO files VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)"
        added = self.db.execute(insert, (*row, symbols, len(facts.edges) - symbols)).lastrowid
        assert added is not None
        self.files[facts.path] = File(added, *row)
        if facts.terms:
            self.db.execute("INSERT INTO file_tokens VALUES (?, ?)", (added, facts.terms))
            self.add_terms("file", added, zlib.decompress(facts.terms).decode())
        insert = f"INSERT INTO edges (file, kind, name, line) VALUES ({added}, ?, ?, ?)"
        self.db.executemany(insert, facts.edges)

    def remove(self, file: File) -> None:
        for (terms,) in self.rows("SELECT compressed FROM file_tokens WHERE file = ?", file.id):
            self.remove_terms("file", file.id, zlib.decompress(terms).decode())
        for table in ("file_tokens", "edges", "vectors"):
            self.rows(f"DELETE FROM {table} WHERE file = ?", file.id)
        self.rows("DELETE FROM files WHERE id = ?", file.id)
        del self.files[file.path]
        self.__dict__.pop("by_id", None)

    def add_terms(self, corpus: Corpus, row: int, tokens: str) -> None:
        self.db.execute(f"INSERT INTO {corpus}_terms (rowid, tokens) VALUES (?, ?)", (row, tokens))

    def remove_terms(self, corpus: Corpus, row: int, tokens: str) -> None:
        table = f"{corpus}_terms"
        self.rows(
            f"INSERT INTO {table} ({table}, rowid, tokens) VALUES ('delete', ?, ?)", row, tokens
        )

    def postings(self, corpus: Corpus, term: str) -> dict[int, int]:
        """Return how often each file or commit has a term."""
        query = (
            f"SELECT doc, CAST(substr(term, ?) AS INTEGER) FROM {corpus}_postings"
            " WHERE term >= ? AND term <= ?"
        )
        return dict(self.rows(query, len(term) + 2, f"{term}_0", f"{term}_:"))

    def edges_of(self, files: Iterable[File]) -> list[Edge]:
        query = (
            "SELECT kind, name, line FROM edges WHERE file IN (SELECT value FROM json_each(?))"
            " ORDER BY file, line"
        )
        return list(map(Edge._make, self.rows(query, [file.id for file in files])))

    def definitions_in(self, file: File) -> list[Edge]:
        query = "SELECT kind, name, line FROM edges WHERE file = ? AND line > 0 ORDER BY line"
        return list(map(Edge._make, self.rows(query, file.id)))

    def definers_of(self, name: str) -> list[File]:
        query = "SELECT DISTINCT file FROM edges WHERE name = ? AND line > 0"
        return [self.by_id[file] for (file,) in self.rows(query, name)]

    def users_of(self, name: str) -> list[File]:
        query = "SELECT DISTINCT file FROM edges WHERE name = ? AND line = 0"
        return [self.by_id[file] for (file,) in self.rows(query, name)]
