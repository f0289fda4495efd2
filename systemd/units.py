"""Turns a roster into unit files."""

import math
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path
from string import Template

from ..common.errors import ConfigError, OperatorError
from ..common.network import PROXY_VARIABLES
from ..common.places import SELF_COMMAND
from ..common.text import digest
from ..proxy.sandbox import SAFE_VARIABLES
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
_SYSTEM_PATH = ("/usr/local/bin", "/usr/bin", "/bin")
# These reach a running bridge by a reload, or do not concern it.
_NOT_AN_AGENTS = {
    "agents",
    "people",
    "limits",
    "service",
    "watchdog",
    "retention",
    "alarms",
    "schedules",
    "digest",
}


def agent_unit(name: str) -> str:
    return f"beekeep-agent@{name}.service"


def ask_unit(roster: Roster, agent: Agent) -> bool | None:
    """Say whether the agent's unit was stopped on purpose, or None if it has none to ask."""
    if roster.environment.beekeep_alive_file:
        return False  # a Deployment is never meant to be without a pod, however the last one ended
    manager, unit = Manager.find(roster.environment), agent_unit(agent.name)
    if manager is None or _quoted(_literal(str(roster.path))) not in manager.installed().get(
        unit, ""
    ):
        return None
    try:
        return manager.was_stopped(unit)
    except OperatorError:
        return None


def restart_command(*, system: bool) -> list[str]:
    return ["systemctl", *([] if system else ["--user"]), "restart", "beekeep-agent@{agent}"]


def render(roster: Roster, manager: Manager, ours: Mapping[str, str]) -> dict[str, str]:
    """Return each unit's text by its name. A unit's text changes whenever it needs a restart."""
    writer = _Writer(roster, manager, ours)
    agents = roster.select([])
    everything = (
        roster.source.text,
        [(m.name, m.pubkey) for m in roster.team.members],
        roster.secrets(),
    )
    units = {agent_unit(agent.name): writer.agent(agent) for agent in agents}
    watch = ["watch", *(["--system"] if manager.system else [])]
    units[WATCH] = writer.service(
        "beekeep's watchdog", watch, roster.secrets_of("watch"), everything
    )
    units[SERVE] = writer.service(
        "beekeep's HTTP service", ["serve"], roster.secrets_of("serve"), everything
    )
    if not roster.file.relay:
        settings = (roster.relay_url, roster.state_dir)
        units[RELAY] = writer.service("beekeep's embedded relay", ["relay"], [], settings)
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
        settings = (
            roster.file.model_dump(exclude=_NOT_AN_AGENTS, warnings=False),
            agent.table.model_dump(exclude={"limits"}, warnings=False),
            (
                agent.limits,
                agent.alarm_limits,
                agent.persona,
                roster.pubkey_of(agent),
                roster.state_dir,
            ),
            [read_variables(path) for path in (variables, agent.table.env_file) if path],
        )
        table = agent.table
        return self.service(
            f"beekeep's agent {agent.name}",
            ["run", agent.name],
            roster.secrets_of(agent),
            settings,
            drain=agent.limits.drain_timeout,
            more=fill(
                "agent.service.in", variables=_plain(variables), memory=table.memory, cpu=table.cpu
            ),
        )

    def service(
        self,
        description: str,
        arguments: Sequence[str],
        secrets: Iterable[SecretFile],
        settings: object,
        drain: float = 0,
        more: str = "",
    ) -> str:
        roster, manager = self._roster, self._manager
        command = [*SELF_COMMAND, "--roster", str(roster.path), *arguments]
        follows_relay = not roster.file.relay and arguments[0] != "relay"
        return fill(
            "beekeep.service.in",
            fingerprint=digest(repr((version("beekeep"), settings))),
            description=description,
            # Units stop in the reverse order, so the relay outlasts the drain.
            after=f"After={RELAY}" if follows_relay else "",
            command=" ".join(_quoted(_literal(word)) for word in command),
            user=f"User={manager.user}" if manager.system else "",
            environment="\n".join(self._environment),
            credentials="\n".join(
                f"LoadCredential={s.credential_name}:{_plain(s.path)}" for s in secrets
            ),
            stop_timeout=math.ceil(drain) + _CLEANUP_S,
            more=more,
        )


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
