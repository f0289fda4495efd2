"""The extra budget that owners have allowed with `!continue`."""

from collections.abc import Mapping

from sqlalchemy import Connection, select

from ..chat.threads import Thread
from ..common import budgets
from ..common.budgets import SCOPES, Scope, Tally
from ..common.limits import Limits
from ..common.units import day_start, month_start
from .rows import first, upsert
from .schema import grants, requests, sightings, turns


def limits_with(
    db: Connection,
    limits: Limits,
    agent: str,
    thread: Thread,
    now: float,
    asker: str = "",
    *,
    for_alarm: bool = False,
) -> Limits:
    names = budget_names(agent, thread, now, asker)
    if for_alarm:
        names = {scope: name for scope, name in names.items() if SCOPES[scope].includes_alarms}
    return budgets.extended(limits, _granted(db, limits, names))


def make_room(
    db: Connection,
    limits: Limits,
    agent: str,
    thread: Thread,
    tally: Tally,
    now: float,
    asker: str = "",
) -> None:
    """Allow once more each budget that `!continue` raises."""
    names = budget_names(agent, thread, now, asker)
    granted = _granted(db, limits, names)
    for gauge in budgets.to_extend(budgets.extended(limits, granted), tally):
        overrun = int(gauge.used // getattr(limits, gauge.setting))
        times = max(granted.get(gauge.scope, 0) + 1, overrun)
        upsert(
            db,
            grants,
            {"budget": names[gauge.scope]},
            times=times,
            thread=thread.key,
            granted_at=now,
        )


def stopped_askers(db: Connection, thread: Thread) -> set[str]:
    """Return the askers whose requests or turns in the thread were ended by a budget."""
    refused = select(requests.c.event_id).filter_by(thread=thread.key, outcome="budget")
    authors = select(sightings.c.author).where(sightings.c.event_id.in_(refused))
    stopped = select(turns.c.asker).filter_by(thread=thread.key, outcome="budget")
    return set(db.scalars(authors.union(stopped)))


def budget_names(agent: str, thread: Thread, now: float, asker: str) -> dict[Scope, str]:
    """Name each budget that a turn counts against. A budget gets a new name when it renews."""
    day, month = day_start(now), month_start(now)
    return {
        "thread": thread.key if thread.root else f"{thread.key}/{day}",
        "day": f"{agent}/{day}",
        "month": f"{agent}/month/{month}",
        "team_month": f"team/month/{month}",
        "person_day": f"asker/{asker}/{day}",
    }


def _granted(db: Connection, limits: Limits, names: Mapping[Scope, str]) -> dict[Scope, int]:
    found = {
        scope: first(db, grants, budget=name)
        for scope, name in names.items()
        if any(getattr(limits, f"{scope}_{measure}") for measure in SCOPES[scope].measures)
    }
    return {scope: row.times for scope, row in found.items() if row}
