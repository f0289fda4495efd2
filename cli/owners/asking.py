"""`owners route`, `owners pack` and `owners check`."""

import sys
from dataclasses import asdict
from pathlib import Path

from ...common.text import one_line
from ...owners import LONGEST_TEXT
from .terminal import opened, show, show_json


def route(
    repo: Path, text: str, files: int, descend: str | None, *, as_indexed: bool, as_json: bool
) -> None:
    text, ask = _request(text), None
    if descend is not None:
        from .agent import asker

        ask = asker(descend)
    with opened(repo, as_indexed=as_indexed) as index:
        found = index.route(text, files=files, ask=ask)
    if as_json:
        show_json(asdict(found))
        return
    show(f"{one_line(found.zone, 300)}  (confidence {found.confidence:.2f})")
    show(f"{one_line(found.reason, 600)}\n")
    for file in found.files:
        show(f"  {file.score:.3f}  {one_line(file.path, 300)}")


def pack(repo: Path, text: str, budget: int, within: list[str], *, as_json: bool) -> None:
    text = _request(text)
    with opened(repo) as index:
        found = index.pack(text, budget=budget, within=within)
    if as_json:
        show_json(asdict(found))
    else:
        show(found.text)


def check(repo: Path, base: str, files: int, *, as_json: bool) -> bool:
    """Return whether there is a warning."""
    with opened(repo) as index:
        report = index.check(base, files=files)
    warned = any(suspect.warn for suspect in report.files)
    if as_json:
        show_json({"warn": warned, **asdict(report)})
    elif not report.changed:
        show(f"Nothing has changed since {base}. Name an earlier commit with --base.")
    else:
        verdict = (
            "Those marked ! are probably missing." if warned else "Nothing is clearly missing."
        )
        show(f"Changed files: {len(report.changed)}. {verdict}")
        for suspect in report.files:
            mark = "!" if suspect.warn else " "
            show(f"\n{mark} {suspect.score:.2f}  {one_line(suspect.path, 300)}")
            show("\n".join(f"        {line}" for line in suspect.evidence))
    return warned


def _request(text: str) -> str:
    if text != "-":
        return text
    if not sys.stdin:
        return ""
    return sys.stdin.buffer.read(4 * LONGEST_TEXT + 1).decode(errors="replace")
