"""Each approved draft becomes exactly one issue in Jira, and its thread is told.

Only the ledger holds a draft. One that the ledger has forgotten becomes one issue at most.
"""

import re
from collections import Counter

from .history import is_notice, marks, thread_of


def owed(history):
    filed = _drafts(history, "filed")
    for draft, post in _drafts(history, "approval").items():
        if draft not in filed and not history.is_forgotten(post):
            yield f"draft {draft} was never filed"


def breaches(history):
    issues = Counter(label.removeprefix("beekeep-") for each in history.issues for label in each)
    drafts = _drafts(history, "approval")
    yield from (f"draft {draft} is {n} issues" for draft, n in issues.items() if n > 1)
    yield from (f"the issue {draft} has no draft" for draft in issues.keys() - drafts.keys())
    yield from owed(history)
    for draft in _drafts(history, "filed").keys() - issues.keys():
        yield f"draft {draft} is said to be filed, and Jira lacks it"
    tickets = (e for e in history.messages if re.fullmatch(r"ticket \d+", e["content"]))
    filed_from = Counter(thread_of(post) for draft, post in drafts.items() if draft in issues)
    for thread in filed_from - Counter(map(thread_of, tickets)):
        yield f"{thread[-1]} has more issues than were asked for"


def _drafts(history, reason):
    """Return each draft's first notice with this reason."""
    told = (event for event in reversed(history.messages) if is_notice(event, reason))
    return {draft: event for event in told for (draft,) in marks(event, "draft")}
