"""The one commit that ends a turn: its outcome, its spend, its session and its closing posts."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import Connection

from ...chat.file_store import SentFile
from ...chat.marks import ROUTED, NoticeReason
from ...common import budgets
from ...common.budgets import Tally
from ...common.spend import Spend
from ...common.text import one_line
from ...ledger import outbox, pauses, requests, sessions
from ...ledger.outbox import Post
from ...ledger.sessions import Saved
from ...proxy.guards.classify import Outcome
from ...proxy.guards.loops import is_idle
from ...proxy.guards.turn import Ending
from ...runner import charging
from ...runner.charging import PAUSING, Charge
from ...runner.recorder import Recording
from .. import handoffs
from ..approvals import parking
from ..posts import notices
from ..posts.replier import Replier
from .admission import AdmittedTurn
from .budget_notices import call_owners, warn_if_low

NEEDS_RESET = (Outcome.OVERFLOW, Outcome.BROKEN)

WENT_WELL = (Outcome.ANSWERED, Outcome.SILENT)
NOTICE_REASONS = {Outcome.LOOP: NoticeReason.LOOP, Outcome.BUDGET: NoticeReason.BUDGET}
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
    used_model: bool = True
    routed: bool = False
    """Its answer passes the request to another agent for good."""
    was_stopped: bool = False
    """An order stopped it. Its requests go back to the queue, where the order ends them."""
    steered: Sequence[str] = ()
    """Follow-ups that were passed to the running turn. They stay queued unless it answers."""
    recording: Recording | None = None
    whole_text: SentFile | None = None
    """The answer as an attachment, if it is too long for a few posts."""


def settle(db: Connection, admitted: AdmittedTurn, report: TurnReport, now: float) -> None:
    outcome, agent, ids = report.ending.outcome, admitted.author.pubkey, admitted.replier.ids
    why = one_line(admitted.author.redact(report.ending.detail), 2000)
    said = admitted.author.redact("\n".join([*report.sent, report.ending.text]))[:_SAID_CHARS]
    idle = is_idle(report.did_work, said, admitted.chain_said)
    spend = charging.end(db, admitted.charge, outcome, report.spend, now, idle=idle, said=said)
    if report.recording:
        report.recording.store(db)

    if outcome in NEEDS_RESET:
        sessions.forget(db, agent, admitted.thread.key)
    elif report.session:
        sessions.save(db, agent, admitted.thread.key, report.session, now)

    if report.was_stopped and outcome not in WENT_WELL:
        requests.requeue(db, agent, ids, None, f"its turn was stopped (spent: {spend})", now)
        return
    earlier = pauses.current(db, admitted.agent.account) if outcome in PAUSING else None
    if report.used_model:
        charging.update_account(db, admitted.charge, report.ending, report.login_advice, now)
    if outcome in PAUSING:
        # Count it against the request if the model ran, or if the account has worked for others
        # since this request was last held. The request itself may then be the cause.
        suspect = charging.model_ran(spend) or (earlier is None and admitted.batch[0].held)
        requests.requeue(
            db, agent, ids, "interruptions" if suspect else None, f"{outcome}: {why}", now
        )
        return
    if outcome is Outcome.WAITING:
        parking.finish(db, admitted.author, admitted.decided)
        requests.requeue(db, agent, ids, None, f"its turn was stopped (spent: {spend})", now)
        requests.hold(db, agent, ids, f"it waits for a person to decide on {why}", now)
    elif outcome is Outcome.CRASHED:
        requests.requeue(db, agent, ids, "crashes", why, now)
    elif outcome in NEEDS_RESET and not admitted.batch[0].resets:
        requests.requeue(db, agent, ids, "resets", f"{outcome}: {why}", now)
        outbox.add(
            db,
            admitted.replier.notice(
                NoticeReason.RESET, notices.reset(admitted.author.name, outcome)
            ),
            now,
        )
    else:
        _end_requests(db, admitted, report, spend, why, now)


def _end_requests(
    db: Connection, admitted: AdmittedTurn, report: TurnReport, spend: Spend, why: str, now: float
) -> None:
    outcome, agent, charge = report.ending.outcome, admitted.author.pubkey, admitted.charge
    parking.finish(db, admitted.author, admitted.decided)
    replier = _with_steered(db, admitted, report).attaching(report.whole_text)
    requests.end(db, agent, replier.ids, outcome, f"{why} (spent: {spend})".strip(), now)
    outbox.add(db, _closing_posts(db, replier, report), now)
    call_owners(db, replier, charge.payer, report.ending.budget, now)
    if outcome is not Outcome.BUDGET:
        warn_if_low(db, admitted.replier, charge, charge.before.plus(spend), now)


def checkpoint(
    db: Connection,
    replier: Replier,
    charge: Charge,
    spend: Spend,
    now: float,
) -> Tally:
    """Store what a running turn has spent, and return what all the others have."""
    others = charging.checkpoint(db, charge, spend, now)
    if not budgets.overrun(charge.limits, others.plus(spend)):
        warn_if_low(db, replier, charge, others.plus(spend), now)
    return others


def _with_steered(db: Connection, admitted: AdmittedTurn, report: TurnReport) -> Replier:
    if not report.steered or report.ending.outcome not in WENT_WELL:
        return admitted.replier
    queued = requests.queued(db, admitted.author.pubkey, admitted.thread.key, None)
    both = [*admitted.batch, *(request for request in queued if request.id in report.steered)]
    return admitted.replier.covering([request.event for request in both])


def _closing_posts(db: Connection, replier: Replier, report: TurnReport) -> list[Post]:
    ending = report.ending
    if report.routed:
        return replier.quietly().answer(ending.text, also=[ROUTED])
    if ending.text or ending.outcome in WENT_WELL:
        cut = notices.CUT_OFF if ending.outcome is Outcome.CUT_OFF else ""
        return handoffs.conclude(
            db, replier, ending.text + cut, report.sent, handed_off=report.handed_off
        )
    text = notices.failed(replier.author.name, ending, replier.ids[-1])
    notice = replier.closing_notice(NOTICE_REASONS.get(ending.outcome, NoticeReason.FAILED), text)
    return [*handoffs.give_up(db, replier), *notice]
