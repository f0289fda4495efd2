"""What one process claims from the others on its host: a worktree, and room for a session."""

from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager
from pathlib import Path

import anyio

from ..common.locks import is_locked, try_lock

POLL_S = 0.25


@asynccontextmanager
async def waiting_for(path: Path, *, shared: bool = False) -> AsyncIterator[None]:
    while (lock := try_lock(path, shared=shared)) is None:  # noqa: ASYNC110
        await anyio.sleep(POLL_S)
    with lock:
        yield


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
