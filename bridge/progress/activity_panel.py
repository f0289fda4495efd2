"""Reports a turn to Buzz's activity panel, as the ACP messages that the panel draws.

They are made from the masked activity. The agent's own messages are never passed on.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from ...common.text import one_line, without_middle
from ...proxy.frames import Message
from ...proxy.guards.classify import Outcome
from ...proxy.guards.turn import Turn
from ...runner.activity import Activity, Plan, Prompt, Text, Thought, ToolUse
from ...runner.charging import Charge
from ...runner.recorder import Recorder
from ..posts.activity_frames import ReportedTurn
from ..posts.replier import Replier
from ..runtime import AgentRuntime

_TEXT_CHARS = 4000
_STATUSES = {"ok": "completed", "failed": "failed", "denied": "failed", "asking": "pending"}
_NO_ERROR = (Outcome.ANSWERED, Outcome.SILENT, Outcome.CANCELLED, Outcome.WAITING)


@contextmanager
def reporting(
    runtime: AgentRuntime, replier: Replier, charge: Charge, turn: Turn, recorder: Recorder
) -> Iterator[None]:
    if not _is_for_owner(runtime, replier):
        yield
        return
    frames, thread, name = runtime.frames, replier.thread, f"{charge.turn}-{charge.started_at:.0f}"
    reported = ReportedTurn(thread.channel, thread.key, name, charge.started_at)

    def report(item: Activity) -> None:
        if message := _as_acp(item, name):
            frames.add(reported, "acp_write" if isinstance(item, Prompt) else "acp_read", message)

    frames.begin(reported, list(replier.ids))
    recorder.on_item = report
    try:
        yield
    finally:
        recorder.catch_up()
        if turn.ending is None or (outcome := turn.ending.outcome) in _NO_ERROR:
            frames.end(reported, "turn_completed", {})
        else:
            error = "See the thread, or `beekeep log`"
            frames.end(reported, "turn_error", {"outcome": outcome, "error": error})


def _is_for_owner(runtime: AgentRuntime, replier: Replier) -> bool:
    """The owner is shown only the channels and DMs that the owner is in."""
    attestation = runtime.connection.identity.attestation
    if not (runtime.agent.table.activity_frames and attestation):
        return False
    return attestation[1] in (replier.members or ())


def _as_acp(item: Activity, turn: str) -> Message | None:
    update: Message
    match item:
        case Prompt(text):
            return {
                "jsonrpc": "2.0",
                "method": "session/prompt",
                "params": {"prompt": [_block(text)]},
            }
        case Text(text):
            update = {"sessionUpdate": "agent_message_chunk", "content": _block(text)}
        case Thought(text):
            update = {"sessionUpdate": "agent_thought_chunk", "content": _block(text)}
        case Plan(steps):
            entries = [{"status": status, "content": one_line(text, 150)} for status, text in steps]
            update = {"sessionUpdate": "plan", "entries": entries[:50]}
        case ToolUse():
            update = _tool_call(item, turn)
        case _:
            return None
    return {"jsonrpc": "2.0", "method": "session/update", "params": {"update": update}}


def _tool_call(call: ToolUse, turn: str) -> Message:
    shown = "\n".join(filter(None, (call.diff, call.output)))
    return {
        "sessionUpdate": "tool_call",  # the panel merges those with one id
        "toolCallId": f"{turn}-{call.number}",
        "title": one_line(call.title, 200),
        "kind": call.kind,
        "status": _STATUSES.get(call.outcome, "in_progress"),
        "rawInput": {"command": without_middle(call.command, _TEXT_CHARS)} if call.command else {},
        "content": [{"type": "content", "content": _block(shown)}] if shown else [],
    }


def _block(text: str) -> Message:
    return {"type": "text", "text": without_middle(text, _TEXT_CHARS)}
