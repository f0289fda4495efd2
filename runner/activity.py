"""The items of a session's activity stream. Their text is redacted and limited in length."""

from collections.abc import Sequence
from dataclasses import dataclass

MAX_CHARS = 8192
"""The limit on each text in an item. A longer message or thought is split into several items."""
MAX_ENTRIES = 200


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
    """The current state of a tool call. Each update to the call produces a new item."""

    id: str
    title: str
    kind: str
    status: str
    command: str | None
    paths: Sequence[str]
    diff: str
    output: str
    """Only the output that this update added."""


@dataclass(frozen=True)
class Question:
    """A permission request or an elicitation."""

    text: str


@dataclass(frozen=True)
class File:
    name: str
    uri: str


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

Activity = Text | Thought | Plan | ToolUse | Question | File | Usage | Mode | Notice
