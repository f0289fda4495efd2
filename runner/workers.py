"""A worker is an agent that runs outside the chat. This is the interface that features use.

WorkerFactory makes workers from a roster's agents. An eval's controls are workers with no model.
"""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, Protocol

from ..common.errors import OperatorError
from ..common.spend import Spend


class Halted(OperatorError):
    """The work cannot go on, and the model is not at fault: a budget, a login or a command is."""

    exit_code = 3


@dataclass(frozen=True)
class Reply:
    """What a worker answered to one prompt."""

    text: str
    spend: Spend = field(default_factory=Spend)
    problem: str = ""
    """Why the turn gave no answer, such as a loop. If this is set, `text` is empty."""
    context: int | None = None
    """The peak size of the context in tokens, if the agent reports it."""
    denied: int = 0
    """How many tool calls were not permitted."""
    is_cut_off: bool = False
    """The turn reached the model's limit of tokens or requests, so `text` is incomplete."""


Ask = Callable[[str], Awaitable[Reply]]


class OpenSession(Protocol):
    def __call__(
        self, folder: Path, *, tools_allowed: bool = True
    ) -> AbstractAsyncContextManager[Ask]:
        """Open a new session in `folder`, and yield the function that prompts it.

        Without `tools_allowed`, every tool call is denied and an empty turn is not retried.
        """


class CommandResult(NamedTuple):
    ok: bool
    output: str
    how: str
    """For an error message: how the command ended, and the last that it wrote to stderr."""


@dataclass(frozen=True)
class Workspace:
    """Where a worker's temporary folders go, and how to run a command with its rights."""

    scratch_dir: Path
    """The parent of its temporary folders and checkouts."""
    run: Callable[[Sequence[str], Path, float], Awaitable[CommandResult]]
    """Takes a command, the folder to run it in, and a timeout in seconds."""
    setup: Sequence[str] = ()
    """The command that prepares a new checkout for building and testing: `worktree_setup`."""


@dataclass(frozen=True)
class Worker:
    """An agent that can be prompted outside the chat, as a reviewer or a builder or for a task."""

    name: str
    identity: str
    """A hash that changes with the agent's program, model, settings or permissions."""
    workspace: Workspace
    session: OpenSession
