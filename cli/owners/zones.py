"""`beekeep owners zones`."""

from collections.abc import Iterator
from pathlib import Path

from ...common.text import one_line
from ...common.units import format_count
from ...owners import ROOT, Zone
from .terminal import open_with_progress, print_ascii_json, print_text, print_warnings


def run(
    repo: Path,
    name: str | None,
    budget: int | None,
    *,
    rezone: bool,
    codeowners: bool,
    as_json: bool,
) -> None:
    with open_with_progress(repo, budget, rezone=rezone) as index:
        print_warnings(index.warnings())
        if codeowners:
            print_text(
                index.codeowners().rstrip("\n") or "# No file has an owner or an author yet."
            )
        elif as_json:
            print_ascii_json(index.zones(name or ROOT))
        elif name:
            print_text(index.knowledge(name))
        else:
            print_text("\n".join(_tree_lines(index.zone(ROOT), index.budget, "", "")))


def _tree_lines(zone: Zone, budget: int, branch: str, margin: str) -> Iterator[str]:
    notes = " ".join(zone.owners)
    if len(zone.files) == 1 and zone.tokens > budget:
        notes += " (one file, larger than the budget)"
    if zone.tests:
        notes += f" (with {format_count(len(zone.tests), 'test file')})"
    title = branch + one_line(zone.name, 200)
    size = f"{len(zone.paths):>6,} file{'s' * (len(zone.paths) != 1):1} {zone.tokens:>11,} tokens"
    yield f"{title:<56} {size}  {notes.strip()}".rstrip()
    for child in zone.children:
        fork, line = ("└─ ", "   ") if child is zone.children[-1] else ("├─ ", "│  ")
        yield from _tree_lines(child, budget, margin + fork, margin + line)
