"""The repositories that trials are held in. None holds the answer, even in its history."""

import difflib
import shutil
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from pathlib import Path

import anyio

from ...common.units import MINUTE
from ...owners.graph.git import Git
from ...runner.workers import Workspace
from ..review import file_blocks
from ..review.checkouts import Patch, Repository, insist, scratch

_FIRST_COMMIT = """set -e
export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
export GIT_AUTHOR_DATE='@1700000000 +0000' GIT_COMMITTER_DATE='@1700000000 +0000'
git init --quiet --template= --object-format=sha1
git add --all
git -c user.name=beekeep -c user.email=beekeep@beekeep.invalid commit --quiet --message Begin
git rev-parse HEAD
"""


async def plant(
    workspace: Workspace, root: Path, project: Mapping[str, str]
) -> tuple[Repository, str]:
    """Make a repository of these files, and return it with its one commit."""
    root.mkdir()
    file_blocks.write(root, project)
    commit = await insist(
        workspace, "Making the project", ["sh", "-c", _FIRST_COMMIT], root, MINUTE
    )
    return Repository(root, root / ".git", "sha1"), commit.strip()


@asynccontextmanager
async def planted(
    workspace: Workspace, project: Mapping[str, str]
) -> AsyncIterator[tuple[Repository, str]]:
    async with scratch(workspace) as folder:
        yield await plant(workspace, folder / "project", project)


@asynccontextmanager
async def cut_at(
    workspace: Workspace, source: Repository, commit: str
) -> AsyncIterator[Repository]:
    """Copy a commit and its history, and no later object."""

    def copy(root: Path) -> Repository:
        root.mkdir()
        Git(root).run("init", "--quiet", "--template=", f"--object-format={source.object_format}")
        store = root / ".git"
        if (source.store / "shallow").exists():
            shutil.copy(source.store / "shallow", store)
        pack = source.git.run("pack-objects", "--quiet", "--revs", "--stdout", fed=commit.encode())
        Git(root).run("index-pack", "--stdin", fed=pack)
        return Repository(root, store, source.object_format)

    async with scratch(workspace) as folder:
        yield await anyio.to_thread.run_sync(copy, folder / "project")


def patch_of(project: Mapping[str, str], changed: Mapping[str, str]) -> Patch:
    lines = [
        line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n"
        for path, text in changed.items()
        for line in difflib.unified_diff(
            project.get(path, "").splitlines(keepends=True),
            text.splitlines(keepends=True),
            f"a/{path}" if path in project else "/dev/null",
            f"b/{path}",
        )
    ]
    return Patch(diff="".join(lines).encode(), at=1_700_000_001)
