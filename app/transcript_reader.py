"""Finds the turns that an id stands for, and reads their transcripts as they grow."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from sqlalchemy import Connection

from ..chat.threads import Thread
from ..common.errors import OperatorError
from ..common.text import one_line
from ..ledger import jobs, reports, requests, sightings, transcripts
from ..ledger.transcripts import Entry, StoredTurn
from ..relay.keys import parse_event_id
from ..roster.loading import Roster
from ..runner import host_locks

_ALIVE_S = 30  # a process that was killed leaves its turn open


class Target(NamedTuple):
    id: str
    """Of a message, a task, a review or a build."""
    thread: str | None = None
    """Set if all of this thread is meant."""


class Began(NamedTuple):
    turn: StoredTurn


class Added(NamedTuple):
    turn: StoredTurn
    entry: Entry
    left_out: int
    """How many entries before this one were past the cap."""


class Ended(NamedTuple):
    turn: StoredTurn


News = Began | Added | Ended


def find(db: Connection, given: str, *, whole_thread: bool) -> Target:
    """A thread's first message stands for the thread."""
    prefix = parse_event_id(given) or given.strip().lower()
    if not re.fullmatch(r"[0-9a-f]{8,64}", prefix):
        remedy = "Give at least the first 8 hex digits of a message, a task, a review or a build"
        raise OperatorError(f"{one_line(given, 80)!r} is not an id", remedy=remedy)
    ids = {*reports.ids_starting(db, prefix), *transcripts.subjects_starting(db, prefix)}
    if not ids and (jobs.result(db, prefix) or jobs.result(db, f"task-{prefix}")):
        ids = {prefix}  # its first turn has yet to begin, or it has no transcript
    if len(ids) > 1:
        raise OperatorError(f"Several ids start with {prefix}", remedy="Give more digits")
    if not ids:
        remedy = "Check the id. Transcripts are kept for the roster's `retention`"
        raise OperatorError(f"Nothing is known of {prefix}", remedy=remedy)
    thread = sightings.any_thread_of(db, found := ids.pop())
    is_root = thread is not None and Thread.from_key(thread).root == found
    return Target(found, thread if is_root or whole_thread else None)


@dataclass
class TranscriptReader:
    roster: Roster
    target: Target
    _read_up_to: dict[int, int] = field(default_factory=dict)
    _ended: set[int] = field(default_factory=set)

    def turns(self, db: Connection) -> list[StoredTurn]:
        if self.target.thread:
            return transcripts.turns_in(db, self.target.thread)
        return transcripts.turns_about(db, self.target.id)

    def news(self, db: Connection, turn: StoredTurn) -> list[Entry]:
        if turn.id in self._ended:
            return []
        return transcripts.entries(db, turn.id, after=self._read_up_to.get(turn.id, 0))

    def take(self, turn: StoredTurn, entries: list[Entry]) -> Iterator[News]:
        """Yield what is new. `turn` must have been read before its `entries`."""
        if turn.id not in self._read_up_to:
            self._read_up_to[turn.id] = 0
            yield Began(turn)
        for entry in entries:
            yield Added(turn, entry, entry.number - self._read_up_to[turn.id] - 1)
            self._read_up_to[turn.id] = entry.number
        if turn.ended_at and turn.id not in self._ended:
            self._ended.add(turn.id)
            yield Ended(turn)

    def is_under_way(self, db: Connection, now: float) -> bool:
        """Say whether more may come: a turn is running, or a request or a job is still open."""
        target, keys = self.target, map(self.roster.pubkey_of, self.roster.agents.values())
        still_open: dict[str, str] = {}
        for key in keys:
            still_open |= requests.open_threads(db, key)
            still_open |= {job.id: job.thread for job in jobs.unfinished(db, key)}
        return (
            target.id in still_open
            or target.thread in still_open.values()
            or host_locks.is_under_way(self.roster.state_dir, target.id)
            or any(not t.ended_at and now - t.alive_at < _ALIVE_S for t in self.turns(db))
        )
