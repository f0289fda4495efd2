"""Steps of a puppet's play, as real agents report their work."""

import itertools

_ids = itertools.count()


def plan(*steps):
    """Each step is its status and its text."""
    entries = [{"status": status, "content": text, "priority": "medium"} for status, text in steps]
    return ["update", "plan", {"entries": entries}]


def edit(path, old, new):
    diff = {"type": "diff", "path": str(path), "oldText": old, "newText": new}
    call = {"toolCallId": f"edit-{next(_ids)}", "title": "Edit", "kind": "edit", "content": [diff]}
    return ["update", "tool_call", {**call, "status": "completed"}]


def starts(command):
    return ["open_tool", command, {"command": command}]


def asks_to_run(command):
    return ["ask", "Run a command", "execute", {"command": command}]


def block(**content):
    return ["update", "agent_message_chunk", {"content": content}]
