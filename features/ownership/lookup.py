"""Which agent owns which part of a repository, and what an owner is told of it."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import anyio

from ...common.errors import OperatorError
from ...roster.loading import Agent, Roster
from ...runner import launcher

if TYPE_CHECKING:
    from ...owners import Index, Route

ROOT = "root"
"""Whoever owns this zone leads the repository's owners."""
CLEAR_SHARE = 0.8
"""An owner's files must hold this much of the evidence before a request is theirs."""

_ZONES_DESCRIBED = 3
_TEXT_CHARS = 20_000

T = TypeVar("T")


def owners_of(roster: Roster, repository: Path) -> list[Agent]:
    return [a for a in roster.agents.values() if a.table.owns and a.workdir == repository]


def repositories_of(roster: Roster) -> list[Path]:
    return list(dict.fromkeys(a.workdir for a in roster.select([]) if a.table.owns))


@dataclass(frozen=True)
class Ownership:
    index: "Index"
    owners: list[Agent]

    @cached_property
    def by_path(self) -> dict[str, str]:
        """Where claims overlap, the narrower one wins."""
        claims = [(self.index.files_in([c]), a.name) for a in self.owners for c in a.table.owns]
        widest_first = sorted(claims, key=lambda claim: -len(claim[0]))
        return {path: name for paths, name in widest_first for path in paths}

    @property
    def lead(self) -> str | None:
        return next((agent.name for agent in self.owners if ROOT in agent.table.owns), None)

    def empty_claims(self, agent: Agent) -> list[str]:
        return [claim for claim in agent.table.owns if not self.index.files_in([claim])]

    def owner_of(self, zone: str) -> str | None:
        """Return who owns most of a zone's files, or else the lead."""
        paths = self.index.zone(zone).paths
        (name, count), *_ = Counter(map(self.by_path.get, paths)).most_common(1) or [(None, 0)]
        return name if name and 2 * count > len(paths) else self.lead

    def route(self, text: str) -> tuple["Route", str | None]:
        """Also return whose request it is. In doubt, that is the lead."""
        route = self.index.route(text[:_TEXT_CHARS])
        inside, shares = self.index.files_in([route.zone]), dict[str | None, float]()
        for file in route.files:
            if file.path in inside:
                owner = self.by_path.get(file.path)
                shares[owner] = shares.get(owner, 0) + file.score
        # Below the root the zone is itself likely, so only the shares within it matter.
        whole = 1 if route.zone == ROOT else sum(shares.values())
        clear = (owner for owner, share in shares.items() if share >= CLEAR_SHARE * whole)
        return route, next(clear, None) or self.lead

    def briefing(self, agent: Agent, text: str) -> list[str]:
        """Return the knowledge of the agent's zones that the request is nearest, and its pack."""
        claims = [claim for claim in agent.table.owns if self.index.files_in([claim])]
        within = () if ROOT in claims else claims
        pack = self.index.pack(text[:_TEXT_CHARS], budget=agent.limits.pack_tokens, within=within)
        leaves = [self.index.zones_of(excerpt.path)[0] for excerpt in pack.excerpts]
        zones = dict.fromkeys(leaves or filter(self.index.tree.named.__contains__, claims))
        return [*map(self.index.knowledge, list(zones)[:_ZONES_DESCRIBED]), pack.text]


async def consult(
    roster: Roster, repository: Path, work: Callable[[Ownership], T], at_most: float
) -> T:
    """Bring the index up to date and run `work` on it, off the event loop.

    Raise OperatorError if that fails or takes too long. The indexing then still goes on.
    """

    def run() -> T:
        from ...owners import open_index  # a team without owners does not carry it

        with open_index(repository, hidden=launcher.sandbox_of(roster).hidden) as index:
            return work(Ownership(index, owners_of(roster, repository)))

    with anyio.move_on_after(at_most):
        return await anyio.to_thread.run_sync(run, abandon_on_cancel=True)
    raise OperatorError(f"{repository.name} is still being indexed", remedy="Try again shortly")
