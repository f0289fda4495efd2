"""`beekeep owners route`."""

from dataclasses import asdict
from pathlib import Path

from ...common.text import one_line
from .terminal import open_with_progress, print_ascii_json, print_text, read_text_argument


def run(
    repo: Path, text: str, files: int, descend: str | None, *, as_indexed: bool, as_json: bool
) -> None:
    text, ask = read_text_argument(text), None
    if descend is not None:
        from .descend import ask_with

        ask = ask_with(descend)
    with open_with_progress(repo, as_indexed=as_indexed) as index:
        found = index.route(text, files=files, ask=ask)
    if as_json:
        print_ascii_json(asdict(found))
        return
    print_text(f"{one_line(found.zone, 300)}  (confidence {found.confidence:.2f})")
    print_text(f"{one_line(found.reason, 600)}\n")
    for file in found.files:
        print_text(f"  {file.score:.3f}  {one_line(file.path, 300)}")
