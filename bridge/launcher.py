"""How an agent of the roster is started. Every start goes through here."""

import os
import shutil
from collections.abc import Mapping
from pathlib import Path

from ..common.places import SELF_COMMAND
from ..common.redaction import Redactor, secret_values
from ..common.text import digest
from ..proxy import sandbox
from ..proxy.process import Launch
from ..proxy.sandbox import Sandbox
from ..roster.loading import Agent, Roster


def environment_of(agent: Agent, ours: Mapping[str, str] = os.environ) -> dict[str, str]:
    return sandbox.clean_environment(ours, agent.table.pass_env, agent.table.env)


def command_of(agent: Agent, ours: Mapping[str, str] = os.environ) -> list[str]:
    """Return the command with the full path of its program."""
    program, *arguments = agent.table.command
    if program == "beekeep":
        return [*SELF_COMMAND, *arguments]
    found = shutil.which(program, path=environment_of(agent, ours).get("PATH"))
    if found is None:
        where = "is not a program that can be run" if "/" in program else "is not on PATH"
        raise agent.error(
            "command",
            f"starts with {Redactor()(program)!r}, which {where}",
            remedy="Install it, or give its full path",
        )
    return [str(Path(found).absolute()), *arguments]


def sandbox_of(roster: Roster) -> Sandbox:
    folder, environment = roster.path.parent, roster.environment
    hidden = [
        *(roster.state_dir, folder / "keys", folder / "secrets"),
        *(secret.path for secret in roster.secret_files),
        *roster.file.hide,
        *sandbox.systemd_paths(environment.xdg_runtime_dir, environment.credentials_directory),
    ]
    personas = [agent.table.prompt for agent in roster.agents.values() if agent.table.prompt]
    return Sandbox(hidden, read_only=[roster.path, *personas])


def missing_boundary(agent: Agent) -> str | None:
    """Say why the agent would run outside a sandbox, or return None if it would run in one."""
    if agent.sandbox == "off":
        return 'the roster says sandbox = "off"'
    problem = sandbox.why_unavailable()
    if problem and agent.sandbox == "required":
        remedy = 'Install bubblewrap and allow it user namespaces, or set sandbox = "auto"'
        raise agent.error("sandbox", f"is required, but {problem}", remedy=remedy)
    return problem


def check(roster: Roster, agent: Agent) -> None:
    """Raise ConfigError for whatever would stop the agent from starting."""
    program = Path(command_of(agent)[0])
    agent.persona  # noqa: B018
    if agent.workdir.exists() and not agent.workdir.is_dir():
        raise agent.error("workdir", "is not a folder", remedy="Name the folder to work in")
    if not agent.workdir.parent.is_dir():
        problem = f"is in {agent.workdir.parent}, which does not exist"
        raise agent.error("workdir", problem, remedy="Mend the path, or make that folder")
    if missing_boundary(agent) is None:
        for key, path in (("workdir", agent.workdir), ("command", program)):
            if cover := sandbox_of(roster).hides(path):
                remedy = "Keep keys, secrets and `state_dir` apart from what agents use"
                raise agent.error(key, f"is in {cover}, which the sandbox hides", remedy=remedy)


def launch_of(roster: Roster, agent: Agent, ours: Mapping[str, str] = os.environ) -> Launch:
    agent.workdir.mkdir(exist_ok=True)
    command = command_of(agent, ours)
    if missing_boundary(agent) is None:
        command = sandbox_of(roster).wrap(command, agent.workdir)
    return Launch(command, environment_of(agent, ours), agent.workdir, family_of(roster, agent))


def family_of(roster: Roster, agent: Agent) -> str:
    """Mark the processes of this agent and ledger, whichever bridge started them."""
    return f"{agent.slot.pubkey()[:16]}-{digest(str(roster.state_dir.resolve()))}"


def redactor_of(roster: Roster) -> Redactor:
    passed = [secret_values(environment_of(agent)) for agent in roster.agents.values()]
    return Redactor([*roster.secrets(), *(value for values in passed for value in values)])
