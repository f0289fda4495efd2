"""What the watchdog knows about one agent, and how a read of the relay changes that. Pure."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from ..chat.addressing import Addressee, judge
from ..chat.marks import marks_of
from ..common.units import DAY
from ..relay.channels import Channel
from ..relay.events import Event, Kind
from ..relay.history import CLOCK_TOLERANCE_S
from ..roster.team import Team


@dataclass
class Owed:
    """A request that has no ending on the relay, and the steps taken for it."""

    id: str
    channel: str
    asked_at: float
    found_at: float
    waiting_since: float
    """The last time that there was a reason for it to be open."""
    nudged_at: float | None = None
    nudge_note: str = ""
    restarted_at: list[float] = field(default_factory=list)
    escalated: bool = False


@dataclass
class Restart:
    at: float
    ended_at: float | None = None
    note: str = "its outcome is unknown"


@dataclass
class Case:
    history_start: int
    """Until the ledger has the agent's first start, this is when we first saw it in the roster."""
    read_from: dict[str, int] = field(default_factory=dict)
    owed: dict[str, Owed] = field(default_factory=dict)
    closed: dict[str, float] = field(default_factory=dict)
    """Requests that ended, and posts that were deleted, for as long as a read may return them."""
    restarts: list[Restart] = field(default_factory=list)
    blind_at: float = 0.0
    """When the relay last could not be read."""
    called_at: float | None = None
    """When the owners were last called, until they are told of a recovery."""
    ended_at: float = 0.0
    """When we last found a new ending of the agent's."""
    counts: dict[str, int] = field(default_factory=dict)

    def take(
        self, events: Iterable[Event], channel: Channel, agent: Addressee, team: Team, now: float
    ) -> None:
        requests = []
        for event in events:
            ended: frozenset[str] = frozenset()
            if event.kind in (Kind.DELETION, Kind.DELETE_EVENT):
                # Only ever a reason to hold back, so its author need not be checked.
                ended = frozenset(f"deleted/{target}" for target in event.values("e"))
            elif event.pubkey == agent.pubkey:
                ended = marks_of(event, team).closes
                if ended - self.closed.keys():
                    self.ended_at = now
            elif judge(event, channel, agent, team).is_request:
                requests.append(event)
            self.closed |= {each: now for each in ended if each not in self.closed}
        for request in requests:
            if request.id in self.closed:
                self.closed[request.id] = max(self.closed[request.id], request.created_at)
            elif request.id not in self.owed:
                asked_at = min(request.created_at, now)
                self.owed[request.id] = Owed(request.id, channel.id, asked_at, now, asked_at)

    def tidy(self, now: float) -> None:
        """Drop what has ended, or is in a channel that the agent has left."""
        self.owed = {
            id_: owed
            for id_, owed in self.owed.items()
            if id_ not in self.closed
            and owed.channel in self.read_from
            and owed.asked_at >= self.history_start
        }
        oldest = min(self.read_from.values(), default=now) - CLOCK_TOLERANCE_S
        self.closed = {id_: at for id_, at in self.closed.items() if at >= oldest}
        self.restarts = [restart for restart in self.restarts if now - restart.at < DAY]

    def close(self, request_id: str, now: float) -> None:
        del self.owed[request_id]
        self.closed[request_id] = now

    def count(self, step: str) -> None:
        self.counts[step] = self.counts.get(step, 0) + 1
