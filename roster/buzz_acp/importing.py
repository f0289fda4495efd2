"""Adds buzz-acp's agents to a roster, with their keys, personas, variables and people."""

import re
from pathlib import Path

from tomlkit import TOMLDocument

from ...common.errors import ConfigError
from ...relay.keys import npub
from .. import editing
from ..environment import Environment
from ..fields import parse_relay_url
from ..loading import Roster
from ..variables import write_variables
from .files import read_environment
from .mapping import Imported, convert


def import_agents(
    path: Path, environment: Environment, files: list[Path]
) -> tuple[Roster, dict[str, Imported]]:
    """Return the saved roster and the new agents. Nothing is written unless every file is valid."""
    rules = [file.absolute() for file in files if file.suffix.lower() == ".toml"]
    before = Roster(path, environment) if path.exists() else None
    document, agents = editing.read(path), dict[str, Imported]()
    people = {m.pubkey: m.name for m in before.team.members if m.kind == "person"} if before else {}
    for file in (file.absolute() for file in files if file.absolute() not in rules):
        name, doubts = _name_of(file), list[str]()
        imported = convert(file, read_environment(file, doubts.append), rules)
        imported.remarks += doubts
        if name in agents or (before and name in before.agents):
            raise ConfigError(
                f"There is an agent {name} already", remedy=f"Rename {file}, or leave it out"
            )
        if before and (other := before.team.get(imported.key.pubkey)):
            remedy = f"Leave it out, or first take {other.name} out of the roster"
            raise ConfigError(f"{file} holds the key of {other.name}", remedy=remedy)
        _set_relay(document, imported, file, is_new=not before)
        agents[name] = imported
    if not agents:
        raise ConfigError("Rules alone make no agent", remedy="Give its environment file too")
    _add_people(document, agents, people)
    for name, imported in agents.items():
        paths = {"prompt": f"personas/{name}.md"} if imported.persona else {}
        paths |= {"env_file": f"secrets/{name}.imported.env"} if imported.variables else {}
        editing.add(
            document, "agents", name, {"key_file": f"keys/{name}", **paths, **imported.table}
        )
        if imported.heartbeat:
            editing.add(
                document, "schedules", f"{name}-heartbeat", {"agent": name, **imported.heartbeat}
            )
    roster = editing.checked(document, path, environment)
    _write(roster, agents)
    return roster, agents


def _name_of(file: Path) -> str:
    stem = re.sub(r"^\.?env\b\.?|\.(env|service|conf|sh)$|buzz-acp[@._-]?", "", file.name)
    return (
        re.sub(r"[^A-Za-z0-9_]+", "-", stem or file.parent.name).strip("-_")[:30].strip("-_")
        or "agent"
    )


def _set_relay(document: TOMLDocument, imported: Imported, file: Path, *, is_new: bool) -> None:
    try:
        relay = parse_relay_url(imported.relay)
    except ValueError as error:
        raise ConfigError(f"{file}: BUZZ_RELAY_URL is wrong", remedy=str(error)) from None
    if is_new and "relay" not in document:
        document["relay"] = relay
    if str(document.get("relay", "")).rstrip("/") != relay.rstrip("/"):
        remedy = "A roster has one relay: name a new file for this one with --roster"
        raise ConfigError(f"{file} names another relay than the roster", remedy=remedy)


def _add_people(document: TOMLDocument, agents: dict[str, Imported], known: dict[str, str]) -> None:
    agent_keys = {imported.key.pubkey for imported in agents.values()}
    owners = dict.fromkeys(imported.owner for imported in agents.values() if imported.owner)
    allowed = dict.fromkeys(pubkey for imported in agents.values() for pubkey in imported.allowed)
    for pubkey in (
        key for key in {**owners, **allowed} if key not in known and key not in agent_keys
    ):
        roles = {"roles": ["owner", "approver"]} if pubkey in owners else {}
        name = f"{'owner' if roles else 'person'}-{pubkey[:6]}"
        editing.add(document, "people", name, {"pubkey": npub(pubkey), **roles})
    for imported in agents.values():
        can_ask = {
            *owners,
            *([*allowed, *known] if imported.table["respond_to"] == "people" else ()),
        }
        if imported.table["respond_to"] != "anyone" and can_ask - agent_keys - {
            imported.owner,
            *imported.allowed,
        }:
            imported.remarks.append(
                "more people can ask it than before, as [people] is shared by all"
            )


def _write(roster: Roster, agents: dict[str, Imported]) -> None:
    if len({imported.key.pubkey for imported in agents.values()}) < len(agents):
        raise ConfigError("Two of the files hold the same key", remedy="Leave one of them out")
    for name, imported in agents.items():
        agent = roster.agents[name]
        is_other_key = not agent.slot.missing and agent.slot.pubkey() != imported.key.pubkey
        prompt = agent.table.prompt
        if is_other_key or (prompt and prompt.exists() and agent.persona != imported.persona):
            taken = agent.slot.path if is_other_key else prompt
            raise ConfigError(f"{taken} exists", remedy="Move it away: nothing is overwritten")
    for name, imported in agents.items():
        agent = roster.agents[name]
        if agent.slot.missing:
            agent.slot.write(imported.key.reveal()[0])
        if agent.table.prompt:
            agent.table.prompt.parent.mkdir(exist_ok=True)
            agent.table.prompt.write_text(imported.persona + "\n", encoding="utf-8")
        if agent.table.env_file:
            write_variables(agent.table.env_file, imported.variables)
    editing.save(roster)
