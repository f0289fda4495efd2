"""The hooks of Jira. The `jira` package is slow to import, so bridges never load it."""

from collections.abc import Mapping, Sequence

import anyio

from ...bridge.feature_hooks import Feature
from ...bridge.runtime import AgentRuntime
from ...bridge.tools.tool import AnyTool
from ...common.checks import Result
from ...ledger.database import Ledger
from ...roster.handle import RosterHandle
from ...roster.loading import Agent, Roster
from . import outcomes
from .tools import TOOLS


class JiraDrafts(Feature):
    approval_kinds: Mapping[str, str] = {"jira": "It will not be filed."}

    def tools(self, roster: Roster, agent: Agent) -> Sequence[AnyTool]:
        return TOOLS

    async def agent_task(self, runtime: AgentRuntime) -> None:
        await outcomes.keep_reporting(runtime)

    async def service_task(self, handle: RosterHandle, ledger: Ledger) -> None:
        from .service import JiraService

        await JiraService(handle, ledger).run()

    async def checks(self, roster: Roster, agent: Agent | None) -> Sequence[Result]:
        from .doctor_check import check_jira

        return () if agent else [await anyio.to_thread.run_sync(check_jira, roster)]


FEATURE = JiraDrafts()
