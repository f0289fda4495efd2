"""The patch that an agent's work in a checkout amounts to.

The files are read before the agent starts and again when it has finished. Only those that differ
are its work, so whatever a setup command wrote, such as a lock file or a copied `.env`, stays out.
Both readings go through a git directory of ours: the agent may commit in its own, or break it.
"""

import os
from pathlib import Path

from ...owners.graph.git import decode
from ...runner.workers import Workspace
from .checkouts import BORROW, GIT_S, Checkout, Refused, Repository, insist, is_within, script

MOST_PATCH_BYTES = 5_000_000

_LINK, _SUBMODULE = "120000", "160000"

_OURS = """set -e
export GIT_DIR="$PWD/readings" GIT_WORK_TREE="$4"
"""
_BEFORE = f"""{_OURS}
ignored=$(git --git-dir="$1" config --path core.excludesFile || true)
{BORROW}
[ -z "$ignored" ] || git config core.excludesFile "$ignored"
[ ! -f "$1/info/exclude" ] || cp "$1/info/exclude" "$own/info"
git read-tree "$3"
[ ! -s patch ] || git apply --cached --whitespace=nowarn patch
git write-tree > start
git add --all
git write-tree > before
"""
_AFTER = f"""{_OURS}
export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
git add --all
git diff-index --cached "$(cat before)" > touched
export GIT_INDEX_FILE="$PWD/result"
git read-tree "$(cat start)"
# From `:OLD_MODE MODE OLD_ID ID STATUS<tab>PATH` to `MODE ID<tab>PATH`.
sed -E 's/^:[^ ]+ ([^ ]+) [^ ]+ ([^ ]+) ./\\1 \\2/' touched | git update-index --index-info
git diff --cached --no-renames --binary --output="$PWD/made" "$3"
git diff --cached --no-renames --raw -z --output="$PWD/listing" "$3"
"""
_LAY_OVER = """set -e
export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1 GIT_LITERAL_PATHSPECS=1
export GIT_INDEX_FILE="$PWD/../result"
git read-tree "$1"
git apply --cached --whitespace=nowarn ../made
git diff-index --cached --name-only -z --diff-filter=D "$1" > ../deleted
git diff-index --cached --name-only -z --diff-filter=d "$1" > ../written
[ ! -s ../deleted ] || GIT_INDEX_FILE=.git/index \\
    git rm --quiet --force --ignore-unmatch --pathspec-from-file=../deleted --pathspec-file-nul
git checkout-index --force -z --stdin < ../written
"""


async def begin(workspace: Workspace, repo: Repository, base: str, work: Checkout) -> None:
    """Read a checkout that is set up, before the agent starts."""
    command = script(_BEFORE, repo.store, repo.object_format, base, work.path)
    await insist(workspace, "Reading the checkout", command, work.path.parent, GIT_S)


async def take(workspace: Workspace, repo: Repository, base: str, work: Checkout) -> bytes:
    """Return the patch from `base`: the checkout's own, and the files changed since `begin`."""
    folder = work.path.parent
    command = script(_AFTER, repo.store, repo.object_format, base, work.path)
    if not (ran := await workspace.run(command, folder, GIT_S)).ok:
        raise Refused(f"git cannot read the files: {ran.how}")
    if (folder / "made").stat().st_size > MOST_PATCH_BYTES:
        raise Refused(f"the change is over {MOST_PATCH_BYTES:,} bytes")
    fields = (folder / "listing").read_bytes().split(b"\0")
    for modes, name in zip(fields[::2], fields[1::2], strict=False):
        _check_entry(work.path, os.fsdecode(name), decode(modes).split()[1])
    return (folder / "made").read_bytes()


async def lay_over(workspace: Workspace, work: Checkout, diff: bytes) -> None:
    """Write each file of a patch whole, whatever a setup command has done to it."""
    (work.path.parent / "made").write_bytes(diff)
    await insist(workspace, "Applying the patch", script(_LAY_OVER, work.commit), work.path, GIT_S)


def _check_entry(root: Path, name: str, mode: str) -> None:
    if mode == _SUBMODULE:
        raise Refused(f"{name!r} is another repository")
    is_link = mode == _LINK and (root / name).is_symlink()
    if is_link and ((root / name).readlink().is_absolute() or not is_within(root, name)):
        raise Refused(f"{name!r} is a link that leads outside the repository")
