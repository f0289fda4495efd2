"""`beekeep init`, and what `beekeep up` does when there is no roster."""

import shlex
from pathlib import Path

from ..app.startup import make_keys, self_command
from ..common.errors import ConfigError
from ..proxy.quirks import KNOWN, quirks_for
from ..roster.environment import FILE_NAME, Environment
from ..roster.fields import parse_relay_url
from ..roster.loading import Roster
from ..roster.starter import write_starter
from ..runner.launcher import SCRIPTED, default_command


def run(roster_path: Path | None, relay: str | None, agent: str | None) -> None:
    environment = Environment.read()
    # A new ./roster.toml would shadow the roster that other commands find. So if there is one,
    # write another only when --relay or --agent shows that the user wants a new team.
    find = environment.named_roster if relay or agent else environment.find_roster
    path = find(roster_path) or Path.cwd() / FILE_NAME
    if not path.exists():
        write_team(path, environment, relay, agent)
    elif relay or agent:
        raise ConfigError(f"{path} exists already", remedy="Edit it, or name another folder")
    else:
        print(f"{path} exists, and is unchanged.")
    roster = Roster(path, environment)
    make_keys(roster, named_too=True)
    print(f"\nNext:\n\n    {self_command(roster)} {'check' if roster.file.relay else 'up'}")


def write_team(path: Path, environment: Environment, relay: str | None, agent: str | None) -> None:
    try:
        relay = parse_relay_url(relay) if relay else None
        named = tuple(shlex.split(agent or ""))
    except ValueError as error:
        raise ConfigError("--relay or --agent is wrong", remedy=str(error)) from None
    command = named or default_command()
    passed = quirks_for(command).model_variables
    write_starter(path, command, passed, relay=relay, own_state=path != environment.home_roster)
    print(f"Wrote a starter team to {path}: a lead, a builder and a reviewer.")
    print(_no_agent_advice() if command == SCRIPTED else f"They run on `{shlex.join(command)}`.")


def _no_agent_advice() -> str:
    ways = "".join(
        f"    {quirks.install}   # then command = {list(quirks.command)}\n".replace("'", '"')
        for quirks in KNOWN.values()
        if quirks.install
    )
    return (
        "\nNo ACP agent was found on PATH, so the team runs on a built-in scripted agent, which\n"
        "has no model. For real answers, install one and set each `command` in the roster:\n\n"
        f"{ways}"
    )
