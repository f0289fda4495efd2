"""`beekeep owners check`."""

from dataclasses import asdict
from pathlib import Path

from ...common.text import one_line
from .terminal import open_with_progress, print_ascii_json, print_text


def run(repo: Path, base: str, files: int, *, as_json: bool) -> bool:
    """Return whether there is a warning."""
    with open_with_progress(repo) as index:
        report = index.check(base, files=files)
    warned = any(suspect.warn for suspect in report.files)
    if as_json:
        print_ascii_json({"warn": warned, **asdict(report)})
    elif not report.changed:
        print_text(f"Nothing has changed since {base}. Name an earlier commit with --base.")
    else:
        summary = (
            "Those marked ! are probably missing." if warned else "Nothing is clearly missing."
        )
        print_text(f"Changed files: {len(report.changed)}. {summary}")
        for suspect in report.files:
            mark = "!" if suspect.warn else " "
            print_text(f"\n{mark} {suspect.score:.2f}  {one_line(suspect.path, 300)}")
            print_text("\n".join(f"        {line}" for line in suspect.evidence))
    return warned
