"""What one process claims from the others on its host: a key to serve, and room for a session."""

import socket
import sys
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager
from pathlib import Path

import anyio

from ..common.errors import BusyError
from ..common.locks import is_locked, try_lock
from ..common.text import digest
from ..ledger.agents import serving_lock
from ..roster.loading import Roster

POLL_S = 0.25

_TRIES = 4  # `status` holds the lock for an instant to see whether anyone else does


@asynccontextmanager
async def holding(path: Path, job: str) -> AsyncIterator[None]:
    """Be the only process with this `state_dir` that does a job."""
    for _ in range(_TRIES):
        if lock := try_lock(path):
            with lock:
                yield
            return
        await anyio.sleep(POLL_S)
    raise _taken(job)


@asynccontextmanager
async def serving(roster: Roster, name: str, pubkey: str) -> AsyncIterator[None]:
    """Be the only process that serves this key."""
    job = f"serving {name}'s key"
    async with holding(serving_lock(roster.state_dir, pubkey), job):
        with ExitStack() as held:
            if sys.platform == "linux":
                # A copy of the roster with another `state_dir` would not meet the lock above.
                name_holder = held.enter_context(socket.socket(socket.AF_UNIX))
                try:
                    name_holder.bind(f"\0beekeep-{digest(roster.relay_url.rstrip('/') + pubkey)}")
                except OSError:
                    raise _taken(job) from None
            yield


def _taken(job: str) -> BusyError:
    return BusyError(
        f"Another beekeep process is already {job}",
        remedy="Stop that one first: two would do everything twice",
    )


class HostSessions:
    """`host_sessions` places, shared through locks by all bridges with one `state_dir`."""

    def __init__(self, state_dir: Path, places: int | None) -> None:
        self.places = places
        self._folder = state_dir / "locks"

    @property
    def wanted(self) -> bool:
        """Someone is waiting, so an idle session should give up its place."""
        return self.places is not None and is_locked(self._folder / "wanted", shared=True)

    @asynccontextmanager
    async def place(self) -> AsyncIterator[None]:
        lock = None
        while self.places and not lock:
            paths = (self._folder / f"session-{number}" for number in range(self.places))
            if not (lock := next(filter(None, map(try_lock, paths)), None)):
                with try_lock(self._folder / "wanted", shared=True) or ExitStack():
                    await anyio.sleep(POLL_S)
        with lock or ExitStack():
            yield
