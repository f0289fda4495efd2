"""Tells a file that lists some names, as a table or a header does, from one that only uses them."""

import re
from collections import defaultdict
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass

_FEWEST_ENTRIES = 3
COMMENT = re.compile(r"\s*(//|/?\*|# )")


@dataclass(frozen=True)
class Listing:
    names: list[str]
    example: str


def find(
    lines: Sequence[str], definitions: Container[int], names: Mapping[str, Sequence[str]]
) -> Listing | None:
    """Return the most of `names` that stand on lines which are the same up to the name.

    Each name comes with the parts to look for, which may be joined in any case or style.
    """
    by_letters = {"".join(parts): name for name, parts in names.items()}
    spellings = "|".join("[_-]?".join(parts) for parts in names.values())
    pattern = re.compile(
        rf"(?:(?<![A-Za-z0-9])|(?<=[a-z])(?=[A-Z]))(?i:{spellings})(?![\w-])", re.ASCII
    )
    groups: dict[tuple[str, str], dict[str, str]] = defaultdict(dict)
    for number, line in enumerate(lines, 1):
        if COMMENT.match(line) or not (found := pattern.search(line, 0, 120)):
            continue
        after = line[found.end() :].lstrip()[:1]
        call = after == "(" and line[0].isspace() and number not in definitions
        sentence = after.isalpha() and re.search("[\"']", line[: found.start()])
        if not call and not sentence:
            name = by_letters[re.sub("[_-]", "", found[0].lower())]
            before = " ".join(line[: found.start()].split())
            groups[before, "" if before else after].setdefault(name, line.strip())
    for (before, after), entries in sorted(groups.items(), key=lambda group: -len(group[1])):
        if (before or not after.isalnum()) and _entries(lines, before, after) >= _FEWEST_ENTRIES:
            return Listing(list(entries), " ".join(next(iter(entries.values())).split()))
    return None


def _entries(lines: Sequence[str], before: str, after: str) -> int:
    start = r"\s+".join(map(re.escape, before.split()))
    entry = re.compile(rf"\s*{start}\s*(\w+)\s*{re.escape(after)}")
    return len({found[1] for line in lines if (found := entry.match(line, 0, 200))})
