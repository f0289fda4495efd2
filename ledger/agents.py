"""Each agent's standing: its first start, its health, its channels and how far they are read."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from sqlalchemy import Connection, delete

from ..relay.channels import Channel
from . import counters
from .rows import append, change, find, first, insert_new
from .schema import agents, channels


@dataclass(frozen=True)
class Standing:
    pubkey: str
    name: str
    first_start: int
    pruned_before: int | None
    started_at: float
    stopped_at: float | None
    checked_at: float | None
    problem: str | None
    program: str | None

    @property
    def history_start(self) -> int:
        """No earlier message is a request."""
        return max(self.first_start, self.pruned_before or 0)

    def was_stopped(self, unit_says: bool | None, since: float) -> bool:
        """Say whether it is down on purpose.

        Its unit knows best: a bridge cannot record that it failed to start, or was stopped while
        frozen. Without one, an orderly stop counts if it came after `since`, such as the boot.
        """
        return (self.stopped_at or 0) > since if unit_says is None else unit_says


def start(db: Connection, agent: str, name: str, now: float) -> int:
    """Note a start, and return the start of the agent's history."""
    changes = {"name": name, "started_at": now, "stopped_at": None, "problem": "starting"}
    insert_new(db, agents, {"pubkey": agent, "first_start": int(now), **changes})
    _set(db, agent, **changes)
    counters.add(db, agent, {("starts", ""): 1})
    started = standing(db, agent)
    assert started is not None
    return started.history_start


def standing(db: Connection, agent: str) -> Standing | None:
    row = first(db, agents, pubkey=agent)
    return Standing(**row._asdict()) if row else None


def stop(db: Connection, agent: str, now: float) -> None:
    _set(db, agent, stopped_at=now, problem=None)


def set_problem(db: Connection, agent: str, problem: str) -> None:
    _set(db, agent, problem=problem)


def note_reading(db: Connection, agent: str, now: float) -> None:
    """Note that a long round of reading is still making progress."""
    _set(db, agent, checked_at=now)


def set_program(db: Connection, agent: str, program: str) -> str | None:
    """Return the program that it ran before."""
    before = standing(db, agent)
    _set(db, agent, program=program)
    return before.program if before else None


def names(db: Connection) -> dict[str, str]:
    """Return the name of every agent that has ever started, by its public key."""
    return {row.pubkey: row.name for row in find(db, agents)}


def known_channels(db: Connection, agent: str) -> dict[Channel, int]:
    """Return each channel with the time from which it has yet to be read."""
    return {
        Channel(
            row.id, row.name, row.direct, frozenset(row.members.split()) if row.members else None
        ): row.read_from
        for row in find(db, channels, agent=agent)
    }


def save_round(
    db: Connection,
    agent: str,
    read_from: Mapping[Channel, int],
    problems: Collection[str],
    now: float,
) -> None:
    """Replace the agent's channels with those of the latest round of reading."""
    db.execute(delete(channels).where(channels.c.agent == agent))
    rows = [
        {
            "agent": agent,
            "id": channel.id,
            "name": channel.name,
            "direct": channel.direct,
            "members": " ".join(channel.members) if channel.direct and channel.members else None,
            "read_from": since,
        }
        for channel, since in read_from.items()
    ]
    append(db, channels, rows)
    _set(db, agent, checked_at=now, problem="; ".join(problems) or None)


def _set(db: Connection, agent: str, **values: object) -> None:
    change(db, agents, {"pubkey": agent}, **values)
