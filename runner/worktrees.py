"""A thread's own git worktree: made on first use, and removed when idle.

An agent can write to a repository's hooks and settings, so git runs with only the agent's rights.
"""

import os
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from ..chat.threads import Thread
from ..common import clock
from ..common.locks import try_lock
from ..common.logs import log
from ..common.text import digest, one_line
from ..common.units import MINUTE
from ..proxy import process
from ..proxy.process import CannotStart, Finished, Launch
from ..relay.channels import Channel, find_channel
from ..roster.loading import Agent, Roster
from . import host_locks, launcher

SETUP_S = 15 * MINUTE
_GIT_S = 2 * MINUTE


def folder_for(agent: Agent, channel: Channel | None) -> Path:
    """Return the folder that `workdirs` gives a channel, or else the agent's own."""
    here = [channel] if channel else []
    named = (path for name, path in agent.table.workdirs.items() if find_channel(here, name))
    return next(named, agent.workdir)


def of_thread(roster: Roster, agent: Agent, repository: Path, thread: Thread) -> "Worktree | None":
    if not agent.table.worktrees:
        return None
    name = f"{(thread.root or 'dm')[:8]}-{digest(f'{repository.resolve()} {thread.key}')[:8]}"
    return Worktree(roster, agent, repository, name)


async def tidy(roster: Roster, agent: Agent) -> None:
    """Remove the worktrees of this agent's repositories that have been idle for long enough."""
    repositories = {str(f.resolve()): f for f in agent.all_workdirs}
    for marker in (roster.state_dir / "worktrees").glob("*") if agent.table.worktrees else ():
        is_idle = clock.now() - marker.stat().st_mtime > agent.limits.worktree_idle
        if is_idle and (repository := repositories.get(marker.read_text())):
            await Worktree(roster, agent, repository, marker.name).remove()


def launch_unattended(
    roster: Roster,
    agent: Agent,
    command: Sequence[str],
    folder: Path,
    parent_env: Mapping[str, str] = os.environ,
) -> Launch:
    """Prepare a command with the agent's rights. git will fail rather than ask for a password."""
    launch = launcher.launch_of(roster, agent, parent_env, folder=folder, command=command)
    return replace(launch, env={**launch.env, "GIT_TERMINAL_PROMPT": "0"})


@dataclass
class Worktree:
    """One thread's worktree of a repository, on a branch of its own."""

    roster: Roster
    agent: Agent
    repository: Path
    name: str
    fetch_problem: str | None = field(default=None, init=False)
    """Set if `in_use` made the worktree after a failed fetch, so that its base may be stale."""

    @property
    def path(self) -> Path:
        """One that began as a spare keeps its folder, since moving breaks what is installed."""
        folder = self._link.readlink().name if self._link.is_symlink() else self.name
        return self.roster.worktrees_dir / folder

    @property
    def was_made(self) -> bool:
        return self.path.exists() or self._link.is_symlink()

    @property
    def branch(self) -> str:
        return f"beekeep/{self.name}"

    @asynccontextmanager
    async def in_use(self) -> AsyncIterator[Path]:
        """Make the worktree if it does not exist, and keep it from removal during the block."""
        async with host_locks.waiting_for(self._lock("use"), shared=True):
            async with host_locks.waiting_for(self._lock("make")):
                if not (self._marker.exists() and self.path.exists()):
                    await self._make()
            try:
                yield self.path
            finally:
                self._marker.touch()

    async def git_folders(self) -> list[Path]:
        """List the folders outside the worktree that a commit writes to: not hooks or settings."""
        found = await self._git("rev-parse", "--git-common-dir")
        common = (self.repository / found.output).resolve()
        own = f"worktrees/{self.path.name}"
        folders = [common / name for name in ("objects", "refs", "logs", own)]
        return [folder for folder in folders if found.ok and folder.is_dir()]

    async def remove(self) -> None:
        """Remove the worktree and its branch, unless it is in use or work would be lost."""
        if (lock := try_lock(self._lock("use"))) is None:
            return
        with lock:
            await self._remove()

    async def remove_when_unused(self, merged: str = "") -> None:
        """Wait until no session uses the worktree, and then act as `remove` does.

        A branch that is still at the commit `merged` goes too, although after a squash or a rebase
        git cannot see that its work is safe.
        """
        async with host_locks.waiting_for(self._lock("use")):
            await self._remove(merged)

    async def _remove(self, merged: str = "") -> None:
        if self.path.exists() and not await self._remove_folder():
            log.info("worktree.kept", agent=self.agent.name, path=str(self.path))
            return
        tip = await self._git("rev-parse", "--verify", f"refs/heads/{self.branch}")
        force = ["--force"] if merged and tip.output == merged else []
        await self._git("branch", "--delete", *force, self.branch)
        self._marker.unlink(missing_ok=True)

    async def _remove_folder(self) -> bool:
        # git refuses to remove a worktree with changes, but it overlooks commits on a detached
        # HEAD and files that are marked assume-unchanged or skip-worktree.
        refs = await self._git("-C", str(self.path), "for-each-ref", "--contains=HEAD")
        list_marked = "git ls-files -v | grep -v '^H '"
        marked = (await self._run(("sh", "-c", list_marked), self.path, _GIT_S)).output
        if marked or not refs.output:
            return False
        show_untracked = ("-c", "status.showUntrackedFiles=all")
        return (await self._git(*show_untracked, "worktree", "remove", str(self.path))).ok

    async def _make(self) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        if not self.path.exists():
            is_known = (await self._git("rev-parse", "--verify", f"refs/heads/{self.branch}")).ok
            start = (
                [self.branch] if is_known else ["--no-track", "-b", self.branch, await self._base()]
            )
            # A single --force re-adds a deleted worktree but respects a locked one.
            added = await self._git("worktree", "add", "--force", str(self.path), *start)
            _require_ok(added, "git worktree add")
        if setup := self.agent.table.worktree_setup:
            _require_ok(await self._run(setup, self.path, SETUP_S), "`worktree_setup`")
        self._marker.parent.mkdir(exist_ok=True)
        self._marker.write_text(str(self.repository.resolve()))

    async def _base(self) -> str:
        """Return the newest commit of `worktree_base`, or else of the remote's default branch."""
        if not (fetched := await self._git("fetch", "--all", "--quiet")).ok:
            self.fetch_problem = one_line(launcher.redactor_of(self.roster)(fetched.how), 400)
            log.warning("worktree.not_fetched", agent=self.agent.name, problem=self.fetch_problem)
        return await self.known_base()

    async def known_base(self) -> str:
        """Return that commit as of the last fetch."""
        configured = self.agent.table.worktree_base
        for revision in [configured] if configured else ["origin/HEAD", "@{upstream}", "HEAD"]:
            found = await self._git(
                "rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}"
            )
            if found.ok:
                return found.output
        raise CannotStart(
            f"{self.repository} has no commit {configured or 'HEAD'} (`worktree_base`)"
        )

    async def _git(self, *arguments: str) -> Finished:
        return await self._run(("git", *arguments), self.repository, _GIT_S)

    async def _run(self, command: tuple[str, ...], folder: Path, timeout_s: float) -> Finished:
        launch = launch_unattended(self.roster, self.agent, command, folder)
        return await process.run(launch, timeout_s)

    @property
    def _marker(self) -> Path:
        """A file that is written once the worktree is set up. Its mtime is the last use."""
        return self.roster.state_dir / "worktrees" / self.name

    @property
    def _link(self) -> Path:
        """Leads to a spare's folder, even after removal: a session is restored only in that one."""
        return self.roster.worktrees_dir / ".threads" / self.name

    def _lock(self, purpose: str) -> Path:
        return self.roster.state_dir / "locks" / f"worktree-{self.name}-{purpose}"


def _require_ok(finished: Finished, what: str) -> None:
    if not finished.ok:
        raise CannotStart(f"{what} failed: {finished.how}")
