"""Turns a roster into unit files."""

import math
import os
import re
import shlex
from collections.abc import Mapping, Sequence
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path
from string import Template

from ..common.errors import ConfigError, OperatorError
from ..common.network import PROXY_VARIABLES
from ..common.places import SELF_COMMAND
from ..common.text import digest
from ..proxy.sandbox import SAFE_VARIABLES
from ..roster.changes import fixed_settings
from ..roster.keyring import SecretFile
from ..roster.loading import Agent, Roster
from ..roster.variables import proxy_file, read_variables
from ..runner.version_managers import lasting
from .manager import Manager

TARGET = "beekeep.target"
RELAY = "beekeep-relay.service"
WATCH = "beekeep-watch.service"
SERVE = "beekeep-serve.service"

_CLEANUP_S = 30  # after the drain: ending process trees, and the last posts
_SET_BY_SYSTEMD = ("LOGNAME", "SHELL", "TERM", "TMPDIR", "USER")
_RELOAD = "ExecReload=/bin/sh -c 'kill -USR1 $MAINPID'"
_SYSTEM_PATH = ("/usr/local/bin", "/usr/bin", "/bin")


def agent_unit(name: str) -> str:
    return f"beekeep-agent@{name}.service"


def ask_unit(roster: Roster, agent: Agent) -> bool | None:
    """Say whether the agent's unit was stopped on purpose, or None if it has none to ask."""
    if roster.environment.beekeep_alive_file:
        return False  # a Deployment is never meant to be without a pod, however the last one ended
    manager, unit = Manager.find(roster.environment), agent_unit(agent.name)
    if manager is None or installed_text(roster, unit) is None:
        return None
    try:
        return manager.was_stopped(unit)
    except OperatorError:
        return None


def installed_text(roster: Roster, unit: str) -> str | None:
    """Return the text of a unit, if it is installed for this roster."""
    manager = Manager.find(roster.environment)
    text = manager.installed().get(unit, "") if manager else ""
    return text if _quoted(_literal(str(roster.path))) in text else None


def environment_in(text: str) -> dict[str, str]:
    """Return the variables that `render` wrote into a unit."""
    lines = (line.removeprefix("Environment=") for line in re.findall("(?m)^Environment=.*", text))
    pairs = (shlex.split(line)[0].replace("%%", "%").partition("=") for line in lines)
    return {name: value for name, _, value in pairs}


def restart_command(*, system: bool) -> list[str]:
    return ["systemctl", *([] if system else ["--user"]), "restart", "beekeep-agent@{agent}"]


def render(roster: Roster, manager: Manager, ours: Mapping[str, str]) -> dict[str, str]:
    """Return each unit's text by its name. The text changes only for what a reload cannot apply."""
    writer = _Writer(roster, manager, ours)
    agents = roster.select([])
    units = {agent_unit(agent.name): writer.agent(agent) for agent in agents}
    watch = ["watch", *(["--system"] if manager.system else [])]
    units[WATCH] = writer.service("beekeep's watchdog", watch, roster.secrets_of("watch"))
    units[SERVE] = writer.service("beekeep's HTTP service", ["serve"], roster.secrets_of("serve"))
    if not roster.file.relay:
        units[RELAY] = writer.service("beekeep's embedded relay", ["relay"], [])
    wanted_by = "multi-user.target" if manager.system else "default.target"
    return {**units, TARGET: fill("beekeep.target.in", units=" ".join(units), wanted_by=wanted_by)}


def fill(template: str, /, **values: object) -> str:
    text = files(__package__).joinpath(template).read_text("utf-8")
    # A line that holds only an empty value goes with it.
    for name in [name for name, value in values.items() if value == ""]:
        text = text.replace(f"\n${name}\n", "\n")
    return Template(text).substitute(values).rstrip() + "\n"


class _Writer:
    def __init__(self, roster: Roster, manager: Manager, ours: Mapping[str, str]) -> None:
        self._roster = roster
        self._manager = manager
        kept = {
            name: ours[name]
            for name in SAFE_VARIABLES
            if name in ours and name not in (*_SET_BY_SYSTEMD, *PROXY_VARIABLES)
        }
        # The installer's own PATH: it finds each agent, its interpreter and its tools.
        folders = [*map(lasting, ours.get("PATH", "").split(os.pathsep)), *_SYSTEM_PATH]
        path = os.pathsep.join(dict.fromkeys(each for each in folders if each.startswith("/")))
        self._environment = [
            f"Environment={_quoted(f'{k}={v}')}" for k, v in {**kept, "PATH": path}.items()
        ]
        # Anyone can read a unit, and could guess a password from its digest. So the proxy's
        # settings stay in their file, whose date marks a change.
        if os.access(proxy := proxy_file(roster), os.F_OK):
            self._environment.append(f"# Proxy settings: {proxy.stat().st_mtime_ns}")
            self._environment.append(f"EnvironmentFile=-{_plain(proxy)}")

    def agent(self, agent: Agent) -> str:
        roster, variables = self._roster, agent.variables_file
        table = agent.table
        return self.service(
            f"beekeep's agent {agent.name}",
            ["run", agent.name],
            roster.secrets_of(agent),
            read_variables(variables),
            drain=agent.limits.drain_timeout,
            more=fill(
                "agent.service.in", variables=_plain(variables), memory=table.memory, cpu=table.cpu
            ),
        )

    def service(
        self,
        description: str,
        arguments: Sequence[str],
        secrets: Sequence[SecretFile],
        variables: Mapping[str, str] | None = None,
        drain: float = 0,
        more: str = "",
    ) -> str:
        roster, manager = self._roster, self._manager
        command = [*SELF_COMMAND, "--roster", str(roster.path), *arguments]
        follows_relay = not roster.file.relay and arguments[0] != "relay"
        settings: object = (fixed_settings(roster), roster.state_dir)
        if arguments[0] == "relay":
            settings = (roster.relay_url, roster.state_dir)
        # systemd copies each credential as the unit starts, so a changed one needs a restart.
        copied = [_contents(secret) for secret in secrets]
        return fill(
            "beekeep.service.in",
            fingerprint=digest(repr((version("beekeep"), settings, variables, copied))),
            description=description,
            # Units stop in the reverse order, so the relay outlasts the drain.
            after=f"After={RELAY}" if follows_relay else "",
            command=" ".join(_quoted(_literal(word)) for word in command),
            reload="" if arguments[0] == "relay" else _RELOAD,
            user=f"User={manager.user}" if manager.system else "",
            environment="\n".join(self._environment),
            credentials="\n".join(
                f"LoadCredential={s.credential_name}:{_plain(s.path)}" for s in secrets
            ),
            stop_timeout=math.ceil(drain) + _CLEANUP_S,
            more=more,
        )


def _contents(secret: SecretFile) -> str | None:
    try:
        return secret.read()
    except ConfigError:
        return None


def _plain(value: str | Path) -> str:
    """Spell a value for a setting that takes the rest of its line."""
    if not str(value).isprintable():
        remedy = "Remove the line break or control character from it"
        raise ConfigError(f"{str(value)!r} cannot be written in a unit file", remedy=remedy)
    return str(value).replace("%", "%%")


def _literal(argument: str) -> str:
    return argument.replace("$", "$$")


def _quoted(word: str) -> str:
    escaped = re.sub(r'(["\\])', r"\\\1", _plain(word))
    return escaped if re.fullmatch(r"[\w@%+=:,./-]+", escaped) else f'"{escaped}"'
