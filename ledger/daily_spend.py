"""Spend by day, agent, asker and channel, for `beekeep spend` and the budgets that need it.

A turn is added to its day when it ends. One that is running, or that a crash left unfinished, is
read from `turns` instead. Pruning adds it before deleting it, so each turn counts exactly once.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Select, Table, bindparam, delete, false, select

from ..chat.threads import Thread
from ..common.spend import Spend
from ..common.units import day_start, month_start
from .prepared import fetch
from .rows import change, first, upsert
from .schema import daily_spend, turns
from .spend_columns import SPEND_SUMS, columns_of, spend_in

MONTHS_KEPT = 13
"""Besides the present one."""

_NOT_ADDED = turns.c.in_daily_spend == false()
_TURNS = select(*(column for column in turns.c if column.name != "said"))


class Account(NamedTuple):
    """What a sum is kept for."""

    day: int
    agent: str
    asker: str
    """Empty for a command's work, and if it is not known."""
    channel: str
    """Empty for a command's work."""


def add_turn(db: Connection, turn: int) -> None:
    if (row := first(db, turns, id=turn)) and not row.in_daily_spend:
        _add(db, [row])
        change(db, turns, {"id": turn}, in_daily_spend=True)


def add_turns(db: Connection, which: ColumnElement[bool]) -> None:
    """Add any of these turns that are not added yet. They must be over."""
    _add(db, db.execute(_TURNS.where(which, _NOT_ADDED)).all())
    db.execute(turns.update().where(which, _NOT_ADDED).values(in_daily_spend=True))


def between(db: Connection, start: float, end: float) -> dict[Account, Spend]:
    """Both times are the start of a day."""
    rest = _TURNS.where(_NOT_ADDED, turns.c.started_at >= start, turns.c.started_at < end)
    found = _by_account(db.execute(rest))
    days = select(daily_spend).where(daily_spend.c.day >= start, daily_spend.c.day < end)
    for row in db.execute(days):
        found[Account(row.day, row.agent, row.asker, row.channel)] += spend_in(row)
    return dict(found)


def total(db: Connection, start: float, end: float, besides: int = 0, **equal: str) -> Spend:
    """Add up those days, for an `agent`, an `asker` or everyone. Leave out the turn `besides`."""
    values = {"start": int(start), "end": int(end), "besides": besides, **equal}
    sums = (fetch(db, query, values)[0] for query in _total_queries(tuple(equal)))
    return sum(map(Spend.from_sums, sums), Spend())


def prune(db: Connection, now: float) -> None:
    db.execute(delete(daily_spend).where(daily_spend.c.day < month_start(now, -MONTHS_KEPT)))


def _add(db: Connection, turn_rows: Sequence[Any]) -> None:
    for account, spend in _by_account(turn_rows).items():
        key = account._asdict()
        row = first(db, daily_spend, **key)
        upsert(db, daily_spend, key, **columns_of(spend_in(row) + spend if row else spend))


def _by_account(turn_rows: Iterable[Any]) -> defaultdict[Account, Spend]:
    found: defaultdict[Account, Spend] = defaultdict(Spend)
    for row in turn_rows:
        if row.prompts:  # a turn that a paused account refused is not charged
            is_command = row.origin == row.thread  # in the chat, an origin is a message
            channel = "" if is_command else Thread.from_key(row.thread).channel
            day = int(day_start(row.started_at))
            found[Account(day, row.agent, row.asker, channel)] += spend_in(row)
    return found


@cache
def _total_queries(names: tuple[str, ...]) -> tuple[Select[Any], Select[Any]]:
    def sums(table: Table, time: ColumnElement[Any]) -> Select[Any]:
        during = (time >= bindparam("start"), time < bindparam("end"))
        equal = (table.c[name] == bindparam(name) for name in names)
        return select(SPEND_SUMS).select_from(table).where(*during, *equal)

    rest = (_NOT_ADDED, turns.c.prompts > 0, turns.c.id != bindparam("besides"))
    # `+ 0` keeps SQLite from choosing `turns_by_day`, and so reading the month's every turn.
    return sums(daily_spend, daily_spend.c.day), sums(turns, turns.c.started_at + 0).where(*rest)
