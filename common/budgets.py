"""Budgets for a thread, with all its agents together, and for an agent's day."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from .limits import Limits
from .spend import MEASURES, Measure, Spend, format_amount

Scope = Literal["thread", "day"]

WARN_AT = 0.8


@dataclass(frozen=True)
class Tally:
    thread: Spend = field(default_factory=Spend)
    day: Spend = field(default_factory=Spend)

    def plus(self, spend: Spend) -> "Tally":
        return Tally(self.thread + spend, self.day + spend)

    def at_least(self, other: "Tally") -> "Tally":
        """Of two counts of the same spend, made at different times, return the later."""
        return other if other.thread.turns > self.thread.turns else self


@dataclass(frozen=True)
class Gauge:
    scope: Scope
    measure: Measure
    limit: float
    used: float
    spent: Spend

    @property
    def setting(self) -> str:
        return f"{self.scope}_{self.measure}"

    def __str__(self) -> str:
        whose = "this thread's" if self.scope == "thread" else "today's"
        return f"{whose} budget of {format_amount(self.measure, self.limit)}"


def exhausted(limits: Limits, tally: Tally) -> Gauge | None:
    """Return a budget that leaves no room for another prompt."""
    return next((gauge for gauge in _gauges(limits, tally) if gauge.used >= gauge.limit), None)


def overrun(limits: Limits, tally: Tally) -> Gauge | None:
    """Return a budget that must stop a prompt now. The last turn or tool call may finish."""
    for gauge in _gauges(limits, tally):
        past = (
            gauge.used > gauge.limit if gauge.measure == "tool_calls" else gauge.used >= gauge.limit
        )
        if past and gauge.measure != "turns":
            return gauge
    return None


def running_low(limits: Limits, tally: Tally) -> list[Gauge]:
    return [gauge for gauge in _gauges(limits, tally) if gauge.used >= WARN_AT * gauge.limit]


def time_left(limits: Limits, tally: Tally) -> float:
    times = (g.limit - g.used for g in _gauges(limits, tally) if g.measure == "time")
    return min(times, default=float("inf"))


def _gauges(limits: Limits, tally: Tally) -> Iterator[Gauge]:
    scopes: tuple[tuple[Scope, Spend], ...] = (("thread", tally.thread), ("day", tally.day))
    for scope, spent in scopes:
        for measure in MEASURES:
            limit, used = getattr(limits, f"{scope}_{measure}"), spent.of(measure)
            if limit is not None and used is not None:
                yield Gauge(scope, measure, limit, used, spent)


def extended(limits: Limits, grants: Mapping[Scope, int]) -> Limits:
    """Each grant adds the whole of a scope's budgets once more."""
    raised: dict[str, Any] = {
        name: limit * (1 + times)
        for scope, times in grants.items()
        for name in (f"{scope}_{measure}" for measure in MEASURES)
        if times and (limit := getattr(limits, name)) is not None
    }
    return replace(limits, **raised) if raised else limits
