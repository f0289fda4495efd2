"""`owners index` and `owners zones`."""

from collections.abc import Iterator
from pathlib import Path

from ...common.text import one_line
from ...owners import DEFAULT_MODEL, ROOT, Zone, update_index
from .terminal import opened, progress_bar, show, show_json


def index(repo: Path, embeddings: bool | None, model: str | None, *, as_json: bool) -> None:
    if model and Path(model).is_dir():
        model = str(Path(model).resolve())
    chosen = model or {True: DEFAULT_MODEL, False: "", None: None}[embeddings]
    with progress_bar() as progress:
        summary = update_index(repo, model=chosen, progress=progress)
    if as_json:
        show_json(summary)
        return
    states = ", ".join(f"{count:,} {state}" for state, count in summary["states"].items())
    depth = " of a shallow clone; `git fetch --unshallow` gives better routes" * summary["shallow"]
    show(
        f"{summary['files']:,} files, {summary['changed']:,} of them new, changed or gone\n"
        f"  {states or 'none read'}; {summary['ignored']:,} more ignored by git\n"
        f"{summary['symbols']:,} definitions, {summary['edges']:,} calls, references and imports\n"
        f"{summary['commits']:,} commits{depth}\n"
        f"Embeddings: {summary['model'] or 'off'}"
    )


def zones(
    repo: Path,
    name: str | None,
    budget: int | None,
    *,
    rezone: bool,
    codeowners: bool,
    as_json: bool,
) -> None:
    with opened(repo, budget, rezone=rezone) as found:
        if codeowners:
            show(found.codeowners().rstrip("\n") or "# No file has an owner or an author yet.")
        elif as_json:
            show_json(found.zones(name or ROOT))
        elif name:
            show(found.knowledge(name))
        else:
            show("\n".join(_drawn(found.zone(ROOT), found.budget, "", "")))


def _drawn(zone: Zone, budget: int, branch: str, margin: str) -> Iterator[str]:
    notes = " ".join(zone.owners)
    if not zone.children and zone.tokens > budget:
        notes += " (one file, larger than the budget)"
    title = branch + one_line(zone.name, 200)
    size = f"{len(zone.paths):>6,} file{'s' * (len(zone.paths) != 1):1} {zone.tokens:>11,} tokens"
    yield f"{title:<56} {size}  {notes.strip()}".rstrip()
    for child in zone.children:
        fork, line = ("└─ ", "   ") if child is zone.children[-1] else ("├─ ", "│  ")
        yield from _drawn(child, budget, margin + fork, margin + line)
