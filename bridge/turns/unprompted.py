"""Work that an agent does outside any prompt: a goal that it pursues, or a job that wakes it.

Each run of its model is a turn in the session's thread, under the same guards. The request has had
its one ending, so what the turn says is posted as a message. A stop, a pause, a spent budget or a
failure ends the session, since only that also ends the jobs that would wake the agent again.
"""

import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, NoReturn

import anyio
from sqlalchemy import Connection

from ...common import budgets
from ...common.logs import log
from ...common.text import one_line
from ...common.units import format_duration
from ...common.waiting import Bell
from ...ledger import orders, outbox, pauses, sessions, sightings
from ...proxy.guards import wording
from ...proxy.guards.classify import Outcome
from ...proxy.guards.turn import Ending, Turn
from ...proxy.running import RunningTurn
from ...proxy.session import NOT_STARTED
from ...runner import charging
from ...runner.charging import TICK_S, Charge
from ...runner.session import AgentSession
from ..approvals import permissions
from ..posts import notices
from ..posts.delivery import Outbox
from ..presence import show_typing
from ..runtime import AgentRuntime
from ..tools.context import ToolContext
from ..tools.server import ToolEndpoint
from . import settlement
from .admission import AdmittedTurn

_POLL_S = 0.25
_TEXTS_REMEMBERED = 5
_TURNS_REMEMBERED = 20


class _Reason(NamedTuple):
    """Why the work is ended."""

    notice: str
    text: str
    ending: Ending = Ending(Outcome.CANCELLED)


@dataclass
class _Run:
    running: RunningTurn
    admitted: AdmittedTurn
    was_woken: bool
    """By a job of its own in the background."""
    charge: Charge | None = None


class UnpromptedWork:
    """One session's."""

    _session: AgentSession

    def __init__(self, runtime: AgentRuntime, outbox: Outbox, endpoint: ToolEndpoint) -> None:
        self.admitted: AdmittedTurn | None = None
        """The latest that was prompted. The work counts as following from it."""
        self.active_at = 0.0
        self.on_change: Callable[[], None] = lambda: None
        self._runtime = runtime
        self._outbox = outbox
        self._endpoint = endpoint
        self._earlier: deque[AdmittedTurn] = deque(maxlen=_TURNS_REMEMBERED)
        """Any of them may have started the work, so whoever asked for one may stop it."""
        self._prompted: Turn | None = None
        self._latest: Turn | None = None
        self._runs: deque[_Run] = deque()
        self._said: deque[str] = deque(maxlen=_TEXTS_REMEMBERED)
        self._ended_by: _Reason | None = None
        self._changed = Bell()

    @property
    def is_busy(self) -> bool:
        """It is running, or has left something running that will wake it."""
        return self.admitted is not None and bool(
            self._runs or self._session.acp.background.are_pending
        )

    @property
    def is_ended(self) -> bool:
        """The session has to be closed."""
        return self._ended_by is not None and not self._runs

    def attach(self, session: AgentSession) -> None:
        self._session = session
        session.acp.on_unprompted = self._open_turn
        session.acp.on_background_job = self._changed.ring

    def before_prompt(self, admitted: AdmittedTurn, turn: Turn) -> None:
        self.admitted, self._prompted, self._latest = admitted, turn, turn
        self._earlier.append(admitted)
        self._said.clear()

    def after_prompt(self, ending: Ending) -> None:
        self.active_at = time.monotonic()
        self._said.append(ending.text)
        self._changed.ring()

    async def run(self) -> NoReturn:
        acp = self._session.acp
        while True:
            if self._runs:
                await self._see_through(self._runs[0])
            elif self.admitted and self.is_busy and not (self._ended_by or acp.turn):
                await self._check_waiting(self.admitted)
                await self._changed.wait(_POLL_S)
            else:
                await self._changed.wait()

    async def report_end(self) -> None:
        """Call this once the process has gone, so that no work can follow the notice."""
        runtime, was_busy = self._runtime, self.is_busy
        with anyio.CancelScope(shield=True):
            while self._runs:
                await self._settle(self._runs[0])
            # The thread has its notice already if the prompted turn was itself stopped.
            prompted = self._prompted
            is_told = prompted and prompted.stopping and prompted.ending != NOT_STARTED
            if self.admitted and (self._ended_by or was_busy) and not is_told:
                reason = self._ended_by or _Reason("failed", notices.SESSION_CLOSED)
                text = notices.unprompted_ended(runtime.name, reason.text)
                await self._outbox.add(self.admitted.replier.notice(reason.notice, text))

    def _open_turn(self) -> None:
        # It cannot wait for the ledger: the guards must see the very update that began the work.
        admitted, latest, runtime = self.admitted, self._latest, self._runtime
        assert admitted
        assert latest
        turn = self._session.new_turn(admitted.charge.limits, latest.tally, unprompted=True)
        handlers = permissions.handlers_for(runtime, admitted.replier, self._endpoint.tools)
        running = self._session.acp.follow(turn, handlers)
        self._endpoint.contexts[turn] = ToolContext(runtime, self._outbox, admitted.replier, turn)
        self._runs.append(_Run(running, admitted, self._session.acp.background.are_pending))
        self._latest = turn
        if self._ended_by or latest.stopping:
            running.stop(Ending(Outcome.CANCELLED))
        elif spent := budgets.exhausted(admitted.charge.limits, turn.before):
            running.stop(Ending(Outcome.BUDGET, budget=spent))
        self._changed.ring()

    async def _see_through(self, run: _Run) -> None:
        with anyio.CancelScope(shield=True):
            charge, reason = await self._runtime.ledger.write(
                _begin, self._runtime, run.admitted, [*self._earlier]
            )
            run.charge = charge
        log.info("turn.started", agent=self._runtime.name, turn=charge.turn, unprompted=True)
        self._stop(reason)
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(self._keep_checking, run, charge)
            ending = await run.running.run()
            tasks.cancel_scope.cancel()
        if ending.kill:
            self._session.acp.kill()
        with anyio.CancelScope(shield=True):
            await self._settle(run)

    async def _keep_checking(self, run: _Run, charge: Charge) -> NoReturn:
        runtime, turn, replier = self._runtime, run.running.turn, run.admitted.replier
        stored, stored_at = turn.progress, -float("inf")
        while True:
            await anyio.sleep(_POLL_S)
            is_due = time.monotonic() - stored_at >= TICK_S
            if is_due:
                show_typing(runtime, replier)
            if is_due or turn.progress != stored:
                stored, stored_at = turn.progress, time.monotonic()
                turn.before = await runtime.ledger.write(
                    settlement.checkpoint, runtime, replier, charge, turn.spend, time.time()
                )
                runtime.posts_waiting.ring()
                run.running.recheck()
            self._stop(
                await runtime.ledger.glance(_order_to_stop, runtime, run.admitted, [*self._earlier])
            )

    async def _check_waiting(self, admitted: AdmittedTurn) -> None:
        """An agent that wakes has called its model already, so it must be stopped before that."""
        reason = await self._runtime.ledger.glance(
            _reason_to_stop, self._runtime, admitted, [*self._earlier]
        )
        limit = admitted.charge.limits.turn_timeout
        if not reason and time.monotonic() - self.active_at > limit:
            reason = _Reason("failed", notices.job_too_long(format_duration(limit)))
        if reason and admitted is self.admitted:
            self._ended_by = reason
            self.on_change()

    def _stop(self, reason: _Reason | None) -> None:
        if reason and not self._ended_by:
            self._ended_by = reason
            self._session.acp.stop_unprompted(reason.ending)

    async def _settle(self, run: _Run) -> None:
        runtime, turn, acp = self._runtime, run.running.turn, self._session.acp
        ending, replier = turn.ending or Ending(Outcome.CANCELLED), run.admitted.replier
        context = self._endpoint.contexts.pop(turn)
        # An agent with a goal says the same thing after each round in which it did nothing.
        said = () if run.was_woken or turn.record.did_work else self._said
        text = "" if ending.text in (*said, *context.sent) else ending.text
        self._said.append(ending.text)
        if turn.ending and not ending.text and ending.outcome not in settlement.WENT_WELL:
            self._ended_by = self._ended_by or _reason_for(ending)

        def commit(db: Connection, now: float) -> None:
            charge = run.charge or _begin(db, runtime, run.admitted, ())[0]
            spend = charging.end(db, charge, ending.outcome, turn.spend, now)
            charging.update_account(db, charge, ending, self._session.login_advice, now)
            sessions.set_cost(db, runtime.pubkey, run.admitted.thread.key, acp.id, acp.totals.cost)
            detail = f"{ending.outcome}: {one_line(runtime.redact(ending.detail), 2000)}"
            step = f"{detail.removesuffix(': ')} (spent: {spend})"
            sightings.add_step(db, runtime.pubkey, replier.ids[-1:], "unprompted", step, now)
            if text:
                cut = notices.CUT_OFF if ending.outcome is Outcome.CUT_OFF else ""
                outbox.add(db, replier.message(text + cut, replier.composer.askers), now)
            if not self._ended_by:
                settlement.warn_if_low(db, runtime, replier, charge, charge.before.plus(spend), now)

        try:
            await runtime.ledger.write(commit, time.time())
        finally:
            self._runs.popleft()
        log.info(
            "turn.ended", agent=runtime.name, outcome=str(ending.outcome), spent=str(turn.spend)
        )
        self.active_at = time.monotonic()
        runtime.posts_waiting.ring()
        self.on_change()


def _begin(
    db: Connection, runtime: AgentRuntime, admitted: AdmittedTurn, earlier: Sequence[AdmittedTurn]
) -> tuple[Charge, _Reason | None]:
    """The work has begun, so it is charged even if there is a reason to stop it."""
    payer, now, reason = (
        admitted.charge.payer,
        time.time(),
        _reason_to_stop(db, runtime, admitted, earlier),
    )
    return charging.begin(db, payer, charging.allowance(db, payer, now), now), reason


def _reason_to_stop(
    db: Connection, runtime: AgentRuntime, admitted: AdmittedTurn, earlier: Sequence[AdmittedTurn]
) -> _Reason | None:
    spent = budgets.exhausted(*charging.allowance(db, admitted.charge.payer, time.time()))
    by_budget = _reason_for(Ending(Outcome.BUDGET, budget=spent)) if spent else None
    return _order_to_stop(db, runtime, admitted, earlier) or by_budget


def _order_to_stop(
    db: Connection, runtime: AgentRuntime, admitted: AdmittedTurn, earlier: Sequence[AdmittedTurn]
) -> _Reason | None:
    for order in orders.stops_since(db, runtime.pubkey, admitted.charge.started_at):
        if order.reaches(admitted.thread.key) and order.only_for in {None, *_askers(db, earlier)}:
            return _Reason("stopped", notices.stopped_by(order.by))
    now = time.time()
    pause = pauses.choose(db, admitted.agent, runtime.pubkey, now).pause
    return _Reason("paused", notices.paused_by(pause)) if pause and now < pause.until else None


def _askers(db: Connection, turns: Sequence[AdmittedTurn]) -> Iterator[str]:
    for admitted in turns:
        yield from (request.event.pubkey for request in admitted.batch)
        if origin := sightings.by_anyone(db, admitted.charge.payer.origin):
            yield origin[0]


def _reason_for(ending: Ending) -> _Reason:
    text = f"{wording.why(ending)}." + (
        f" {notices.way_on(ending.budget)}" if ending.budget else ""
    )
    return _Reason(settlement.NOTICE_REASONS.get(ending.outcome, "failed"), text, ending)
