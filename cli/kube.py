"""`beekeep kube`."""

import sys
from pathlib import Path

import anyio

from ..bridge import launcher, owning
from ..common.units import HOUR
from ..kube import objects
from ..kube.pod_roster import HOST_KEYS
from ..roster.loading import Agent, Roster
from .common import load_roster, print_json


def render(flag: Path | None, image: str, replicas: int) -> None:
    roster = load_roster(flag)
    objects.check(roster)
    agents, redact = roster.select([]), launcher.redactor_of(roster)
    knowledge = {agent.name: redact(_knowledge(roster, agent)) for agent in agents}
    print_json(
        {
            "apiVersion": "v1",
            "kind": "List",
            "items": objects.team(roster, image, replicas, knowledge),
        }
    )
    for agent in agents:
        if left := sorted(agent.table.model_fields_set & {"workdir", *HOST_KEYS}):
            print(
                f"{agent.name}: a pod has no use of {', '.join(left)}. It works in /work.",
                file=sys.stderr,
            )


def secret(flag: Path | None) -> None:
    print(objects.secret_command(load_roster(flag)))


def _knowledge(roster: Roster, agent: Agent) -> str:
    """Return its persona and, for an owner, what is known today of its zones."""

    def describe(owned: owning.Ownership) -> list[str]:
        return [owned.index.knowledge(c) for c in agent.table.owns if c in owned.index.tree.named]

    zones = (
        anyio.run(owning.consult, roster, agent.workdir, describe, HOUR) if agent.table.owns else []
    )
    return "\n\n".join([agent.persona, *zones]).strip()
