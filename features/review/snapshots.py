"""Turns an agent's work in a checkout into a patch.

The files are read before the agent starts and again when it has finished. Only those that differ
are its work, so whatever a setup command wrote, such as a lock file or a copied `.env`, stays out.
Both snapshots use a separate git directory, since the agent may commit in the checkout's, or break
it.
"""

import os
from pathlib import Path

from ...owners.graph.git import decode
from ...runner.workers import Workspace
from .checkouts import (
    GIT_S,
    INIT_GIT_DIR,
    Checkout,
    Refused,
    Repository,
    is_within,
    run_or_halt,
    shell_command,
)

MOST_PATCH_BYTES = 5_000_000

_LINK, _SUBMODULE = "120000", "160000"

_USE_SEPARATE_GIT_DIR = """set -e
export GIT_DIR="$PWD/readings" GIT_WORK_TREE="$4"
"""
_BEFORE = f"""{_USE_SEPARATE_GIT_DIR}
ignored=$(git --git-dir="$1" config --path core.excludesFile || true)
{INIT_GIT_DIR}
[ -z "$ignored" ] || git config core.excludesFile "$ignored"
[ ! -f "$1/info/exclude" ] || cp "$1/info/exclude" "$own/info"
git read-tree "$3"
[ ! -s patch ] || git apply --cached --whitespace=nowarn patch
git write-tree > start
git add --all
git write-tree > before
"""
_AFTER = f"""{_USE_SEPARATE_GIT_DIR}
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
_APPLY_WHOLE_FILES = """set -e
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


async def begin(workspace: Workspace, repo: Repository, base: str, checkout: Checkout) -> None:
    """Take the first snapshot: after the checkout is set up, and before the agent starts."""
    command = shell_command(_BEFORE, repo.git_dir, repo.object_format, base, checkout.path)
    await run_or_halt(workspace, "Reading the checkout", command, checkout.path.parent, GIT_S)


async def take(workspace: Workspace, repo: Repository, base: str, checkout: Checkout) -> bytes:
    """Return the diff from `base`: the checkout's own patch, plus the changes since `begin`."""
    folder = checkout.path.parent
    command = shell_command(_AFTER, repo.git_dir, repo.object_format, base, checkout.path)
    if not (ran := await workspace.run(command, folder, GIT_S)).ok:
        raise Refused(f"git cannot read the files: {ran.how}")
    if (folder / "made").stat().st_size > MOST_PATCH_BYTES:
        raise Refused(f"the change is over {MOST_PATCH_BYTES:,} bytes")
    fields = (folder / "listing").read_bytes().split(b"\0")
    for modes, name in zip(fields[::2], fields[1::2], strict=False):
        _check_entry(checkout.path, os.fsdecode(name), decode(modes).split()[1])
    return (folder / "made").read_bytes()


async def apply_whole_files(workspace: Workspace, checkout: Checkout, diff: bytes) -> None:
    """Apply a diff by replacing each file that it changes, which a setup may have altered."""
    (checkout.path.parent / "made").write_bytes(diff)
    await run_or_halt(
        workspace,
        "Applying the patch",
        shell_command(_APPLY_WHOLE_FILES, checkout.commit),
        checkout.path,
        GIT_S,
    )


def _check_entry(root: Path, name: str, mode: str) -> None:
    if mode == _SUBMODULE:
        raise Refused(f"{name!r} is another repository")
    is_link = mode == _LINK and (root / name).is_symlink()
    if is_link and ((root / name).readlink().is_absolute() or not is_within(root, name)):
        raise Refused(f"{name!r} is a link that leads outside the repository")
