"""Finds broken promises in the relay's events. It shares no code with beekeep."""

import json
from collections import Counter

from tests.support.buzz import values


def marks(event, what):
    return [tag[2:] for tag in event["tags"] if tag[:2] == ["beekeep", what]]


def endings(events, agents):
    """Count, for each agent and request, the events that end it."""
    counts = Counter()
    for event in events:
        if event["kind"] == 9 and not marks(event, "notice") and not marks(event, "nudge"):
            counts.update(
                {(agent, event["id"]): 0 for agent in values(event, "p") if agent in agents}
            )
        ended = [tag[-1] for tag in marks(event, "answer")]
        ended += [tag[1] for tag in marks(event, "notice") if len(tag) > 1]
        ended += values(event, "e")[-1:] if (event["kind"], event["content"]) == (7, "🏁") else []
        counts.update((event["pubkey"], request) for request in ended)
    return counts


def unfinished_drafts(events):
    def drafts(*reasons):
        told = (e for e in events if any(tag[0] in reasons for tag in marks(e, "notice")))
        return {tag[0] for event in told for tag in marks(event, "draft")}

    return drafts("approval") - drafts("filed")


def broken_promises(events, agents, thread_turns, issues):
    """`issues` has the labels of each issue in Jira."""
    broken = [
        f"{request} has {count} endings"
        for (_, request), count in endings(events, agents).items()
        if count != 1
    ]
    # Other notices, such as "paused", may rightly be said again.
    once = [e for e in events if marks(e, "answer") or marks(e, "message") or marks(e, "draft")]
    posts = Counter(json.dumps([e["pubkey"], e["content"], e["tags"]]) for e in once)
    broken += [f"posted {count} times: {post[:300]}" for post, count in posts.items() if count > 1]
    returns = Counter(tuple(tag) for event in events for tag in marks(event, "return"))
    broken += [
        f"{tag[0]} was returned {count} times" for tag, count in returns.items() if count > 1
    ]
    answers = Counter(values(event, "e")[0] for event in events if marks(event, "answer"))
    broken += [f"{root} had {n} turns" for root, n in answers.items() if n > thread_turns]
    filed = Counter(label for labels in issues for label in labels)
    broken += [f"{label} is on {count} issues" for label, count in filed.items() if count > 1]
    return broken + [f"draft {draft} was never filed" for draft in unfinished_drafts(events)]
