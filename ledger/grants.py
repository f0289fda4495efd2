"""The extra budget that owners have allowed with `!continue`."""

from sqlalchemy import Connection

from ..chat.threads import Thread
from ..common import budgets
from ..common.budgets import Scope, Tally
from ..common.limits import Limits
from ..common.units import day_start
from .rows import first, upsert
from .schema import grants


def limits_with(db: Connection, limits: Limits, agent: str, thread: Thread, now: float) -> Limits:
    return budgets.extended(limits, _granted(db, _names(agent, thread, now)))


def make_room(
    db: Connection, limits: Limits, agent: str, thread: Thread, tally: Tally, now: float
) -> None:
    """Allow each budget that is used up, or nearly, once more."""
    names = _names(agent, thread, now)
    granted = _granted(db, names)
    for gauge in budgets.running_low(budgets.extended(limits, granted), tally):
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


def _names(agent: str, thread: Thread, now: float) -> dict[Scope, str]:
    day = day_start(now)
    return {"thread": thread.key if thread.root else f"{thread.key}/{day}", "day": f"{agent}/{day}"}


def _granted(db: Connection, names: dict[Scope, str]) -> dict[Scope, int]:
    found = {scope: first(db, grants, budget=name) for scope, name in names.items()}
    return {scope: row.times for scope, row in found.items() if row}
