"""Makes a roster's agent a worker: sandboxed, guarded by the turn proxy, and under its budgets."""

import os
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import NoReturn

import anyio

from ... import prompts
from ...chat.threads import Thread
from ...common.budgets import Gauge
from ...common.errors import first_cause
from ...common.redaction import Redactor
from ...common.spend import Spend
from ...common.text import digest, one_line
from ...ledger import pauses
from ...ledger.database import Ledger
from ...ledger.pauses import BY_OWNER, Pause
from ...owners.workshop.workers import Ask, Halted, Ran, Reply, Shop, Worker
from ...proxy import process
from ...proxy.guards import wording
from ...proxy.guards.classify import Outcome
from ...proxy.guards.record import ToolCall
from ...proxy.guards.turn import Ending, Turn
from ...proxy.process import CannotStart, Launch
from ...proxy.session import Session, SessionFailed, open_agent
from ...roster.loading import Agent, Roster
from .. import launcher
from ..claims import HostSessions
from ..settlement import PAUSING, Report
from ..turns import TICK_S
from . import metering
from .metering import Opened

_NOT_THE_MODEL = (Outcome.PROVIDER_ERROR, Outcome.BROKEN, Outcome.CRASHED, Outcome.BUDGET)


class Paused(Halted):
    def __init__(self, agent: Agent, reason: str) -> None:
        why = (
            "an owner has paused it" if reason == BY_OWNER else wording.why(Ending(Outcome(reason)))
        )
        super().__init__(f"{agent.name} cannot work: {why}", remedy="See `beekeep status`")
        self.agent = agent


class OverBudget(Halted):
    pass


async def refuse_pause(agent: Agent, pause: Pause) -> None:
    raise Paused(agent, pause.reason)


def yard_for(family: str) -> Path:
    """Not beside the roster, which may itself be in the user's checkout."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    return cache / "beekeep/checkouts" / family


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

    def worker(self, agent: Agent) -> Worker:
        table = agent.table
        identity = digest(repr((table.command, table.env, agent.settings, agent.rules)))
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
                yield partial(self._ask, agent, session, hands)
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

    async def _ask(self, agent: Agent, session: Session, hands: bool, prompt: str) -> Reply:
        place = (self.roster.pubkey_of(agent), self.thread, self.origin)
        opened = await self.ledger.write(metering.begin, agent, *place, time.time())
        if isinstance(opened, Gauge):
            raise _halted(agent, Ending(Outcome.BUDGET, budget=opened))
        limits = opened.limits if hands else replace(opened.limits, empty_retries=0)
        turn = Turn(limits, session.quirks, session.totals, opened.before, time.monotonic())
        permitted, peak = list[bool](), 0

        async def permit(call: ToolCall) -> bool:
            permitted.append(hands and await self.permit(agent, call))
            return permitted[-1]

        def on_change(_: object) -> None:
            nonlocal peak
            peak = max(peak, session.totals.context)

        try:
            async with anyio.create_task_group() as tasks:
                tasks.start_soon(self._keep_counting, opened, session, turn)
                ending = await session.run(turn, self.redact(prompt), permit, on_change)
                tasks.cancel_scope.cancel()
        finally:
            report = Report(
                turn.ending or Ending(Outcome.CANCELLED),
                turn.spend,
                login_advice=session.quirks.login,
                was_cancelled=turn.ending is None,
            )
            with anyio.CancelScope(shield=True):
                await self.ledger.write(metering.end, opened, report, time.time())
        if ending.outcome in PAUSING:
            raise Paused(agent, ending.outcome)
        if ending.outcome in _NOT_THE_MODEL:
            raise _halted(agent, ending)
        text, denied = self.redact(ending.text), permitted.count(False)
        return Reply(text, turn.spend, _problem(ending), peak or None, denied)

    async def _keep_counting(self, opened: Opened, session: Session, turn: Turn) -> NoReturn:
        while True:
            await anyio.sleep(TICK_S)
            turn.before = await self.ledger.write(
                metering.checkpoint, opened, turn.spend, time.time()
            )
            session.recheck()


def _without_fallback(agent: Agent) -> Agent:
    return replace(agent, table=agent.table.model_copy(update={"fallback_command": None}))


def _problem(ending: Ending) -> str:
    is_answer = ending.text or ending.outcome in (Outcome.ANSWERED, Outcome.SILENT)
    return "" if is_answer else wording.why(ending)


def _halted(agent: Agent, ending: Ending) -> Halted:
    remedy = "Try again, or run `beekeep doctor`"
    if budget := ending.budget:
        remedy = wording.way_on(budget, f"`{budget.setting}` in the roster").rstrip(".")
    kind = OverBudget if ending.budget else Halted
    return kind(f"{agent.name} stopped: {wording.why(ending)}", remedy=remedy)
