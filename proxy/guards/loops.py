"""Loops: of tool calls within a turn, and of turns between agents."""

import re
from collections.abc import Sequence
from typing import Literal

from ...common.limits import Limits
from ...common.text import repeated_share
from .classify import SHORT_CHARS

LONGEST_CYCLE = 5
MOSTLY = 0.7


def cycle_length(calls: Sequence[int], repeats: int) -> int | None:
    """Return the length of the cycle that the latest calls have gone round `repeats` times.

    A call's fingerprint covers its result, so polling that brings news is no cycle.
    """
    for length in range(1, LONGEST_CYCLE + 1):
        tail = calls[-length * repeats :]
        if len(tail) == length * repeats and tail[length:] == tail[:-length]:
            return length
    return None


def is_idle(did_work: bool, said: str, chain_so_far: str) -> bool:
    """Say whether a turn added nothing: no tool but chat, and little or nothing new to say."""
    said = re.sub(r"nostr:\w+|@[\w-]+", "", said).strip()
    return not did_work and (
        len(said) <= SHORT_CHARS or repeated_share(said, chain_so_far) >= MOSTLY
    )


def chain_stop(
    idle: Sequence[bool], hops: int, limits: Limits
) -> Literal["idle_hops", "agent_hops"] | None:
    """Name the limit that forbids another agent-to-agent turn.

    `hops` counts such turns so far. `idle` has an entry for each that has ended, oldest first.
    """
    if hops >= limits.agent_hops:
        return "agent_hops"
    if len(idle) >= limits.idle_hops and all(idle[-limits.idle_hops :]):
        return "idle_hops"
    return None
