"""What the watchdog writes. It quotes no message: its channel is not the request's."""

from collections.abc import Collection

from ..common.units import format_duration
from ..ledger.requests import State
from .account import Account
from .case import Case, Owed
from .ladder import Plan

_IN_THE_LEDGER = {
    None: "its bridge has not stored the request, so it is dead or deaf",
    State.QUEUED: "the request is queued, and the queue is not moving",
    State.RUNNING: "its turn has stopped showing signs of life",
    State.DELIVERING: "its ending is written, and has not reached the relay",
    State.DONE: "its bridge takes the request for answered, and the relay shows no answer",
    State.UNDELIVERED: "the relay refused its ending",
}


def nudge(mention: str, owed: Owed, now: float) -> str:
    return f"{mention} this has had no answer for {_age(owed, now)}."


def escalation(name: str, case: Case, account: Account, steps: Plan, now: float) -> str:
    oldest, standing = steps.escalate[0], account.standing
    entry = account.entries.get(oldest.id)
    known = [_IN_THE_LEDGER[entry.state if entry else None]]
    if standing is None:
        known = ["the ledger shows no start of its bridge, or cannot be read"]
    elif standing.problem:
        known.append(f"it reports: {standing.problem}")
    tried = [oldest.nudge_note or "nudged it"]
    tried += [
        f"restarted it {format_duration(now - restart.at)} ago, and {restart.note}"
        for restart in case.restarts
        if restart.at in oldest.restarted_at
    ]
    if steps.no_restart:
        tried.append(f"no restart now, as {steps.no_restart}")
    return (
        f"{_call_opening(name)} Open requests: {len(case.owed)}. The oldest overdue one was "
        f"asked {_age(oldest, now)} ago.\n\n"
        f"- Known: {'; '.join(known)}.\n"
        f"- Tried: {'; '.join(tried)}.\n"
        f"- Next, on its host: `beekeep why {oldest.id[:12]}` and `beekeep doctor`."
    )


def recovery(name: str) -> str:
    return f"🟢 {name} has recovered: none of its overdue requests is still open."


def is_call(text: str, name: str, requests: Collection[str] = ("",)) -> bool:
    """Say whether `escalation` wrote this for that agent and, if given, one of those requests.

    A call names them only in its text, so a change to these words must still match the old ones.
    """
    return _call_opening(name) in text and any(f"why {id_[:12]}" in text for id_ in requests)


def _call_opening(name: str) -> str:
    return f"🚨 {name} is not answering."


def _age(owed: Owed, now: float) -> str:
    return format_duration(max(0, now - owed.asked_at))
