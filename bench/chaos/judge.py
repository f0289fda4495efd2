"""Finds broken promises in the relay's events, and in what reached Jira and the agents.

It shares no code with beekeep.
"""

import json
import re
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


def thread_of(event):
    return (*values(event, "h"), [*values(event, "e"), event["id"]][0])


def drafts(events, reason):
    """Return the thread of each draft that has had a notice with this reason."""
    told = (e for e in events if any(tag[0] == reason for tag in marks(e, "notice")))
    return {tag[0]: thread_of(event) for event in told for tag in marks(event, "draft")}


def unfinished_drafts(events):
    return drafts(events, "approval").keys() - drafts(events, "filed").keys()


def wrong_endings(events, agents):
    counts, by_id = endings(events, agents), {event["id"]: event for event in events}
    yield from (f"{request} has {n} endings" for (_, request), n in counts.items() if n != 1)
    for event in (e for e in events if e["kind"] == 9):
        for _, request in endings([event], ()):
            if thread_of(event) != thread_of(by_id[request]):
                yield f"{request} was ended in another thread"
    # To fail every request would keep all the other promises.
    if (answered := sum(len(marks(event, "answer")) for event in events)) < len(counts) / 3:
        yield f"only {answered} of {len(counts)} requests were answered"


def repeats(events):
    # Other notices, such as "paused", may rightly be said again.
    once = [e for e in events if marks(e, "answer") or marks(e, "message") or marks(e, "draft")]
    posts = Counter(json.dumps([e["pubkey"], e["content"], e["tags"]]) for e in once)
    yield from (f"posted {n} times: {post[:300]}" for post, n in posts.items() if n > 1)
    returns = Counter(tuple(tag) for event in events for tag in marks(event, "return"))
    yield from (f"{tag[0]} was returned {n} times" for tag, n in returns.items() if n > 1)


def overruns(events, prompts, thread_turns, day_turns):
    """`prompts` and `day_turns` are by agent. The relay shows only the turns that answered."""
    answered = Counter(thread_of(event) for event in events if marks(event, "answer"))
    threads = {event["content"]: thread_of(event) for event in events}
    prompted = Counter()
    for agent, texts in prompts.items():
        if len(texts) > day_turns.get(agent, len(texts)):
            yield f"{agent} had {len(texts)} turns in its day"
        asked = (re.search(r"(?ms)^<requests>.*?^(\w+ \d+)$", text) for text in texts)
        prompted.update(threads[found[1]] for found in asked if found)
    for thread, n in (answered | prompted).items():
        if n > thread_turns:
            yield f"{thread[-1]} had {n} turns"


def wrong_issues(events, issues):
    """`issues` has the labels of each issue in Jira, one of which names its draft."""
    labels = Counter(label for each in issues for label in each)
    yield from (f"{label} is on {n} issues" for label, n in labels.items() if n > 1)
    yield from (f"draft {draft} was never filed" for draft in unfinished_drafts(events))
    filed = drafts(events, "filed")
    if len(filed) != len(issues):
        yield f"Jira has {len(issues)} issues for {len(filed)} filed drafts"
    wanted = Counter(thread_of(e) for e in events if re.fullmatch(r"ticket \d+", e["content"]))
    for thread in Counter(filed.values()) - wanted:
        yield f"{thread[-1]} has more issues than were asked for"
