"""How much of its budgets an agent, a person or the team has used, apart from any thread's."""

from sqlalchemy import Connection

from ..chat.threads import Thread
from ..common import budgets
from ..common.budgets import Gauge, Tally
from ..common.limits import Limits
from ..common.units import DAY, day_start, month_start
from . import daily_spend, grants, turns

_NO_THREAD = Thread("", "none")


def with_wider_scopes(
    db: Connection,
    tally: Tally,
    limits: Limits,
    agent: str,
    asker: str,
    now: float,
    besides: int = 0,
) -> Tally:
    """Add the months and the asker's day to a tally. Each is counted only if it has a cap."""
    if not (limits.month_cost or limits.team_month_cost or limits.person_day_cost):
        return Tally(tally.thread, tally.day)
    month = (month_start(now), month_start(now, 1), besides)
    today = (day_start(now), day_start(now) + DAY, besides)
    is_capped = limits.person_day_cost and asker
    return Tally(
        tally.thread,
        tally.day,
        month=daily_spend.total(db, *month, agent=agent) if limits.month_cost else None,
        team_month=daily_spend.total(db, *month) if limits.team_month_cost else None,
        person_day=daily_spend.total(db, *today, asker=asker) if is_capped else None,
    )


def of_agent(
    db: Connection, limits: Limits, agent: str, now: float, asker: str = ""
) -> tuple[Limits, Tally]:
    """Return the limits with all that `!continue` has added, and the spend against them."""
    raised = grants.limits_with(db, limits, agent, _NO_THREAD, now, asker)
    today = Tally(day=turns.spent_by(db, agent, now))
    return raised, with_wider_scopes(db, today, raised, agent, asker, now)


def spent_budget(db: Connection, limits: Limits, agent: str, now: float) -> Gauge | None:
    """Return a budget that leaves the agent no room, whoever asks and in whichever thread."""
    return budgets.exhausted(*of_agent(db, limits, agent, now))
