"""A change to review, and what git says of it. The functions here block."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ... import prompts
from ...common.errors import ConfigError
from ...common.text import decode_saved
from ...ledger.contracts import Contract
from ...owners.graph.git import Git
from ...owners.index import LONGEST_TEXT
from . import committed_contracts, diffs, generated_files, parts, written_rules
from .checkouts import Checkout, Patch, Repository
from .diffs import FileDiff
from .verdicts import LENSES, Lens, Opinion


@dataclass(frozen=True)
class EarlierFindings:
    """The opinions that blocked an earlier version of a change."""

    commit: str
    opinions: Sequence[Opinion]


@dataclass(frozen=True)
class Change:
    """The change from `base` to `head`, or to the commit that `patch` makes on top of `head`."""

    repo: Repository
    base: str
    head: str
    goal: str
    patch: Patch | None = None
    agreed: Sequence[Contract] = ()
    earlier: EarlierFindings | None = None


@dataclass(frozen=True)
class Contents:
    """A change's diff, with the rules and the contracts that stood at its base."""

    files: list[FileDiff]
    generated: list[str]
    """The files whose diffs have been emptied."""
    rules: dict[str, str]
    contracts: dict[str, str]


def change_since(folder: Path, base: str, head: str, goal: str) -> Change:
    """Return the change that `head` has made since it forked from `base`."""
    check_text(goal, "goal")
    repo = Repository.at(folder)
    commit = repo.commit(head)
    merge_base = repo.git.maybe("merge-base", repo.commit(base), commit)
    if not merge_base:
        remedy = "Name the branch that it started from; a shallow clone needs more history"
        raise ConfigError(f"{base} shares no history with {head}", remedy=remedy)
    if diffs.is_empty(repo.git, merge_base, commit):
        remedy = "Commit the work, or name an earlier base: a verdict is for a commit"
        raise ConfigError(f"{head} changes nothing since {base}", remedy=remedy)
    return Change(repo, merge_base, commit, goal)


def check_text(text: str, what: str) -> None:
    if not text.strip() or len(text) > LONGEST_TEXT:
        raise ConfigError(
            f"The {what} has {len(text.strip()):,} characters",
            remedy=f"Describe the work in 1 to {LONGEST_TEXT:,}",
        )


def briefs_from(folder: Path | None) -> dict[Lens, str]:
    """Return each lens's brief: `correctness.md` or `fit.md` in `folder`, or the built-in one."""
    own = {lens: folder / f"{lens}.md" for lens in LENSES} if folder else {}
    try:
        found = {
            lens: decode_saved(path.read_bytes()) for lens, path in own.items() if path.exists()
        }
    except (OSError, UnicodeError) as error:
        remedy = "Save it as UTF-8, where you may read it"
        raise ConfigError(f"A brief in {folder} cannot be read: {error}", remedy=remedy) from None
    if folder and not found:
        raise ConfigError(f"{folder} has no brief", remedy="Put correctness.md or fit.md there")
    return {lens: found.get(lens, prompts.text(f"review/{lens}")).strip() for lens in LENSES}


def read(change: Change, checkout: Checkout) -> Contents:
    """No agent's code may have run in `checkout`, since we trust its git settings."""
    git = Git(checkout.path)
    files = diffs.read(git, change.base, checkout.commit)
    touched = {path for file in files for path in (file.path, file.old_path)}
    marked = generated_files.among(touched, checkout, change.base)
    generated = {f.path: f for f in files if f.text and {f.path, f.old_path} <= marked}
    files = [replace(f, text="") if f.path in generated else f for f in files]
    if (size := parts.size_of(files)) > parts.LONGEST_DIFF:
        raise parts.TooLarge(size)
    rules = written_rules.in_commit(git, change.base, touched)
    return Contents(files, list(generated), rules, committed_contracts.in_commit(git, change.base))
