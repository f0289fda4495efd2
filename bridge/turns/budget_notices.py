"""Tells a thread that a budget is running low, and the owners that a day's budget is spent."""

from sqlalchemy import Connection

from ...chat.marks import NoticeReason
from ...common import budgets
from ...common.budgets import Gauge, Tally
from ...common.units import day_start
from ...ledger import outbox
from ...runner.charging import Charge
from ..posts import notices
from ..posts.replier import Replier


def warn_if_low(db: Connection, replier: Replier, charge: Charge, tally: Tally, now: float) -> None:
    thread = charge.payer.thread
    for gauge in budgets.running_low(charge.limits, tally):
        whose = thread.key if gauge.scope == "thread" else replier.author.pubkey
        daily = gauge.scope == "day" or thread.root is None
        once = f"low/{whose}/{day_start(now) if daily else ''}/{gauge.setting}/{gauge.limit}"
        if not outbox.was_posted(db, once):
            text = notices.running_low(replier.author.name, gauge)
            outbox.add(db, replier.notice(NoticeReason.WARNING, text, once=once), now)


def call_owners(db: Connection, replier: Replier, spent: Gauge | None, now: float) -> None:
    """Mention the owners once, in the first thread that they can read.

    Anyone can get past a thread's budget by starting a new thread, so only a day's calls them.
    """
    author, members = replier.author, replier.members
    owners = [owner for owner in author.team.owners if members is None or owner.pubkey in members]
    has_told_an_owner = any(owner.pubkey in replier.composer.askers for owner in owners)
    if spent and spent.scope == "day" and owners and not has_told_an_owner:
        once = f"spent/{author.pubkey}/{day_start(now)}/{spent.setting}/{spent.limit}"
        text = notices.budget_needs_an_owner(author.name, spent)
        call = replier.quietly().notice(NoticeReason.WARNING, text, once=once, call=owners)
        outbox.add(db, call, now)
