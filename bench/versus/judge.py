"""Says what came of a fault, from what the relay holds and what the agents did. It is pure."""

from dataclasses import dataclass

ANSWER = "The build is green."
QUIET_S = 10
"""An agent that has done nothing for this long has stopped."""


@dataclass(frozen=True)
class Evidence:
    requests: list
    """The person's mentions, each the root of a thread."""
    messages: list
    """All that the channel holds at the end."""
    turn_ages: list
    """For each prompt that an agent got, the seconds from then until the end."""
    call_ages: list
    """The same for each tool call."""


def answers(evidence):
    """Describe a fault after which each mention ought to have one answer."""
    counts = [
        sum(ANSWER in post.content for post in _replies(evidence, request))
        for request in evidence.requests
    ]
    answered = sum(map(bool, counts))
    if len(counts) > 1:
        facts = [f"{answered} of {len(counts)} answered"]
    else:
        facts = ["Answered" if answered else "Not answered"]
    if repeats := sum(counts) - answered:
        facts.append(_count(repeats, "repeated answer"))
    return ", ".join([*facts, _count(len(evidence.turn_ages), "turn"), _notices(evidence)])


def loop(evidence):
    """Describe a fault in which the agents would never stop by themselves."""
    if not evidence.turn_ages:
        return "Never began"
    work = _count(len(evidence.turn_ages), "turn")
    if evidence.call_ages:
        work += f" and {_count(len(evidence.call_ages), 'tool call')}"
    is_going = min(evidence.turn_ages + evidence.call_ages) < QUIET_S
    return f"{'Still going' if is_going else 'Stopped'} after {work}, {_notices(evidence)}"


def _replies(evidence, request):
    return [post for post in evidence.messages if request.id in post.values("e")]


def _notices(evidence):
    """A notice is any message that neither the person nor an agent's script wrote."""
    others = [post for post in evidence.messages if post not in evidence.requests]
    return _count(sum(ANSWER not in post.content for post in others), "notice")


def _count(number, noun):
    return f"{number or 'no'} {noun}{'s' * (number > 1)}"
