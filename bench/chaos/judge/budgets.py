"""No thread, and no agent's day, has more turns than its budget.

Only the ledger counts turns, so those that it has forgotten do not count against later ones.
"""

import re
from collections import defaultdict

from .history import marks, thread_of


def breaches(history):
    for agent, allowed in history.day_turns.items():
        moments = [moment for moment, _ in history.prompts[agent]]
        if (n := _most_remembered(moments, history.losses)) > allowed:
            yield f"{agent} had {n} turns in its day"
    for turns in (_answered(history), _prompted(history)):
        for thread, moments in turns.items():
            if (n := _most_remembered(moments, history.losses)) > history.thread_turns:
                yield f"{thread[-1]} had {n} turns"


def _answered(history):
    turns = defaultdict(list)
    for event in history.messages:
        if marks(event, "answer"):
            turns[thread_of(event)].append(history.arrivals[event["id"]].moment)
    return turns


def _prompted(history):
    turns, threads = defaultdict(list), {e["content"]: thread_of(e) for e in history.messages}
    for moment, text in (prompt for prompts in history.prompts.values() for prompt in prompts):
        if asked := re.search(r"(?ms)^<requests>.*?^([a-z]+ \d+)$", text):
            turns[threads[asked[1]]].append(moment)
    return turns


def _most_remembered(moments, losses):
    """Return the most turns that the ledger knew of at one time."""
    most, remembered = 0, []
    steps = [(moment, None) for moment in moments] + [(loss.until, loss) for loss in losses]
    for moment, loss in sorted(steps, key=lambda step: step[0]):
        remembered = [m for m in remembered if m < loss.since] if loss else [*remembered, moment]
        most = max(most, len(remembered))
    return most
