"""A schedule runs once for each time that comes due, and never before that time.

The one that is due every minute skips a run while the last is open, so it only has to run at most
once in a minute, and to be running still when the faults are over.
"""

from collections import Counter, defaultdict

from .history import marks

EARLY_S = 15
"""Even without a fault, a process's clock is a little wrong."""


def runs(history):
    found = defaultdict(list)
    for event in history.messages:
        for name, *_ in marks(event, "schedule"):
            found[name].append(event)
    return found


def owed(history):
    ran = runs(history)
    for name, due in history.due.items():
        if due < history.calm_since and not ran[name]:
            yield f"schedule {name} never ran"
    dates = (history.arrivals[event["id"]].date for event in ran[history.every_minute])
    if history.every_minute and max(dates, default=0) < history.calm_since:
        yield f"schedule {history.every_minute} has stopped running"


def breaches(history):
    yield from owed(history)
    ran = runs(history)
    for name, due in history.due.items():
        if len(ran[name]) > 1:
            yield f"schedule {name} ran {len(ran[name])} times"
        if any(history.arrivals[event["id"]].date < due - EARLY_S for event in ran[name]):
            yield f"schedule {name} ran before its time"
    minutes = Counter(event["created_at"] // 60 for event in ran[history.every_minute])
    for n in (n for n in minutes.values() if n > 1):
        yield f"schedule {history.every_minute} ran {n} times in one minute"
