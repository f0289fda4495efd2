"""Each approved draft becomes exactly one issue in Jira, and its thread is told.

Only the ledger holds a draft. One that the ledger has forgotten becomes one issue at most.
"""

import re
from collections import Counter

from .history import ended_by, is_notice, marks, thread_of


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
    tickets = [e for e in history.messages if re.fullmatch(r"ticket \d+", e["content"])]
    filed = (post for draft, post in drafts.items() if draft in issues)
    filed_from = Counter(thread_of(p) for p in filed if not _is_of_a_lost_turn(history, p, tickets))
    for thread in filed_from - Counter(map(thread_of, tickets)):
        yield f"{thread[-1]} has more issues than were asked for"


def _is_of_a_lost_turn(history, draft, tickets):
    """Say whether the ledger forgot the draft before its request had ended.

    That request rightly gets a new turn, whose draft needs an approval of its own.
    """

    def moment(event):
        return history.arrivals[event["id"]].moment

    asked = {
        e["id"] for e in tickets if thread_of(e) == thread_of(draft) and moment(e) < moment(draft)
    }
    return any(
        asked - {id_ for e in history.messages if moment(e) <= loss.until for id_ in ended_by(e)}
        for loss in history.losses
        if loss.since <= moment(draft) <= loss.until
    )


def _drafts(history, reason):
    """Return each draft's first notice with this reason."""
    told = (event for event in reversed(history.messages) if is_notice(event, reason))
    return {draft: event for event in told for (draft,) in marks(event, "draft")}
