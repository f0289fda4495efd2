"""What turns have used."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeVar, get_args

from .units import format_duration

Measure = Literal["turns", "tool_calls", "time", "tokens", "cost"]
MEASURES: tuple[Measure, ...] = get_args(Measure)

SUMS = (
    "sum(prompts), sum(tool_calls), sum(time), sum(tokens), sum(cost), "
    "count(*), count(tokens), count(cost), count(*) FILTER (WHERE partial)"
)
"""SQL that adds up a table of turns."""

_Number = TypeVar("_Number", int, float)


@dataclass(frozen=True)
class Spend:
    """Tokens and cost are None when the agent did not report them: unknown, never zero."""

    turns: int = 0
    tool_calls: int = 0
    time: float = 0.0
    tokens: int | None = None
    cost: float | None = None
    partial: bool = False
    """Some use went unreported, so tokens and cost are lower bounds."""
    estimated: bool = False
    """Some of the cost was worked out from the roster's prices."""

    @classmethod
    def from_sums(cls, row: Sequence[Any]) -> "Spend":
        """Read the row that `SUMS` selects. It may end in a count of the estimated turns."""
        turns, tool_calls, time, tokens, cost, rows, with_tokens, with_cost, partial = row[:9]
        gaps = partial or with_tokens not in (0, rows) or with_cost not in (0, rows)
        counted = None if tokens is None else int(tokens)  # PostgreSQL sums to a decimal
        return cls(
            turns or 0, tool_calls or 0, time or 0.0, counted, cost, bool(gaps), any(row[9:])
        )

    def columns(self) -> dict[str, object]:
        """Return the values to store, by the names that `SUMS` expects."""
        values = dict(vars(self))
        del values["estimated"]  # only the ledger stores it
        return {"prompts": values.pop("turns"), **values}

    def __add__(self, other: "Spend") -> "Spend":
        lopsided = (self.tokens is None, self.cost is None) != (
            other.tokens is None,
            other.cost is None,
        )
        return Spend(
            turns=self.turns + other.turns,
            tool_calls=self.tool_calls + other.tool_calls,
            time=self.time + other.time,
            tokens=add_known(self.tokens, other.tokens),
            cost=add_known(self.cost, other.cost),
            partial=self.partial or other.partial or (lopsided and self.turns * other.turns > 0),
            estimated=self.estimated or other.estimated,
        )

    def of(self, measure: Measure) -> float | None:
        amount: float | None = getattr(self, measure)
        return amount

    def __str__(self) -> str:
        if not self.turns:
            return "nothing"
        return ", ".join(self.describe(measure) for measure in MEASURES)

    def describe(self, measure: Measure) -> str:
        amount = self.of(measure)
        if amount is None:
            return f"{measure} unknown"
        floor = "at least " if self.partial and measure in ("tokens", "cost") else ""
        mark = " (estimated)" if self.estimated and measure == "cost" else ""
        return floor + format_amount(measure, amount) + mark


def add_known(first: _Number | None, second: _Number | None) -> _Number | None:
    if first is None or second is None:
        return second if first is None else first
    return first + second


def format_amount(measure: Measure, amount: float) -> str:
    if measure == "time":
        return format_duration(amount)
    if measure == "cost":
        return f"${amount:.4f}" if 0 < amount < 0.01 else f"${amount:,.2f}"
    noun = measure.replace("_", " ")
    return f"{amount:,.0f} {noun[:-1] if amount == 1 else noun}"
