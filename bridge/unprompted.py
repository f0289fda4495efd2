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

from ..common import budgets
from ..common.logs import log
from ..common.text import one_line
from ..common.units import format_duration
from ..common.waiting import Bell
from ..ledger import orders, outbox, pauses, sessions, sightings
from ..proxy.guards import wording
from ..proxy.guards.classify import Outcome
from ..proxy.guards.turn import Ending, Turn
from ..proxy.running import RunningTurn
from ..proxy.session import NOT_STARTED
from ..runner import charging
from ..runner.charging import TICK_S, Charge
from ..runner.session import AgentSession
from . import notices, permissions, settlement
from .admission import Admitted
from .mcp.desk import Desk
from .mcp.server import Door
from .outbox import Outbox
from .presence import show_typing
from .seat import Seat

_POLL_S = 0.25
_TEXTS_REMEMBERED = 5
_JOBS_REMEMBERED = 20


class _Reason(NamedTuple):
    """Why the work is ended."""

    notice: str
    text: str
    ending: Ending = Ending(Outcome.CANCELLED)


@dataclass
class _Run:
    running: RunningTurn
    job: Admitted
    was_woken: bool
    """By a job of its own in the background."""
    charge: Charge | None = None


class UnpromptedWork:
    """One session's."""

    _session: AgentSession

    def __init__(self, seat: Seat, outbox: Outbox, door: Door) -> None:
        self.job: Admitted | None = None
        """The latest that was prompted. The work counts as following from it."""
        self.active_at = 0.0
        self.on_change: Callable[[], None] = lambda: None
        self._seat = seat
        self._outbox = outbox
        self._door = door
        self._jobs: deque[Admitted] = deque(maxlen=_JOBS_REMEMBERED)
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
        return self.job is not None and bool(self._runs or self._session.acp.background.are_pending)

    @property
    def is_ended(self) -> bool:
        """The session has to be closed."""
        return self._ended_by is not None and not self._runs

    def attach(self, session: AgentSession) -> None:
        self._session = session
        session.acp.on_unprompted = self._open_turn
        session.acp.on_background_job = self._changed.ring

    def before_prompt(self, job: Admitted, turn: Turn) -> None:
        self.job, self._prompted, self._latest = job, turn, turn
        self._jobs.append(job)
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
            elif self.job and self.is_busy and not (self._ended_by or acp.turn):
                await self._check_waiting(self.job)
                await self._changed.wait(_POLL_S)
            else:
                await self._changed.wait()

    async def report_end(self) -> None:
        """Call this once the process has gone, so that no work can follow the notice."""
        seat, was_busy = self._seat, self.is_busy
        with anyio.CancelScope(shield=True):
            while self._runs:
                await self._settle(self._runs[0])
            # The thread has its notice already if the prompted turn was itself stopped.
            prompted = self._prompted
            is_told = prompted and prompted.stopping and prompted.ending != NOT_STARTED
            if self.job and (self._ended_by or was_busy) and not is_told:
                reason = self._ended_by or _Reason("failed", notices.SESSION_CLOSED)
                text = notices.unprompted_ended(seat.name, reason.text)
                await self._outbox.add(self.job.voice.remark(reason.notice, text))

    def _open_turn(self) -> None:
        # It cannot wait for the ledger: the guards must see the very update that began the work.
        job, latest, seat = self.job, self._latest, self._seat
        assert job
        assert latest
        turn = self._session.new_turn(job.charge.limits, latest.tally, unprompted=True)
        handlers = permissions.handlers_for(seat, job.voice, self._door.tools)
        running = self._session.acp.follow(turn, handlers)
        self._door.desks[turn] = Desk(seat, self._outbox, job.voice, turn)
        self._runs.append(_Run(running, job, self._session.acp.background.are_pending))
        self._latest = turn
        if self._ended_by or latest.stopping:
            running.stop(Ending(Outcome.CANCELLED))
        elif spent := budgets.exhausted(job.charge.limits, turn.before):
            running.stop(Ending(Outcome.BUDGET, budget=spent))
        self._changed.ring()

    async def _see_through(self, run: _Run) -> None:
        with anyio.CancelScope(shield=True):
            charge, reason = await self._seat.ledger.write(
                _begin, self._seat, run.job, [*self._jobs]
            )
            run.charge = charge
        log.info("turn.started", agent=self._seat.name, turn=charge.turn, unprompted=True)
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
        seat, turn, voice = self._seat, run.running.turn, run.job.voice
        stored, stored_at = turn.progress, -float("inf")
        while True:
            await anyio.sleep(_POLL_S)
            is_due = time.monotonic() - stored_at >= TICK_S
            if is_due:
                show_typing(seat, voice)
            if is_due or turn.progress != stored:
                stored, stored_at = turn.progress, time.monotonic()
                turn.before = await seat.ledger.write(
                    settlement.checkpoint, seat, voice, charge, turn.spend, time.time()
                )
                seat.posts_waiting.ring()
                run.running.recheck()
            self._stop(await seat.ledger.glance(_order_to_stop, seat, run.job, [*self._jobs]))

    async def _check_waiting(self, job: Admitted) -> None:
        """An agent that wakes has called its model already, so it must be stopped before that."""
        reason = await self._seat.ledger.glance(_reason_to_stop, self._seat, job, [*self._jobs])
        limit = job.charge.limits.turn_timeout
        if not reason and time.monotonic() - self.active_at > limit:
            reason = _Reason("failed", notices.job_too_long(format_duration(limit)))
        if reason and job is self.job:
            self._ended_by = reason
            self.on_change()

    def _stop(self, reason: _Reason | None) -> None:
        if reason and not self._ended_by:
            self._ended_by = reason
            self._session.acp.stop_unprompted(reason.ending)

    async def _settle(self, run: _Run) -> None:
        seat, turn, acp = self._seat, run.running.turn, self._session.acp
        ending, voice = turn.ending or Ending(Outcome.CANCELLED), run.job.voice
        desk = self._door.desks.pop(turn)
        # An agent with a goal says the same thing after each round in which it did nothing.
        said = () if run.was_woken or turn.record.did_work else self._said
        text = "" if ending.text in (*said, *desk.sent) else ending.text
        self._said.append(ending.text)
        if turn.ending and not ending.text and ending.outcome not in settlement.WENT_WELL:
            self._ended_by = self._ended_by or _reason_for(ending)

        def commit(db: Connection, now: float) -> None:
            charge = run.charge or _begin(db, seat, run.job, ())[0]
            spend = charging.end(db, charge, ending.outcome, turn.spend, now)
            charging.update_account(db, charge, ending, self._session.login_advice, now)
            sessions.set_cost(db, seat.pubkey, run.job.thread.key, acp.id, acp.totals.cost)
            detail = f"{ending.outcome}: {one_line(seat.redact(ending.detail), 2000)}"
            step = f"{detail.removesuffix(': ')} (spent: {spend})"
            sightings.add_step(db, seat.pubkey, voice.ids[-1:], "unprompted", step, now)
            if text:
                cut = notices.CUT_OFF if ending.outcome is Outcome.CUT_OFF else ""
                outbox.add(db, voice.message(text + cut, voice.composer.askers), now)
            if not self._ended_by:
                settlement.warn_if_low(db, seat, voice, charge, charge.before.plus(spend), now)

        try:
            await seat.ledger.write(commit, time.time())
        finally:
            self._runs.popleft()
        log.info("turn.ended", agent=seat.name, outcome=str(ending.outcome), spent=str(turn.spend))
        self.active_at = time.monotonic()
        seat.posts_waiting.ring()
        self.on_change()


def _begin(
    db: Connection, seat: Seat, job: Admitted, earlier: Sequence[Admitted]
) -> tuple[Charge, _Reason | None]:
    """The work has begun, so it is charged even if there is a reason to stop it."""
    payer, now, reason = job.charge.payer, time.time(), _reason_to_stop(db, seat, job, earlier)
    return charging.begin(db, payer, charging.allowance(db, payer, now), now), reason


def _reason_to_stop(
    db: Connection, seat: Seat, job: Admitted, earlier: Sequence[Admitted]
) -> _Reason | None:
    spent = budgets.exhausted(*charging.allowance(db, job.charge.payer, time.time()))
    by_budget = _reason_for(Ending(Outcome.BUDGET, budget=spent)) if spent else None
    return _order_to_stop(db, seat, job, earlier) or by_budget


def _order_to_stop(
    db: Connection, seat: Seat, job: Admitted, earlier: Sequence[Admitted]
) -> _Reason | None:
    for order in orders.stops_since(db, seat.pubkey, job.charge.started_at):
        if order.reaches(job.thread.key) and order.only_for in {None, *_askers(db, earlier)}:
            return _Reason("stopped", notices.stopped_by(order.by))
    now = time.time()
    pause = pauses.choose(db, job.agent, seat.pubkey, now).pause
    return _Reason("paused", notices.paused_by(pause)) if pause and now < pause.until else None


def _askers(db: Connection, jobs: Sequence[Admitted]) -> Iterator[str]:
    for job in jobs:
        yield from (request.event.pubkey for request in job.batch)
        if origin := sightings.by_anyone(db, job.charge.payer.origin):
            yield origin[0]


def _reason_for(ending: Ending) -> _Reason:
    text = f"{wording.why(ending)}." + (
        f" {notices.way_on(ending.budget)}" if ending.budget else ""
    )
    return _Reason(settlement.NOTICE_REASONS.get(ending.outcome, "failed"), text, ending)
