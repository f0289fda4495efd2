"""What an agent has said and done in a turn, folded from its stream of updates."""

import hashlib
import json
import shlex
from collections.abc import Iterator
from dataclasses import dataclass, field

from ...common.text import well_formed
from ..frames import Message, dig, dig_text
from ..quirks import Quirks

CHAT_SERVER = "chat"

_KEPT_CHARS = 8192  # of a tool's input and result, which can each be megabytes


@dataclass
class ToolCall:
    """All updates to one call, merged: agents open a call before they know its arguments."""

    id: str
    title: str = ""
    status: str = ""
    mcp_tool: str = ""
    input: str = ""
    result: str = ""
    kind: str = ""
    arguments: object = None
    """Its whole input, kept only until it has finished."""
    _digests: dict[str, bytes] = field(default_factory=dict)

    @property
    def finished(self) -> bool:
        return self.status in ("completed", "failed")

    @property
    def chat_tool(self) -> str | None:
        server, _, tool = self.mcp_tool.partition("/")
        return tool if server == CHAT_SERVER else None

    @property
    def command(self) -> str | None:
        """Return the shell command that it would run, if its input names one."""
        is_shell = self.kind == "execute" or self.mcp_tool == "developer/shell"
        is_shell |= not self.mcp_tool and self.kind in ("", "other")
        match dig(self.arguments, "command") if is_shell else None:
            case str(line):
                return line
            case list(words) if all(isinstance(word, str) for word in words):
                return shlex.join(words)
        return None

    @property
    def fingerprint(self) -> int:
        """Equal for the same call with the same result."""
        return hash((self.title, self.status, *sorted(self._digests.items())))

    def merge(self, update: Message, quirks: Quirks) -> None:
        self.title = dig_text(update, "title")[:_KEPT_CHARS] or self.title
        self.status = self.status if self.finished else dig_text(update, "status") or self.status
        if not self._digests:
            # Only the opening update: later ones may leave out the kind that gives a title away.
            self.mcp_tool = quirks.mcp_tool(update)
            self._digests["opened"] = b""
        self.kind = dig_text(update, "kind") or self.kind
        self.arguments = None if self.finished else update.get("rawInput") or self.arguments
        if arguments := update.get("rawInput"):
            self.input = "\n".join(_strings(arguments))[:_KEPT_CHARS]
            if isinstance(arguments, dict) and "command" in arguments:  # only its caption varies
                arguments = {k: v for k, v in arguments.items() if k != "description"}
            self._digests["input"] = _digest(self._serialise(arguments))
        # Terminal output comes in pieces that add up; the other parts are replaced whole.
        if piece := dig_text(update, "_meta", "terminal_output_delta", "data") or dig_text(
            update, "_meta", "terminal_output", "data"
        ):
            self._note("terminal", self._digests.get("terminal", b"").hex(), piece)
        for name in ("content", "rawOutput"):
            if update.get(name):
                self._note(name, "", self._serialise(update[name]))
        if code := dig(update, "_meta", "terminal_exit", "exit_code"):
            self._note("exit", "", f'"exit_code": {code}')

    def _note(self, part: str, before: str, text: str) -> None:
        self._digests[part] = _digest(before + text)
        self.result = f"{self.result}\n{text[-_KEPT_CHARS:]}"[-_KEPT_CHARS:]

    def _serialise(self, value: object) -> str:
        try:
            text = json.dumps(value, sort_keys=True)
        except RecursionError:
            text = "\n".join(_strings(value))
        # A call's own id turns up in its content, and would make every call look different.
        return text.replace(json.dumps(self.id), '""')


@dataclass(frozen=True)
class ChatAct:
    """A call that our own chat server carried out."""

    text: str
    calls_before: int
    """How many tool calls we had heard of. Its own may or may not be among them."""


class Record:
    def __init__(self, quirks: Quirks) -> None:
        self.quirks = quirks
        self.calls: dict[str, ToolCall] = {}
        self.finished: list[int] = []
        """The fingerprints of finished calls, in order."""
        self.open_calls: set[str] = set()
        self.sends: list[ChatAct] = []
        self.silence: ChatAct | None = None
        self.failure: list[str] | None = None
        """The text that followed an agent's signal that the turn had failed."""
        self.billed = False
        """This prompt has cost something, so the model did run."""
        self._messages: list[tuple[object, list[str]]] = []

    @property
    def messages(self) -> list[str]:
        """Return the messages since the last tool call: what came before it was narration."""
        texts = (well_formed("".join(chunks)).strip() for _, chunks in self._messages)
        return [text for text in texts if text]

    @property
    def last_call(self) -> ToolCall | None:
        return next(reversed(self.calls.values()), None)

    @property
    def did_work(self) -> bool:
        return any(call.chat_tool is None for call in self.calls.values())

    def start_over(self) -> None:
        """Forget the text before another prompt. The tool calls still count."""
        self._messages, self.failure, self.billed = [], None, False
        self.open_calls.clear()

    def take(self, update: Message) -> None:
        match update.get("sessionUpdate"):
            case "agent_message_chunk":
                self._take_text(dig_text(update, "content", "text"), update.get("messageId"))
            case "tool_call" | "tool_call_update":
                self.take_call(update)
            case "session_info_update" if self.quirks.signals_failure(update):
                self.failure = self.failure or []

    def take_call(self, update: Message) -> ToolCall:
        call_id = str(update.get("toolCallId"))
        call = self.calls.get(call_id)
        if call and call.finished and update.get("sessionUpdate") == "tool_call":
            # Some providers number each model call's tools from zero.
            self.calls[f"{call_id}\0{len(self.calls)}"] = self.calls.pop(call_id)
            call = None
        if call is None:
            call = self.calls[call_id] = ToolCall(call_id)
            # News of a call that we never saw open is of an earlier turn's, still running.
            if update.get("sessionUpdate") != "tool_call_update":
                self.open_calls.add(call_id)
                self._messages = []
        was_finished = call.finished
        call.merge(update, self.quirks)
        if call.finished and not was_finished:
            self.open_calls.discard(call_id)
            self.finished.append(call.fingerprint)
        return call

    def was_last(self, act: ChatAct | None, tool: str) -> bool:
        """Say whether no other tool call followed this call to our chat server.

        The call and the agent's report of it reach us by different roads, in either order.
        """
        last = self.last_call
        if act is None or last is None or len(self.calls) <= act.calls_before:
            return act is not None
        is_its_report = last.chat_tool == tool or last.input == act.text[:_KEPT_CHARS]
        return is_its_report and last.status != "failed"

    def _take_text(self, text: str, message_id: object) -> None:
        if self.failure is not None and message_id is None:
            self.failure.append(text)
        elif message_id is not None or not self.quirks.asides.match(text):
            # goose appends its own remarks to the model's message, each as one chunk.
            apart = self.quirks.fillers.match(text) or self.quirks.errors.match(text)
            if apart or not self._messages or self._messages[-1][0] != message_id:
                self._messages.append((object() if apart else message_id, []))
            self._messages[-1][1].append(text)


def _digest(text: str) -> bytes:
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=16).digest()


def _strings(value: object) -> Iterator[str]:
    """Yield the texts in any depth of JSON. A list of words, such as a command, is one text."""
    pending = [value]
    while pending:
        match pending.pop():
            case str(text):
                yield text
            case dict(fields):
                pending += reversed(fields.values())
            case list(items) if all(isinstance(item, str) for item in items):
                yield " ".join(items)
            case list(items):
                pending += reversed(items)
