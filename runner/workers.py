"""All that this package knows of an agent: it can be prompted, and commands run with its rights."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, Protocol

from ..common.errors import OperatorError
from ..common.spend import Spend


class Halted(OperatorError):
    """The work cannot go on, through no fault of the model's: a budget, a login, a failed tool."""

    exit_code = 3


@dataclass(frozen=True)
class Reply:
    text: str
    spend: Spend = field(default_factory=Spend)
    problem: str = ""
    """Why the turn gave no answer, such as a loop. There is no text then."""
    context: int | None = None
    """The most tokens that its context held, if the agent says."""
    denied: int = 0
    """How many of its tool calls were not permitted."""
    is_cut_off: bool = False
    """It reached the model's limit of tokens or requests, so its text is not its last word."""


Ask = Callable[[str], Awaitable[Reply]]


class Session(Protocol):
    def __call__(
        self, folder: Path, *, tools_allowed: bool = True
    ) -> AbstractAsyncContextManager[Ask]:
        """Start with no memory. Without `hands`, no tool is permitted and no turn is retried."""


class CommandResult(NamedTuple):
    ok: bool
    output: str
    how: str


@dataclass(frozen=True)
class Workspace:
    scratch_dir: Path
    """Where throwaway folders are made."""
    run: Callable[[Sequence[str], Path, float], Awaitable[CommandResult]]
    """Runs a command in a folder, for at most so many seconds."""
    setup: Sequence[str] = ()
    """Makes a new checkout fit to build and test in."""


@dataclass(frozen=True)
class Worker:
    name: str
    identity: str
    """Changes with the program, its model, its settings or what it may do."""
    workspace: Workspace
    session: Session
