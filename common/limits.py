"""The `[limits]` of a roster, which are also the flags of `beekeep proxy`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Annotated, get_type_hints

from .units import DAY, HOUR, MINUTE, parse_count, parse_duration, parse_money

# Each limit's type carries the function that reads it from a roster or a flag.
Count = Annotated[int, parse_count]
Seconds = Annotated[float, parse_duration]
CountCap = Annotated[int | None, parse_count]
SecondsCap = Annotated[float | None, parse_duration]
MoneyCap = Annotated[float | None, parse_money]


@dataclass(frozen=True)
class Limits:
    """docs/reference/roster.md describes each. A cap of None is no cap."""

    empty_retries: Annotated[int, partial(parse_count, least=0)] = 2
    repeated_tool_calls: Annotated[int, partial(parse_count, least=2)] = 6
    idle_hops: Count = 4
    agent_hops: Count = 24
    crashes: Count = 3

    thread_turns: CountCap = 100
    thread_tool_calls: CountCap = None
    thread_time: SecondsCap = None
    thread_tokens: CountCap = None
    thread_cost: MoneyCap = None
    day_turns: CountCap = 1000
    day_tool_calls: CountCap = None
    day_time: SecondsCap = None
    day_tokens: CountCap = None
    day_cost: MoneyCap = None

    start_timeout: Seconds = 2 * MINUTE
    silence_timeout: Seconds = 10 * MINUTE
    tool_timeout: Seconds = 45 * MINUTE
    turn_timeout: Seconds = 2 * HOUR
    permission_timeout: Seconds = 15 * MINUTE
    handoff_timeout: Seconds = 3 * HOUR
    progress_after: SecondsCap = 5 * MINUTE
    cancel_timeout: Seconds = 10
    drain_timeout: Seconds = MINUTE
    pause_retry: Seconds = MINUTE

    sessions: Count = 4
    session_idle: Seconds = 10 * MINUTE
    worktree_idle: Seconds = 7 * DAY
    pack_tokens: Annotated[int, partial(parse_count, least=300)] = 8000
    history: Count = 50
    catch_up: Seconds = DAY
    reconcile_every: Seconds = MINUTE
    turn_questions: Count = 30

    month_cost: MoneyCap = None
    team_month_cost: MoneyCap = None
    person_day_cost: MoneyCap = None
    approval_wait: SecondsCap = 3 * DAY
    spare_sessions: Annotated[int, partial(parse_count, least=0)] = 1


def _parser(hint: object) -> Callable[[object], float | None]:
    parse: Callable[[object], float] = hint.__metadata__[0]  # type: ignore[attr-defined]
    if hint in (CountCap, SecondsCap, MoneyCap):
        return lambda value: None if str(value).strip().lower() == "off" else parse(value)
    return parse


PARSERS: Mapping[str, Callable[[object], float | None]] = {
    name: _parser(hint) for name, hint in get_type_hints(Limits, include_extras=True).items()
}
