"""`beekeep kube`."""

import os
import sys
from pathlib import Path

import anyio

from ..common.units import HOUR
from ..features.ownership import lookup
from ..kube import fitness, objects
from ..roster.loading import Agent, Roster
from ..runner import launcher
from .common import load_roster, print_json


def render(flag: Path | None, image: str, replicas: int) -> None:
    roster = load_roster(flag)
    fitness.check(roster, image)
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
        for notice in fitness.remarks(agent):
            print(f"{agent.name}: {notice}", file=sys.stderr)


def secret(flag: Path | None) -> None:
    command, unset = objects.secret_command(load_roster(flag), os.environ)
    print(command)
    for variable in unset:
        print(f"Not set here, and so left out: {variable}.", file=sys.stderr)


def _knowledge(roster: Roster, agent: Agent) -> str:
    """Return its persona and, for an owner, what is known today of its zones."""

    def describe(owned: lookup.Ownership) -> list[str]:
        return [owned.index.knowledge(c) for c in agent.table.owns if c in owned.index.tree.named]

    zones = (
        anyio.run(lookup.consult, roster, agent.workdir, describe, HOUR) if agent.table.owns else []
    )
    return "\n\n".join([agent.persona, *zones]).strip()
