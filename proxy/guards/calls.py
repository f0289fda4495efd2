"""One tool call, merged from all the updates about it."""

import hashlib
import json
import re
import shlex
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from ...common.permissions import NOBODY, Decider
from ..frames import Message, dig, dig_list, dig_text
from ..quirks import Quirks

CHAT_SERVER = "chat"

KEPT_CHARS = 8192  # of a tool's input and result, which can each be megabytes

_COMMAND_CHARS = 100_000
_PATHS_KEPT = 200
_COMPARED_LINES = 5000  # comparing more could take minutes
_HOUSEKEEPING = re.compile(
    r"chat/save_note$|memory/|todo/|(?i:todo_?write|update_topic|save_memory|update_plan)"
    r"|Task(?:Create|Update)$"
)


class Diff(NamedTuple):
    path: str
    old: str
    new: str

    def unified(self) -> str:
        from difflib import unified_diff

        # Not splitlines(), which would hide a change to a line's ending.
        old, new = (text.removesuffix("\n").split("\n") if text else [] for text in self[1:])
        if len(old) + len(new) > 2 * _COMPARED_LINES:
            return _as_one_hunk(self.path, old, new)
        lines = unified_diff(old, new, self.path, self.path, lineterm="")
        return "\n".join(lines) or f"--- {self.path}\n+++ {self.path}\n(no line differs)"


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
    paths: list[str] = field(default_factory=list)
    diffs: list[Diff] = field(default_factory=list)
    text: str = ""
    """The text of its content. This and the diffs are kept only until it has finished."""
    has_output: bool = False
    is_housekeeping: bool = False
    """It only keeps the agent's own notes or list of tasks."""
    was_allowed: bool | None = None
    """None unless the agent asked permission for it."""
    _last_command: str | None = None
    number: int = 0
    """Its place among the calls of its turn. An agent may use an id twice."""
    decided_by: Decider = NOBODY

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
        if self.arguments is None:
            return self._last_command
        is_shell = self.kind == "execute" or self.mcp_tool == "developer/shell"
        is_shell |= not self.mcp_tool and self.kind in ("", "other")
        match dig(self.arguments, "command") if is_shell else None:
            case str(line):
                return line
            case list(words) if all(isinstance(word, str) for word in words):
                return shlex.join(words)
        return None

    @property
    def rule_kind(self) -> str:
        """Return the kind by which permission rules judge it."""
        return "execute" if self.command else self.kind

    @property
    def fingerprint(self) -> int:
        """Equal for the same call with the same result."""
        return hash((self.title, self.status, *sorted(self._digests.items())))

    def merge(self, update: Message, quirks: Quirks) -> None:
        update = quirks.standard_call(update)
        self.title = dig_text(update, "title")[:KEPT_CHARS] or self.title
        self.status = self.status if self.finished else dig_text(update, "status") or self.status
        if not self._digests:
            self.mcp_tool = quirks.mcp_tool(update)
            self.is_housekeeping = _is_housekeeping(self, update)
            self._digests["opened"] = b""
        elif not self.mcp_tool and "_meta" in update:
            # Not by title: a later update may leave out the kind that shows it to be a command.
            self.mcp_tool = quirks.mcp_tool({**update, "title": ""})
        if (kind := dig_text(update, "kind")[:100]) and (kind != "other" or not self.kind):
            self.kind = kind
        self.arguments = update.get("rawInput") or self.arguments
        self._take_files(update)
        if self.finished:
            self._last_command = (command := self.command) and command[:_COMMAND_CHARS]
            self.arguments, self.diffs, self.text = None, [], ""
        if arguments := update.get("rawInput"):
            self.input = "\n".join(_strings(arguments))[:KEPT_CHARS]
            if isinstance(arguments, dict) and "command" in arguments:  # only its caption varies
                arguments = {k: v for k, v in arguments.items() if k != "description"}
            self._digests["input"] = _digest(self._serialise(arguments))
        self._take_output(update)

    def _take_output(self, update: Message) -> None:
        # Terminal output comes in pieces that add up; the other parts are replaced whole.
        if piece := dig_text(update, "_meta", "terminal_output_delta", "data") or dig_text(
            update, "_meta", "terminal_output", "data"
        ):
            self.has_output = True
            self._note("terminal", self._digests.get("terminal", b"").hex(), piece)
        for name in ("content", "rawOutput"):
            if update.get(name):
                self._note(name, "", self._serialise(update[name]))
        if self.finished and (update.get("rawOutput") or text_in(update.get("content"))):
            self.has_output = True
        if code := dig(update, "_meta", "terminal_exit", "exit_code"):
            self._note("exit", "", f'"exit_code": {code}')

    def _take_files(self, update: Message) -> None:
        """A permission request may repeat neither the paths nor the diff, so both are kept."""
        diffs = diffs_in(update)
        self.diffs = diffs or self.diffs
        self.text = text_in(update.get("content")) or self.text
        named = [dig_text(place, "path") for place in dig_list(update, "locations")]
        paths = (path[:1000] for path in (*self.paths, *named, *(d.path for d in diffs)) if path)
        self.paths = list(dict.fromkeys(paths))[:_PATHS_KEPT]

    def _note(self, part: str, before: str, text: str) -> None:
        self._digests[part] = _digest(before + text)
        self.result = f"{self.result}\n{text[-KEPT_CHARS:]}"[-KEPT_CHARS:]

    def _serialise(self, value: object) -> str:
        try:
            text = json.dumps(value, sort_keys=True)
        except RecursionError:
            text = "\n".join(_strings(value))
        # A call's own id turns up in its content, and would make every call look different.
        return text.replace(json.dumps(self.id), '""')


def diffs_in(update: Message) -> list[Diff]:
    return [
        Diff(*(dig_text(block, key) for key in ("path", "oldText", "newText")))
        for block in dig_list(update, "content")
        if dig(block, "type") == "diff"
    ]


def text_in(content: object) -> str:
    """Return the text blocks of a tool call's content."""
    return "\n".join(filter(None, (dig_text(b, "content", "text") for b in dig_list(content))))


def _is_housekeeping(call: ToolCall, opening: Message) -> bool:
    # Gemini starts a call's id with its tool's name. A shell call's title is its command.
    title = call.title if opening.get("kind") != "execute" else ""
    names = (call.mcp_tool, dig_text(opening, "name"), call.id, title)
    return any(map(_HOUSEKEEPING.match, names))


def _as_one_hunk(path: str, old: list[str], new: list[str]) -> str:
    """Leave out only the lines that the two texts start and end with alike."""

    def alike(first: list[str], second: list[str]) -> int:
        pairs = enumerate(zip(first, second, strict=False))
        return next((at for at, (a, b) in pairs if a != b), min(len(first), len(second)))

    start = alike(old, new)
    end = alike(old[start:][::-1], new[start:][::-1])
    old, new = old[start : len(old) - end], new[start : len(new) - end]
    head = f"--- {path}\n+++ {path}\n@@ -{start + 1},{len(old)} +{start + 1},{len(new)} @@"
    return "\n".join([head, *(f"-{line}" for line in old), *(f"+{line}" for line in new)])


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
