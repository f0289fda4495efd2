"""Tells a thread that a budget is running low, and the owners that one is spent."""

from sqlalchemy import Connection

from ...chat.marks import NoticeReason
from ...common import budgets
from ...common.budgets import Gauge, Tally
from ...ledger import grants, outbox
from ...roster.team import Member
from ...runner.charging import Charge, Payer
from ..posts import notices
from ..posts.replier import Replier


def warn_if_low(db: Connection, replier: Replier, charge: Charge, tally: Tally, now: float) -> None:
    """A month has only one warning, so it goes to the first thread that an owner can read."""
    for gauge in budgets.running_low(charge.limits, tally):
        is_monthly = gauge.scope in ("month", "team_month")
        owners = _owners_who_can_read(replier) if is_monthly else []
        once = _once("low", charge.payer, gauge, now)
        must_wait = is_monthly and replier.author.team.owners and not owners
        if not (must_wait or outbox.was_posted(db, once)):
            text = notices.running_low(replier.author.name, gauge)
            outbox.add(db, replier.notice(NoticeReason.WARNING, text, once=once, call=owners), now)


def call_owners(
    db: Connection, replier: Replier, payer: Payer, spent: Gauge | None, now: float
) -> None:
    """Mention the owners once, in the first thread that they can read.

    Anyone can get past a thread's budget by starting a new thread, so that one calls nobody.
    """
    author, owners = replier.author, _owners_who_can_read(replier)
    has_told_an_owner = any(owner.pubkey in replier.composer.askers for owner in owners)
    if spent and spent.scope != "thread" and owners and not has_told_an_owner:
        once = _once("spent", payer, spent, now)
        text = notices.budget_needs_an_owner(author.name, spent, author.team.name_of(payer.asker))
        call = replier.quietly().notice(NoticeReason.WARNING, text, once=once, call=owners)
        outbox.add(db, call, now)


def _owners_who_can_read(replier: Replier) -> list[Member]:
    members = replier.members
    return [o for o in replier.author.team.owners if members is None or o.pubkey in members]


def _once(what: str, payer: Payer, gauge: Gauge, now: float) -> str:
    """The first release stored these keys, with an empty date for a thread that never renews."""
    name = grants.budget_names(payer.pubkey, payer.thread, now, payer.asker)[gauge.scope]
    undated = "/" if gauge.scope == "thread" and payer.thread.root else ""
    return f"{what}/{name}{undated}/{gauge.setting}/{gauge.limit}"
