"""Ranks the files for a request, then the sections of the best files, and the files again by those.

Three sets of weights do this: `files`, `sections` and `final`. Each is fitted twice, for reports
and for requests of one line, because a title means something else when it is all that there is.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from .. import scoring
from ..graph import edges, listing
from ..graph.store import Store
from ..scoring import Signals
from . import mentions, section_signals, sections, signals
from .mentions import Place
from .request import Request
from .sections import Section

SHORTLIST = 12
_MOST_TOKENS = 300_000  # in the files that are read for one request
_TINY = 1e-9


@dataclass(frozen=True)
class Ranking:
    kind: str
    """Which weights were used: those for a `report` or for a `line`."""
    signals: dict[str, Signals]
    files: dict[str, float]
    """Each file's share of the evidence, the likeliest first."""
    places: list[Place]


@dataclass(frozen=True)
class Reading:
    """The sections of some files, as they are on disk."""

    lines: dict[str, list[str]]
    signals: dict[Section, Signals]


def rank_files(store: Store, request: Request, similar: Mapping[str, float]) -> Ranking:
    """Rank by the index alone."""
    kind, located = "report" if request.is_report else "line", mentions.locate(store, request)
    found = signals.gather(store, request, located, similar)
    scores = {
        path: scoring.score(f"{kind} files", each) + scoring.score(f"{kind} embeddings", each)
        for path, each in found.items()
    }
    return Ranking(kind, found, scoring.shares(scores), located.places)


def shortlist(store: Store, paths: Iterable[str], count: int = SHORTLIST) -> list[str]:
    """Take the first files that have text, as far as there is time to read them."""
    files, chosen, room = store.files_at(paths := list(paths)), list[str](), _MOST_TOKENS
    for path in paths:
        if files[path].tokens and len(chosen) < count and room > 0:
            chosen.append(path)
            room -= files[path].tokens
    return chosen


def read(
    store: Store, root: Path, request: Request, places: Sequence[Place], paths: Sequence[str]
) -> Reading:
    files = store.files_at(paths)
    lines = {path: listing.read_lines(root, path) for path in paths}
    texts = {
        section: "\n".join(lines[path][section.first - 1 : section.last])
        for path in paths
        for section in sections.split(path, lines[path], edges.definitions_in(store, files[path]))
    }
    return Reading(lines, section_signals.gather(request, places, texts))


def rank_sections(kind: str, reading: Reading, files: Mapping[str, float]) -> dict[Section, float]:
    """Divide a probability of 1 among the sections, given their files' shares."""
    return scoring.shares(
        {
            section: scoring.score(f"{kind} sections", with_file(each, files[section.path]))
            for section, each in reading.signals.items()
        }
    )


def with_file(section: Signals, share: float) -> Signals:
    return section | {"file": math.log(share + _TINY)}


def rerank(ranking: Ranking, shares: Mapping[Section, float]) -> dict[str, float]:
    """Share out anew what the files that were read had together."""
    found = final_signals(ranking.files, shares)
    final = scoring.shares({p: scoring.score(f"{ranking.kind} final", s) for p, s in found.items()})
    together = sum(ranking.files[path] for path in final)
    files = ranking.files | {path: share * together for path, share in final.items()}
    return dict(sorted(files.items(), key=lambda each: -each[1]))


def final_signals(
    files: Mapping[str, float], shares: Mapping[Section, float]
) -> dict[str, Signals]:
    by_file = defaultdict(list)
    for section, share in shares.items():
        by_file[section.path].append(share)
    return {
        path: {
            "file": math.log(files[path] + _TINY),
            "all_sections": math.log(sum(theirs) + _TINY),
            "best_section": math.log(max(theirs) + _TINY),
        }
        for path, theirs in by_file.items()
    }
