"""What the guards cannot reach: tool calls made without asking, and spend that is not reported."""

import json
from collections.abc import Mapping, Sequence

from ..common.budgets import SCOPES
from ..common.prices import ANY_MODEL
from ..common.spend import Measure
from ..proxy.quirks import Quirks
from ..roster.loading import Agent
from .agent_settings import asking_mode

OTHER_BUDGETS = "set a budget of turns, tool calls or time, which beekeep counts itself"

_UNKNOWN = "whatever it does not ask about"


def runs_unasked(agent: Agent, quirks: Quirks, mode: str | None = None) -> str:
    """Describe what the agent runs without asking. `mode` defaults to what the roster implies."""
    rules = agent.rules
    if not rules.need_asking:
        return 'everything, since `permissions = "allow"` and no rule denies anything'
    mode = mode or _expected_mode(agent, quirks)
    what = quirks.unasked_when_asking or quirks.unasked.get(mode or "")
    if what is None:
        what = f"{_UNKNOWN} (beekeep does not know this {'mode' if quirks.unasked else 'agent'})"
    return f"in mode `{mode}`, {what}" if mode else what


def evades_rules(agent: Agent, quirks: Quirks, mode: str | None = None) -> bool:
    """Say whether the roster sets a mode that does not ask, though the agent has rules to apply."""
    named = agent.table.mode and (mode or agent.table.mode)
    is_known_not_to_ask = bool(quirks.asking_modes) and named not in (None, *quirks.asking_modes)
    return agent.rules.need_asking and is_known_not_to_ask


def budgets_that_cannot_trip(agent: Agent, reports: Mapping[Measure, bool | None]) -> list[str]:
    """List the agent's budgets that are in a measure which it is known not to report."""
    settings = (
        f"{scope}_{measure}"
        for measure, is_reported in reports.items()
        for scope, rule in SCOPES.items()
        if is_reported is False and measure in rule.measures
    )
    return [name for name in settings if getattr(agent.limits, name) is not None]


def add_a_price(model: str) -> str:
    name = json.dumps(model or ANY_MODEL, ensure_ascii=False)
    return f"add [prices.{name}] to the roster, so that its cost is estimated from its tokens"


def cannot_trip(budgets: Sequence[str]) -> str:
    return f"{' and '.join(budgets)} cannot trip, since the agent does not report that measure"


def _expected_mode(agent: Agent, quirks: Quirks) -> str | None:
    first = next(iter(quirks.unasked), "")
    return agent.table.mode or asking_mode(quirks, quirks.unasked, first) or first or None
