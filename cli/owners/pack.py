"""`beekeep owners pack`."""

from dataclasses import asdict
from pathlib import Path

from .terminal import open_with_progress, print_ascii_json, print_text, read_text_argument


def run(repo: Path, text: str, budget: int, within: list[str], *, as_json: bool) -> None:
    text = read_text_argument(text)
    with open_with_progress(repo) as index:
        found = index.pack(text, budget=budget, within=within)
    if as_json:
        print_ascii_json(asdict(found))
    else:
        print_text(found.text)
