"""The bridges of one process. They share the ledger and the tool server."""

import os
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager

import anyio
from anyio.abc import TaskGroup

from ..common.errors import OperatorError, first_cause
from ..common.logs import log
from ..common.sockets import listen
from ..common.units import Address
from ..ledger.database import Ledger
from ..relay.connection import Connection
from ..relay.detection import Relay
from ..relay.wire import Identity
from ..roster.changes import ReloadReport
from ..roster.handle import RosterHandle
from ..roster.loading import Agent, Roster
from ..runner import launcher
from .agent_bridge import AgentBridge
from .feature_hooks import Features
from .runtime import AgentRuntime
from .tools.server import HOST, ToolServer

_STOP_WAIT_S = 3
"""How long a reload waits for an idle bridge to stop, before it reports that one as waiting."""


class Bridges:
    """Keeps a bridge running for each agent that this process serves."""

    _tasks: TaskGroup

    def __init__(
        self,
        handle: RosterHandle,
        features: Features,
        names: Sequence[str],
        ledger: Ledger,
        server: ToolServer,
    ) -> None:
        """With no `names` it serves all agents whose keys are here, including later ones."""
        self._handle = handle
        self._features = features
        self._names = names
        self._ledger = ledger
        self._server = server
        self._relay = Relay(handle.current.relay_url, handle.current.file.relay_dialect)
        self._wanted = self._identities()
        self._bridges = {pubkey: self._make(who) for pubkey, who in self._wanted.items()}
        self._failures: dict[str, str] = {}
        self._stopping = False

    async def run(self) -> None:
        """Return when all have stopped."""
        async with anyio.create_task_group() as beside:
            beside.start_soon(self._ledger.listen)
            async with anyio.create_task_group() as self._tasks:
                for pubkey in self._bridges:
                    self._tasks.start_soon(self._keep, pubkey)
            self._stopping = True
            beside.cancel_scope.cancel()

    @property
    def are_to_stay_down(self) -> bool:
        """Say whether each agent was shut down by an owner, or removed from the roster."""
        return all(bridge.was_shut_down for bridge in self._bridges.values())

    def runtime(self, name: str) -> AgentRuntime:
        return next(b.runtime for b in self._bridges.values() if b.runtime.name == name)

    async def started(self) -> None:
        for bridge in list(self._bridges.values()):
            await bridge.started.wait()

    async def listening(self) -> None:
        for bridge in list(self._bridges.values()):
            await bridge.listening.wait()

    async def are_busy(self) -> bool:
        return any([await bridge.is_busy() for bridge in list(self._bridges.values())])

    def stop(self, *, drain: bool = True) -> None:
        self._stopping = True
        for bridge in self._bridges.values():
            bridge.stop(drain=drain)

    async def stop_when_idle(self) -> None:
        """Stop for good, each bridge once it has no work under way."""
        self._stopping = True
        async with anyio.create_task_group() as tasks:
            for bridge in self._bridges.values():
                tasks.start_soon(bridge.stop_when_idle)

    def restart(self, name: str) -> None:
        """Replace one agent's bridge with a new one, and leave the others running."""
        for bridge in self._bridges.values():
            if bridge.runtime.name == name:
                bridge.stop(drain=False)

    async def follow_roster(self) -> ReloadReport:
        """After a reload: start added agents, and stop or restart others once they are idle."""
        self._wanted, self._failures = self._identities(), {}
        if self._stopping:
            return ReloadReport()
        added = {key: who for key, who in self._wanted.items() if key not in self._bridges}
        # An agent that was shut down and is now removed runs once more, to end its requests.
        ended = (
            b.runtime for b in self._bridges.values() if b.was_shut_down and b.stopped.is_set()
        )
        added |= {each.pubkey: each.connection.identity for each in ended if each.is_removed}
        for pubkey, identity in added.items():
            self._bridges[pubkey] = self._make(identity)
            self._tasks.start_soon(self._keep_added, pubkey)
        bridges = list(self._bridges.values())
        leaving = [bridge for bridge in bridges if not self._is_wanted_as_it_is(bridge)]
        for bridge in leaving:
            self._tasks.start_soon(bridge.stop_when_idle)

        for bridge in bridges:
            await bridge.started.wait()
        with anyio.move_on_after(_STOP_WAIT_S):
            for bridge in leaving:
                if not await bridge.is_busy():
                    await bridge.stopped.wait()
        return ReloadReport(
            waiting=list(filter(None, map(self._what_waits, bridges))),
            cannot_apply=list(self._failures.values()),
            serving=[who.name for key, who in self._wanted.items() if self._is_kept_up(key)],
        )

    def _is_kept_up(self, pubkey: str) -> bool:
        return pubkey in self._bridges and not self._bridges[pubkey].was_shut_down

    def _what_waits(self, bridge: AgentBridge) -> str | None:
        name = bridge.runtime.name
        if not (self._is_wanted_as_it_is(bridge) or bridge.stopped.is_set()):
            then = "restarts" if bridge.runtime.pubkey in self._wanted else "stops"
            return f"{name} {then} when its running work has ended"
        if bridge.has_outdated_work:
            return f"{name}'s busy sessions get the new settings after their turns"
        return None

    def _identities(self) -> dict[str, Identity]:
        agents = served(self._handle.current, self._names)
        return {(identity := agent.slot.identity()).key.pubkey: identity for agent in agents}

    def _is_wanted_as_it_is(self, bridge: AgentBridge) -> bool:
        """A bridge logs in to the relay with its name and attestation, so these need a restart."""
        has, wanted = bridge.runtime.connection.identity, self._wanted.get(bridge.runtime.pubkey)
        return wanted is not None and (wanted.name, wanted.attestation) == (
            has.name,
            has.attestation,
        )

    def _make(self, identity: Identity) -> AgentBridge:
        quota = self._handle.current.file.relay_quota
        connection = Connection(self._relay, identity, quota)
        return AgentBridge(self._handle, self._features, self._ledger, connection, self._server)

    async def _keep(self, pubkey: str) -> None:
        while True:
            await self._bridges[pubkey].run()
            if pubkey not in self._wanted:
                del self._bridges[pubkey]
                return
            if self._stopping or self._bridges[pubkey].was_shut_down:
                return
            self._bridges[pubkey] = self._make(self._wanted[pubkey])

    async def _keep_added(self, pubkey: str) -> None:
        """An added agent that cannot start must not take the running ones down."""
        try:
            await self._keep(pubkey)
        except* OperatorError as errors:
            bridge, problem = self._bridges.pop(pubkey), str(first_cause(errors))
            log.error("bridge.not_started", agent=bridge.runtime.name, problem=problem)
            self._failures[pubkey] = f"{bridge.runtime.name} did not start: {problem}"
            bridge.started.set()


def served(roster: Roster, names: Sequence[str]) -> list[Agent]:
    """Return those of the named agents that the roster has or, with no names, all that are here."""
    wanted = {name.removeprefix("@").casefold() for name in names}
    named = [agent for agent in roster.agents.values() if agent.name.casefold() in wanted]
    return named if names else roster.select([])


def check(roster: Roster, names: Sequence[str], env: Mapping[str, str] = os.environ) -> None:
    """Raise ConfigError for whatever can be found offline that would stop these agents."""
    roster.team  # noqa: B018
    for agent in served(roster, names):
        agent.slot.identity()
        launcher.check(roster, agent, env)


@asynccontextmanager
async def open_bridges(
    handle: RosterHandle, features: Features, names: Sequence[str] = ()
) -> AsyncIterator[Bridges]:
    roster = handle.current
    check(roster, names)
    for agent in roster.select([*names]):
        if why := launcher.missing_boundary(agent):
            meaning = "no boundary: its shell can read every key and the ledger"
            log.warning("sandbox.off", agent=agent.name, why=why, meaning=meaning)
    async with Ledger.open(roster) as ledger, _tool_server() as server:
        yield Bridges(handle, features, names, ledger, server)


@asynccontextmanager
async def _tool_server() -> AsyncIterator[ToolServer]:
    async def serve_from_first_call() -> None:
        await anyio.wait_readable(listener)
        from .tools.http_calls import HttpCalls  # its web server takes 5 MB

        await HttpCalls(server).serve(listener)

    with listen(Address(HOST, 0), setting="") as listener:
        server = ToolServer(listener.getsockname()[1])
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(serve_from_first_call)
            yield server
            tasks.cancel_scope.cancel()
