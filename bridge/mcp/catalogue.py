"""Which tools an agent is offered. Each costs room in its prompt, so none is there unused."""

from collections.abc import Mapping

from ..jira import tools as jira
from ..seat import Seat
from . import tools as chat
from .desk import Desk
from .protocol import Tool


def tools_for(seat: Seat) -> Mapping[str, Tool[Desk]]:
    return {**chat.TOOLS, **(jira.TOOLS if seat.roster.file.jira else {})}
