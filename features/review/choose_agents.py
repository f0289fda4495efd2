"""Chooses who reviews and who builds: by a flag, else by the roster, else by an agent's name."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

import anyio

from ...common.errors import ConfigError
from ...common.units import HOUR
from ...owners.ownership import Ownership, with_ownership
from ...roster.loading import Agent, Roster
from ...runner import launcher
from ...runner.worker_factory import WorkerFactory
from .changes import briefs_from
from .gate import Panel
from .verdicts import LENSES, Lens


@dataclass(frozen=True)
class ReviewOptions:
    """What the command line says in place of `[review]`."""

    reviewers: Mapping[Lens, str | None] = field(default_factory=dict)
    briefs: Path | None = None
    runs: int | None = None


def agent_named(roster: Roster, name: str | None, usual: str, otherwise: Agent | None) -> Agent:
    if name:
        return roster.select([name])[0]
    agent = roster.agents.get(usual) or otherwise or next(iter(roster.select([])), None)
    if agent is None:
        raise ConfigError(f"{roster.path} has no agent here", remedy="Run `beekeep agent add`")
    return agent


def panel_for(
    factory: WorkerFactory, options: ReviewOptions, otherwise: Agent | None = None
) -> Panel:
    roster, table = factory.roster, factory.roster.file.review
    names = {lens: options.reviewers.get(lens) or getattr(table, lens) for lens in LENSES}
    return Panel(
        {
            lens: factory.worker(agent_named(roster, name, "reviewer", otherwise))
            for lens, name in names.items()
        },
        briefs_from(options.briefs or table.briefs),
        options.runs or table.runs,
    )


async def owner_and_coordinator(
    roster: Roster, folder: Path, text: str, named: str | None = None
) -> tuple[str | None, str | None]:
    """Name the request's code owner, and the owner of the smallest claim that contains theirs."""
    real = await anyio.Path(folder).resolve()
    workdirs = (a.workdir for a in roster.agents.values() if a.table.owns)
    if (repository := next((w for w in workdirs if w.resolve() == real), None)) is None:
        return named, None

    def choose(ownership: Ownership) -> tuple[str | None, str | None]:
        owner = named or ownership.route(text)[1]
        held = {name: ownership.index.files_in(owns) for name, owns in ownership.claims.items()}
        own = held.pop(owner or "", set())
        above = [name for name, paths in held.items() if own and own < paths]
        lead = ownership.lead if ownership.lead != owner else None
        return owner, min(above, key=lambda name: len(held[name]), default=lead)

    claims, hidden = roster.claims_in(repository), launcher.sandbox_of(roster).hidden
    return await with_ownership(repository, claims, hidden, choose, HOUR)
