"""Reads the fields that single agents add to ACP. `quirks` says which agent uses which."""

import re
from enum import Enum, auto

from .frames import Message, dig, dig_list, dig_text


class Signal(Enum):
    """An agent's own word on whether its model is at work."""

    WORKING = auto()
    IDLE = auto()


_GOOSE_KINDS = {"shell": "execute", "write": "edit", "edit": "edit"}
_GOOSE_KINDS |= dict.fromkeys(("tree", "read_image", "analyze"), "read")


def named_by_title(call: Message) -> str:
    # A shell call's title is its command, which the model chooses, so it proves nothing.
    title = dig_text(call, "title") if call.get("kind") in (None, "other") else ""
    found = re.fullmatch(r"(?:mcp__)?(chat)(?:__|_|: )(\w+(?: \w+){0,3})", title)
    return f"{found[1]}/{found[2].replace(' ', '_')}" if found else ""


def named_by_claude(call: Message) -> str:
    name = dig_text(call, "_meta", "claudeCode", "toolName")
    return name.removeprefix("mcp__").replace("__", "/", 1) if name.startswith("mcp__") else ""


def named_by_codex(call: Message) -> str:
    if dig(call, "_meta", "is_mcp_tool_call") is not True:
        return ""
    return f"{dig_text(call, 'rawInput', 'server')}/{dig_text(call, 'rawInput', 'tool')}"


def named_by_gemini(call: Message) -> str:
    """Only a permission request names the server. Before that, the id starts with the tool."""
    if mcp := dig(call, "_meta", "gemini-cli", "mcp"):
        return f"{dig_text(mcp, 'server_name')}/{dig_text(mcp, 'tool_name')}"
    found = re.match(r"mcp_chat_([a-z]+(?:_[a-z]+)*)__", dig_text(call, "toolCallId"))
    return f"chat/{found[1]}" if found and call.get("kind") == "other" else ""


def named_by_goose(call: Message) -> str:
    name = dig_text(call, "_meta", "goose", "toolCall", "toolName")
    return name.replace("__", "/", 1) if "__" in name else ""


def standard_gemini_call(call: Message) -> Message:
    """Gemini gives a shell call no input: its title is the command."""
    if call.get("kind") == "execute" and not call.get("rawInput") and dig_text(call, "title"):
        return {**call, "rawInput": {"command": call["title"]}}
    return call


def standard_goose_call(call: Message) -> Message:
    """goose gives its own tools no kind, and an edit no diff."""
    tool, given = dig(call, "_meta", "goose", "toolCall"), call.get("rawInput")
    kind = _GOOSE_KINDS.get(dig_text(tool, "toolName").removeprefix("developer__"))
    if kind != "edit" or not dig_text(given, "path"):
        return {**call, "kind": kind} if kind else call
    new = dig_text(given, "after") or dig_text(given, "content")
    diff = {"path": dig(given, "path"), "oldText": dig(given, "before"), "newText": new}
    return {**call, "kind": kind, "content": [{"type": "diff", **diff}]}


def exit_code_in(update: Message) -> int | None:
    """Each agent reports a command's exit status in a place of its own, and Gemini in none."""
    by_claude = re.match(r"Exit code (\d{1,3})\b", dig_text(update, "rawOutput"))
    found = (
        dig(update, "_meta", "terminal_exit", "exit_code"),  # Codex
        dig(update, "rawOutput", "exit_code"),  # goose
        dig(update, "rawOutput", "metadata", "exit"),  # OpenCode
        int(by_claude[1]) if by_claude and update.get("status") == "failed" else None,
    )
    return next((code for code in found if type(code) is int), None)


def opencode_plan(update: Message) -> list[object]:
    """OpenCode sends its plan only as the result of its to-do tool."""
    return dig_list(update, "rawOutput", "metadata", "todos")


def codex_failed(update: Message) -> bool:
    return _codex_status(update) == "systemError"


def codex_signal(update: Message) -> Signal | None:
    if not (status := _codex_status(update)):
        return None
    # After `systemError` comes the error's text, so the work is not over yet.
    return {"active": Signal.WORKING, "idle": Signal.IDLE}.get(status)


def claude_signal(update: Message) -> Signal | None:
    """Claude reports cost as each run of its model ends. Its own remarks have no message id."""
    kind = update.get("sessionUpdate")
    if kind == "usage_update":
        return Signal.IDLE if update.get("cost") else None
    if dig(update, "_meta", "claudeCode", "parentToolUseId"):  # a subagent's
        return None
    return Signal.WORKING if kind == "tool_call" or update.get("messageId") else None


def is_codex_message_to_user(update: Message) -> bool:
    """The text of a tool that addresses the user comes with the call's id as its message id."""
    return dig_text(update, "messageId").startswith("call_")


def is_codex_unawaited_question(params: object) -> bool:
    """Codex goes on without the answer to such an elicitation, and asks it in its text too."""
    return dig_text(params, "_meta", "codex", "delivery") == "async"


def is_opencode_subtask(call: Message) -> bool:
    return (call.get("title"), call.get("kind")) == ("task", "think")


def claude_background_jobs(message: Message) -> int | None:
    """Return how many jobs now run in the background, if this message says."""
    report = dig(message, "params", "message")
    if dig(report, "subtype") != "background_tasks_changed":
        return None
    tasks = dig(report, "tasks")
    return sum(not dig(task, "ambient") for task in tasks) if isinstance(tasks, list) else None


def claude_wake_up(update: Message) -> float | None:
    """Return the Unix time at which Claude has just arranged to wake itself."""
    at = dig(update, "_meta", "claudeCode", "toolResponse", "scheduledFor")
    return at / 1000 if isinstance(at, int | float) and 0 <= at < 1e15 else None


def _codex_status(update: Message) -> str:
    return dig_text(update, "_meta", "codex", "threadStatus", "type")
