"""The one commit that ends a turn: its outcome, its spend, its session and its closing posts."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import Connection

from ...chat.marks import ROUTED
from ...common import budgets
from ...common.budgets import Tally
from ...common.spend import Spend
from ...common.text import one_line
from ...common.units import day_start
from ...ledger import outbox, pauses, requests, sessions
from ...ledger.outbox import Post
from ...ledger.sessions import Saved
from ...proxy.guards.classify import Outcome
from ...proxy.guards.loops import is_idle
from ...proxy.guards.turn import Ending
from ...runner import charging
from ...runner.charging import PAUSING, Charge
from .. import handoffs
from ..posts import notices
from ..posts.replier import Replier
from ..runtime import AgentRuntime
from .admission import AdmittedTurn

POISONED = (Outcome.OVERFLOW, Outcome.BROKEN)

WENT_WELL = (Outcome.ANSWERED, Outcome.SILENT)
NOTICE_REASONS = {Outcome.LOOP: "loop", Outcome.BUDGET: "budget"}
_SAID_CHARS = 8000


@dataclass(frozen=True)
class TurnReport:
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


def settle(
    db: Connection, runtime: AgentRuntime, admitted: AdmittedTurn, report: TurnReport, now: float
) -> None:
    outcome, agent, ids = report.ending.outcome, runtime.pubkey, admitted.replier.ids
    why = one_line(runtime.redact(report.ending.detail), 2000)
    said = runtime.redact("\n".join([*report.sent, report.ending.text]))[:_SAID_CHARS]
    idle = is_idle(report.did_work, said, admitted.chain_said)
    spend = charging.end(db, admitted.charge, outcome, report.spend, now, idle=idle, said=said)

    if outcome in POISONED:
        sessions.forget(db, agent, admitted.thread.key)
    elif report.session:
        sessions.save(db, agent, admitted.thread.key, report.session, now)

    if report.was_stopped and outcome not in WENT_WELL:
        requests.requeue(db, agent, ids, None, f"its turn was stopped (spent: {spend})", now)
        return
    earlier = pauses.current(db, admitted.agent.account) if outcome in PAUSING else None
    if not report.routed:
        charging.update_account(db, admitted.charge, report.ending, report.login_advice, now)
    if outcome in PAUSING:
        # The request may be at fault, if it gets as far as the model or fails where others work.
        suspect = charging.model_ran(spend) or (earlier is None and admitted.batch[0].held)
        requests.requeue(
            db, agent, ids, "interruptions" if suspect else None, f"{outcome}: {why}", now
        )
        return
    if outcome is Outcome.CRASHED:
        requests.requeue(db, agent, ids, "crashes", why, now)
    elif outcome in POISONED and not admitted.batch[0].resets:
        requests.requeue(db, agent, ids, "resets", f"{outcome}: {why}", now)
        outbox.add(db, admitted.replier.notice("reset", notices.reset(runtime.name, outcome)), now)
    else:
        replier = _with_absorbed(db, runtime, admitted, report)
        requests.end(db, agent, replier.ids, outcome, f"{why} (spent: {spend})".strip(), now)
        outbox.add(db, _closing_posts(db, runtime, replier, report), now)
        if outcome is not Outcome.BUDGET:
            warn_if_low(
                db,
                runtime,
                admitted.replier,
                admitted.charge,
                admitted.charge.before.plus(spend),
                now,
            )


def checkpoint(
    db: Connection,
    runtime: AgentRuntime,
    replier: Replier,
    charge: Charge,
    spend: Spend,
    now: float,
) -> Tally:
    """Store what a running turn has spent, and return what all the others have."""
    others = charging.checkpoint(db, charge, spend, now)
    if not budgets.overrun(charge.limits, others.plus(spend)):
        warn_if_low(db, runtime, replier, charge, others.plus(spend), now)
    return others


def _with_absorbed(
    db: Connection, runtime: AgentRuntime, admitted: AdmittedTurn, report: TurnReport
) -> Replier:
    if not report.absorbed or report.ending.outcome not in WENT_WELL:
        return admitted.replier
    queued = requests.queued(db, runtime.pubkey, admitted.thread.key, None)
    both = [*admitted.batch, *(request for request in queued if request.id in report.absorbed)]
    return admitted.replier.but(requests=[request.event for request in both])


def _closing_posts(
    db: Connection, runtime: AgentRuntime, replier: Replier, report: TurnReport
) -> list[Post]:
    ending = report.ending
    if report.routed:
        return replier.but(quiet=True).answer(ending.text, also=[ROUTED])
    if ending.text or ending.outcome in WENT_WELL:
        cut = notices.CUT_OFF if ending.outcome is Outcome.CUT_OFF else ""
        return handoffs.conclude(
            db, runtime, replier, ending.text + cut, report.sent, handed_off=report.handed_off
        )
    text = notices.failed(runtime.name, ending, replier.ids[-1])
    notice = replier.closing_notice(NOTICE_REASONS.get(ending.outcome, "failed"), text)
    return [*handoffs.give_up(db, runtime, replier), *notice]


def warn_if_low(
    db: Connection,
    runtime: AgentRuntime,
    replier: Replier,
    charge: Charge,
    tally: Tally,
    now: float,
) -> None:
    thread = charge.payer.thread
    for gauge in budgets.running_low(charge.limits, tally):
        whose = thread.key if gauge.scope == "thread" else runtime.pubkey
        daily = gauge.scope == "day" or thread.root is None
        once = f"low/{whose}/{day_start(now) if daily else ''}/{gauge.setting}/{gauge.limit}"
        if not outbox.was_posted(db, once):
            text = notices.running_low(runtime.name, gauge)
            outbox.add(db, replier.notice("warning", text, once=once), now)
