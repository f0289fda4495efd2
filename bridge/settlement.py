"""The one commit that ends a turn: its outcome, its spend, its session and its closing posts."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import Connection

from ..chat.marks import ROUTED
from ..common import budgets
from ..common.budgets import Tally
from ..common.spend import Spend
from ..common.text import one_line
from ..common.units import day_start
from ..ledger import outbox, pauses, requests, sessions
from ..ledger.outbox import Post
from ..ledger.sessions import Saved
from ..proxy.guards.classify import Outcome
from ..proxy.guards.loops import is_idle
from ..proxy.guards.turn import Ending
from ..runner import charging
from ..runner.charging import PAUSING, Charge
from . import handoffs, notices
from .admission import Admitted
from .seat import Seat
from .voice import Voice

POISONED = (Outcome.OVERFLOW, Outcome.BROKEN)

WENT_WELL = (Outcome.ANSWERED, Outcome.SILENT)
NOTICE_REASONS = {Outcome.LOOP: "loop", Outcome.BUDGET: "budget"}
_SAID_CHARS = 8000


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
    said = seat.redact("\n".join([*report.sent, report.ending.text]))[:_SAID_CHARS]
    idle = is_idle(report.did_work, said, job.chain_said)
    spend = charging.end(db, job.charge, outcome, report.spend, now, idle=idle, said=said)

    if outcome in POISONED:
        sessions.forget(db, agent, job.thread.key)
    elif report.session:
        sessions.save(db, agent, job.thread.key, report.session, now)

    if report.was_stopped and outcome not in WENT_WELL:
        requests.requeue(db, agent, ids, None, f"its turn was stopped (spent: {spend})", now)
        return
    earlier = pauses.current(db, job.agent.account) if outcome in PAUSING else None
    if not report.routed:
        charging.update_account(db, job.charge, report.ending, report.login_advice, now)
    if outcome in PAUSING:
        # The request may be at fault, if it gets as far as the model or fails where others work.
        suspect = charging.model_ran(spend) or (earlier is None and job.batch[0].held)
        requests.requeue(
            db, agent, ids, "interruptions" if suspect else None, f"{outcome}: {why}", now
        )
        return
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
            warn_if_low(db, seat, job.voice, job.charge, job.charge.before.plus(spend), now)


def checkpoint(
    db: Connection, seat: Seat, voice: Voice, charge: Charge, spend: Spend, now: float
) -> Tally:
    """Store what a running turn has spent, and return what all the others have."""
    others = charging.checkpoint(db, charge, spend, now)
    if not budgets.overrun(charge.limits, others.plus(spend)):
        warn_if_low(db, seat, voice, charge, others.plus(spend), now)
    return others


def _with_absorbed(db: Connection, seat: Seat, job: Admitted, report: Report) -> Voice:
    if not report.absorbed or report.ending.outcome not in WENT_WELL:
        return job.voice
    queued = requests.queued(db, seat.pubkey, job.thread.key, None)
    both = [*job.batch, *(request for request in queued if request.id in report.absorbed)]
    return job.voice.but(requests=[request.event for request in both])


def _closing_posts(db: Connection, seat: Seat, voice: Voice, report: Report) -> list[Post]:
    ending = report.ending
    if report.routed:
        return voice.but(quiet=True).answer(ending.text, also=[ROUTED])
    if ending.text or ending.outcome in WENT_WELL:
        cut = notices.CUT_OFF if ending.outcome is Outcome.CUT_OFF else ""
        return handoffs.conclude(
            db, seat, voice, ending.text + cut, report.sent, handed_off=report.handed_off
        )
    text = notices.failed(seat.name, ending, voice.ids[-1])
    notice = voice.closing_notice(NOTICE_REASONS.get(ending.outcome, "failed"), text)
    return [*handoffs.give_up(db, seat, voice), *notice]


def warn_if_low(
    db: Connection, seat: Seat, voice: Voice, charge: Charge, tally: Tally, now: float
) -> None:
    thread = charge.payer.thread
    for gauge in budgets.running_low(charge.limits, tally):
        whose = thread.key if gauge.scope == "thread" else seat.pubkey
        daily = gauge.scope == "day" or thread.root is None
        once = f"low/{whose}/{day_start(now) if daily else ''}/{gauge.setting}/{gauge.limit}"
        if not outbox.was_posted(db, once):
            text = notices.running_low(seat.name, gauge)
            outbox.add(db, voice.remark("warning", text, once=once), now)
