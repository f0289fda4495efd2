"""Running totals, kept in the same transactions as what they count."""

from collections import Counter
from collections.abc import Iterable, Mapping

from sqlalchemy import Connection, select

from ..common.spend import Spend
from .rows import add_to
from .schema import counters

REPLY_BUCKETS = ("1", "5", "15", "60", "300", "900", "3600", "+Inf")

Totals = Mapping[tuple[str, str], float]
"""By a counter's name and label."""


def add(db: Connection, agent: str, amounts: Totals) -> None:
    rows = [
        {"agent": agent, "name": name, "label": label, "value": value}
        for (name, label), value in amounts.items()
    ]
    add_to(db, counters, "value", rows)


def add_turn(db: Connection, agent: str, outcome: str, spend: Spend) -> None:
    amounts = {
        ("turns", outcome): 1,
        ("retries", ""): max(0, spend.turns - 1),
        ("tool_calls", ""): spend.tool_calls,
        ("time", ""): spend.time,
        ("tokens", ""): spend.tokens,
        ("cost", ""): spend.cost,
    }
    add(db, agent, {key: amount for key, amount in amounts.items() if amount is not None})


def add_replies(db: Connection, agent: str, seconds: list[float]) -> None:
    buckets: Iterable[str] = (
        next(b for b in REPLY_BUCKETS if each <= float(b)) for each in seconds
    )
    counts = {("replies", bucket): count for bucket, count in Counter(buckets).items()}
    add(db, agent, {**counts, ("reply_time", ""): sum(seconds)})


def totals(db: Connection, agent: str) -> Totals:
    rows = db.execute(select(counters).filter_by(agent=agent))
    return {(row.name, row.label): row.value for row in rows}
