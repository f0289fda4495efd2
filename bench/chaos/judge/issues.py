"""Each approved draft becomes exactly one issue in Jira."""

import re
from collections import Counter

from .history import is_notice, marks, thread_of


def owed(history):
    for draft in _drafts(history, "approval").keys() - _drafts(history, "filed").keys():
        yield f"draft {draft} was never filed"


def breaches(history):
    labels = Counter(label for each in history.issues for label in each)
    yield from (f"{label} is on {n} issues" for label, n in labels.items() if n > 1)
    yield from owed(history)
    filed = _drafts(history, "filed")
    if len(filed) != len(history.issues):
        yield f"Jira has {len(history.issues)} issues for {len(filed)} filed drafts"
    tickets = (e for e in history.messages if re.fullmatch(r"ticket \d+", e["content"]))
    for thread in Counter(filed.values()) - Counter(map(thread_of, tickets)):
        yield f"{thread[-1]} has more issues than were asked for"


def _drafts(history, reason):
    """Return the thread of each draft that has had a notice with this reason."""
    told = (event for event in history.messages if is_notice(event, reason))
    return {tag[0]: thread_of(event) for event in told for tag in marks(event, "draft")}
