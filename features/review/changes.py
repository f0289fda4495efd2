"""A change to review, and its description for the reviewers. The functions here block."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ... import prompts
from ...common.errors import ConfigError
from ...common.text import decode_saved, fenced, one_line
from ...ledger.contracts import Contract
from ...owners.graph.git import Git, decode
from ...owners.index import LONGEST_TEXT, Index
from ...owners.opening import open_index
from ...owners.zones.knowledge import bullets
from . import contracts
from .checkouts import Checkout, Patch, Repository
from .verdicts import LENSES, Lens

LONGEST_DIFF = 300_000

_MAX_ZONES = 4


class TooLarge(ConfigError):
    """The diff is longer than a reviewer can be given."""

    def __init__(self, size: int) -> None:
        super().__init__(
            f"The diff has {size:,} characters, and a review takes {LONGEST_DIFF:,}",
            remedy="Divide the change, or name a later base",
        )


@dataclass(frozen=True)
class Change:
    """The change from `base` to `head`, or to the commit that `patch` makes on top of `head`."""

    repo: Repository
    base: str
    head: str
    goal: str
    patch: Patch | None = None
    agreed: Sequence[Contract] = ()


def change_since(folder: Path, base: str, head: str, goal: str) -> Change:
    """Return the change that `head` has made since it forked from `base`."""
    check_text(goal, "goal")
    repo = Repository.at(folder)
    commit = repo.commit(head)
    merge_base = repo.git.maybe("merge-base", repo.commit(base), commit)
    if not merge_base:
        remedy = "Name the branch that it started from; a shallow clone needs more history"
        raise ConfigError(f"{base} shares no history with {head}", remedy=remedy)
    if not diff_of(repo.git, merge_base, commit):
        remedy = "Commit the work, or name an earlier base: a verdict is for a commit"
        raise ConfigError(f"{head} changes nothing since {base}", remedy=remedy)
    return Change(repo, merge_base, commit, goal)


def check_text(text: str, what: str) -> None:
    if not text.strip() or len(text) > LONGEST_TEXT:
        raise ConfigError(
            f"The {what} has {len(text.strip()):,} characters",
            remedy=f"Describe the work in 1 to {LONGEST_TEXT:,}",
        )


def diff_of(git: Git, base: str, commit: str) -> str:
    diff = decode(git.diff("--find-renames", "--ignore-submodules=none", base, commit))
    if len(diff) > LONGEST_DIFF:
        raise TooLarge(len(diff))
    return diff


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


def describe(change: Change, checkout: Checkout, *, as_owner: bool = True) -> str:
    """Describe the change for a prompt. No agent may have run in `checkout`, since we trust it."""
    git = Git(checkout.path)
    diff = diff_of(git, change.base, checkout.commit)
    parts = [
        prompts.render(
            "review/change", goal=fenced(change.goal), base=change.base, diff=fenced(diff)
        ),
        contracts.section(contracts.in_commit(git, checkout.commit), change.agreed),
    ]
    if as_owner:
        with open_index(checkout.path, cache=checkout.cache) as index:
            parts += _zones_and_suspects(index, change.base)
    return "\n\n".join(filter(None, parts))


def _zones_and_suspects(index: Index, base: str) -> list[str]:
    """Describe the zones with the most changed files, and the files that may be forgotten."""
    report = index.check(base)
    leaves = [zones[0] for path in report.changed if (zones := index.zones_of(path))]
    busiest = sorted(set(leaves), key=lambda leaf: (-leaves.count(leaf), leaf))[:_MAX_ZONES]
    suspects = [
        prompts.line(
            "review/lines",
            "warning" if suspect.warn else "hint",
            path=one_line(suspect.path, 150),
            evidence="; ".join(suspect.evidence),
        )
        for suspect in report.files
    ]
    return [*map(index.knowledge, busiest), prompts.render("review/check", files=bullets(suspects))]
