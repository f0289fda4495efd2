"""`beekeep kube`."""

import os
import sys
from pathlib import Path

import anyio

from ..common.units import HOUR
from ..kube import fitness, objects
from ..roster.loading import Agent, Roster
from ..runner import launcher
from .common import load_roster, print_json


def render(roster_path: Path | None, image: str, replicas: int) -> None:
    roster = load_roster(roster_path)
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
        for remark in fitness.remarks(agent):
            print(f"{agent.name}: {remark}", file=sys.stderr)


def secret(roster_path: Path | None) -> None:
    command, unset = objects.secret_command(load_roster(roster_path), os.environ)
    print(command)
    for variable in unset:
        print(f"Not set here, and so left out: {variable}.", file=sys.stderr)


def _knowledge(roster: Roster, agent: Agent) -> str:
    """Return the agent's persona and, for a code owner, a description of each of its zones."""
    if not agent.table.owns:
        return agent.persona.strip()
    from ..features.ownership import lookup

    def describe(owned: lookup.Ownership) -> list[str]:
        return [owned.index.knowledge(c) for c in agent.table.owns if c in owned.index.tree.named]

    zones = anyio.run(lookup.consult, roster, agent.workdir, describe, HOUR)
    return "\n\n".join([agent.persona, *zones]).strip()
