"""Each request has exactly one ending, in its own thread.

An agent that was removed from a channel for good cannot post there, so there it has one at most.
"""

from collections import Counter

from tests.support.buzz import values

from .history import ended_by, is_command, is_notice, marks, thread_of


def endings(history):
    """Count, for each agent and request, the events that end it."""
    counts = Counter()
    for event in history.messages:
        if not (marks(event, "notice") or marks(event, "nudge") or is_command(event)):
            asked = history.agents.intersection(values(event, "p"))
            counts.update({(agent, event["id"]): 0 for agent in asked})
    counts.update((e["pubkey"], request) for e in history.events for request in ended_by(e))
    return counts


def owed(history):
    for (agent, request), n in endings(history).items():
        if n == 0 and history.can_reach(agent, history.by_id[request]):
            yield f"{request} has 0 endings"


def breaches(history):
    counts = endings(history)
    yield from owed(history)
    yield from (f"{request} has {n} endings" for (_, request), n in counts.items() if n > 1)
    for event in history.messages:
        for request in ended_by(event):
            if thread_of(event) != thread_of(history.by_id[request]):
                yield f"{request} was ended in another thread"
    # To fail every request would keep all the other promises.
    if (answered := sum(len(marks(e, "answer")) for e in history.messages)) < len(counts) / 3:
        yield f"only {answered} of {len(counts)} requests were answered"
    # No run is long enough for a request to be too old, unless a wrong clock is believed.
    for event in history.messages:
        if is_notice(event, "too_old"):
            yield f"{ended_by(event)[0]} was called too old"
