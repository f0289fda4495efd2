"""The ladder's decisions through short outages, with the default rules. Times are minutes."""

import random

import pytest

from beekeep.roster.schema import WatchdogTable
from beekeep.watchdog import ladder
from beekeep.watchdog.account import Account
from beekeep.watchdog.case import Case, Owed

RULES = WatchdogTable()
START = 1e9
FOR_EVER = float("inf")


def rounds(is_blind, requests, minutes, is_working=lambda minute: False, lag_s=0):
    """Yield the plan of each good read. `requests` gives when each is asked and answered."""
    case = Case(0, read_at=START)
    for minute in (half / 2 for half in range(1, 2 * minutes + 1)):
        now = START + 60 * minute
        if is_blind(minute):
            ladder.record_blindness(case, RULES, now)
            continue
        for name, (asked, answered) in requests.items():
            if asked <= minute < answered:
                asked_at = START + 60 * asked
                case.owed.setdefault(name, Owed(name, "channel", asked_at, now, asked_at))
            else:
                case.owed.pop(name, None)
        account = Account(working_at=now if is_working(minute) else 0)
        steps = ladder.plan(case, account, RULES, 0, now - lag_s)
        case.read_at = now
        ladder.record(case, steps, now)
        yield minute, steps


def during(*spans):
    return lambda minute: any(first <= minute <= last for first, last in spans)


def test_a_request_does_not_inherit_the_wait_of_another():
    outages = during((10, 14), (15, 19), (20, 24))
    plans = rounds(outages, {"first": (0, 24.5), "second": (19.5, FOR_EVER)}, 30)

    nudges = [(minute, owed.id) for minute, steps in plans for owed in steps.nudge]

    assert nudges == [(5, "first"), (28.5, "second")]


def test_other_work_now_and_then_does_not_renew_the_hold_on_a_restart():
    plans = rounds(lambda m: m % 1.5 != 0, {"stuck": (0, FOR_EVER)}, 200, lambda m: m % 9 == 0)

    assert sum(bool(steps.restart_for) for _, steps in plans) == ladder.RESTARTS_PER_REQUEST


def test_a_hold_that_lapses_between_deciding_and_acting_still_counts():
    plans = rounds(lambda m: m % 1 != 0, {"stuck": (0, FOR_EVER)}, 20, lag_s=0.2)

    assert sum(len(steps.nudge) for _, steps in plans) == 1


def test_no_recovery_is_reported_while_a_call_is_withheld():
    plans = rounds(during((28, 31)), {"first": (0, 31.5), "second": (11, FOR_EVER)}, 45)

    told = [(steps.call_owners, steps.recovered) for _, steps in plans]

    assert (True, False) in told
    assert not any(recovered for _, recovered in told)


@pytest.mark.parametrize("seed", range(20))
def test_each_step_waits_for_a_recovery_or_its_whole_allowance_and_no_longer(seed):
    chance, outages, last = random.Random(seed), [], 0
    while last < 120:
        first = last + chance.choice([1, 1, 1.5, 6])
        last = first + chance.randint(0, 7) / 2
        outages.append((first, last))
    requests = {name: (chance.randint(0, 20), FOR_EVER) for name in "abc"}
    is_recovering = during(*((first, 2 * last - first + 0.25) for first, last in outages))
    allowance, since, called_about = 2 * RULES.nudge_after / 60, {}, set()

    for minute, steps in rounds(during(*outages), requests, 120):
        for withheld in steps.withheld.items():
            assert is_recovering(minute)
            assert minute - since.setdefault(withheld, minute) < allowance
        taken = {"nudge": steps.nudge, "restart": steps.restart_for, "escalate": steps.escalate}
        for step, requests_due in taken.items():
            for owed in requests_due if is_recovering(minute) else ():
                assert minute - since[owed.id, step] >= allowance
        if steps.restart_for:
            since = {key: began for key, began in since.items() if key[1] != "restart"}
        if not is_recovering(minute):
            since.clear()
        called_about |= {owed.id for owed in steps.escalate}

    assert called_about == set(requests)
