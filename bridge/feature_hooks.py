"""How a feature joins the bridge and the service. app/features.py lists the features."""

from collections.abc import Callable, Coroutine, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple, NoReturn

import anyio

from ..common.checks import Result
from ..common.waiting import Gong
from ..ledger.database import Ledger
from ..ledger.requests import Request
from ..relay.connection import Connection
from ..relay.events import Event
from ..roster.handle import RosterHandle
from ..roster.loading import Agent, Roster
from .posts.replier import Replier
from .runtime import AgentRuntime
from .tools.tool import AnyTool

if TYPE_CHECKING:
    from starlette.routing import Route


@dataclass(frozen=True)
class PromptInput:
    """What a turn's prompt is being made from."""

    replier: Replier
    """It has the thread and the requests."""
    history: Sequence[Event]
    """The thread's earlier messages that the session has not seen."""
    memory: dict[str, str]
    """A feature may keep values here for as long as the session runs."""


class DirectAnswer(NamedTuple):
    """An answer that needed no model."""

    text: str
    passes_on: bool = False
    """It hands the request to the agent that it mentions, and no result is to come back."""


class RequiredChannel(NamedTuple):
    name: str
    purpose: str
    """Ends the sentence "it is not in 'ops', ...", as "where alarms go" does."""


class Feature:
    """A feature overrides the hooks that it needs, and keeps no state in the instance.

    A task runs until its process ends. It reads the roster each time round, and must idle if a
    reload has removed its feature's settings.
    """

    approval_kinds: Mapping[str, str] = {}
    """For each kind of approval that it asks for, what to tell the thread if none is given."""

    def tools(self, roster: Roster, agent: Agent) -> Sequence[AnyTool]:
        """Return the chat tools to offer in a new session of this agent."""
        return ()

    async def prompt_notes(self, runtime: AgentRuntime, prompt: PromptInput) -> Sequence[str]:
        """Return text for a turn's prompt. It is masked, and a session is shown each note once."""
        return ()

    async def answer_without_model(
        self, runtime: AgentRuntime, request: Request, replier: Replier
    ) -> DirectAnswer | None:
        """Answer a request that starts a thread, or return None to leave it to the agent."""
        return None

    async def agent_task(self, runtime: AgentRuntime) -> None:
        """Run beside an agent's turns, in `beekeep run`."""

    async def is_busy(self, runtime: AgentRuntime) -> bool:
        """Say whether restarting the agent's bridge now would interrupt `agent_task`."""
        return False

    async def service_task(self, handle: RosterHandle, ledger: Ledger) -> None:
        """Run in `beekeep serve`."""

    async def posting_task(
        self, handle: RosterHandle, ledger: Ledger, connection: Connection
    ) -> None:
        """Run in the one `beekeep serve` that holds the service's key, and may post with it."""

    def routes(self, handle: RosterHandle, ledger: Ledger) -> Sequence["Route"]:
        """Return HTTP routes for `beekeep serve`. This is called again after each reload."""
        return ()

    async def checks(self, roster: Roster, agent: Agent | None) -> Sequence[Result]:
        """Return results for `beekeep doctor`: about one agent or, given None, the team."""
        return ()

    def required_channels(self, roster: Roster, agent: Agent | None) -> Iterable[RequiredChannel]:
        """Name the channels that an agent or, given None, the service has to be in."""
        return ()

    def overrides(self, *hooks: Callable[..., object]) -> bool:
        return any(getattr(type(self), hook.__name__) is not hook for hook in hooks)


class Features:
    """The features that the roster uses. One that comes into use later is loaded then."""

    def __init__(self, handle: RosterHandle, used_by: Callable[[Roster], list[Feature]]) -> None:
        self._roster, self._in_use = handle.current, used_by(handle.current)
        self._handle = handle
        self._used_by = used_by
        self._changed = Gong()

    @property
    def in_use(self) -> Sequence[Feature]:
        if self._roster is not self._handle.current:
            self.refresh()
        return self._in_use

    def refresh(self) -> None:
        """Look again. This is needed without a reload if a workdir has become a repository."""
        self._roster = self._handle.current
        if (in_use := self._used_by(self._roster)) != self._in_use:
            self._in_use = in_use
            self._changed.strike()

    @property
    def approval_kinds(self) -> dict[str, str]:
        return {k: text for each in self.in_use for k, text in each.approval_kinds.items()}

    def any_overrides(self, *hooks: Callable[..., object]) -> bool:
        return any(feature.overrides(*hooks) for feature in self.in_use)

    async def wait_for_override(self, hook: Callable[..., object]) -> None:
        while not self.any_overrides(hook):
            await self._next_change()

    async def run_each(self, task: Callable[[Feature], Coroutine[None, None, None]]) -> NoReturn:
        """Start `task` once for each feature, as it comes into use."""
        started: set[Feature] = set()
        async with anyio.create_task_group() as tasks:
            while True:
                for feature in set(self.in_use) - started:
                    started.add(feature)
                    tasks.start_soon(task, feature)
                await self._next_change()
        raise AssertionError("unreachable")

    async def _next_change(self) -> None:
        with self._handle.on_change(self.refresh):
            await self._changed.next.wait()
