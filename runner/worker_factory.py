"""Makes workers from a roster's agents, with their usual sandbox, guards and budgets."""

from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from .. import prompts
from ..chat.threads import Thread
from ..common import clock
from ..common.errors import first_cause
from ..common.permissions import Rules
from ..common.places import owners_cache
from ..common.redaction import Redactor, secret_values
from ..common.stored_keys import Fields, stored_key
from ..common.text import one_line
from ..ledger import pauses, turns
from ..ledger.database import Ledger
from ..ledger.pauses import Pause
from ..proxy import process
from ..proxy.guards.turn import Ending
from ..proxy.process import CannotStart, Launch
from ..proxy.quirks import quirks_for
from ..proxy.running import Handlers
from ..proxy.sandbox import SAFE_VARIABLES
from ..roster.loading import Agent, Roster
from . import charging, host_locks, launcher
from .charging import PAUSING, Payer
from .host_locks import HostSessions
from .session import StartFailed, open_session
from .worker_session import Paused, WorkerSession
from .workers import Ask, CommandResult, Halted, Worker, Workspace

# beekeep sets this variable, but the first release hashed it, so stored verdicts depend on it.
_IN_THE_FIRST_RELEASE = {("ENABLE_CLAUDEAI_MCP_SERVERS", "false")}


async def refuse_pause(agent: Agent, pause: Pause) -> None:
    raise Paused(agent, pause.reason)


def scratch_dir_for(family: str) -> Path:
    """Return a folder in the cache. The roster's folder may be inside the user's checkout."""
    return owners_cache().with_name("checkouts") / family


async def run_command(launch: Launch, timeout_s: float) -> CommandResult:
    try:
        return CommandResult(*await process.run(launch, timeout_s))
    except* CannotStart as errors:
        problem = f"Cannot start {first_cause(errors)}"
    raise Halted(problem, remedy="Install it, or mend its path")


@dataclass(frozen=True)
class WorkerFactory:
    """Makes the workers for one review, build, task or trial.

    Their turns all count against the budgets of `thread`, and `handlers` decides their permission
    requests.
    """

    roster: Roster
    ledger: Ledger
    redact: Redactor
    thread: Thread
    origin: str
    family: str
    """Labels the workers' processes and scratch folders, so they can be removed after a crash."""
    handlers: Callable[[Agent], Handlers]
    """Returns the handlers of an agent's permission requests and questions, for one turn."""
    wait_out_pause: Callable[[Agent, Pause], Awaitable[None]] = refuse_pause
    """Called while an agent is paused. When it returns, the pause is checked again."""
    host: HostSessions = field(default_factory=lambda: HostSessions(Path(), None))
    current_rules: Callable[[Agent], Rules] = lambda agent: agent.rules
    """Returns an agent's rules after any reload."""
    may_fall_back: bool = True
    allows: bool = False
    """Whether `handlers` permit what the agent's rules would ask a person about: `--allow`."""
    _subjects: list[str] = field(default_factory=list, init=False)

    @contextmanager
    def working_on(self, result_id: str) -> Iterator[None]:
        """File the turns of this block under the id of a task, a review or a build."""
        self._subjects.append(result_id)
        try:
            with host_locks.under_way(self.roster.state_dir, result_id):
                yield
        finally:
            self._subjects.remove(result_id)

    def worker(self, agent: Agent) -> Worker:
        identity = identity_of(agent, allows=self.allows)
        return Worker(agent.name, identity, self.workspace(agent), partial(self._session, agent))

    def workspace(self, agent: Agent) -> Workspace:
        async def run(command: Sequence[str], folder: Path, timeout_s: float) -> CommandResult:
            ran = await run_command(self._launch(agent, folder, command), timeout_s)
            return ran._replace(how=self.redact(ran.how))

        return Workspace(scratch_dir_for(self.family), run, agent.table.worktree_setup or ())

    def _launch(self, agent: Agent, folder: Path, command: Sequence[str]) -> Launch:
        launch = launcher.launch_of(self.roster, agent, folder=folder, command=command)
        return replace(launch, family=self.family)

    async def _when_free(self, agent: Agent) -> Agent:
        """Wait until the agent or its fallback is not paused, and return that one."""
        pubkey = self.roster.pubkey_of(agent)
        agent = agent if self.may_fall_back else _without_fallback(agent)
        while True:
            chosen, pause = await self.ledger.read(pauses.choose, agent, pubkey, clock.now())
            if pause is None or clock.now() >= pause.until:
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
        else:  # we can deny a tool call only if the agent asks first
            plan = replace(plan, rules=replace(plan.rules, policy="ask"), current_rules=None)
        # A worker's turn cannot wake another agent, so it does not count as a hop in a chain.
        # The budgets and the number of attempts and runs limit it instead.
        payer = Payer(agent, self.roster.pubkey_of(agent), self.thread, self.origin)
        asker = await self.ledger.read(turns.asker_of, self.origin)
        payer = payer.asked_by(asker, self.roster.team)
        try:
            async with self.host.place(), open_session(plan) as session:
                yield WorkerSession(
                    self.ledger, payer, session, self.handlers, tools_allowed, [*self._subjects]
                ).ask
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
        await self.ledger.write(charging.pause, agent, ending, failure.login_advice, clock.now())
        return Paused(agent, found.outcome)

    def _not_started(self, agent: Agent, detail: str) -> Halted:
        problem = f"{agent.name} did not start: {one_line(self.redact(detail), 300)}"
        return Halted(problem, remedy="Run `beekeep doctor`")


def identity_of(agent: Agent, *, allows: bool) -> str:
    """Hash the settings that decide how an agent works. Each stored verdict's key includes this.

    Variables are included, since one may choose the model. Secrets, general variables such as PATH,
    and those that beekeep itself adds are left out, so that a new key or another shell changes
    nothing.
    """
    env, table, rules = launcher.environment_of(agent), agent.table, agent.rules
    added_by_beekeep = (
        quirks_for(table.command).env.items() - table.env.items() - _IN_THE_FIRST_RELEASE
    )
    secrets = secret_values(env)
    chosen = sorted(
        (k, v)
        for k, v in env.items() - added_by_beekeep
        if k not in SAFE_VARIABLES and v not in secrets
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
