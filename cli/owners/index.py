"""`beekeep owners index`."""

from pathlib import Path

from ...common.units import format_count
from ...owners import DEFAULT_MODEL, update_index
from ...owners.index import describe_unparsed
from .terminal import print_ascii_json, print_text, print_warnings, progress_bar


def run(repo: Path, embeddings: bool | None, model: str | None, *, as_json: bool) -> None:
    if model and Path(model).is_dir():
        model = str(Path(model).resolve())
    chosen = model or {True: DEFAULT_MODEL, False: "", None: None}[embeddings]
    with progress_bar() as progress:
        summary = update_index(repo, model=chosen, progress=progress)
    if unparsed := summary["unparsed_languages"]:
        print_warnings([describe_unparsed(unparsed)])
    if as_json:
        print_ascii_json(summary)
        return
    states = ", ".join(f"{count:,} {state}" for state, count in summary["states"].items())
    depth = " of a shallow clone; `git fetch --unshallow` gives better routes" * summary["shallow"]
    print_text(
        f"{format_count(summary['files'], 'file')}, "
        f"{summary['changed']:,} of them new, changed or gone\n"
        f"  {states or 'none read'}; {summary['ignored']:,} more ignored by git\n"
        f"{format_count(summary['symbols'], 'definition')}, "
        f"{summary['edges']:,} calls, references and imports\n"
        f"{format_count(summary['commits'], 'commit')}{depth}\n"
        f"Embeddings: {summary['model'] or 'off'}"
    )
