"""Which tools an agent is offered. Each costs room in its prompt, so none is there unused."""

from collections.abc import Mapping

from ..gate import tools as gate
from ..jira import tools as jira
from ..owning import owners_of
from ..seat import Seat
from . import code_tools, own_tools
from . import tools as chat
from .desk import Desk
from .protocol import Tool


def tools_for(seat: Seat) -> Mapping[str, Tool[Desk]]:
    table, tools = seat.agent.table, dict(chat.TOOLS)
    if table.notes:
        tools["save_note"] = Tool(own_tools.Note, own_tools.save_note)
    if table.hand_off_channels:
        tools["hand_off"] = Tool(own_tools.HandOff, own_tools.hand_off)
    if owners_of(seat.roster, seat.agent.workdir):
        tools |= code_tools.TOOLS
    tools |= gate.tools_for(seat)
    return tools | dict(jira.TOOLS if seat.roster.file.jira else {})
