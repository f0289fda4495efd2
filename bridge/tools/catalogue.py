"""Which tools an agent is offered. Each costs room in its prompt, so none is there unused."""

from collections.abc import Mapping

from ...features.jira import tools as jira
from ...features.ownership import tools as ownership
from ...features.ownership.lookup import owners_of
from ...features.review import tools as gate
from ..runtime import AgentRuntime
from . import messages as chat
from . import optional
from .context import ToolContext
from .protocol import Tool


def tools_for(runtime: AgentRuntime) -> Mapping[str, Tool[ToolContext]]:
    table, tools = runtime.agent.table, dict(chat.TOOLS)
    if table.notes:
        tools["save_note"] = Tool(optional.Note, optional.save_note)
    if table.hand_off_channels:
        tools["hand_off"] = Tool(optional.HandOff, optional.hand_off)
    if owners_of(runtime.roster, runtime.agent.workdir):
        tools |= ownership.TOOLS
    tools |= gate.tools_for(runtime)
    return tools | dict(jira.TOOLS if runtime.roster.file.jira else {})
