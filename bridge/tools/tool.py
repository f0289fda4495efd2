"""What a chat tool is: its arguments, what it can use, and what it returns."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from pydantic import BaseModel

from ... import prompts
from ...proxy.guards.turn import Turn
from ..posts.replier import Replier
from ..runtime import AgentRuntime

Arguments = TypeVar("Arguments", bound=BaseModel)


@dataclass
class ToolContext:
    """What a tool can use during one turn."""

    runtime: AgentRuntime
    replier: Replier
    turn: Turn
    folders: Callable[[], Sequence[Path]]
    """Returns the folder that the agent works in, and then any others that are its own."""
    sent: list[str] = field(default_factory=list)
    """The content of each message sent for these requests, in this turn or an earlier try."""
    handed_off: bool = False
    """The agent has handed work to another agent in another channel."""
    files_tried: int = 0


class Result(NamedTuple):
    """What the model is told."""

    text: str
    failed: bool = False


@dataclass(frozen=True)
class Tool(Generic[Arguments]):
    """A tool of the MCP server `chat`. `run` is called only with arguments that are valid."""

    name: str
    arguments: type[Arguments]
    run: Callable[[ToolContext, Arguments], Awaitable[Result]]
    read_only: bool = False
    description: str = ""
    """What the model reads about it. The default is the text of prompts/tools/NAME.md."""


AnyTool = Tool[Any]


def tool_result(label: str, /, *, failed: bool = False, **values: object) -> Result:
    """Return the line of prompts/tools/results.md that has this label."""
    return Result(prompts.line("tools/results", label, **values), failed)
