"""Starts an agent, logs it in and sets it up. Every use of a model goes through here."""

from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NoReturn

import anyio
from anyio.abc import TaskGroup

from ..common import clock
from ..common.budgets import Tally
from ..common.limits import Limits
from ..common.logs import log
from ..common.permissions import Rules
from ..common.prices import Price, price_for
from ..common.redaction import Redactor
from ..common.spend import Spend
from ..common.units import format_duration
from ..proxy.frames import Message
from ..proxy.guards.calls import ToolCall
from ..proxy.guards.classify import Finding, Outcome
from ..proxy.guards.turn import Ending, Turn
from ..proxy.process import Launch
from ..proxy.quirks import Quirks, quirks_for
from ..proxy.running import Handlers, RunningTurn
from ..proxy.session import Session, SessionFailed, open_agent
from .activity import Mode
from .agent_settings import asking_mode, environment_for
from .stream import ActivityStream, Reader


@dataclass(frozen=True)
class SessionPlan:
    """Everything that is needed to start an agent and open one session with it."""

    launch: Launch
    command: Sequence[str]
    """The command as the user wrote it. The one in `launch` may be wrapped in the sandbox."""
    folder: Path
    system_prompt: str
    redact: Redactor
    limits: Limits
    rules: Rules = field(default_factory=Rules)
    settings: Mapping[str, str] = field(default_factory=dict)
    servers: Callable[[Session], Sequence[Message]] = lambda session: ()
    earlier: str | None = None
    """The id of a session to restore."""
    background: bool = False
    """Whether the caller tracks work between prompts. If not, that work is disabled or stopped."""
    writable: Sequence[Path] = ()
    """Where an agent with a sandbox of its own may write, besides `folder`."""
    current_rules: Callable[[], Rules] | None = None
    """Returns the rules after any reload. A running turn is stopped if it breaks them."""
    login_advice: str | None = None
    """How to log in, if the agent's usual login command is not the way."""
    prices: Callable[[], Mapping[str, Price]] = dict
    """Returns the roster's prices, by model."""


class StartFailed(SessionFailed):
    """The agent's process started, but a session could not be set up with it."""

    def __init__(self, finding: Finding, login_advice: str, *, was_restoring: bool = False) -> None:
        super().__init__(finding)
        self.login_advice = login_advice
        self.was_restoring = was_restoring


class AgentSession:
    """A running agent with one open session. Get one from `open_session`.

    It adds to the ACP session in `acp`: it logs in, keeps the agent in a mode that asks for
    permission, and publishes what the agent does on `activity`.
    """

    def __init__(self, acp: Session, plan: SessionPlan, tasks: TaskGroup) -> None:
        self.acp = acp
        self.plan = plan
        self.activity = acp.observer = ActivityStream(plan.redact)
        self.restored = False
        self._tasks = tasks
        self._is_restoring = False
        self._stopped_work: list[Turn] = []
        self._is_free = anyio.Event()
        self._is_free.set()
        if not plan.background:
            acp.on_unprompted = self._stop_unprompted

    @property
    def login_advice(self) -> str:
        return self.plan.login_advice or self.acp.quirks.login

    @property
    def model(self) -> str:
        return self.acp.current.get("model", "")

    @property
    def price(self) -> Price | None:
        """An agent that always reports its cost gets no estimate while that report is awaited."""
        return None if self.acp.quirks.reports_cost else price_for(self.model, self.plan.prices())

    def new_turn(
        self, limits: Limits, before: Tally, *, unprompted: bool = False, is_command: bool = False
    ) -> Turn:
        acp, now = self.acp, clock.monotonic()
        return Turn(
            limits,
            acp.quirks,
            acp.totals,
            before,
            now,
            unprompted=unprompted,
            is_command=is_command,
            forbids=self._forbids,
            price=self.price,
        )

    async def prompt(
        self, turn: Turn, text: str, handlers: Handlers, images: Sequence[Message] = ()
    ) -> Ending:
        if not self._is_free.is_set():
            await self._is_free.wait()
        ending = await self.acp.run(
            turn, text, handlers.permit, handlers.on_change, images, handlers.ask
        )
        if ending.outcome is Outcome.LOGGED_OUT and self.acp.uses_api_key:
            # Codex goes on using the key that it stored, though the environment has a new one.
            with anyio.move_on_after(self.plan.limits.cancel_timeout):
                await self._log_in()
        return ending

    def take_stopped_spend(self) -> Spend:
        """Return what unprompted work has spent, before it was stopped, since the last call."""
        turns, self._stopped_work = self._stopped_work, []
        return sum((turn.spend for turn in turns), Spend())

    async def set_up(self) -> bool:
        """Open the session. Return False if the agent must be restarted with other variables."""
        limit = self.plan.limits.start_timeout
        try:
            with anyio.move_on_after(limit):
                await self.acp.initialize()
                if _environment(self.plan, self.acp.quirks) != self.plan.launch.env:
                    return False
                await self._begin()
                await self.acp.configure(self.plan.settings)
                await self._make_it_ask()
                return True
            detail = f"it did not start within {format_duration(limit)} (`start_timeout`)"
            finding = Finding(Outcome.CRASHED, detail=detail)
        except SessionFailed as failure:
            finding = failure.finding
        raise StartFailed(finding, self.login_advice, was_restoring=self._is_restoring)

    async def keep_asking(self, modes: Reader) -> NoReturn:
        """Switch back to a mode that asks if the agent leaves it, as Claude does after a plan."""
        while True:
            await modes.items.receive()
            try:
                await self._make_it_ask()
            except SessionFailed:
                log.error("agent.stopped_asking", action="kill")
                self.acp.kill()

    async def _begin(self) -> None:
        acp, plan = self.acp, self.plan
        writable = plan.writable if acp.quirks.has_own_sandbox else ()
        arguments = (plan.folder, plan.servers(acp), plan.system_prompt, plan.earlier, writable)
        self._is_restoring = plan.earlier is not None
        try:
            self.restored = await acp.begin(*arguments)
        except SessionFailed as failure:
            # Log in only when the agent refuses, since that may overwrite a person's own login.
            if failure.finding.outcome is not Outcome.LOGGED_OUT or not await self._log_in():
                raise
            self.restored = await acp.begin(*arguments)
        self._is_restoring = self.restored

    async def _log_in(self) -> bool:
        keys = self.acp.quirks.keys
        has_key = not keys or any(map(self.plan.launch.env.get, keys))
        return has_key and await self.acp.log_in()

    async def _make_it_ask(self) -> None:
        acp, plan = self.acp, self.plan
        mode = asking_mode(acp.quirks, acp.choices("mode"), acp.current.get("mode", ""))
        if mode and plan.rules.need_asking and "mode" not in plan.settings:
            await acp.configure({"mode": mode})

    def _forbids(self, call: ToolCall) -> bool:
        plan, command = self.plan, call.command
        rules = plan.current_rules() if plan.current_rules else plan.rules
        if call.chat_tool:
            return False
        # In a mode that asks, the commands that run unasked are those that only read.
        asks = self.acp.current.get("mode") in self.acp.quirks.asking_modes
        by_policy = bool(command) and not asks and rules.judge(call.rule_kind, command) == "deny"
        return by_policy or rules.forbid(call.rule_kind, command)

    def _stop_unprompted(self) -> None:
        log.error("turn.unprompted", action="cancel")
        turn = self.new_turn(self.plan.limits, Tally(), unprompted=True)
        running, self._is_free = self.acp.follow(turn, Handlers()), anyio.Event()
        self._stopped_work.append(turn)
        running.stop(Ending(Outcome.CANCELLED))
        self._tasks.start_soon(self._await_stop, running, self._is_free)

    async def _await_stop(self, running: RunningTurn, stopped: anyio.Event) -> None:
        if (await running.run()).kill or len(self._stopped_work) > 1:
            self.acp.kill()
        stopped.set()


@asynccontextmanager
async def open_session(plan: SessionPlan) -> AsyncIterator[AgentSession]:
    """Run an agent for the length of the block.

    StartFailed and CannotStart may be raised inside an exception group.
    """
    given, quirks = plan, quirks_for(plan.command)
    # Behind a wrapper script, we learn which agent this is only once it has started. If it needs
    # other variables, it is started a second time.
    for _ in range(2):
        plan = replace(given, launch=replace(given.launch, env=_environment(given, quirks)))
        async with open_agent(plan.launch) as acp, anyio.create_task_group() as tasks:
            session = AgentSession(acp, plan, tasks)
            if await session.set_up():
                with session.activity.subscribe(Mode) as modes:
                    tasks.start_soon(session.keep_asking, modes)
                    try:
                        yield session
                    finally:
                        tasks.cancel_scope.cancel()
                return
        quirks = acp.quirks
    detail = "it names itself differently at each start"
    raise StartFailed(Finding(Outcome.BROKEN, detail=detail), quirks.login)


def _environment(plan: SessionPlan, quirks: Quirks) -> dict[str, str]:
    return environment_for(
        plan.launch.env, quirks, must_ask=plan.rules.need_asking, background=plan.background
    )
