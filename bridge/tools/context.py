"""What the tools work with during one turn."""

from dataclasses import dataclass, field

from ...proxy.guards.turn import Turn
from ..posts.delivery import Outbox
from ..posts.replier import Replier
from ..runtime import AgentRuntime


@dataclass
class ToolContext:
    runtime: AgentRuntime
    outbox: Outbox
    replier: Replier
    turn: Turn
    sent: list[str] = field(default_factory=list)
    """The content of each message sent for these requests, in this try or an earlier one."""
    handed_off: bool = False
    """It has passed work on in another channel."""
