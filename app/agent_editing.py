"""Edits the roster to add an agent, vouch for one or remove one."""

import shlex
from typing import Any, NamedTuple

import anyio

from ..bridge import retirement
from ..common.errors import ConfigError
from ..proxy.quirks import quirks_for
from ..relay import attestation
from ..relay.keys import SecretKey
from ..roster import editing
from ..roster.loading import Agent, Roster
from ..runner import launcher


class Removal(NamedTuple):
    has_key: bool
    """The agent's key is on this host, and has been left in place."""
    relay_problem: str | None
    """Why the relay could not be told that the agent has retired."""


def add(before: Roster, name: str, command: str | None, about: str) -> Roster:
    """Add an agent, make its key, and return the saved roster."""
    if name.casefold() in map(str.casefold, before.agents):
        raise ConfigError(
            f"{before.path} has an agent {name} already", remedy="Choose another name"
        )
    try:
        words = shlex.split(command or "") or list(next(iter(before.agents.values())).table.command)
    except ValueError as error:
        raise ConfigError("--command is wrong", remedy=str(error)) from None
    document = editing.read(before.path)
    table = {"about": about, "command": words, "pass_env": list(quirks_for(words).model_variables)}
    editing.add(document, "agents", name, {key: value for key, value in table.items() if value})
    roster = editing.checked(document, before.path, before.environment)
    slot = roster.agents[name].slot
    launcher.check(roster, roster.agents[name])
    if slot.missing:
        slot.create()
    editing.save(roster)
    return roster


def attest(roster: Roster, agent: Agent, owner: SecretKey) -> None:
    """Set the agent's `auth_tag` to one that `owner` signs."""
    document = editing.read(roster.path)
    tables: Any = document["agents"]
    tables[agent.name]["auth_tag"] = list(attestation.attest(owner, agent.slot.pubkey()))
    editing.save(editing.checked(document, roster.path, roster.environment))


def remove(roster: Roster, agent: Agent) -> Removal:
    """Retire the agent in the ledger and on the relay, and then take it out of the roster."""
    document = editing.read(roster.path)
    tables: Any = document["agents"]
    del tables[agent.name]
    without = editing.checked(document, roster.path, roster.environment)
    has_key = agent.slot.is_here and not agent.slot.missing
    problem = anyio.run(retirement.retire, roster, agent) if has_key else None
    editing.save(without)
    return Removal(has_key, problem)
