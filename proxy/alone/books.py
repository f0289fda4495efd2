"""What `beekeep proxy` has spent, in a SQLite file that all proxies of one user can share.

It does not use the bridge's ledger, whose libraries take longer to import than a proxy may take to
start.
"""

import sqlite3
from pathlib import Path

from ...common import clock
from ...common.budgets import Tally
from ...common.errors import ConfigError
from ...common.locks import locked
from ...common.spend import SUMS, Spend
from ...common.units import DAY, day_start

FORMAT = 1
KEPT_S = 90 * DAY

_SCHEMA = f"""
    PRAGMA journal_mode = WAL;
    BEGIN;
    CREATE TABLE turns (
        id INTEGER PRIMARY KEY, agent TEXT NOT NULL, thread TEXT NOT NULL, at REAL NOT NULL,
        prompts INTEGER, tool_calls INTEGER, time REAL, tokens INTEGER, cost REAL, partial INTEGER
    );
    CREATE INDEX turns_by_thread ON turns (thread);
    CREATE INDEX turns_by_day ON turns (agent, at);
    CREATE TABLE sessions (key TEXT PRIMARY KEY, cost REAL NOT NULL, at REAL NOT NULL);
    PRAGMA user_version = {FORMAT};
    COMMIT;
"""


class Books:
    def __init__(self, path: Path, agent: str) -> None:
        self._agent = agent
        try:
            with locked(path.with_name(f"{path.name}.lock")):
                self._db = sqlite3.connect(path, timeout=5, isolation_level=None)
                (version,) = self._db.execute("PRAGMA user_version").fetchone()
                if version > FORMAT:
                    raise ConfigError(f"A newer beekeep wrote {path}", remedy="Upgrade beekeep")
                self._db.executescript("" if version else _SCHEMA)
                self._db.execute("PRAGMA synchronous = NORMAL")
                old = (agent, clock.now() - KEPT_S)
                self._db.execute("DELETE FROM turns WHERE agent = ? AND at < ?", old)
                self._db.execute("DELETE FROM sessions WHERE at < ?", old[1:])
        except (OSError, sqlite3.Error) as error:
            remedy = "Give --state a file that this user can write"
            raise ConfigError(f"Cannot keep budgets in {path}: {error}", remedy=remedy) from None

    def session_key(self, session_id: str) -> str:
        return f"{self._agent}/{session_id!a}"

    def new_session(self, key: str) -> None:
        """Some agents number their sessions from one on each start. A new one owes nothing."""
        self._db.execute("UPDATE turns SET thread = '' WHERE thread = ?", (key,))
        self._db.execute("DELETE FROM sessions WHERE key = ?", (key,))

    def session_cost(self, key: str) -> float:
        row = self._db.execute("SELECT cost FROM sessions WHERE key = ?", (key,)).fetchone()
        return float(row[0]) if row else 0.0

    def save_session_cost(self, key: str, cost: float) -> None:
        self._db.execute("REPLACE INTO sessions VALUES (?, ?, ?)", (key, cost, clock.now()))

    def tally(self, thread: str, besides: int = 0) -> Tally:
        def spent(where: str, *values: object) -> Spend:
            query = f"SELECT {SUMS} FROM turns WHERE prompts > 0 AND id != ? AND {where}"
            return Spend.from_sums(self._db.execute(query, (besides, *values)).fetchone())

        today = spent("agent = ? AND at >= ?", self._agent, day_start(clock.now()))
        return Tally(spent("thread = ?", thread), today)

    def begin(self, thread: str) -> int:
        added = self._db.execute(
            "INSERT INTO turns VALUES (NULL, ?, ?, ?, 1, 0, 0, NULL, NULL, 0)",
            (self._agent, thread, clock.now()),
        )
        return added.lastrowid or 0

    def update(self, turn: int, spend: Spend) -> None:
        columns = spend.columns()
        changes = ", ".join(f"{name} = :{name}" for name in columns)
        self._db.execute(f"UPDATE turns SET {changes} WHERE id = :id", {**columns, "id": turn})

    def close(self) -> None:
        self._db.close()
