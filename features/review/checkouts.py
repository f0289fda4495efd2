"""Throwaway checkouts, and the branch that a patch becomes.

A checkout has a git directory of its own, which borrows the repository's objects and has no remote.
One made by `git worktree` would share the user's branches, hooks and settings with the agent.
"""

import os
import shutil
import tempfile
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

import anyio
from pydantic import BaseModel, ConfigDict

from ...common.errors import ConfigError
from ...common.text import one_line
from ...common.units import MINUTE
from ...owners.graph.git import Git, GitFailed
from ...runner.workers import Halted, Workspace

SETUP_S = 15 * MINUTE
GIT_S = 5 * MINUTE

# No settings but ours, so that one patch makes one commit wherever it is applied.
BORROW = """set -e
export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
git init --quiet --template= --object-format="$2"
own=${GIT_DIR:-.git}
mkdir "$own/info"
echo '* !diff' > "$own/info/attributes"
echo "$1/objects" > "$own/objects/info/alternates"
[ ! -f "$1/shallow" ] || cp "$1/shallow" "$own"
"""
_CHECK_OUT = f"""{BORROW}
git checkout --quiet --detach "$3"
if [ -s ../patch ]; then
    git apply --index --whitespace=nowarn ../patch
    export GIT_AUTHOR_NAME="$4" GIT_AUTHOR_EMAIL="$4@beekeep.invalid" GIT_AUTHOR_DATE="@$5 +0000"
    export GIT_COMMITTER_NAME=beekeep GIT_COMMITTER_EMAIL=beekeep@beekeep.invalid
    GIT_COMMITTER_DATE="@$5 +0000" git commit --quiet --cleanup=whitespace --message "$6"
fi
git rev-parse HEAD
"""
# The empty old value makes git refuse a branch that exists.
_BRANCH = """set -e
git -c core.hooksPath=/dev/null fetch --quiet --no-tags --no-write-fetch-head --no-auto-gc \
    --no-recurse-submodules "$1" HEAD
git -c core.hooksPath=/dev/null update-ref "refs/heads/$2" "$3" ""
"""


class Refused(Exception):
    """What the agent made cannot be taken as a change. It may do better if it is told why."""


@dataclass(frozen=True)
class Repository:
    """Every method blocks."""

    root: Path
    store: Path
    object_format: str

    @classmethod
    def at(cls, folder: Path) -> "Repository":
        asked = ("--path-format=absolute", "--show-toplevel", "--git-common-dir")
        try:
            root, store, name = (
                Git(folder).text("rev-parse", *asked, "--show-object-format").split("\n")
            )
        except GitFailed as failure:
            problem = f"{folder} is not a git checkout: {one_line(failure.said, 200).rstrip('.')}"
            raise ConfigError(problem, remedy="Name a clone") from None
        return cls(Path(root), Path(store), name)

    @property
    def git(self) -> Git:
        return Git(self.root)

    def commit(self, revision: str) -> str:
        if found := self.git.commit(revision):
            return found
        raise ConfigError(
            f"{one_line(revision, 100)!r} is not a commit in {self.root}",
            remedy="Name a branch, tag or commit; a shallow clone may need `git fetch --unshallow`",
        )


class Patch(BaseModel):
    """A change with all that makes its commit, which therefore has the same id each time."""

    model_config = ConfigDict(frozen=True, ser_json_bytes="base64", val_json_bytes="base64")

    diff: bytes = b""
    author: str = "beekeep"
    at: int = 0
    message: str = "Change"


@dataclass(frozen=True)
class Checkout:
    path: Path
    commit: str

    @property
    def cache(self) -> Path:
        """For an index of it, which goes when it does."""
        return self.path.parent / "cache"


@asynccontextmanager
async def scratch(workspace: Workspace) -> AsyncIterator[Path]:
    workspace.scratch_dir.mkdir(parents=True, exist_ok=True)
    folder = Path(tempfile.mkdtemp(dir=workspace.scratch_dir)).resolve()
    try:
        yield folder
    finally:
        with anyio.CancelScope(shield=True):
            await anyio.to_thread.run_sync(shutil.rmtree, folder, True)


@asynccontextmanager
async def checked_out(
    workspace: Workspace, repo: Repository, commit: str, patch: Patch | None = None
) -> AsyncIterator[Checkout]:
    """Yield `commit`, or the commit that `patch` makes on top of it."""
    patch = patch or Patch()
    async with scratch(workspace) as folder:
        (path := folder / (repo.root.name + ".work")).mkdir()
        (folder / "patch").write_bytes(patch.diff)
        given = (repo.store, repo.object_format, commit, patch.author, patch.at, patch.message)
        made = await insist(workspace, "Making a checkout", script(_CHECK_OUT, *given), path, GIT_S)
        yield Checkout(path, made.split()[-1])


async def set_up(workspace: Workspace, checkout: Checkout) -> None:
    """This may run an agent's code, so whatever we read of a checkout is read before it."""
    if workspace.setup:
        await insist(workspace, "`worktree_setup`", workspace.setup, checkout.path, SETUP_S)


def is_within(root: Path, name: str) -> bool:
    """Say whether a path, with its links followed, is one of a checkout's own files."""
    if "\0" in name or not (real := Path(os.path.realpath(root / name))).is_relative_to(root):
        return False
    return real != root and ".git" not in (part.lower() for part in real.relative_to(root).parts)


async def make_branch(
    workspace: Workspace, repo: Repository, base: str, patch: Patch, commit: str, name: str
) -> None:
    """Add a branch at `commit`, and change nothing else. Doing so twice does no harm."""
    existing = await anyio.to_thread.run_sync(repo.git.commit, f"refs/heads/{name}")
    if existing not in (None, commit):
        raise Halted(f"{repo.root} has another branch named {name}", remedy="Choose with --branch")
    if existing is None:
        async with checked_out(workspace, repo, base, patch) as made:
            if made.commit != commit:
                problem = f"The patch makes {made.commit[:12]}, but {commit[:12]} was reviewed"
                raise Halted(problem, remedy="Build it again")
            command = script(_BRANCH, made.path, name, commit)
            await insist(workspace, "Making the branch", command, repo.root, GIT_S)


async def insist(
    workspace: Workspace, what: str, command: Sequence[str], folder: Path, at_most: float
) -> str:
    ran = await workspace.run(command, folder, at_most)
    if not ran.ok:
        raise Halted(f"{what} failed: {one_line(ran.how, 500)}", remedy="Mend that, and try again")
    return ran.output


def script(text: str, *arguments: object) -> list[str]:
    return ["/bin/sh", "-c", text, "sh", *map(str, arguments)]
