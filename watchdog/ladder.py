"""Decides the next steps for one agent: nudge, restart, call the owners. Pure.

A request climbs only while nothing excuses it, and each step is given its full time to work,
however late the request was found.
"""

from dataclasses import dataclass, field

from ..common.units import DAY
from ..ledger.pauses import BY_OWNER
from ..ledger.requests import State
from ..roster.schema import WatchdogTable
from .account import Account, Entry
from .case import Case, Owed, Restart, Step

ALIVE_S = 30
"""A running turn checks in every few seconds. One that has not for this long is not running."""
MOVING_S = 90
"""A queue may stand this long between two moves: a rate limit holds posts for up to a minute."""
NUDGES_PER_ROUND = 3
RESTARTS_PER_REQUEST = 3

_UNREADABLE = "its channel cannot be read"


@dataclass
class Plan:
    excused: dict[str, str] = field(default_factory=dict)
    nudge: list[Owed] = field(default_factory=list)
    restart_for: list[Owed] = field(default_factory=list)
    escalate: list[Owed] = field(default_factory=list)
    call_owners: bool = False
    recovered: bool = False
    no_restart: str | None = None
    """Why the agent may not be restarted just now."""
    hold_is_over: bool = False
    """The agent has had its time to recover from the last short outage."""
    withheld: dict[str, Step] = field(default_factory=dict)
    """By request, the steps that are due but wait for that."""
    unconfirmed: list[str] = field(default_factory=list)
    """Requests whose channel has just now failed to be read. Their timers run on."""

    @property
    def held_back(self) -> dict[str, str]:
        """By request, why no step is taken."""
        recovering = "it may be recovering from an outage of the relay, or a jump of the clock"
        unconfirmed = dict.fromkeys(self.unconfirmed, _UNREADABLE)
        return self.excused | dict.fromkeys(self.withheld, recovering) | unconfirmed

    @property
    def acts_on(self) -> list[Owed]:
        return list({o.id: o for o in (*self.nudge, *self.restart_for, *self.escalate)}.values())


def plan(
    case: Case,
    account: Account,
    rules: WatchdogTable,
    booted_at: float,
    now: float,
    *,
    restarting: bool = False,
) -> Plan:
    steps = Plan(no_restart=_no_restart(case, account, rules, now, restarting))
    steps.hold_is_over = now >= case.held_until
    due = {"nudge": steps.nudge, "restart": steps.restart_for, "escalate": steps.escalate}
    for owed in sorted(case.owed.values(), key=lambda each: each.asked_at):
        if reason := excuse(owed, case, account, rules, booted_at, now):
            steps.excused[owed.id] = reason
        elif owed.channel in case.unreadable:
            steps.unconfirmed.append(owed.id)
        elif step := _step_due(owed, case, account, rules, now, may_restart=not steps.no_restart):
            # A relay that is down more than up never leaves time to recover, hence a limit.
            withheld_for = now - owed.withheld_since.get(step, now)
            if steps.hold_is_over or withheld_for >= 2 * rules.nudge_after:
                due[step].append(owed)
            else:
                steps.withheld[owed.id] = step
    steps.nudge = [] if restarting else steps.nudge[:NUDGES_PER_ROUND]
    # One call for each failure. If it has answered since, or a day has passed, this is another.
    called = case.called_at
    steps.call_owners = bool(steps.escalate) and (
        called is None or case.ended_at > called or now - called >= DAY
    )
    steps.recovered = called is not None and not any(o.escalated for o in case.owed.values())
    steps.recovered &= not steps.escalate and "escalate" not in steps.withheld.values()
    return steps


def excuse(
    owed: Owed, case: Case, account: Account, rules: WatchdogTable, booted_at: float, now: float
) -> str | None:
    """Say why it is right that this request is still open."""
    standing, entry = account.standing, account.entries.get(owed.id)
    # A stop at shutdown, or the first half of our own restart, was nobody's wish that it stay down.
    not_ours = max([booted_at, *(restart.ended_at or now for restart in case.restarts)])
    if standing and standing.was_stopped(account.unit_stopped, not_ours):
        return "it was stopped on purpose"
    if account.pause and now < account.pause.until + max(rules.nudge_after, ALIVE_S):
        return (
            "an owner paused it"
            if account.pause.reason == BY_OWNER
            else "its model account is paused"
        )
    if owed.channel in lost_channels(case, rules, now):
        return _UNREADABLE
    return _excuse_of(entry, account, now) if entry else None


def lost_channels(case: Case, rules: WatchdogTable, now: float) -> list[str]:
    """Return the channels that have been unreadable for too long to be a passing failure."""
    return [id_ for id_, why in case.unreadable.items() if now - why.since >= rules.nudge_after]


def _excuse_of(entry: Entry, account: Account, now: float) -> str | None:
    if entry.state is State.RUNNING and now - entry.turn_alive_at < ALIVE_S:
        return "its turn is making progress"
    if entry.state is State.QUEUED and entry.waits_for_person:
        return "it waits for a person"
    is_moving = now - account.working_at < ALIVE_S or now - account.moved_at < MOVING_S
    if entry.state in (State.QUEUED, State.DELIVERING) and is_moving:
        return "its queue is moving"
    if entry.state is State.QUEUED and entry.over_budget:
        return "its budget is spent"
    return None


def _step_due(
    owed: Owed, case: Case, account: Account, rules: WatchdogTable, now: float, *, may_restart: bool
) -> Step | None:
    waited = now - max(owed.waiting_since, case.outage_at)
    if owed.nudged_at is None:
        return "nudge" if waited >= rules.nudge_after else None
    waited = min(waited, rules.nudge_after + now - owed.nudged_at)
    call_is_due = waited >= rules.escalate_after and not owed.escalated
    restart_is_due = may_restart and _restart_is_due(owed, account, rules, waited, now)
    # Only the first restart goes before a call that is due.
    if restart_is_due and not (call_is_due and owed.restarted_at):
        return "restart"
    return "escalate" if call_is_due else None


def _no_restart(
    case: Case, account: Account, rules: WatchdogTable, now: float, restarting: bool
) -> str | None:
    if restarting:
        return "one is still under way"
    if len(case.restarts) >= rules.restarts_per_day:
        return f"it has had its {rules.restarts_per_day} restarts for one day (`restarts_per_day`)"
    if now - account.working_at < ALIVE_S:
        return "that would interrupt a turn that is making progress"
    return None


def _restart_is_due(
    owed: Owed, account: Account, rules: WatchdogTable, waited: float, now: float
) -> bool:
    entry, tried = account.entries.get(owed.id), len(owed.restarted_at)
    if (entry and entry.state is State.UNDELIVERED) or tried >= RESTARTS_PER_REQUEST:
        return False  # the relay refuses its posts, or restarts have been shown not to help
    rested = not tried or now - owed.restarted_at[-1] >= rules.restart_after * 2**tried
    return waited >= rules.restart_after and rested


def record(case: Case, steps: Plan, now: float) -> None:
    """Note the steps as taken. This is stored before they are, so that a crash repeats none."""
    _record_waits(case, steps, now)
    for owed in steps.nudge:
        owed.nudged_at = now
    if steps.restart_for:
        case.restarts.append(Restart(now))
        case.count("restart")
        # One restart serves all of them, and the others must not bring on another at once.
        for owed in case.owed.values():
            owed.restarted_at.append(now)
            owed.withheld_since.pop("restart", None)
    if steps.recovered:
        case.called_at = None
    if steps.call_owners:
        case.called_at = now
        case.count("escalation")
    for owed in steps.escalate:
        owed.escalated = True


def _record_waits(case: Case, steps: Plan, now: float) -> None:
    for request_id in steps.excused:
        case.owed[request_id].waiting_since = now
    for request_id, step in steps.withheld.items():
        case.owed[request_id].withheld_since.setdefault(step, now)
    for owed in case.owed.values():
        if steps.hold_is_over or owed.id in steps.excused:
            owed.withheld_since.clear()


def record_blindness(case: Case, rules: WatchdogTable, now: float) -> None:
    """If every gap started the clock again, a flickering relay would hold off every step."""
    if (gap := now - case.read_at) >= rules.nudge_after:
        case.outage_at = now
    else:
        case.held_until = max(case.held_until, now + gap)


def record_jump(case: Case, rules: WatchdogTable, seconds: float, now: float) -> None:
    """Leave a jump of the clock, or a sleep, out of every wait, and let the bridge catch up."""
    case.move_timers(lambda at: at + seconds)
    hold = min(abs(seconds), _longest_hold(rules))
    case.held_until = max(case.held_until + seconds, now + hold)
    record_present(case, rules, now)


def record_absence(case: Case, rules: WatchdogTable, now: float) -> None:
    """While no watchdog ran, the machine may have been off, or its clock set."""
    if case.read_at and (absent := now - case.read_at) > rules.interval + ALIVE_S:
        case.tidy(now)
        record_jump(case, rules, absent, now)


def record_present(case: Case, rules: WatchdogTable, now: float) -> None:
    """Let nothing wait for a future that a wrong clock wrote down."""
    case.pull_back_to(now)
    case.held_until = min(case.held_until, now + _longest_hold(rules))


def _longest_hold(rules: WatchdogTable) -> float:
    return max(rules.nudge_after, ALIVE_S)
