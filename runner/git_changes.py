"""Asks git what has changed in an agent's folder. git runs with the agent's rights."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ..proxy import process
from ..proxy.process import CannotStart
from ..roster.loading import Agent, Roster
from .own_files import MAX_BYTES
from .worktrees import Worktree, launch_unattended

_STATUS_S = 10
_DIFF_S = 60
_GIT = ("git", "--no-optional-locks", "-c", "core.quotePath=false")
# A copy of the index takes note of the new files, so that the diff has them too. It must keep its
# date, by which git knows which files may have changed within the second that they were indexed.
_DIFF = """
index=$(mktemp) && trap 'rm -f "$index"' EXIT &&
cp -p "$(git rev-parse --git-path index)" "$index" && export GIT_INDEX_FILE="$index" &&
git add --intent-to-add . &&
show() { git -c core.quotePath=false diff --no-color --no-ext-diff --no-textconv "$@"; } &&
show --stat --merge-base "$1" && echo &&
show --merge-base "$1" -- ':(exclude,glob)**/.*' ':(exclude,glob)**/.*/**'
"""


@dataclass(frozen=True)
class GitState:
    branch: str
    commits: int
    uncommitted: int
    changed: Sequence[str]
    """The files in those commits, and the uncommitted ones that were written in that time."""
    is_shared: bool
    """Other threads work in the folder too."""


async def state_since(roster: Roster, agent: Agent, folder: Path, since: float) -> GitState | None:
    """Return None if the folder is not the top of a repository, or git does not answer."""
    status = ("status", "--porcelain", "-z", "--no-renames", "--untracked-files=all")
    log = ("log", f"--since=@{int(since)}", "--format=%x01", "--name-only", "-z")
    if not (folder / ".git").exists():
        return None
    listed, commits, branch = [
        await _output(roster, agent, folder, (*_GIT, *arguments), _STATUS_S)
        for arguments in (status, log, ("branch", "--show-current"))
    ]
    if listed is None:
        return None
    uncommitted = [line[3:] for line in listed.split("\0") if line]
    committed = [name.strip("\x01\n") for name in (commits or "").split("\0")]
    written = [name for name in uncommitted if _written_since(folder / name, since)]
    changed = list(dict.fromkeys(filter(None, [*committed, *written])))
    name = (branch or "").strip() or "HEAD"
    return GitState(
        name, (commits or "").count("\x01"), len(uncommitted), changed, not agent.table.worktrees
    )


async def diff_of(worktree: Worktree) -> str | None:
    """Return all that a worktree has changed since it left its base, committed or not.

    A hidden file may hold passwords, so it is only named, in the list of files at the start.
    """
    try:
        command = ("sh", "-c", _DIFF, "sh", await worktree.known_base())
    except* (CannotStart, OSError):
        command = None
    return command and await _output(
        worktree.roster, worktree.agent, worktree.path, command, _DIFF_S
    )


async def _output(
    roster: Roster, agent: Agent, folder: Path, command: Sequence[str], at_most: float
) -> str | None:
    output = None
    with suppress(CannotStart, OSError):
        launch = launch_unattended(roster, agent, command, folder)
        output = await process.capture(launch, at_most, MAX_BYTES)
    return None if output is None else output.decode(errors="replace")


def _written_since(path: Path, since: float) -> bool:
    """A deleted file has no date, but its folder does."""
    for each in (path, *path.parents):
        with suppress(OSError):
            return each.lstat().st_mtime >= int(since)
    return False
