"""What the tools work with during one turn."""

from dataclasses import dataclass, field

from ...proxy.guards.turn import Turn
from ..outbox import Outbox
from ..seat import Seat
from ..voice import Voice


@dataclass
class Desk:
    seat: Seat
    outbox: Outbox
    voice: Voice
    turn: Turn
    sent: list[str] = field(default_factory=list)
    """The content of each message sent for these requests, in this try or an earlier one."""
