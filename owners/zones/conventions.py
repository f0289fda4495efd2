"""The habits that a zone's source and history show. One is stated only if most examples keep it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import pairwise

from ... import prompts
from ..graph.edges import Definition
from ..graph.history import Commit
from ..graph.listing import folder_of, role_of

_FEWEST = 3
_MOST = 0.75
_CASES = {
    "snake_case": r"_*[a-z][a-z0-9]*(_[a-z0-9]+)+",
    "camelCase": r"_*[a-z][a-z0-9]*([A-Z][a-z0-9]*)+",
    "PascalCase": r"_*([A-Z]+[a-z0-9]+)+[A-Z]*",
}
_QUOTED = (".py", ".js", ".mjs", ".jsx", ".ts", ".tsx", ".rb", ".php")
_SEMICOLONS = (".js", ".mjs", ".jsx", ".ts", ".tsx")

_say = partial(prompts.line, "owners/conventions")


def in_source(
    samples: Mapping[str, Sequence[str]], definitions: Sequence[Definition]
) -> Iterator[str]:
    if indent := _usual(filter(None, map(_indent, samples.values())), fewest=1):
        yield _say("tabs") if indent == "\t" else _say("spaces", width=len(indent))
    widths = sorted(len(line) for lines in samples.values() for line in lines)
    if len(widths) >= 100:
        yield _say("width", columns=-(-widths[len(widths) * 99 // 100] // 10) * 10)
    for kind in ("function", "type"):
        names = (edge.name for edge in definitions if edge.kind == kind)
        cases = (case for n in names for case, form in _CASES.items() if re.fullmatch(form, n))
        if case := _usual(cases):
            yield _say(kind, case=case)
    quoted = "\n".join(line for p in samples if p.endswith(_QUOTED) for line in samples[p])
    if quote := _usual(re.findall(r"[(=\[,] ?(['\"])", quoted)):
        yield _say("single" if quote == "'" else "double")
    scripts = (line for p in samples if p.endswith(_SEMICOLONS) for line in samples[p])
    endings = ("semicolons" if s[-1] == ";" else "bare" for s in scripts if s.endswith((")", ");")))
    if ending := _usual(endings):
        yield _say(ending)
    opening = _usual(lines[0].strip()[:100] for lines in samples.values() if lines)
    if opening and re.search(r"\w", opening):
        yield _say("opening", line=opening)


def in_history(commits: Sequence[Commit], touched: Mapping[int, Sequence[str]]) -> Iterator[str]:
    if len(commits) < _FEWEST:
        return
    prefixes = [m[1] for c in commits if (m := re.match(r"([\w/.-]+)(\(.*?\))?!?: ", c.subject))]
    if len(prefixes) >= len(commits) * _MOST:
        common = ", ".join(f"`{prefix}:`" for prefix, _ in Counter(prefixes).most_common(3))
        yield _say("prefix", prefixes=common)
    if sum(commit.signed_off for commit in commits) >= len(commits) * _MOST:
        yield _say("signed")
    code = [paths for paths in touched.values() if "source" in map(role_of, paths)]
    for role in ("test", "prose"):
        along = [{folder_of(p) or p for p in paths if role_of(p) == role} for paths in code]
        if (count := sum(map(bool, along))) >= max(_FEWEST, len(code) / 4):
            place = Counter(p for places in along for p in sorted(places)).most_common(1)[0][0]
            yield _say(role, count=count, of=len(code), place=place)


def _usual(examples: Iterable[str], fewest: int = _FEWEST) -> str | None:
    counts = Counter(examples)
    if counts.total() < fewest:
        return None
    value, count = counts.most_common(1)[0]
    return value if count >= counts.total() * _MOST else None


def _indent(lines: Sequence[str]) -> str | None:
    margins = [line[: len(line) - len(line.lstrip())] for line in lines if line.strip()]
    steps = Counter(b[len(a) :] for a, b in pairwise(margins) if b.startswith(a) and b != a)
    del steps[" "]  # the inside of a block comment
    return steps.most_common(1)[0][0] if steps else None
