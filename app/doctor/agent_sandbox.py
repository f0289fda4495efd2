"""Checks that an agent with a sandbox of its own, such as Codex, can use it inside beekeep's."""

from collections.abc import Mapping
from dataclasses import replace

from ...common.checks import Check, Result
from ...common.text import one_line
from ...proxy import process
from ...proxy.quirks import quirks_for
from ...roster.loading import Agent, Roster
from ...runner import launcher
from . import namespaces

# codex-acp passes the arguments after `cli` to its bundled Codex, so this tests the bubblewrap
# that Codex really uses, which may not be the host's.
_PROBE = ("cli", "sandbox", "--", "/bin/sh", "-c", ":")
_NO_SANDBOX = (
    f'or set mode = "{launcher.UNSANDBOXED_MODE}", in which it asks about nothing, so that '
    "`permissions` and `deny_commands` stop nothing, and its commands can use the network "
    "and write wherever you can"
)


async def check_own_sandbox(
    roster: Roster, agent: Agent, parent_env: Mapping[str, str]
) -> list[Result]:
    table, results = agent.table, []
    for key, command in (("command", table.command), ("fallback_command", table.fallback_command)):
        has_mode = key == "command"
        if not command or not launcher.needs_namespaces(command, table.mode if has_mode else None):
            continue
        check, label = Check("own sandbox", agent.name), quirks_for(command).label
        probe = [launcher.resolved(agent, key, command, parent_env)[0], *_PROBE]
        launch = launcher.launch_of(roster, agent, parent_env, command=probe)
        ran = await process.run(replace(launch, family="doctor"), agent.limits.start_timeout)
        if ran.ok:
            results.append(check.ok(f"{label} can run commands in a sandbox of its own"))
        elif "bwrap" in ran.how or "bubblewrap" in ran.how:
            fix = namespaces.remedy(namespaces.Host.read())
            detail = f"each command of {label}'s will fail: {_last_line(ran.how)}"
            results.append(check.fail(detail, fix=f"{fix}   # {_NO_SANDBOX}" if has_mode else fix))
        else:
            detail = f"{label}'s sandbox could not be tried: {_last_line(ran.how)}"
            results.append(check.warn(detail, fix=f"{quirks_for(command).install}   # upgrade it"))
    return results


def _last_line(text: str) -> str:
    return one_line(text.splitlines()[-1], 500)
