"""Budgets: what each one covers, and when it is running low or used up."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from .limits import Limits
from .spend import MEASURES, Measure, Spend, format_amount

Scope = Literal["thread", "day", "month", "team_month", "person_day"]


class ScopeRule(NamedTuple):
    measures: tuple[Measure, ...]
    """A scope's limit in a measure is named `SCOPE_MEASURE`."""
    whose: str
    renews: str | None
    includes_alarms: bool = False
    """Otherwise, the turns that alarms start are counted apart from the others."""


SCOPES: Mapping[Scope, ScopeRule] = {
    "thread": ScopeRule(MEASURES, "this thread's", None),
    "day": ScopeRule(MEASURES, "today's", "midnight UTC"),
    "month": ScopeRule(("cost",), "this month's", "next month", includes_alarms=True),
    "team_month": ScopeRule(("cost",), "the team's monthly", "next month", includes_alarms=True),
    "person_day": ScopeRule(("cost",), "the asker's daily", "midnight UTC"),
}

WARN_AT = 0.8


@dataclass(frozen=True)
class Tally:
    """What has been spent in each scope. None is a scope that was not counted."""

    thread: Spend = field(default_factory=Spend)
    day: Spend = field(default_factory=Spend)
    month: Spend | None = None
    team_month: Spend | None = None
    person_day: Spend | None = None

    def plus(self, spend: Spend) -> "Tally":
        return Tally(**{scope: spent + spend for scope, spent in vars(self).items() if spent})

    def at_least(self, other: "Tally") -> "Tally":
        """Of two counts of the same spend, made at different times, return the later.

        The other one may be for another asker, so `person_day` stays as it is.
        """
        is_later = other.thread.turns > self.thread.turns
        return replace(other, person_day=self.person_day) if is_later else self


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
        return f"{SCOPES[self.scope].whose} budget of {format_amount(self.measure, self.limit)}"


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


def to_extend(limits: Limits, tally: Tally) -> list[Gauge]:
    """Return the budgets that `!continue` raises.

    A thread's or a day's may be only nearly spent. The others must be spent, since the command may
    be about something else, and would double a whole month's bill.
    """
    low = running_low(limits, tally)
    return [gauge for gauge in low if gauge.scope in ("thread", "day") or gauge.used >= gauge.limit]


def time_left(limits: Limits, tally: Tally) -> float:
    times = (g.limit - g.used for g in _gauges(limits, tally) if g.measure == "time")
    return min(times, default=float("inf"))


def _gauges(limits: Limits, tally: Tally) -> Iterator[Gauge]:
    for scope, rule in SCOPES.items():
        spent = getattr(tally, scope)
        for measure in rule.measures if spent else ():
            limit, used = getattr(limits, f"{scope}_{measure}"), spent.of(measure)
            if limit is not None and used is not None:
                yield Gauge(scope, measure, limit, used, spent)


def extended(limits: Limits, grants: Mapping[Scope, int]) -> Limits:
    """Each grant adds the whole of a scope's budgets once more."""
    raised: dict[str, Any] = {
        name: limit * (1 + times)
        for scope, times in grants.items()
        for name in (f"{scope}_{measure}" for measure in SCOPES[scope].measures)
        if times and (limit := getattr(limits, name)) is not None
    }
    return replace(limits, **raised) if raised else limits
