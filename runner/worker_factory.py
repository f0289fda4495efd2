"""Makes a roster's agent a worker: sandboxed, guarded by the turn proxy, and under its budgets."""

import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from .. import prompts
from ..chat.threads import Thread
from ..common.errors import first_cause
from ..common.permissions import Rules
from ..common.places import owners_cache
from ..common.redaction import Redactor, secret_values
from ..common.stored_keys import Fields, stored_key
from ..common.text import one_line
from ..ledger import pauses
from ..ledger.database import Ledger
from ..ledger.pauses import Pause
from ..proxy import process
from ..proxy.guards.turn import Ending
from ..proxy.process import CannotStart, Launch
from ..proxy.quirks import quirks_for
from ..proxy.running import Handlers
from ..proxy.sandbox import SAFE_VARIABLES
from ..roster.loading import Agent, Roster
from . import charging, launcher
from .charging import PAUSING, Payer
from .claims import HostSessions
from .session import StartFailed, open_session
from .worker_session import Paused, WorkerSession
from .workers import Ask, CommandResult, Halted, Worker, Workspace

# The first release counted this variable of ours, so its stored verdicts depend on it.
_IN_THE_FIRST_RELEASE = {("ENABLE_CLAUDEAI_MCP_SERVERS", "false")}


async def refuse_pause(agent: Agent, pause: Pause) -> None:
    raise Paused(agent, pause.reason)


def scratch_dir_for(family: str) -> Path:
    """Not beside the roster, which may itself be in the user's checkout."""
    return owners_cache().with_name("checkouts") / family


async def run_command(launch: Launch, at_most: float) -> CommandResult:
    try:
        return CommandResult(*await process.run(launch, at_most))
    except* CannotStart as errors:
        problem = f"Cannot start {first_cause(errors)}"
    raise Halted(problem, remedy="Install it, or mend its path")


@dataclass(frozen=True)
class WorkerFactory:
    """Where one piece of work is done: whose thread it counts against, and who permits a tool."""

    roster: Roster
    ledger: Ledger
    redact: Redactor
    thread: Thread
    origin: str
    family: str
    """Marks its processes and its folders, for whoever clears up after a crash."""
    handlers: Callable[[Agent], Handlers]
    """Returns what decides on an agent's requests, for one turn."""
    wait_out_pause: Callable[[Agent, Pause], Awaitable[None]] = refuse_pause
    """Returns when it is worth looking at the pause again."""
    host: HostSessions = field(default_factory=lambda: HostSessions(Path(), None))
    current_rules: Callable[[Agent], Rules] = lambda agent: agent.rules
    """Returns an agent's rules after any reload."""
    may_fall_back: bool = True
    allows: bool = False
    """`handlers` grant, unasked, what an agent's rules would ask about."""

    def worker(self, agent: Agent) -> Worker:
        identity = identity_of(agent, allows=self.allows)
        return Worker(agent.name, identity, self.workspace(agent), partial(self._session, agent))

    def workspace(self, agent: Agent) -> Workspace:
        async def run(command: Sequence[str], folder: Path, at_most: float) -> CommandResult:
            ran = await run_command(self._launch(agent, folder, command), at_most)
            return ran._replace(how=self.redact(ran.how))

        return Workspace(scratch_dir_for(self.family), run, agent.table.worktree_setup or ())

    def _launch(self, agent: Agent, folder: Path, command: Sequence[str]) -> Launch:
        launch = launcher.launch_of(self.roster, agent, folder=folder, command=command)
        return replace(launch, family=self.family)

    async def _when_free(self, agent: Agent) -> Agent:
        """Return the agent, or its fallback, once no pause holds it."""
        pubkey = self.roster.pubkey_of(agent)
        agent = agent if self.may_fall_back else _without_fallback(agent)
        while True:
            chosen, pause = await self.ledger.read(pauses.choose, agent, pubkey, time.time())
            if pause is None or time.time() >= pause.until:
                return chosen
            await self.wait_out_pause(agent, pause)

    @asynccontextmanager
    async def _session(
        self, agent: Agent, folder: Path, *, tools_allowed: bool = True
    ) -> AsyncIterator[Ask]:
        agent = await self._when_free(agent)
        system_prompt = prompts.text("review/system")
        plan = launcher.plan_for(self.roster, agent, system_prompt, self.redact, folder=folder)
        plan = replace(plan, launch=replace(plan.launch, family=self.family))
        plan = replace(plan, current_rules=partial(self.current_rules, agent))
        if tools_allowed:
            plan = replace(plan, servers=lambda acp: launcher.servers_of(agent))
        else:  # its tools can be refused only if it asks
            plan = replace(plan, rules=replace(plan.rules, policy="ask"), current_rules=None)
        # It wakes no agent, so it is no hop: attempts and runs bound it, and the budgets.
        payer = Payer(agent, self.roster.pubkey_of(agent), self.thread, self.origin)
        try:
            async with self.host.place(), open_session(plan) as session:
                yield WorkerSession(self.ledger, payer, session, self.handlers, tools_allowed).ask
        except (ExceptionGroup, CannotStart, StartFailed) as errors:
            if isinstance(error := first_cause(errors), CannotStart):
                raise self._not_started(agent, str(error)) from None
            if isinstance(error, StartFailed):
                raise await self._after_failed_start(agent, error) from None
            raise error from None

    async def _after_failed_start(self, agent: Agent, failure: StartFailed) -> Halted:
        if (found := failure.finding).outcome not in PAUSING:
            return self._not_started(agent, found.detail)
        ending = Ending(found.outcome, detail=found.detail)
        await self.ledger.write(charging.pause, agent, ending, failure.login_advice, time.time())
        return Paused(agent, found.outcome)

    def _not_started(self, agent: Agent, detail: str) -> Halted:
        problem = f"{agent.name} did not start: {one_line(self.redact(detail), 300)}"
        return Halted(problem, remedy="Run `beekeep doctor`")


def identity_of(agent: Agent, *, allows: bool) -> str:
    """Hash what decides how an agent works. It is part of each stored verdict's key.

    A variable may choose the model, so variables count. A renewed key, another shell's PATH and
    the variables that beekeep itself adds do not.
    """
    env, table, rules = launcher.environment_of(agent), agent.table, agent.rules
    ours = quirks_for(table.command).env.items() - table.env.items() - _IN_THE_FIRST_RELEASE
    secrets = secret_values(env)
    chosen = sorted(
        (k, v) for k, v in env.items() - ours if k not in SAFE_VARIABLES and v not in secrets
    )
    permitted = Fields(
        "Rules",
        policy=rules.policy,
        allow_kinds=rules.allow_kinds,
        deny_kinds=rules.deny_kinds,
        allow_commands=rules.allow_commands,
        deny_commands=rules.deny_commands,
    )
    model = (table.command, table.home, chosen, agent.settings)
    return stored_key(model, (permitted, allows, table.worktree_setup))


def _without_fallback(agent: Agent) -> Agent:
    return replace(agent, table=agent.table.model_copy(update={"fallback_command": None}))
