"""Who reviews, and who builds. A flag comes first, then the roster, then an agent's name."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

import anyio

from ...common.errors import ConfigError
from ...common.units import HOUR
from ...owners.review.dossier import briefs_from
from ...owners.review.gate import Panel
from ...owners.review.verdicts import LENSES, Lens
from ...roster.loading import Agent, Roster
from .. import owning
from ..owning import Ownership
from .office import Office


@dataclass(frozen=True)
class Wishes:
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


def panel_for(office: Office, wishes: Wishes, otherwise: Agent | None = None) -> Panel:
    roster, table = office.roster, office.roster.file.review
    names = {lens: wishes.reviewers.get(lens) or getattr(table, lens) for lens in LENSES}
    return Panel(
        {
            lens: office.worker(agent_named(roster, name, "reviewer", otherwise))
            for lens, name in names.items()
        },
        briefs_from(wishes.briefs or table.briefs),
        wishes.runs or table.runs,
    )


async def owner_and_coordinator(
    roster: Roster, folder: Path, text: str, named: str | None = None
) -> tuple[str | None, str | None]:
    """Return whose request it is, and whose claim most narrowly holds all of theirs."""
    real = await anyio.Path(folder).resolve()
    workdirs = (a.workdir for a in roster.agents.values() if a.table.owns)
    if (repository := next((w for w in workdirs if w.resolve() == real), None)) is None:
        return named, None

    def choose(ownership: Ownership) -> tuple[str | None, str | None]:
        owner = named or ownership.route(text)[1]
        held = {a.name: ownership.index.files_in(a.table.owns) for a in ownership.owners}
        own = held.pop(owner or "", set())
        above = [name for name, paths in held.items() if own and own < paths]
        lead = ownership.lead if ownership.lead != owner else None
        return owner, min(above, key=lambda name: len(held[name]), default=lead)

    return await owning.consult(roster, repository, choose, HOUR)
