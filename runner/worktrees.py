"""A thread's own git worktree: made on first use, and removed when idle.

A repository's hooks and settings are the agent's to write, so git runs as the agent does.
"""

import os
import time
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from ..common.locks import try_lock
from ..common.logs import log
from ..common.text import one_line
from ..common.units import MINUTE
from ..proxy import process
from ..proxy.process import CannotStart, Finished, Launch
from ..roster.loading import Agent, Roster
from . import claims, launcher

SETUP_S = 15 * MINUTE
_GIT_S = 2 * MINUTE


async def tidy(roster: Roster, agent: Agent) -> None:
    """Remove the worktrees of this agent's repositories that have been idle for long enough."""
    repositories = {str(f.resolve()): f for f in (agent.workdir, *agent.table.workdirs.values())}
    for record in (roster.state_dir / "worktrees").glob("*") if agent.table.worktrees else ():
        is_idle = time.time() - record.stat().st_mtime > agent.limits.worktree_idle
        if is_idle and (repository := repositories.get(record.read_text())):
            await Worktree(roster, agent, repository, record.name).remove()


def launch_unattended(
    roster: Roster,
    agent: Agent,
    command: Sequence[str],
    folder: Path,
    ours: Mapping[str, str] = os.environ,
) -> Launch:
    """Run a command as the agent, with nobody there to type a password for git."""
    launch = launcher.launch_of(roster, agent, ours, folder=folder, command=command)
    return replace(launch, env={**launch.env, "GIT_TERMINAL_PROMPT": "0"})


@dataclass
class Worktree:
    roster: Roster
    agent: Agent
    repository: Path
    name: str
    fetch_problem: str | None = field(default=None, init=False)
    """Why the fetch failed, if `in_use` has just made the tree from what may be a stale base."""

    @property
    def path(self) -> Path:
        return self.roster.worktrees_dir / self.name

    @property
    def branch(self) -> str:
        return f"beekeep/{self.name}"

    @asynccontextmanager
    async def in_use(self) -> AsyncIterator[Path]:
        """Make it if need be, and keep it from being removed."""
        async with claims.waiting_for(self._lock("use"), shared=True):
            async with claims.waiting_for(self._lock("make")):
                if not (self._record.exists() and self.path.exists()):
                    await self._make()
            try:
                yield self.path
            finally:
                self._record.touch()

    async def git_folders(self) -> list[Path]:
        """List what a commit here writes outside the tree. The hooks and settings are not in it."""
        found = await self._git("rev-parse", "--git-common-dir")
        common = (self.repository / found.output).resolve()
        folders = [common / name for name in ("objects", "refs", "logs", f"worktrees/{self.name}")]
        return [folder for folder in folders if found.ok and folder.is_dir()]

    async def remove(self) -> None:
        """Nothing is forced: git keeps a tree with changes, and a branch that is not merged."""
        if (lock := try_lock(self._lock("use"))) is None:
            return
        with lock:
            if self.path.exists():
                # Commits on a detached HEAD would go with the tree, and git does not object.
                held = await self._git("-C", str(self.path), "for-each-ref", "--contains=HEAD")
                unwatched = "git ls-files -v | grep -v '^H '"  # git takes such files for unchanged
                hides = (await self._run(("sh", "-c", unwatched), self.path, _GIT_S)).output
                shown = ("-c", "status.showUntrackedFiles=all")
                if (
                    hides
                    or not held.output
                    or not (await self._git(*shown, "worktree", "remove", str(self.path))).ok
                ):
                    log.info("worktree.kept", agent=self.agent.name, path=str(self.path))
                    return
            await self._git("branch", "--delete", self.branch)
            self._record.unlink(missing_ok=True)

    async def _make(self) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        if not self.path.exists():
            is_known = (await self._git("rev-parse", "--verify", f"refs/heads/{self.branch}")).ok
            start = (
                [self.branch] if is_known else ["--no-track", "-b", self.branch, await self._base()]
            )
            # Once only: that lets it take the place of one whose folder someone has deleted.
            added = await self._git("worktree", "add", "--force", str(self.path), *start)
            _insist(added, "git worktree add")
        if setup := self.agent.table.worktree_setup:
            _insist(await self._run(setup, self.path, SETUP_S), "`worktree_setup`")
        self._record.parent.mkdir(exist_ok=True)
        self._record.write_text(str(self.repository.resolve()))

    async def _base(self) -> str:
        """Return the newest commit of `worktree_base`, or else of the remote's default branch."""
        if not (fetched := await self._git("fetch", "--all", "--quiet")).ok:
            self.fetch_problem = one_line(launcher.redactor_of(self.roster)(fetched.how), 400)
            log.warning("worktree.not_fetched", agent=self.agent.name, problem=self.fetch_problem)
        wanted = self.agent.table.worktree_base
        for revision in [wanted] if wanted else ["origin/HEAD", "@{upstream}", "HEAD"]:
            found = await self._git(
                "rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}"
            )
            if found.ok:
                return found.output
        raise CannotStart(f"{self.repository} has no commit {wanted or 'HEAD'} (`worktree_base`)")

    async def _git(self, *arguments: str) -> Finished:
        return await self._run(("git", *arguments), self.repository, _GIT_S)

    async def _run(self, command: tuple[str, ...], folder: Path, at_most: float) -> Finished:
        launch = launch_unattended(self.roster, self.agent, command, folder)
        return await process.run(launch, at_most)

    @property
    def _record(self) -> Path:
        """It is written once the tree is set up, and is dated by the tree's last use."""
        return self.roster.state_dir / "worktrees" / self.name

    def _lock(self, purpose: str) -> Path:
        return self.roster.state_dir / "locks" / f"worktree-{self.name}-{purpose}"


def _insist(finished: Finished, what: str) -> None:
    if not finished.ok:
        raise CannotStart(f"{what} failed: {finished.how}")
