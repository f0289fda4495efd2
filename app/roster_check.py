"""Validates a roster offline, describes its agents, and warns of risky settings."""

import os
import shlex
from collections.abc import Iterator

from ..common.prices import price_for
from ..common.redaction import Redactor
from ..proxy.quirks import quirks_for
from ..relay.keys import npub
from ..roster import alarm_routes
from ..roster.loading import Agent, Roster
from ..runner import guard_gaps, launcher


def validate(roster: Roster) -> None:
    """Raise ConfigError for any key, token or agent that could not be used."""
    for slot in roster.slots:
        if slot.named or not (slot.missing or slot.claimed_pubkey):
            slot.identity()
    for token in roster.tokens:
        token.check()
    keyless = [agent for agent in roster.agents.values() if agent.slot.missing]
    if not keyless:
        roster.team  # noqa: B018
    for agent in roster.select([]):
        launcher.check(roster, agent)


def describe_agent(roster: Roster, agent: Agent, redact: Redactor) -> dict[str, object]:
    """Return the agent's entry in `beekeep check --json`."""
    pubkey = None if agent.slot.missing else agent.slot.pubkey()
    return {
        "name": agent.name,
        "npub": pubkey and npub(pubkey),
        "pubkey": pubkey,
        "command": redact(shlex.join(agent.table.command)),
        "workdir": str(agent.workdir),
        "home": launcher.environment_of(agent).get("HOME"),
        "mcp_servers": ["chat", *agent.table.mcp_servers],
        "respond_to": agent.table.respond_to,
        "permissions": agent.table.permissions,
        "unasked": guard_gaps.runs_unasked(agent, quirks_for(agent.table.command)),
        "cannot_trip": _cannot_trip(roster, agent),
        "sandbox": "off" if launcher.missing_boundary(agent) else "on",
        "environment": sorted(launcher.environment_of(agent)),
    }


def warnings_for(roster: Roster) -> Iterator[str]:
    for path in roster.exposed_files():
        yield f"other users can read a secret. Run: chmod 600 {shlex.quote(str(path))}"
    for problem in alarm_routes.route_warnings(roster.file.alarms):
        yield f"{problem}. In [alarms.routes], {alarm_routes.REMEDY}."
    for agent in roster.agents.values():
        yield from _agent_warnings(roster, agent)
        yield from _gap_warnings(roster, agent)
    if shared := [agent.name for agent in roster.agents.values() if not agent.table.worktrees]:
        yield (
            f"all threads of {', '.join(shared)} share a folder, so two turns can change the same "
            "files. `worktrees = true` gives each thread its own."
        )


def _agent_warnings(roster: Roster, agent: Agent) -> Iterator[str]:
    table, people = agent.table, roster.file.people.values()
    if agent.slot.missing:
        yield f"{agent.name} has no key yet. `beekeep init` or `beekeep up` makes it."
    if why := launcher.missing_boundary(agent):
        yield f"there is no boundary ({why}): an agent's shell can read every key and the ledger."
    elif os.geteuid() == 0:
        yield "the sandbox cannot hold an agent that runs as root. Use an ordinary user."
    if table.command == launcher.SCRIPTED:
        yield "the built-in scripted agent has no model. Set `command` to a real ACP agent."
    if table.respond_to == "anyone" and table.permissions == "allow":
        yield f"anyone on the relay can have {agent.name} run commands on this host."
    if table.permissions == "ask" and not any("approver" in person.roles for person in people):
        yield 'nobody has the role "approver", so every permission request is denied.'
    if table.respond_to != "anyone" and not people:
        yield "[people] lists nobody, so nobody can ask the agents anything."
    if table.activity_frames and not table.auth_tag:
        yield f"`activity_frames` needs an owner. Run: beekeep agent attest {agent.name}"
    if table.respond_to == "owners" and not any("owner" in person.roles for person in people):
        yield f"{agent.name} answers only owners, and nobody has that role."


def _gap_warnings(roster: Roster, agent: Agent) -> Iterator[str]:
    for each in filter(None, (agent, agent.fallback)):
        quirks = quirks_for(each.table.command)
        who = agent.name if each is agent else f"{agent.name}'s fallback"
        if guard_gaps.evades_rules(each, quirks):
            unasked = guard_gaps.runs_unasked(each, quirks)
            yield f"{who} does not ask as its rules need. It runs, {unasked}."
        if warning := unpriced_warning(roster, each):
            yield f"for {who}, {warning}"
        elif _has_cost(roster, each) is None and (
            maybe_unenforced := guard_gaps.budgets_that_cannot_trip(each, {"cost": False})
        ):
            yield (
                f"for {who}, {' and '.join(maybe_unenforced)} cannot trip unless the agent "
                "reports its cost, or [prices] has its model. `beekeep doctor` finds out."
            )


def unpriced_warning(roster: Roster, agent: Agent) -> str | None:
    """Say which of the agent's budgets cannot trip, and what to do about that."""
    if not (unenforced := _cannot_trip(roster, agent)):
        return None
    price = guard_gaps.add_a_price(agent.table.model or "")
    return f"{guard_gaps.cannot_trip(unenforced)}. Either {price}, or {guard_gaps.OTHER_BUDGETS}."


def _cannot_trip(roster: Roster, agent: Agent) -> list[str]:
    return guard_gaps.budgets_that_cannot_trip(agent, {"cost": _has_cost(roster, agent)})


def _has_cost(roster: Roster, agent: Agent) -> bool | None:
    """Return None if only running the agent can tell."""
    reports_cost = quirks_for(agent.table.command).reports_cost
    if reports_cost or price_for(agent.table.model or "", roster.prices):
        return True
    return None if roster.prices and not agent.table.model else reports_cost
