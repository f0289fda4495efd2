"""File locks by which a host's processes share worktrees and a limited number of sessions."""

import secrets
from collections.abc import AsyncIterator
from contextlib import (
    AbstractAsyncContextManager,
    AbstractContextManager,
    ExitStack,
    asynccontextmanager,
    nullcontext,
)
from pathlib import Path

from ..common import clock
from ..common.locks import is_locked, registered, registrations, try_lock

POLL_S = 0.25


@asynccontextmanager
async def waiting_for(path: Path, *, shared: bool = False) -> AsyncIterator[None]:
    """Wait for the lock at `path`, and hold it for the length of the block."""
    while (lock := try_lock(path, shared=shared)) is None:
        await clock.sleep(POLL_S)
    with lock:
        yield


def under_way(state_dir: Path, result_id: str) -> AbstractContextManager[None]:
    """Show, for the length of the block, that a task, a review or a build is running."""
    return registered(state_dir / "under-way" / f"{result_id}.{secrets.token_hex(4)}")


def is_under_way(state_dir: Path, result_id: str) -> bool:
    return any(path.stem == result_id for path in registrations(state_dir / "under-way"))


class HostSessions:
    """Enforces `host_sessions` across all processes with the same `state_dir`.

    There is one lock file for each place, and a session holds one while it is open. With `places`
    set to None there is no limit.
    """

    def __init__(self, state_dir: Path, places: int | None) -> None:
        self.places = places
        self._folder = state_dir / "locks"

    @property
    def is_full(self) -> bool:
        return self.places is not None and all(map(is_locked, self._places))

    @property
    def is_short(self) -> bool:
        """Whether a session is waiting for a place, so that spares should close."""
        return self.places is not None and is_locked(self._folder / "wanted", shared=True)

    @property
    def wanted(self) -> bool:
        """Whether a session is waiting and no spare is left, so that an idle one should close."""
        spares = self._folder / "spares"
        return self.is_short and not is_locked(spares, shared=True) and self.is_full

    @asynccontextmanager
    async def place(self) -> AsyncIterator[None]:
        """Wait for a free place, and hold it for the length of the block."""
        while (lock := self.free_place()) is None:
            with try_lock(self._folder / "wanted", shared=True) or ExitStack():
                await clock.sleep(POLL_S)
        with lock:
            yield

    def free_place(self) -> AbstractContextManager[object] | None:
        """Take a place now, to be held until the end of a block. Return None if all are taken."""
        taken = filter(None, map(try_lock, self._places))
        return next(taken, None) if self.places else nullcontext()

    def showing_spare(self) -> AbstractAsyncContextManager[None]:
        """Show, for the length of the block, that one of the places holds only a spare."""
        return waiting_for(self._folder / "spares", shared=True)

    @property
    def _places(self) -> list[Path]:
        return [self._folder / f"session-{number}" for number in range(self.places or 0)]
