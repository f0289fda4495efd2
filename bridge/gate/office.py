"""Makes a roster's agent a worker: sandboxed, guarded by the turn proxy, and under its budgets."""

import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

import anyio

from ... import prompts
from ...chat.threads import Thread
from ...common.errors import first_cause
from ...common.places import owners_cache
from ...common.redaction import Redactor, secret_values
from ...common.spend import Spend
from ...common.text import digest, one_line
from ...ledger import pauses
from ...ledger.database import Ledger
from ...ledger.pauses import Pause
from ...owners.workshop.workers import Ask, Halted, Ran, Shop, Worker
from ...proxy import process
from ...proxy.guards.record import ToolCall
from ...proxy.guards.turn import Ending
from ...proxy.process import CannotStart, Launch
from ...proxy.sandbox import SAFE_VARIABLES
from ...proxy.session import Session, SessionFailed, open_agent
from ...roster.loading import Agent, Roster
from ...runner import launcher
from ...runner.claims import HostSessions
from ..settlement import PAUSING, Report
from . import metering
from .sitting import Paused, Sitting


async def refuse_pause(agent: Agent, pause: Pause) -> None:
    raise Paused(agent, pause.reason)


def yard_for(family: str) -> Path:
    """Not beside the roster, which may itself be in the user's checkout."""
    return owners_cache().with_name("checkouts") / family


async def run_command(launch: Launch, at_most: float) -> Ran:
    try:
        return Ran(*await process.run(launch, at_most))
    except* CannotStart as errors:
        problem = f"Cannot start {first_cause(errors)}"
    raise Halted(problem, remedy="Install it, or mend its path")


@dataclass(frozen=True)
class Office:
    """Where one piece of work is done: whose thread it counts against, and who permits a tool."""

    roster: Roster
    ledger: Ledger
    redact: Redactor
    thread: Thread
    origin: str
    family: str
    """Marks its processes and its folders, for whoever clears up after a crash."""
    permit: Callable[[Agent, ToolCall], Awaitable[bool]]
    sit_out: Callable[[Agent, Pause], Awaitable[None]] = refuse_pause
    """Returns when it is worth looking at the pause again."""
    host: HostSessions = field(default_factory=lambda: HostSessions(Path(), None))
    may_fall_back: bool = True
    allows: bool = False
    """`permit` grants, unasked, what an agent's rules would ask about."""

    def worker(self, agent: Agent) -> Worker:
        identity = _identity(agent, allows=self.allows)
        return Worker(agent.name, identity, self.shop(agent), partial(self._session, agent))

    def shop(self, agent: Agent) -> Shop:
        async def run(command: Sequence[str], folder: Path, at_most: float) -> Ran:
            ran = await run_command(self._launch(agent, folder, command), at_most)
            return ran._replace(how=self.redact(ran.how))

        return Shop(yard_for(self.family), run, agent.table.worktree_setup or ())

    def _launch(self, agent: Agent, folder: Path, command: Sequence[str] = ()) -> Launch:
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
            await self.sit_out(agent, pause)

    @asynccontextmanager
    async def _session(
        self, agent: Agent, folder: Path, *, hands: bool = True
    ) -> AsyncIterator[Ask]:
        agent = await self._when_free(agent)
        try:
            async with self.host.place(), open_agent(self._launch(agent, folder)) as session:
                await self._begin(agent, session, folder, hands=hands)
                place = (self.ledger, self.redact, self.thread, self.origin)
                pubkey = self.roster.pubkey_of(agent)
                yield Sitting(*place, agent, pubkey, session, self.permit, hands).ask
        except (ExceptionGroup, CannotStart) as errors:
            if isinstance(error := first_cause(errors), CannotStart):
                raise self._not_started(agent, str(error)) from None
            raise error from None

    async def _begin(self, agent: Agent, session: Session, folder: Path, *, hands: bool) -> None:
        try:
            with anyio.fail_after(agent.limits.start_timeout):
                await session.initialize()
                servers = launcher.servers_of(agent) if hands else []
                await session.begin(folder, servers, prompts.text("review/system"))
                await session.configure(agent.settings)
        except TimeoutError:
            raise self._not_started(agent, "it took longer than `start_timeout`") from None
        except SessionFailed as failure:
            if (found := failure.finding).outcome not in PAUSING:
                raise self._not_started(agent, found.detail) from None
            ending = Ending(found.outcome, detail=found.detail)
            report = Report(ending, Spend(), login_advice=failure.quirks.login)
            await self.ledger.write(metering.pause, agent, report, time.time())
            raise Paused(agent, found.outcome) from None

    def _not_started(self, agent: Agent, detail: str) -> Halted:
        problem = f"{agent.name} did not start: {one_line(self.redact(detail), 300)}"
        return Halted(problem, remedy="Run `beekeep doctor`")


def _identity(agent: Agent, *, allows: bool) -> str:
    """A variable may choose the model. A renewed key, or another shell's PATH, changes nothing."""
    env = launcher.environment_of(agent)
    secrets = secret_values(env)
    chosen = sorted((k, v) for k, v in env.items() if k not in SAFE_VARIABLES and v not in secrets)
    model = (agent.table.command, agent.table.home, chosen, agent.settings)
    hands = (agent.rules, allows, agent.table.worktree_setup)
    return digest(repr((model, hands)))


def _without_fallback(agent: Agent) -> Agent:
    return replace(agent, table=agent.table.model_copy(update={"fallback_command": None}))
