"""Fills a token budget with the parts of files that a request most likely needs."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from ... import prompts
from ...common.text import one_line
from ..graph import words
from ..graph.facts import tokens_in
from ..scoring import rarity
from ..zones.knowledge import bullets

SMALLEST_BUDGET = 300
_SHORTEST, _LONGEST = 8, 60  # lines in a piece
_LISTED = 12


@dataclass(frozen=True)
class Source:
    path: str
    share: float
    lines: Sequence[str]
    definitions: Sequence[int]


@dataclass(frozen=True)
class Excerpt:
    path: str
    first: int
    last: int


@dataclass(frozen=True)
class Pack:
    text: str
    """Markdown for a prompt."""
    tokens: int
    scope: tuple[str, ...]
    excerpts: tuple[Excerpt, ...]


def fill(
    terms: Sequence[str],
    budget: int,
    sources: Sequence[Source],
    *,
    scope: Sequence[str],
    conventions: Sequence[str],
    neighbours: Sequence[str],
) -> Pack:
    for most in range(_LISTED, 0, -1):
        heading = prompts.render(
            "owners/pack",
            scope=one_line(", ".join(scope), 20 * most),
            files=bullets([one_line(source.path, 60 * most) for source in sources[:most]]),
            conventions=bullets(conventions[: most - 1]),
            neighbours=bullets(neighbours[: most - 1]),
        )
        if tokens_in(heading) <= budget // 2:
            break
    room, by_path = budget - tokens_in(heading), {source.path: source for source in sources}
    taken: dict[str, set[int]] = {source.path: set() for source in sources}
    for piece in _pieces_by_worth(terms, sources):
        # Priced as if it stood alone: joining it to a neighbour can only cost less.
        if (cost := tokens_in(_render(by_path[piece.path], piece))) <= room:
            taken[piece.path].update(range(piece.first, piece.last + 1))
            room -= cost
    excerpts = tuple(each for path, lines in taken.items() for each in _runs(path, lines))
    text = heading + "".join(_render(by_path[each.path], each) for each in excerpts)
    return Pack(text, tokens_in(text), tuple(scope), excerpts)


def _pieces_by_worth(terms: Sequence[str], sources: Sequence[Source]) -> list[Excerpt]:
    asked, shares = set(terms), {source.path: source.share for source in sources}
    matches: Mapping[Excerpt, set[str]] = {
        piece: asked.intersection(
            words.count_terms("\n".join(s.lines[piece.first - 1 : piece.last]))
        )
        for s in sources
        for piece in _pieces(s)
    }
    spread = Counter(term for found in matches.values() for term in found)
    weights = {term: rarity(count, len(matches)) for term, count in spread.items()}
    fits = {piece: sum(map(weights.__getitem__, sorted(found))) for piece, found in matches.items()}
    best = max(fits.values(), default=0) or 1
    return sorted(fits, key=lambda p: -(shares[p.path] ** 0.5) * (0.05 + (fits[p] / best) ** 2))


def _pieces(source: Source) -> Iterator[Excerpt]:
    """Cut where a definition begins, with the comments and decorators above it."""
    end, cuts = len(source.lines) + 1, [1]
    for line in source.definitions:
        floor = max(1, line - _SHORTEST)
        while floor < line < end and re.match(r"\s*[^\s})]", source.lines[line - 2]):
            line -= 1
        if cuts[-1] + _SHORTEST <= line < end:
            cuts.append(line)
    for start, stop in pairwise([*cuts, end]):
        for first in range(start, stop, _LONGEST):
            yield Excerpt(source.path, first, min(stop, first + _LONGEST) - 1)


def _runs(path: str, lines: set[int]) -> Iterator[Excerpt]:
    for _, run in groupby(enumerate(sorted(lines)), lambda pair: pair[1] - pair[0]):
        numbers = [number for _, number in run]
        yield Excerpt(path, numbers[0], numbers[-1])


def _render(source: Source, excerpt: Excerpt) -> str:
    body = "\n".join(source.lines[excerpt.first - 1 : excerpt.last])
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`{3,}", body))])
    title = prompts.line(
        "owners/lines",
        "excerpt",
        path=one_line(source.path, 300),
        first=excerpt.first,
        last=excerpt.last,
        total=len(source.lines),
    )
    return f"\n\n{title}\n{fence}\n{body}\n{fence}"
