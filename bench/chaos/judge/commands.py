"""Each chat command has exactly one reply, and a `!stop` is not carried out again later.

A `!pause` that is carried out again, or a `!resume` that is forgotten, shows as requests that
never end.
"""

from collections import defaultdict

from .history import ended_by, is_command, is_notice, marks, thread_of


def replies(history):
    """Return the replies to each command, by its id."""
    found = {event["id"]: [] for event in history.messages if is_command(event)}
    for event in history.messages:
        if is_notice(event, "command"):
            for (command,) in marks(event, "message"):
                found[command].append(event)
    return found


def owed(history):
    return (f"command {id_} has 0 replies" for id_, each in replies(history).items() if not each)


def breaches(history):
    yield from owed(history)
    stops = defaultdict(list)
    for id_, each in replies(history).items():
        if len(each) > 1:
            yield f"command {id_} has {len(each)} replies"
        if (command := history.by_id[id_])["content"] == "!stop" and each:
            stops[thread_of(command)].append((command, each[0]))
    for notice in (event for event in history.messages if is_notice(event, "stopped")):
        for request in (history.by_id[id_] for id_ in ended_by(notice)):
            if not any(_covers(history, *stop, request) for stop in stops[thread_of(request)]):
                yield f"{request['id']} was stopped, and no !stop covers it"


def _covers(history, stop, reply, request):
    """A stop covers what was there when it was carried out, and all that agents go on to ask."""
    was_there = history.arrivals[request["id"]].moment <= history.arrivals[reply["id"]].moment
    is_dated_earlier = request["created_at"] <= stop["created_at"]
    return was_there or is_dated_earlier or request["pubkey"] in history.agents
