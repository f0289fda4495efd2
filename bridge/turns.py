"""Runs one admitted turn: borrows the thread's session, prompts it, and reports how it went."""

import time
from dataclasses import replace
from functools import partial
from typing import NoReturn

import anyio
from anyio.abc import TaskGroup

from .. import prompts
from ..chat.addressing import Verdict
from ..chat.posts import thread_tags
from ..common.logs import log
from ..common.spend import Spend
from ..common.waiting import Bell
from ..ledger import requests, sessions
from ..ledger.leases import LeaseLost
from ..ledger.requests import Request
from ..proxy.guards.classify import Outcome
from ..proxy.guards.delivery import only_acknowledges, repeats
from ..proxy.guards.turn import Action, Cancel, Ending, Reprompt, Turn
from ..proxy.session import Session, SessionFailed
from ..relay.events import Draft, Event, Kind
from . import context, notices, permissions, routing, settlement
from .admission import MAX_BATCH, Admitted
from .mcp.desk import Desk
from .outbox import Outbox
from .prompting import having_seen, prompt_for
from .seat import Seat
from .sessions import Live, SessionPool
from .settlement import Report

TICK_S = 6.0
"""How often a running turn checks in. Clients show one typing event for about 8 s."""

_QUICK_S = 0.1  # a turn that is over by then has no need to look busy


class TurnRun:
    def __init__(self, seat: Seat, outbox: Outbox, pool: SessionPool, job: Admitted) -> None:
        self.job = job
        self.follow_up_waiting = Bell()
        self._seat = seat
        self._outbox = outbox
        self._pool = pool
        self._turn: Turn | None = None
        self._session: Session | None = None
        self._preparing = anyio.CancelScope()
        self._was_stopped = False
        self._absorbed: list[Event] = []
        self._checked_in: tuple[int, int, float | None] = (1, 0, None)
        self._changed = Bell()

    async def run(self) -> Report:
        report = Report(Ending(Outcome.CANCELLED), Spend())
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(self._keep_checking_in)
            try:
                with self._preparing:
                    report = await self._answer(tasks)
            except SessionFailed as failure:
                report = _failed_to_start(failure)
            except LeaseLost:
                raise
            except Exception as fault:  # ours, and it must cost only this turn
                log.exception("turn.fault", agent=self._seat.name, turn=self.job.turn)
                ending = Ending(
                    Outcome.CRASHED, detail=f"a fault in beekeep: {type(fault).__name__}"
                )
                report = Report(ending, self._turn.spend if self._turn else Spend())
            tasks.cancel_scope.cancel()
        return replace(report, was_stopped=self._was_stopped)

    def stop(self) -> None:
        self._was_stopped = True
        self._session.cancel() if self._session else self._preparing.cancel()

    async def _answer(self, tasks: TaskGroup) -> Report:
        if text := await routing.forwarding(self._seat, self.job):
            return Report(Ending(Outcome.ANSWERED, text, "it was routed"), Spend(), routed=True)
        async with self._pool.lease(self.job.thread, self.job.agent) as live:
            return await self._converse(live, tasks)

    async def _converse(self, live: Live, tasks: TaskGroup) -> Report:
        seat, job, session = self._seat, self.job, live.session
        text, images, saved = await prompt_for(seat, job, live)
        if not live.saved.shown:
            # Saved before the first prompt, so that a rerun can resume whatever this turn does.
            await seat.ledger.write(
                sessions.save, seat.pubkey, job.thread.key, live.saved, time.time()
            )
        if live.rebuilt:
            await self._outbox.add(job.voice.remark("reset", notices.rebuilt(seat.name)))
            live.rebuilt = False
        turn = self._turn = Turn(
            job.limits, session.quirks, session.totals, job.before, time.monotonic()
        )
        earlier = [event.content for event in job.already_sent]
        await anyio.lowlevel.checkpoint_if_cancelled()  # a stop from here on goes to the agent
        desk = live.door.desk = Desk(seat, self._outbox, job.voice, turn, list(earlier))
        self._session = session
        if session.can_steer and seat.agent.table.steer:
            tasks.start_soon(self._keep_steering, session, turn)
        try:
            permit = partial(permissions.permit, seat, job.voice, live.door.tools)
            ending = await session.run(turn, text, permit, self._on_change, images)
        finally:
            live.door.desk = None
        ending = self._less_what_was_sent(ending, desk, earlier)
        saved = having_seen(saved, self._absorbed)
        if ending.outcome is Outcome.CRASHED or ending.outcome in settlement.PAUSING:
            saved = live.saved  # it may not have kept this prompt, so the next says it all again
        live.saved = replace(saved, cost=session.totals.cost)
        return Report(
            ending,
            turn.spend,
            turn.record.did_work,
            sent=desk.sent[len(earlier) :],
            session=live.saved,
            login_advice=session.quirks.login,
            was_cancelled=turn.stopping,
            handed_off=desk.handed_off,
            absorbed=[event.id for event in self._absorbed],
        )

    async def _keep_steering(self, session: Session, turn: Turn) -> NoReturn:
        """Pass people's follow-ups to the running turn. Any that it does not take will wait."""
        seat, offered = self._seat, set[str]()
        while True:
            await self.follow_up_waiting.wait()
            queued = await seat.ledger.read(
                requests.queued, seat.pubkey, self.job.thread.key, MAX_BATCH
            )
            events = [r.event for r in queued if r.id not in offered and _may_steer(seat, r)]
            offered.update(event.id for event in events)
            if events and len(offered) <= MAX_BATCH and not (turn.ending or turn.stopping):
                shown = context.Writer(seat).messages(events, context.REQUEST_CHARS // MAX_BATCH)
                if await session.steer(prompts.render("notes/steered", requests=shown)):
                    self._absorbed += events

    def _less_what_was_sent(self, ending: Ending, desk: Desk, earlier: list[str]) -> Ending:
        """Weigh what the guards cannot know: words that went out earlier, or before a crash."""
        text, composer = ending.text, self.job.voice.composer
        if text and all(draft.content in desk.sent for draft in composer.message(text)):
            return replace(ending, text="")
        if earlier and not desk.turn.record.calls:
            nothing_new = only_acknowledges(text) or repeats(text, earlier)
            if nothing_new and ending.outcome in (Outcome.ANSWERED, Outcome.EMPTY):
                return Ending(Outcome.ANSWERED)
        return ending

    def _on_change(self, action: Action | None) -> None:
        if isinstance(action, Reprompt | Cancel):
            event = "turn.retried" if isinstance(action, Reprompt) else "turn.stopping"
            log.warning(event, agent=self._seat.name, turn=self.job.turn, why=str(action.because))
        if self._turn and not self._turn.ending and self._turn.progress != self._checked_in:
            self._changed.ring()

    async def _keep_checking_in(self) -> NoReturn:
        """Store the spend as it grows, learn what others spend meanwhile, and look busy."""
        seat, job, typed = self._seat, self.job, -float("inf")
        composer, due = job.voice.composer, seat.limits.progress_after
        await anyio.sleep(_QUICK_S)
        while True:
            if composer.dialect.shows_activity and time.monotonic() - typed >= TICK_S:
                place = thread_tags(composer.dialect, job.thread, composer.requests[-1])
                seat.connection.decorate(Draft(Kind.TYPING, place), repeating=True)
                typed = time.monotonic()
            await self._changed.wait(TICK_S)
            turn = self._turn
            self._checked_in = turn.progress if turn else self._checked_in
            spend = turn.spend if turn else Spend(turns=1)
            others = await seat.ledger.write(settlement.checkpoint, seat, job, spend, time.time())
            seat.posts_waiting.ring()
            if turn:
                turn.before = others
                if self._session:
                    self._session.recheck()
            if due and time.time() - job.started_at >= due and not (turn and turn.is_asking):
                text = notices.working(seat.name, spend, time.time() - job.started_at)
                # With no `p` tag: it is there for whoever looks, and should ring no phone.
                await self._outbox.add(job.voice.but(quiet=True).remark("working", text))
                due = 3 * (time.time() - job.started_at)


def _may_steer(seat: Seat, request: Request) -> bool:
    """Anything else needs the checks and the prompt of a turn of its own."""
    is_plain = request.verdict in (Verdict.MENTIONED, Verdict.DIRECT_MESSAGE, Verdict.FOLLOW_UP)
    is_person = seat.roster.team.is_a("person", request.event.pubkey)
    return is_plain and is_person and not request.ran_before and not request.event.value("imeta")


def _failed_to_start(failure: SessionFailed) -> Report:
    outcome = failure.finding.outcome
    ending = Ending(
        outcome if outcome in settlement.PAUSING else Outcome.CRASHED, detail=failure.finding.detail
    )
    return Report(ending, Spend(), login_advice=failure.quirks.login)
