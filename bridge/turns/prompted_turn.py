"""Runs one admitted turn: borrows the thread's session, prompts it, and reports how it went."""

from dataclasses import replace
from pathlib import Path
from typing import NoReturn

import anyio
from anyio.abc import TaskGroup

from ... import prompts
from ...chat.addressing import Verdict
from ...chat.commands import slash_command_in
from ...chat.marks import NoticeReason
from ...common import clock
from ...common.errors import first_cause
from ...common.logs import log
from ...common.spend import Measure, Spend
from ...common.text import digest, one_line
from ...common.waiting import Bell, backoff
from ...ledger import models, requests, sessions
from ...ledger.leases import LeaseLost
from ...ledger.requests import Request
from ...proxy.guards.classify import Outcome
from ...proxy.guards.delivery import only_acknowledges, repeats
from ...proxy.guards.turn import Action, Cancel, Ending, Reprompt, Turn
from ...proxy.session import NOT_STARTED, Session, SessionFailed
from ...relay.events import Event
from ...roster.team import Team
from ...runner import guard_gaps
from ...runner.charging import PAUSING, TICK_S
from ...runner.recorder import Recorder
from ...runner.session import StartFailed
from .. import prompt_writer
from ..approvals import permissions
from ..feature_hooks import Features
from ..posts import notices
from ..presence import show_typing
from ..progress import activity_panel
from ..progress.progress_post import ProgressPost
from ..runtime import AgentRuntime
from ..tools import file_tools
from ..tools.tool import ToolContext
from . import turn_end
from .admission import MAX_BATCH, AdmittedTurn
from .live_session import LiveSession
from .prompt_contents import Prompt, having_seen, prompt_for
from .session_pool import SessionPool
from .turn_end import TurnReport

# Only owners may use these slash commands. They can undo the roster's settings or the briefing.
_OWNERS_COMMANDS = frozenset(
    {"login", "logout", "auth", "config", "settings", "permissions", "approvals", "mode", "model"}
    | {"fast", "effort", "mcp", "extensions", "plugin", "hooks", "sandbox", "add-dir", "clear"}
    | {"new", "restore", "update-config", "fewer-permission-prompts", "auto-mode-setup"}
    | {"remote-control", "heapdump"}
)
_QUICK_S = 0.1  # a turn that is over by then shows no typing or progress


# After any other outcome the agent's process is ended. A cancelled shell command may still be
# running in it, and an agent reads a renewed login only as it starts.
_KEEPS_SESSION = frozenset(
    {Outcome.ANSWERED, Outcome.SILENT, Outcome.EMPTY, Outcome.TOOLS_ONLY, Outcome.REFUSED}
    | {Outcome.CUT_OFF, Outcome.PROVIDER_ERROR}
)


class PromptedTurn:
    """One turn for some requests, from borrowing the thread's session to the report."""

    def __init__(
        self, runtime: AgentRuntime, features: Features, pool: SessionPool, admitted: AdmittedTurn
    ) -> None:
        self.admitted = admitted
        self._runtime = runtime
        self._features = features
        self._pool = pool
        self._follow_up_waiting = Bell()
        self._turn: Turn | None = None
        self._session: Session | None = None
        self._preparing = anyio.CancelScope()
        self._was_stopped = False
        self._steered: list[Event] = []
        self._checked_in: tuple[int, int, float | None] = (1, 0, None)
        self._changed = Bell()
        self._folder: Path | None = None
        self._recorder = Recorder()
        self._progress = ProgressPost(
            runtime, admitted.replier, admitted.charge, self._recorder.summary, lambda: self._turn
        )

    async def run(self) -> TurnReport:
        report = TurnReport(Ending(Outcome.CANCELLED), Spend())
        charge, subjects = self.admitted.charge, self.admitted.replier.ids

        def start_reporting() -> None:
            tasks.start_soon(self._keep_checking_in)
            tasks.start_soon(self._recorder.keep_storing, self._runtime.ledger, charge, subjects)
            tasks.start_soon(self._progress.keep_showing)

        async with anyio.create_task_group() as tasks:
            try:
                with clock.Timer(_QUICK_S, start_reporting), self._preparing:
                    report = await self._answer(tasks)
            except StartFailed as failure:
                report = _failed_to_start(failure)
            except LeaseLost:
                raise
            except Exception as fault:  # a fault of ours must end only this turn
                self._log_fault(fault)
                ending = Ending(
                    Outcome.CRASHED, detail=f"a fault in beekeep: {type(fault).__name__}"
                )
                report = TurnReport(ending, self._turn.spend if self._turn else Spend())
            self._recorder.stop()
            tasks.cancel_scope.cancel()
        recording = self._recorder.unstored(charge, [*report.steered, *subjects])
        return replace(report, was_stopped=self._was_stopped, recording=recording)

    def stop(self) -> None:
        self._was_stopped = True
        self._session.cancel() if self._session else self._preparing.cancel()

    def offer_follow_ups(self) -> None:
        """Call this when more requests are queued in the thread."""
        self._follow_up_waiting.ring()

    async def clean_up(self, report: TurnReport) -> None:
        """Call this once the report is stored. The thread's next turn waits for it."""
        outcome = report.ending.outcome
        if outcome not in _KEEPS_SESSION or report.was_cancelled:
            await self._pool.close(self.admitted.thread.key)
        await self._progress.finish(outcome, report.spend, self._folder)
        if outcome is Outcome.CRASHED and not report.was_stopped:
            await clock.sleep(backoff(self.admitted.batch[0].crashes + 1))

    def _log_fault(self, fault: Exception) -> None:
        name, turn, cause = self._runtime.name, self.admitted.charge.turn, first_cause(fault)
        if self._runtime.ledger.is_lost(cause):
            log.warning("turn.ledger_lost", agent=name, turn=turn, problem=str(cause))
        else:
            log.error("turn.fault", agent=name, turn=turn, exc_info=fault)

    async def _answer(self, tasks: TaskGroup) -> TurnReport:
        runtime, admitted = self._runtime, self.admitted
        for feature in self._features.in_use if admitted.starts_thread else ():
            direct = await feature.answer_without_model(
                runtime, admitted.batch[0], admitted.replier
            )
            if direct:
                why = "it was routed" if direct.passes_on else "it needed no model"
                ending = Ending(Outcome.ANSWERED, direct.text, why)
                return TurnReport(ending, Spend(), used_model=False, routed=direct.passes_on)
        async with self._pool.borrow(admitted) as live:
            return await self._converse(live, tasks)

    async def _converse(self, live: LiveSession, tasks: TaskGroup) -> TurnReport:
        runtime, admitted, session = self._runtime, self.admitted, live.session.acp
        command = slash_command_in(admitted.batch[0].event, runtime.roster.team)
        command = command if command and await session.has_command(command.name) else None
        if command and command.name in _OWNERS_COMMANDS and not self._is_from_an_owner:
            detail = f"only owners may use `/{command.name}`"
            return TurnReport(Ending(Outcome.REFUSED, detail=detail), Spend())
        text, images, saved = (
            Prompt(command.text, [], live.saved)
            if command
            else await prompt_for(runtime, self._features, admitted, live)
        )
        await self._prepare(live)
        limits, before = admitted.charge.limits, admitted.charge.before
        turn = self._turn = live.session.new_turn(limits, before, is_command=bool(command))
        earlier = [event.content for event in admitted.already_sent]
        await anyio.lowlevel.checkpoint_if_cancelled()  # a stop from here on goes to the agent
        context = live.endpoint.contexts[turn] = ToolContext(
            runtime, admitted.replier, turn, live.endpoint.folders, list(earlier)
        )
        self._session, self._folder = session, live.session.plan.folder
        live.session.activity.record(turn, self._recorder.take)
        if session.can_steer and runtime.agent.table.steer:
            tasks.start_soon(self._keep_steering, session, turn)
        handlers = permissions.handlers_for(
            runtime, admitted.replier, admitted.agent, "park", live.endpoint.tools
        )
        live.unprompted.before_prompt(admitted, turn)
        try:
            handlers = replace(handlers, on_change=self._on_change)
            with activity_panel.reporting(
                runtime, admitted.replier, admitted.charge, turn, self._recorder
            ):
                ending = await live.session.prompt(turn, text, handlers, images)
        finally:
            del live.endpoint.contexts[turn]
        live.unprompted.after_prompt(ending)
        if ending == NOT_STARTED:  # the request is not at fault, so it goes back as after a stop
            self._was_stopped = True
            return TurnReport(ending, Spend())
        if command and ending.outcome in (Outcome.EMPTY, Outcome.TOOLS_ONLY):
            ending = Ending(Outcome.SILENT, detail=f"/{command.name} gave no text")
        ending = self._without_repeats(ending, context, earlier)
        if not self._was_stopped:
            await file_tools.send_blocks(context, self._recorder.files)
        saved = having_seen(saved, self._steered)
        if ending.outcome is Outcome.CRASHED or ending.outcome in PAUSING:
            saved = live.saved  # the session may have lost this prompt, so the next one repeats it
        live.saved = replace(saved, cost=session.totals.cost)
        return TurnReport(
            ending,
            turn.spend,
            turn.record.did_work,
            sent=context.sent[len(earlier) :],
            session=live.saved,
            login_advice=live.session.login_advice,
            was_cancelled=turn.stopping,
            handed_off=context.handed_off,
            steered=[event.id for event in self._steered],
            whole_text=await file_tools.as_attachment(context, ending.text),
        )

    @property
    def _is_from_an_owner(self) -> bool:
        return self.admitted.batch[0].event.pubkey in {
            m.pubkey for m in self._runtime.roster.team.owners
        }

    async def _prepare(self, live: LiveSession) -> None:
        runtime, admitted = self._runtime, self.admitted
        if not live.saved.shown:
            # Saved before the first prompt, so that a rerun can resume whatever this turn does.
            await runtime.ledger.write(
                sessions.save, runtime.pubkey, admitted.thread.key, live.saved, clock.now()
            )
        if not admitted.on_fallback:  # a model belongs to one program, so not to the fallback
            await self._use_threads_model(live)
        await self._warn_if_unpriced(live)
        if live.rebuilt:
            await runtime.post(
                admitted.replier.notice(NoticeReason.RESET, notices.rebuilt(runtime.name))
            )
            live.rebuilt = False
        while live.warnings:
            await runtime.post(admitted.replier.notice(NoticeReason.WARNING, live.warnings.pop()))

    async def _warn_if_unpriced(self, live: LiveSession) -> None:
        """`!model` may choose a model that `[prices]` lacks, which `check` cannot foresee."""
        runtime, admitted, session = self._runtime, self.admitted, live.session
        if session.price or not runtime.roster.prices:
            return
        reports: dict[Measure, bool | None] = {"cost": session.acp.quirks.reports_cost}
        if guard_gaps.budgets_that_cannot_trip(admitted.agent, reports):
            model = runtime.redact(one_line(session.model, 200))
            once = f"unpriced/{runtime.pubkey}/{admitted.thread.key}/{digest(model)}"
            text = notices.unpriced(runtime.name, model)
            await runtime.post(admitted.replier.notice(NoticeReason.WARNING, text, once=once))

    async def _use_threads_model(self, live: LiveSession) -> None:
        runtime, acp, thread = self._runtime, live.session.acp, self.admitted.thread.key
        model = await runtime.ledger.glance(models.wanted, runtime.pubkey, thread)
        if model and model != acp.current.get("model"):
            try:
                with anyio.fail_after(runtime.limits.start_timeout):
                    await acp.configure({"model": model})
            except (SessionFailed, TimeoutError):
                if not acp.gone:
                    await runtime.ledger.write(models.forget, runtime.pubkey, thread)
                    live.warnings.append(notices.model_not_offered(runtime.name, model))

    async def _keep_steering(self, session: Session, turn: Turn) -> NoReturn:
        """Pass people's follow-ups to the running turn. Any that it does not take will wait."""
        runtime, offered = self._runtime, set[str]()
        while True:
            await self._follow_up_waiting.wait()
            queued = await runtime.ledger.read(
                requests.queued, runtime.pubkey, self.admitted.thread.key, MAX_BATCH
            )
            events = [
                r.event
                for r in queued
                if r.id not in offered and _may_steer(runtime.roster.team, r) and self._pays_for(r)
            ]
            offered.update(event.id for event in events)
            if events and len(offered) <= MAX_BATCH and session.turn is turn and not turn.stopping:
                shown = runtime.prompt_writer.messages(
                    events, prompt_writer.REQUEST_CHARS // MAX_BATCH
                )
                if await session.steer(prompts.render("notes/steered", requests=shown)):
                    self._steered += events

    def _pays_for(self, request: Request) -> bool:
        """If people have budgets, only the turn's own asker may add to it."""
        charge = self.admitted.charge
        return not charge.limits.person_day_cost or request.event.pubkey == charge.payer.asker

    def _without_repeats(self, ending: Ending, context: ToolContext, earlier: list[str]) -> Ending:
        """Drop a closing text that was already sent, in this turn or before a crash."""
        text, composer = ending.text, self.admitted.replier.composer
        if text and all(draft.content in context.sent for draft in composer.message(text)):
            return replace(ending, text="")
        if earlier and not context.turn.record.calls:
            nothing_new = only_acknowledges(text) or repeats(text, earlier)
            if nothing_new and ending.outcome in (Outcome.ANSWERED, Outcome.EMPTY):
                return Ending(Outcome.ANSWERED)
        return ending

    def _on_change(self, action: Action | None) -> None:
        if isinstance(action, Reprompt | Cancel):
            event = "turn.retried" if isinstance(action, Reprompt) else "turn.stopping"
            log.warning(
                event,
                agent=self._runtime.name,
                turn=self.admitted.charge.turn,
                why=str(action.because),
            )
        if self._turn and not self._turn.ending and self._turn.progress != self._checked_in:
            self._changed.ring()

    async def _keep_checking_in(self) -> NoReturn:
        """Store the spend as it grows, read what other turns have spent, and show typing."""
        runtime, admitted, typed = self._runtime, self.admitted, -float("inf")
        while True:
            if clock.monotonic() - typed >= TICK_S:
                show_typing(runtime.connection, admitted.replier)
                typed = clock.monotonic()
            await self._changed.wait(TICK_S)
            turn = self._turn
            self._checked_in = turn.progress if turn else self._checked_in
            spend = turn.spend if turn else Spend(turns=1)
            others = await runtime.ledger.write(
                turn_end.checkpoint,
                admitted.replier,
                admitted.charge,
                spend,
                clock.now(),
            )
            if turn:
                turn.before = others
                if self._session:
                    self._session.recheck()


def _may_steer(team: Team, request: Request) -> bool:
    """Only a person's plain message can join a running turn. Others need admission and a prompt."""
    is_plain = request.verdict in (Verdict.MENTIONED, Verdict.DIRECT_MESSAGE, Verdict.FOLLOW_UP)
    is_person = team.is_a("person", request.event.pubkey)
    is_plain &= slash_command_in(request.event, team) is None
    return is_plain and is_person and not request.ran_before and not request.event.value("imeta")


def _failed_to_start(failure: StartFailed) -> TurnReport:
    outcome = failure.finding.outcome
    ending = Ending(
        outcome if outcome in PAUSING else Outcome.CRASHED, detail=failure.finding.detail
    )
    return TurnReport(ending, Spend(), login_advice=failure.login_advice)
