"""A schedule runs once for each time that comes due, and never before that time.

The one that is due every minute skips a time while its last run is open. So it has to run at most
once for each time, and to be running still when the faults are over.

A new ledger cannot know which schedules there were before it, so it makes up no run. A time must
therefore be run only if the service kept time across it on one ledger, as the runs of the
schedule for every minute show.
"""

import math
from collections import Counter, defaultdict
from itertools import pairwise

from .history import marks

EARLY_S = 15
"""Even without a fault, a process's clock is a little wrong."""


def runs(history):
    """Return, for each schedule, the time that each run says it is for, and its arrival."""
    found = defaultdict(list)
    for event in history.messages:
        for (name,) in marks(event, "schedule"):
            ((_, due),) = marks(event, "once")
            found[name].append((int(due), history.arrivals[event["id"]]))
    return found


def owed(history):
    ran = runs(history)
    minutely = ran[history.every_minute]
    for name, due in history.due.items():
        if not ran[name] and any(first < due < last for first, last in _kept(history, minutely)):
            yield f"schedule {name} never ran"
    if history.every_minute and all(at.date < history.calm_since for _, at in minutely):
        yield f"schedule {history.every_minute} has stopped running"


def breaches(history):
    yield from owed(history)
    for name, each in runs(history).items():
        times = [(history.due.get(name, due), arrival) for due, arrival in each]
        counts = Counter(due for due, _ in times)
        yield from (
            f"schedule {name} ran {n} times for {due}" for due, n in counts.items() if n > 1
        )
        if any(arrival.date < due - EARLY_S for due, arrival in times):
            yield f"schedule {name} ran before its time"


def _kept(history, minutely):
    """Yield the first and the last date of each span in which one ledger kept time."""
    for began, ended in pairwise([-math.inf, *(loss.until for loss in history.losses), math.inf]):
        times = sorted(due for due, arrival in minutely if began < arrival.moment < ended)
        if times and ended == math.inf:
            yield times[0], max(times[-1], history.calm_since)
        elif len(times) > 1:  # what came due with the last run may not have been sent yet
            yield times[0], times[-2]
