"""Works out an agent's command, environment and sandbox. Every start of an agent uses this.

`parent_env` is the environment that the agent inherits from. It is this process's own, except that
`beekeep doctor` passes that of the agent's systemd unit.
"""

import os
import shutil
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ..common.errors import ConfigError
from ..common.places import SELF_COMMAND, owners_cache
from ..common.redaction import Redactor, proxy_secrets, secret_values
from ..common.stored_keys import stored_key
from ..common.text import digest, one_line
from ..proxy import sandbox
from ..proxy.frames import Message
from ..proxy.process import Launch
from ..proxy.quirks import KNOWN, quirks_for
from ..proxy.sandbox import Sandbox
from ..roster.loading import Agent, Roster
from ..roster.variables import proxy_file, read_variables
from . import git_identity, ssh_config, version_managers
from .session import SessionPlan

UNSANDBOXED_MODE = "agent-full-access"
SCRIPTED = ("beekeep", "scripted-agent")
"""The command of the built-in agent, which has no model."""


def default_command() -> Sequence[str]:
    """Return the command of the first known ACP agent on PATH, or else SCRIPTED."""
    installed = (quirks.command for quirks in KNOWN.values() if shutil.which(quirks.command[0]))
    return next(installed, SCRIPTED)


def environment_of(agent: Agent, parent_env: Mapping[str, str] = os.environ) -> dict[str, str]:
    table = agent.table
    if table.home:
        inherited = {k: v for k, v in parent_env.items() if not k.startswith("XDG_")}
        parent_env = version_managers.folders(parent_env) | inherited | {"HOME": str(table.home)}
    from_file = read_variables(table.env_file) if table.env_file else {}
    own = quirks_for(table.command).env | from_file | table.env
    return sandbox.clean_environment(parent_env, table.pass_env, own)


def servers_of(agent: Agent, parent_env: Mapping[str, str] = os.environ) -> list[Message]:
    """Return the agent's own MCP servers, as ACP lists them."""
    environment, servers = environment_of(agent, parent_env), []
    for name, table in agent.table.mcp_servers.items():
        token = environment.get(table.token_env or "")
        if table.command:
            program, *arguments = resolved(agent, f"mcp_servers.{name}", table.command, parent_env)
            given = table.env | ({table.token_env: token} if table.token_env and token else {})
            variables = [{"name": key, "value": value} for key, value in given.items()]
            entry: Message = {"command": program, "args": arguments, "env": variables}
        else:
            headers = [{"name": "Authorization", "value": f"Bearer {token}"}] if token else []
            entry = {"type": "http", "url": table.url, "headers": headers}
        servers.append({"name": name, **entry})
    return servers


def resolved(
    agent: Agent, key: str, command: Sequence[str], parent_env: Mapping[str, str] = os.environ
) -> list[str]:
    """Return the command with its program's full path. An error names the roster's `key`."""
    program, *arguments = command
    if program == "beekeep":
        return [*SELF_COMMAND, *arguments]
    found = shutil.which(program, path=environment_of(agent, parent_env).get("PATH"))
    if found is None:
        where = "is not a program that can be run" if "/" in program else "is not on PATH"
        raise agent.error(
            key,
            f"starts with {Redactor()(program)!r}, which {where}",
            remedy="Install it, or give its full path",
        )
    return [str(Path(found).absolute()), *arguments]


def sandbox_of(roster: Roster) -> Sandbox:
    """Return the sandbox that hides the team's keys, secrets and state from its agents."""
    folder, environment = roster.path.parent, roster.environment
    hidden = [
        *(roster.state_dir, folder / "keys", folder / "secrets"),
        *(secret.path for secret in roster.secret_files),
        *filter(None, (agent.table.env_file for agent in roster.agents.values())),
        *roster.file.hide,
        *sandbox.systemd_paths(environment.xdg_runtime_dir, environment.credentials_directory),
    ]
    if any(agent.table.owns for agent in roster.agents.values()):
        # The bridge reads the files that a cached index names, so no agent may alter the cache.
        with suppress(OSError):
            owners_cache().mkdir(mode=0o700, parents=True, exist_ok=True)
        hidden.append(owners_cache())
    personas = [agent.table.prompt for agent in roster.agents.values() if agent.table.prompt]
    return Sandbox(hidden, read_only=[roster.path, *personas])


def mounts_of(roster: Roster, agent: Agent) -> list[Path]:
    """List the paths that the agent's sandbox hides or makes read-only, each by its own mount."""
    if missing_boundary(agent):
        return []
    box = sandbox_of(roster)
    hidden = set(box.hidden)
    return sorted({*box.read_only, *(path for path in hidden if hidden.isdisjoint(path.parents))})


def missing_boundary(agent: Agent) -> str | None:
    """Say why the agent would run outside a sandbox, or return None if it would run in one."""
    if agent.sandbox == "off":
        return 'the roster says sandbox = "off"'
    problem = sandbox.why_unavailable()
    if problem and agent.sandbox == "required":
        remedy = 'Install bubblewrap and allow it user namespaces, or set sandbox = "auto"'
        raise agent.error("sandbox", f"is required, but {problem}", remedy=remedy)
    return problem


def needs_namespaces(command: Sequence[str], mode: str | None) -> bool:
    """Say whether the agent will put its commands in a sandbox of its own."""
    is_off = (mode or "").casefold() in (UNSANDBOXED_MODE, "full access")  # its id, or its name
    return quirks_for(command).has_own_sandbox and not is_off


def check(roster: Roster, agent: Agent, parent_env: Mapping[str, str] = os.environ) -> None:
    """Raise ConfigError for whatever would stop the agent from starting."""
    try:
        _check(roster, agent, parent_env)
    except OSError as error:
        problem = f"names {one_line(str(error.filename), 200)}: {error.strerror}"
        place = ("agents", agent.name)
        raise roster.source.error(place, problem, remedy="Mend the path, or its owner") from None


def _check(roster: Roster, agent: Agent, parent_env: Mapping[str, str]) -> None:
    table = agent.table
    folders = [("workdir", agent.workdir), *(("workdirs", f) for f in table.workdirs.values())]
    programs = [
        (key, Path(resolved(agent, key, command, parent_env)[0]))
        for key, command in (
            ("command", table.command),
            ("fallback_command", table.fallback_command),
        )
        if command
    ]
    agent.persona  # noqa: B018
    servers_of(agent, parent_env)
    if table.env_file and not table.env_file.is_file():
        raise agent.error("env_file", "is not a file", remedy="Write it, or mend the path")
    for key, folder in folders:
        if folder.exists() and not folder.is_dir():
            raise agent.error(key, "is not a folder", remedy="Name the folder to work in")
        if not folder.parent.is_dir():
            problem = f"is in {folder.parent}, which does not exist"
            raise agent.error(key, problem, remedy="Mend the path, or make that folder")
        if table.worktrees and not (folder / ".git").exists():
            remedy = "Name the top folder of a git checkout, or remove `worktrees`"
            raise agent.error(key, "is not a repository", remedy=remedy)
    folders += [("home", table.home)] if table.home else []
    folders += [("worktrees", roster.worktrees_dir)] if table.worktrees else []
    for key, path in (*folders, *programs) if missing_boundary(agent) is None else ():
        if hidden_folder := sandbox_of(roster).hides(path):
            remedy = "Keep keys, secrets and `state_dir` apart from what agents use"
            raise agent.error(key, f"is in {hidden_folder}, which the sandbox hides", remedy=remedy)


def launch_of(
    roster: Roster,
    agent: Agent,
    parent_env: Mapping[str, str] = os.environ,
    *,
    folder: Path | None = None,
    command: Sequence[str] = (),
) -> Launch:
    """Prepare to start the agent, or another `command` with the agent's sandbox and variables."""
    folder, environment = folder or agent.workdir, environment_of(agent, parent_env)
    folder.mkdir(exist_ok=True)
    if agent.table.home:
        agent.table.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        version_managers.share_default_versions(parent_env, agent.table.home)
        git_identity.provide(agent.name, folder, parent_env, environment)
    command = command or resolved(agent, "command", agent.table.command, parent_env)
    if missing_boundary(agent) is None:
        copies = ssh_config.copies(roster.state_dir / "ssh")
        command = replace(sandbox_of(roster), replaced=copies).wrap(command, folder)
    return Launch(command, environment, folder, family_of(roster, agent))


def plan_for(
    roster: Roster,
    agent: Agent,
    system_prompt: str,
    redact: Redactor,
    parent_env: Mapping[str, str] = os.environ,
    *,
    folder: Path | None = None,
) -> SessionPlan:
    """Return the plan for a session of the agent. The caller adds any MCP servers."""
    # Run from the user's shell, the agent's own login command would write to the wrong home.
    advice = f"run `beekeep agent login {agent.name}`" if agent.table.home else None
    return SessionPlan(
        launch_of(roster, agent, parent_env, folder=folder),
        agent.table.command,
        folder or agent.workdir,
        system_prompt,
        redact,
        agent.limits,
        agent.rules,
        agent.settings,
        login_advice=advice,
        prices=lambda: roster.prices,
    )


def setup_key(agent: Agent, folder: Path) -> str:
    """Hash what a session was started with. It can be restored only with the same."""
    return stored_key(agent.table.command, folder, agent.settings)


def family_of(roster: Roster, agent: Agent) -> str:
    """Return the label for this agent's processes. It is the same after a bridge restarts."""
    return f"{agent.slot.pubkey()[:16]}-{digest(str(roster.state_dir.resolve()))}"


def redactor_of(roster: Roster) -> Redactor:
    return Redactor(secrets_to_mask(roster))


def secrets_to_mask(roster: Roster) -> list[str]:
    """List the roster's secrets, and those in every agent's environment."""
    passed = [secret_values(environment_of(agent)) for agent in roster.agents.values()]
    with suppress(ConfigError):
        passed.append(proxy_secrets(read_variables(proxy_file(roster))))
    return [*roster.secrets(), *(value for values in passed for value in values)]
