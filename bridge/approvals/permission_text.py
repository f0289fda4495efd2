"""Shows a tool call to the person who decides on it. Pure."""

import json
from typing import NamedTuple

from ...chat.markup import code
from ...common.text import one_line, visible, well_formed
from ...proxy.guards.calls import ToolCall

_WHOLE_KINDS = ("read", "search", "edit", "fetch", "think")


class Action(NamedTuple):
    title: str
    shown: str
    scope: str
    """What 🔓 allows."""
    scope_in_words: str


def action_of(call: ToolCall) -> Action:
    title = one_line(call.title or call.mcp_tool, 200) or "a tool call"
    given = call.arguments if isinstance(call.arguments, dict) else {"input": call.arguments}
    if command := call.command:
        rest = {k: v for k, v in given.items() if k not in ("command", "description")}
        shown = command + (f"\n\n# with {json.dumps(rest, ensure_ascii=False)}" if rest else "")
        return Action(one_line(command, 80), _printable(shown), f"command {shown}", "this command")
    details = _details(call, given if call.arguments else {})
    shown = _printable(f"{call.title or title}\n{details}".strip())
    if call.mcp_tool:
        tool = code(one_line(call.mcp_tool, 80))
        return Action(title, shown, f"tool {call.mcp_tool}", f"the tool {tool}")
    if call.kind in _WHOLE_KINDS:
        return Action(title, shown, f"kind {call.kind}", f"every `{call.kind}`")
    return Action(title, shown, f"call {call.title} {details}", "this call")


def _details(call: ToolCall, given: dict[str, object]) -> str:
    """Give the paths, the diffs and the plan, and then any input that these do not hold."""
    plan = given.get("plan") if isinstance(given.get("plan"), str) else None
    in_diffs = {text for diff in call.diffs for text in diff}
    rest = {
        name: value
        for name, value in given.items()
        if not (isinstance(value, str) and (value in in_diffs or value == plan))
    }
    paths = [path for path in call.paths if path not in in_diffs and path not in rest.values()]
    parts = [
        *paths,
        *(diff.unified() for diff in call.diffs),
        str(plan or call.text),
        json.dumps(rest, ensure_ascii=False, indent=1) if rest else "",
    ]
    return "\n".join(filter(None, parts))


def _printable(text: str) -> str:
    return visible(well_formed(text))
