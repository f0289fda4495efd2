"""The bridges of one process, with what they share: the ledger, the relay and the tool server."""

import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

import anyio

from ..common.logs import log
from ..ledger.database import Ledger
from ..relay.detection import Relay
from ..roster.loading import Agent, Roster
from ..runner import launcher
from .agent import AgentBridge
from .runtime import AgentRuntime
from .tools.server import ToolServer, tool_server
from .turns.dispatcher import has_orders

ORDERS_POLL_S = 1


class Bridges:
    def __init__(
        self, roster: Roster, agents: Sequence[Agent], ledger: Ledger, server: ToolServer
    ) -> None:
        self._roster, self._ledger, self._server = roster, ledger, server
        self._relay = Relay(roster.relay_url, roster.file.relay_dialect)
        self._redact = launcher.redactor_of(roster)
        self._bridges = {agent.name: self._make(agent) for agent in agents}
        self._stopping = False

    async def run(self) -> None:
        """Return when all have stopped."""
        async with anyio.create_task_group() as beside:
            beside.start_soon(self._pass_on_orders)
            async with anyio.create_task_group() as tasks:
                for name in self._bridges:
                    tasks.start_soon(self._keep, name)
            beside.cancel_scope.cancel()

    @property
    def were_shut_down(self) -> bool:
        return all(bridge.was_shut_down for bridge in self._bridges.values())

    def runtime(self, name: str) -> AgentRuntime:
        return self._bridges[name].runtime

    async def started(self) -> None:
        for bridge in list(self._bridges.values()):
            await bridge.started.wait()

    async def listening(self) -> None:
        for bridge in list(self._bridges.values()):
            await bridge.listening.wait()

    def stop(self, *, drain: bool = True) -> None:
        self._stopping = True
        for bridge in self._bridges.values():
            bridge.stop(drain=drain)

    def reload(self, roster: Roster) -> None:
        """Learn of new people and teammates without disturbing any turn."""
        roster.team  # noqa: B018
        self._roster, self._redact = roster, launcher.redactor_of(roster)
        for bridge in self._bridges.values():
            bridge.runtime.roster, bridge.runtime.redact = roster, self._redact

    def restart(self, name: str) -> None:
        """Replace one agent's bridge with a new one, and leave the others running."""
        self._bridges[name].stop(drain=False)

    def _make(self, agent: Agent) -> AgentBridge:
        return AgentBridge(
            self._roster, self._ledger, self._relay, self._server, self._redact, agent
        )

    async def _pass_on_orders(self) -> None:
        """One look for all the agents: other processes can reach us only through the ledger."""
        while True:
            await anyio.sleep(ORDERS_POLL_S)
            ordered = await self._ledger.glance(has_orders, time.time())
            for bridge in self._bridges.values():
                if bridge.runtime.pubkey in ordered:
                    bridge.runtime.work_waiting.ring()

    async def _keep(self, name: str) -> None:
        await self._bridges[name].run()
        while not (self._stopping or self._bridges[name].was_shut_down):
            self._bridges[name] = self._make(self._bridges[name].runtime.agent)
            await self._bridges[name].run()


@asynccontextmanager
async def open_bridges(roster: Roster, agents: Sequence[Agent]) -> AsyncIterator[Bridges]:
    """Check everything that can be checked offline, before any key is served."""
    roster.team  # noqa: B018
    for agent in agents:
        launcher.check(roster, agent)
        if why := launcher.missing_boundary(agent):
            meaning = "no boundary: its shell can read every key and the ledger"
            log.warning("sandbox.off", agent=agent.name, why=why, meaning=meaning)
    async with Ledger.open(roster) as ledger, tool_server() as server:
        yield Bridges(roster, agents, ledger, server)
