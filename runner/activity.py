"""The items of a session's activity stream. Their text is redacted and limited in length.

Transcripts store the items by their names in `KINDS` and by their field names. So a field may be
added with a default, but never renamed or removed.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

MAX_CHARS = 8192
"""The limit on each text in an item. A longer message or thought is split into several items."""
MAX_LONG_CHARS = 32_768
"""The limit on a prompt, a diff or a command."""
MAX_ENTRIES = 200


@dataclass(frozen=True)
class Prompt:
    text: str


@dataclass(frozen=True)
class Text:
    text: str


@dataclass(frozen=True)
class Thought:
    text: str


@dataclass(frozen=True)
class Plan:
    entries: Sequence[tuple[str, str]]
    """Each step's status and text."""


@dataclass(frozen=True)
class ToolUse:
    """The current state of a tool call. Each change to the call produces a new item."""

    id: str
    number: int
    """Its place among the calls of its turn. It is negative if the call began in an earlier one."""
    title: str
    kind: str
    status: str
    """One of ACP's, or `ASKING`."""
    command: str | None = None
    tool: str = ""
    """`server/tool`, if it goes to an MCP server."""
    input: str = ""
    """The start of its input, unless a command or a path already says what it does."""
    paths: Sequence[str] = ()
    diff: str = ""
    """Empty if an earlier item of the call has the same one."""
    output: str = ""
    """Only the output that is new."""
    exit_code: int | None = None
    allowed: bool | None = None
    """None unless the agent asked permission, and has had its answer."""
    rule: str = ""
    person: str = ""
    """Who or what decided on it. Both are empty if nobody did in time."""

    @property
    def what(self) -> str:
        return self.command or self.tool or self.title

    @property
    def is_edit(self) -> bool:
        return self.kind in ("edit", "delete", "move")

    @property
    def outcome(self) -> str:
        """Return `ok`, `failed`, `denied`, `asking` or `started`."""
        if self.allowed is False and self.status != ASKING:
            return "denied"
        if self.status == "failed" or self.exit_code:
            return "failed"
        return {"completed": "ok", ASKING: ASKING}.get(self.status, "started")


ASKING = "asking"
"""The status of a call while it waits for permission."""


@dataclass(frozen=True)
class Question:
    """The agent asks people something other than a permission."""

    text: str


@dataclass(frozen=True)
class Answer:
    text: str | None
    """None if the question was declined, or nobody answered."""


@dataclass(frozen=True)
class File:
    name: str
    uri: str
    data: str = ""
    """Its content in base64, if the agent sent that. It is not masked, and is never stored."""
    is_for_people: bool = False
    """It is part of what the agent says, and not something that the agent looked at."""


@dataclass(frozen=True)
class Usage:
    """What the running turn has spent so far."""

    tokens: int | None
    cost: float | None
    estimated: bool = False


@dataclass(frozen=True)
class Mode:
    name: str


@dataclass(frozen=True)
class Notice:
    severity: str
    """The agent's own `info`, `warning` or `error`, or `UNSUPPORTED`."""
    text: str

    @property
    def is_problem(self) -> bool:
        return self.severity in (UNSUPPORTED, "error")


UNSUPPORTED = "unsupported"
"""The severity for something that beekeep could not do. The text continues "The agent…"."""

Activity = (
    Prompt | Text | Thought | Plan | ToolUse | Question | Answer | File | Usage | Mode | Notice
)

KINDS: Mapping[type[Activity], str] = {
    Prompt: "prompt",
    Text: "text",
    Thought: "thought",
    Plan: "plan",
    ToolUse: "call",
    Question: "question",
    Answer: "answer",
    File: "file",
    Mode: "mode",
    Notice: "notice",
}
"""The items that a transcript keeps."""
