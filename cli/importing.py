"""`beekeep import buzz-acp`."""

import re
from pathlib import Path

from tomlkit import TOMLDocument

from ..app.startup import make_keys, self_command
from ..common.errors import ConfigError
from ..relay.keys import npub
from ..roster import editing
from ..roster.buzz_acp.files import read_environment
from ..roster.buzz_acp.mapping import Imported, convert
from ..roster.environment import FILE_NAME, Environment
from ..roster.fields import parse_relay_url
from ..roster.loading import Roster
from ..roster.variables import write_variables
from .common import printable


def buzz_acp(flag: Path | None, files: list[Path]) -> None:
    """Everything is checked before anything is written."""
    environment = Environment.read()
    path = environment.named_roster(flag) or Path.cwd() / FILE_NAME
    rules = [file.absolute() for file in files if file.suffix == ".toml"]
    before = Roster(path, environment) if path.exists() else None
    document, agents = editing.read(path), dict[str, Imported]()
    people = {m.pubkey: m.name for m in before.team.members if m.kind == "person"} if before else {}
    for file in (file.absolute() for file in files if file.suffix != ".toml"):
        name, found = _name_of(file), convert(file, read_environment(file), rules)
        if name in agents or (before and name in before.agents):
            raise ConfigError(
                f"There is an agent {name} already", remedy=f"Rename {file}, or leave it out"
            )
        if before and (other := before.team.get(found.key.pubkey)):
            remedy = f"Leave it out, or first take {other.name} out of the roster"
            raise ConfigError(f"{file} holds the key of {other.name}", remedy=remedy)
        _set_relay(document, found, file, is_new=not before)
        agents[name] = found
    if not agents:
        raise ConfigError("Rules alone make no agent", remedy="Give its environment file too")
    _add_people(document, agents, people)
    for name, found in agents.items():
        paths = {"prompt": f"personas/{name}.md"} if found.persona else {}
        paths |= {"env_file": f"secrets/{name}.imported.env"} if found.variables else {}
        editing.add(document, "agents", name, {"key_file": f"keys/{name}", **paths, **found.table})
        if found.heartbeat:
            editing.add(
                document, "schedules", f"{name}-heartbeat", {"agent": name, **found.heartbeat}
            )
    roster = editing.checked(document, path, environment)
    _write(roster, agents)
    _report(roster, agents)


def _name_of(file: Path) -> str:
    stem = re.sub(r"^\.?env\b\.?|\.(env|service|conf|sh)$|buzz-acp[@._-]?", "", file.name)
    return (
        re.sub(r"[^A-Za-z0-9_]+", "-", stem or file.parent.name).strip("-_")[:30].strip("-_")
        or "agent"
    )


def _set_relay(document: TOMLDocument, found: Imported, file: Path, *, is_new: bool) -> None:
    try:
        relay = parse_relay_url(found.relay)
    except ValueError as error:
        raise ConfigError(f"{file}: BUZZ_RELAY_URL is wrong", remedy=str(error)) from None
    if is_new and "relay" not in document:
        document["relay"] = relay
    if str(document.get("relay", "")).rstrip("/") != relay.rstrip("/"):
        remedy = "A roster has one relay: name a new file for this one with --roster"
        raise ConfigError(f"{file} names another relay than the roster", remedy=remedy)


def _add_people(document: TOMLDocument, agents: dict[str, Imported], known: dict[str, str]) -> None:
    ours = {found.key.pubkey for found in agents.values()}
    owners = dict.fromkeys(found.owner for found in agents.values() if found.owner)
    allowed = dict.fromkeys(pubkey for found in agents.values() for pubkey in found.allowed)
    for pubkey in (key for key in {**owners, **allowed} if key not in known and key not in ours):
        roles = {"roles": ["owner", "approver"]} if pubkey in owners else {}
        name = f"{'owner' if roles else 'person'}-{pubkey[:6]}"
        editing.add(document, "people", name, {"pubkey": npub(pubkey), **roles})
    for found in agents.values():
        can_ask = {*owners, *([*allowed, *known] if found.table["respond_to"] == "people" else ())}
        if found.table["respond_to"] != "anyone" and can_ask - ours - {found.owner, *found.allowed}:
            found.remarks.append("more people can ask it than before, as [people] is shared by all")


def _write(roster: Roster, agents: dict[str, Imported]) -> None:
    if len({found.key.pubkey for found in agents.values()}) < len(agents):
        raise ConfigError("Two of the files hold the same key", remedy="Leave one of them out")
    for name, found in agents.items():
        agent = roster.agents[name]
        is_other_key = not agent.slot.missing and agent.slot.pubkey() != found.key.pubkey
        prompt = agent.table.prompt
        if is_other_key or (prompt and prompt.exists() and agent.persona != found.persona):
            taken = agent.slot.path if is_other_key else prompt
            raise ConfigError(f"{taken} exists", remedy="Move it away: nothing is overwritten")
    for name, found in agents.items():
        agent = roster.agents[name]
        if agent.slot.missing:
            agent.slot.write(found.key.reveal()[0])
        if agent.table.prompt:
            agent.table.prompt.parent.mkdir(exist_ok=True)
            agent.table.prompt.write_text(found.persona + "\n", encoding="utf-8")
        if agent.table.env_file:
            write_variables(agent.table.env_file, found.variables)
    editing.save(roster)
    make_keys(roster, named_too=False)


def _report(roster: Roster, agents: dict[str, Imported]) -> None:
    for name, found in agents.items():
        print(f"Added {name} to {roster.path}, as {npub(found.key.pubkey)}.")
        if found.table["permissions"] == "allow":
            print(
                '  As under buzz-acp, it runs commands unasked. `permissions = "ask"` changes that.'
            )
        if found.remarks:
            print("  Not carried over as it was:")
        for notice in found.remarks:
            print(printable(f"  - {notice}"))
    command = self_command(roster)
    print(f"\nStop buzz-acp, or both will answer. Then:\n\n    {command} check\n    {command} up")
