"""The team in Prometheus's terms. All of it is read from storage, so any process can serve it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate

from prometheus_client.core import (
    CounterMetricFamily,
    GaugeMetricFamily,
    HistogramMetricFamily,
    Metric,
)
from prometheus_client.registry import Collector

from ..ledger.counters import REPLY_BUCKETS, Totals
from ..ledger.status import AgentStatus
from ..watchdog.store import Memory

# A counter's name in the ledger, its name here, and its help. Unreported usage has no series.
_PLAIN = (
    ("starts", "bridge_starts", "Starts of the agent's bridge."),
    ("tool_calls", "tool_calls", "Tool calls that the agent has made."),
    ("time", "turn_seconds", "Time that the agent has spent in turns."),
    ("tokens", "tokens", "Tokens used, as far as the agent reports them."),
    ("cost", "cost_dollars", "Cost, as reported or as estimated from prices."),
)
_GUARDS = {
    "empty_retry": ("retries", ""),
    "tool_loop": ("turns", "loop"),
    "stall": ("turns", "stalled"),
    "budget": ("requests", "budget"),
    "chain": ("refusals", "loop"),
}
_STEPS = ("nudge", "restart", "escalation")


@dataclass(frozen=True, eq=False)
class Snapshot(Collector):
    team: Sequence[AgentStatus]
    totals: Mapping[str, Totals]
    watchdog: Memory | None
    """None if it runs on another host."""
    now: float

    def collect(self) -> Iterator[Metric]:
        yield from self._gauges()
        yield from self._counters()
        yield self._reply_times()
        if self.watchdog:
            yield from self._watchdog(self.watchdog)

    def _gauges(self) -> Iterator[Metric]:
        def oldest(agent: AgentStatus) -> float:
            return max([0, *(self.now - request.received_at for request in agent.open_requests)])

        def longest_wait(agent: AgentStatus) -> float:
            return max([0, *(self.now - wait.since for wait in agent.waiting_for_people)])

        for name, meaning, values in (
            ("agent_up", "1 if its bridge is running.", [a.is_running for a in self.team]),
            (
                "agent_healthy",
                "0 if its bridge is down or degraded.",
                [a.is_healthy for a in self.team],
            ),
            (
                "agent_paused",
                "1 if an owner has paused it, or its account is out of quota or logged out.",
                [bool(a.pause) for a in self.team],
            ),
            (
                "agent_account_paused",
                "1 if it waits because its account is out of quota or logged out.",
                [a.account_is_paused for a in self.team],
            ),
            (
                "open_requests",
                "Requests that have not ended.",
                [len(a.open_requests) for a in self.team],
            ),
            (
                "oldest_open_request_seconds",
                "The age of the oldest of them.",
                list(map(oldest, self.team)),
            ),
            (
                "waiting_for_people",
                "Approvals, questions and attached threads that wait for a person.",
                [len(a.waiting_for_people) for a in self.team],
            ),
            (
                "oldest_wait_for_people_seconds",
                "The age of the oldest of those waits.",
                list(map(longest_wait, self.team)),
            ),
            ("unsent_posts", "Posts that wait for the relay.", [a.unsent_posts for a in self.team]),
        ):
            family = GaugeMetricFamily(f"beekeep_{name}", meaning, labels=["agent"])
            for agent, value in zip(self.team, values, strict=True):
                family.add_metric([agent.name], value)
            yield family

    def _counters(self) -> Iterator[Metric]:
        for stored, name, meaning in _PLAIN:
            family = CounterMetricFamily(f"beekeep_{name}", meaning, labels=["agent"])
            for agent, totals in self.totals.items():
                if (stored, "") in totals:
                    family.add_metric([agent], totals[stored, ""])
            yield family
        for name in ("requests", "turns"):
            meaning = f"The agent's {name} that have ended, by outcome."
            family = CounterMetricFamily(f"beekeep_{name}", meaning, labels=["agent", "outcome"])
            for agent, totals in self.totals.items():
                for (stored, outcome), value in totals.items():
                    if stored == name:
                        family.add_metric([agent, outcome], value)
            yield family
        meaning = "Times that a guard has stepped in."
        family = CounterMetricFamily("beekeep_guard_trips", meaning, labels=["agent", "guard"])
        for agent, totals in self.totals.items():
            for guard, key in _GUARDS.items():
                family.add_metric([agent, guard], totals.get(key, 0))
        yield family

    def _reply_times(self) -> Metric:
        meaning = "From a request's date until the relay had its ending."
        family = HistogramMetricFamily("beekeep_reply_seconds", meaning, labels=["agent"])
        for agent, totals in self.totals.items():
            counts = accumulate(totals.get(("replies", bucket), 0) for bucket in REPLY_BUCKETS)
            buckets = list(zip(REPLY_BUCKETS, counts, strict=True))
            family.add_metric([agent], buckets, totals.get(("reply_time", ""), 0))
        return family

    def _watchdog(self, memory: Memory) -> Iterator[Metric]:
        meaning = "Nudges, restarts and escalations by the watchdog."
        steps = CounterMetricFamily("beekeep_watchdog_steps", meaning, labels=["agent", "step"])
        for agent in self.team:
            case = memory.cases.get(agent.pubkey)
            for step in _STEPS:
                steps.add_metric([agent.name, step], case.counts.get(step, 0) if case else 0)
        yield steps
        meaning = "Channels that the watchdog cannot read, though it reads the agent's others."
        unreadable = GaugeMetricFamily(
            "beekeep_watchdog_unreadable_channels", meaning, labels=["agent"]
        )
        for agent in self.team:
            case = memory.cases.get(agent.pubkey)
            unreadable.add_metric([agent.name], len(case.unreadable) if case else 0)
        yield unreadable
        meaning = "When the watchdog last read the relay for every agent."
        yield GaugeMetricFamily(
            "beekeep_watchdog_last_round_timestamp_seconds", meaning, memory.looked_at or 0
        )
