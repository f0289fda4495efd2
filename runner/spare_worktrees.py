"""A worktree that is checked out and set up before any thread needs it."""

import secrets
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path

import anyio

from ..common.locks import is_locked
from ..proxy.process import CannotStart
from ..roster.loading import Agent, Roster
from . import host_locks
from .worktrees import Worktree

_PREFIX = "wt-"
"""Begins a spare's name. A thread that takes it renames its branch, but not its folder."""
_DISCARD_S = 10


class SpareWorktree(Worktree):
    def __init__(self, roster: Roster, agent: Agent, repository: Path, name: str = "") -> None:
        super().__init__(roster, agent, repository, name or f"{_PREFIX}{secrets.token_hex(6)}")
        self._threads_locks = AsyncExitStack()

    @asynccontextmanager
    async def in_use(self) -> AsyncIterator[Path]:
        """Make the worktree. Discard it after the block, unless a thread has taken it."""
        own = SpareWorktree(self.roster, self.agent, self.repository, self.name)
        await self._discard_leftovers()
        try:
            async with self._threads_locks, super().in_use() as folder:
                yield folder
        finally:
            with anyio.move_on_after(_DISCARD_S, shield=True), suppress(CannotStart):
                await own._discard()

    async def give_to(self, wanted: Worktree) -> bool:
        """Become a thread's worktree, if a new one would start from the same commit."""
        if (await self._git("rev-parse", self.branch)).output != await wanted._base():
            return False
        using = host_locks.waiting_for(wanted._lock("use"), shared=True)
        await self._threads_locks.enter_async_context(using)
        async with host_locks.waiting_for(wanted._lock("make")):
            with anyio.CancelScope(shield=True):
                # git refuses if the branch exists, as it does once another agent has made it.
                if not (await self._git("branch", "--move", self.branch, wanted.branch)).ok:
                    return False
                wanted._link.parent.mkdir(exist_ok=True)
                wanted._link.symlink_to(Path("..", self.name))
                self._marker.rename(wanted._marker)
                self.name = wanted.name
        return True

    async def _discard(self) -> None:
        """No thread has worked on this branch, so there is nothing to lose."""
        if (await self._git("rev-parse", "--verify", f"refs/heads/{self.branch}")).ok:
            await self._git("worktree", "remove", "--force", "--force", str(self.path))
            await self._git("branch", "--delete", "--force", self.branch)
        for leftover in (self._marker, self._lock("use"), self._lock("make")):
            leftover.unlink(missing_ok=True)

    async def _discard_leftovers(self) -> None:
        """Remove the other spares of this repository that no process holds, as after a kill."""
        pattern = f"refs/heads/beekeep/{_PREFIX}*"
        listed = await self._git("for-each-ref", "--format=%(refname:lstrip=3)", pattern)
        for name in listed.output.split() if listed.ok else ():
            other = SpareWorktree(self.roster, self.agent, self.repository, name)
            # A spare that was made with another `state_dir` has no lock here, and may be in use.
            if other._lock("use").exists() and not is_locked(other._lock("use"), shared=True):
                await other._discard()
