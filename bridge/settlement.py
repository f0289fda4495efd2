"""The one commit that ends a turn: its outcome, its spend, its session and its closing posts."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from sqlalchemy import Connection

from ..chat.marks import ROUTED
from ..common import budgets
from ..common.budgets import Tally
from ..common.limits import Limits
from ..common.spend import Spend
from ..common.text import one_line
from ..common.units import day_start
from ..ledger import counters, outbox, pauses, requests, sessions, turns
from ..ledger.outbox import Post
from ..ledger.pauses import Pause
from ..ledger.sessions import Saved
from ..proxy.guards.classify import Outcome
from ..proxy.guards.loops import is_idle
from ..proxy.guards.resets import reset_time
from ..proxy.guards.turn import Ending
from . import handoffs, notices
from .admission import Admitted
from .seat import Seat
from .voice import Voice

PAUSING = (Outcome.OUT_OF_QUOTA, Outcome.LOGGED_OUT)
POISONED = (Outcome.OVERFLOW, Outcome.BROKEN)

_WENT_WELL = (Outcome.ANSWERED, Outcome.SILENT)
_NOTICE_REASONS = {Outcome.LOOP: "loop", Outcome.BUDGET: "budget"}
_SAID_CHARS = 8000
_LONGEST_BACKOFF = 16  # times `pause_retry`
_RESET_MARGIN_S = 1


@dataclass(frozen=True)
class Report:
    """How a turn went."""

    ending: Ending
    spend: Spend
    did_work: bool = False
    sent: Sequence[str] = ()
    session: Saved | None = None
    login_advice: str = ""
    was_cancelled: bool = False
    handed_off: bool = False
    routed: bool = False
    was_stopped: bool = False
    """By an order, which then ends those of its requests that it covers."""
    absorbed: Sequence[str] = ()
    """Requests that were steered into it. They stay queued unless it answers."""


def settle(db: Connection, seat: Seat, job: Admitted, report: Report, now: float) -> None:
    outcome, agent, ids = report.ending.outcome, seat.pubkey, job.voice.ids
    why = one_line(seat.redact(report.ending.detail), 2000)
    spend = report.spend
    model_ran = bool(spend.tool_calls or spend.tokens or spend.cost)
    if outcome in PAUSING and not model_ran:
        spend = replace(spend, turns=0)  # so that no budget or chain counts it
    said = seat.redact("\n".join([*report.sent, report.ending.text]))[:_SAID_CHARS]
    idle = is_idle(report.did_work, said, job.chain_said)
    turns.end(db, job.turn, outcome, spend, idle=idle, said=said, now=now)
    counters.add_turn(db, agent, outcome, spend)

    if outcome in POISONED:
        sessions.forget(db, agent, job.thread.key)
    elif report.session:
        sessions.save(db, agent, job.thread.key, report.session, now)

    if report.was_stopped and outcome not in _WENT_WELL:
        requests.requeue(db, agent, ids, None, f"its turn was stopped (spent: {spend})", now)
        return
    if outcome in PAUSING:
        earlier = pauses.current(db, job.agent.account)
        pauses.put(db, pause_after(job.agent.account, earlier, report, seat.limits, now))
        # The request may be at fault, if it gets as far as the model or fails where others work.
        suspect = model_ran or (earlier is None and job.batch[0].held)
        requests.requeue(
            db, agent, ids, "interruptions" if suspect else None, f"{outcome}: {why}", now
        )
        return
    if not report.routed:
        pauses.lift(db, job.agent.account, job.started_at)
    if outcome is Outcome.CRASHED:
        requests.requeue(db, agent, ids, "crashes", why, now)
    elif outcome in POISONED and not job.batch[0].resets:
        requests.requeue(db, agent, ids, "resets", f"{outcome}: {why}", now)
        outbox.add(db, job.voice.remark("reset", notices.reset(seat.name, outcome)), now)
    else:
        voice = _with_absorbed(db, seat, job, report)
        requests.end(db, agent, voice.ids, outcome, f"{why} (spent: {spend})".strip(), now)
        outbox.add(db, _closing_posts(db, seat, voice, report), now)
        if outcome is not Outcome.BUDGET:
            _warn(db, seat, job, job.before.plus(spend), now)


def checkpoint(db: Connection, seat: Seat, job: Admitted, spend: Spend, now: float) -> Tally:
    """Store what a running turn has spent, and return what all the others have."""
    turns.checkpoint(db, job.turn, spend, now)
    if spend.tool_calls:
        pauses.lift(db, job.agent.account, job.started_at)
    others = turns.tally(db, seat.pubkey, job.thread, now, job.turn, for_alarm=job.for_alarm)
    if not budgets.overrun(job.limits, others.plus(spend)):
        _warn(db, seat, job, others.plus(spend), now)
    return others


def _with_absorbed(db: Connection, seat: Seat, job: Admitted, report: Report) -> Voice:
    if not report.absorbed or report.ending.outcome not in _WENT_WELL:
        return job.voice
    queued = requests.queued(db, seat.pubkey, job.thread.key, None)
    both = [*job.batch, *(request for request in queued if request.id in report.absorbed)]
    return job.voice.but(requests=[request.event for request in both])


def _closing_posts(db: Connection, seat: Seat, voice: Voice, report: Report) -> list[Post]:
    ending = report.ending
    if report.routed:
        return voice.but(quiet=True).answer(ending.text, also=[ROUTED])
    if ending.text or ending.outcome in _WENT_WELL:
        cut = notices.CUT_OFF if ending.outcome is Outcome.CUT_OFF else ""
        return handoffs.conclude(
            db, seat, voice, ending.text + cut, report.sent, handed_off=report.handed_off
        )
    text = notices.failed(seat.name, ending, voice.ids[-1])
    notice = voice.closing_notice(_NOTICE_REASONS.get(ending.outcome, "failed"), text)
    return [*handoffs.give_up(db, seat, voice), *notice]


def _warn(db: Connection, seat: Seat, job: Admitted, tally: Tally, now: float) -> None:
    for gauge in budgets.running_low(job.limits, tally):
        whose = job.thread.key if gauge.scope == "thread" else seat.pubkey
        daily = gauge.scope == "day" or job.thread.root is None
        once = f"low/{whose}/{day_start(now) if daily else ''}/{gauge.setting}/{gauge.limit}"
        if not outbox.was_posted(db, once):
            text = notices.running_low(seat.name, gauge)
            outbox.add(db, job.voice.remark("warning", text, once=once), now)


def pause_after(
    account: str, earlier: Pause | None, report: Report, limits: Limits, now: float
) -> Pause:
    outcome, tries = report.ending.outcome, earlier.tries + 1 if earlier else 1
    until = now + limits.pause_retry  # a failed login costs nothing, so it is not backed off
    if outcome is Outcome.OUT_OF_QUOTA:
        reset = reset_time(report.ending.detail, datetime.fromtimestamp(now).astimezone())
        backed_off = now + limits.pause_retry * min(2 ** (tries - 1), _LONGEST_BACKOFF)
        until = reset.timestamp() + _RESET_MARGIN_S if reset else backed_off
        if tries > 2:  # the provider's word has been wrong twice
            until = max(until, backed_off)
    return Pause(
        account, outcome, report.login_advice, earlier.since if earlier else now, until, tries
    )
