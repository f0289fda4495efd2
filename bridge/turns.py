"""Runs one admitted turn: borrows the thread's session, prompts it, and reports how it went."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NoReturn

import anyio

from .. import prompts
from ..chat.marks import is_alarm
from ..chat.posts import thread_tags
from ..chat.threads import Transcript
from ..common.logs import log
from ..common.spend import Spend
from ..common.text import digest
from ..common.waiting import Bell
from ..ledger import sessions
from ..ledger.sessions import Saved
from ..proxy.guards.classify import Outcome
from ..proxy.guards.delivery import only_acknowledges, repeats
from ..proxy.guards.turn import Action, Cancel, Ending, Reprompt, Turn
from ..proxy.session import SessionFailed
from ..relay.events import Draft, Event, Kind
from . import context, notices, permissions, settlement
from .admission import Admitted
from .mcp.desk import Desk
from .outbox import Outbox
from .seat import Seat
from .sessions import Live, SessionPool
from .settlement import Report

TICK_S = 6.0
"""How often a running turn checks in. Clients show one typing event for about 8 s."""

_SHOWN_KEPT = 400
_ID_CHARS = 12
_SHORT_HISTORY = 5  # after a reset, in case the history is what overflowed


class TurnRun:
    def __init__(self, seat: Seat, outbox: Outbox, pool: SessionPool, job: Admitted) -> None:
        self._seat = seat
        self._outbox = outbox
        self._pool = pool
        self._job = job
        self._turn: Turn | None = None
        self._checked_in: tuple[int, int, float | None] = (1, 0, None)
        self._changed = Bell()
        self._recheck: Callable[[], None] = lambda: None

    async def run(self) -> Report:
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(self._keep_checking_in)
            try:
                async with self._pool.lease(self._job.thread.key) as live:
                    report = await self._converse(live)
            except SessionFailed as failure:
                report = _failed_to_start(failure)
            except Exception as fault:  # ours, and it must cost only this turn
                log.exception("turn.fault", agent=self._seat.name, turn=self._job.turn)
                ending = Ending(
                    Outcome.CRASHED, detail=f"a fault in beekeep: {type(fault).__name__}"
                )
                report = Report(ending, self._turn.spend if self._turn else Spend())
            tasks.cancel_scope.cancel()
        return report

    async def _converse(self, live: Live) -> Report:
        seat, job, session = self._seat, self._job, live.session
        text, saved = await self._prompt(live)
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
        desk = live.door.desk = Desk(seat, self._outbox, job.voice, turn, list(earlier))
        self._recheck = session.recheck
        try:
            permit = partial(permissions.permit, seat, job.voice, live.door.tools)
            ending = await session.run(turn, text, permit, self._on_change)
        finally:
            live.door.desk = None
        ending = self._less_what_was_sent(ending, desk, earlier)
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
        )

    async def _prompt(self, live: Live) -> tuple[str, Saved]:
        """Return the prompt, and what the session will have been told once it has it."""
        job, writer = self._job, context.Writer(self._seat)
        requests = [request.event for request in job.batch]
        shown = live.saved.shown.split()
        earlier = await self._history(requests, set(shown))
        notes = [prompts.text("notes/rebuilt")] if live.rebuilt else []
        if any(request.ran_before for request in job.batch):
            notes.append(prompts.text("notes/rerun"))
        if any(is_alarm(request, self._seat.roster.team) for request in requests):
            notes.append(prompts.text("notes/alarm"))
        if job.already_sent:
            notes.append(
                prompts.render("notes/already_sent", messages=writer.messages(job.already_sent))
            )
        text = writer.turn(job.thread, earlier, requests, notes)

        briefing = writer.briefing()
        if live.saved.briefing != digest(briefing):
            text = f"{briefing}\n\n{text}"
        shown += [event.id[:_ID_CHARS] for event in (*earlier.messages, *requests)]
        return text, replace(
            live.saved, briefing=digest(briefing), shown=" ".join(shown[-_SHOWN_KEPT:])
        )

    async def _history(self, requests: list[Event], shown: set[str]) -> Transcript:
        """Return what the session has not seen. One that has seen any knows its own words."""
        seat, job = self._seat, self._job
        if job.is_all_of_its_thread:
            return Transcript([])
        limit = _SHORT_HISTORY if job.batch[0].resets else seat.limits.history
        thread = await context.read(seat, job.thread, limit + len(requests))
        known = [
            message.id[:_ID_CHARS] in shown or (bool(shown) and message.pubkey == seat.pubkey)
            for message in thread.messages
        ]
        asked = {request.id for request in requests}
        new = [
            m for m, k in zip(thread.messages, known, strict=True) if not k and m.id not in asked
        ]
        return thread._replace(messages=new, omitted=thread.omitted and not any(known[1:2]))

    def _less_what_was_sent(self, ending: Ending, desk: Desk, earlier: list[str]) -> Ending:
        """Weigh what the guards cannot know: words that went out earlier, or before a crash."""
        text, composer = ending.text, self._job.voice.composer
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
            log.warning(event, agent=self._seat.name, turn=self._job.turn, why=str(action.because))
        if self._turn and not self._turn.ending and self._turn.progress != self._checked_in:
            self._changed.ring()

    async def _keep_checking_in(self) -> NoReturn:
        """Store the spend as it grows, learn what others spend meanwhile, and look busy."""
        seat, job, typed = self._seat, self._job, -float("inf")
        composer = job.voice.composer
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
                self._recheck()


def _failed_to_start(failure: SessionFailed) -> Report:
    outcome = failure.finding.outcome
    ending = Ending(
        outcome if outcome in settlement.PAUSING else Outcome.CRASHED, detail=failure.finding.detail
    )
    return Report(ending, Spend(), login_advice=failure.quirks.login)
