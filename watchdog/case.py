"""What the watchdog knows about one agent, and how a read of the relay changes that. Pure."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from ..chat.addressing import Addressee, Verdict
from ..chat.follow_ups import NOBODY, meant_for, partners_after
from ..chat.marks import marks_of
from ..common.units import DAY
from ..relay.channels import Channel
from ..relay.events import DELETION_KINDS, MESSAGE_KINDS, Event
from ..relay.history import CLOCK_TOLERANCE_S

Step = Literal["nudge", "restart", "escalate"]

_PARTNERS_KEPT_S = 3 * DAY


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
    is_inferred: bool = False
    """It does not name the agent."""
    withheld_since: dict[Step, float] = field(default_factory=dict)
    """Since when each step has waited for the agent to recover from short outages."""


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
    read_at: float = 0.0
    """When the relay was last read."""
    outage_at: float = 0.0
    """When it last had been unreadable for long enough to start the clock again."""
    held_until: float = 0.0
    """Until when the agent may be recovering from a shorter gap."""
    called_at: float | None = None
    """When the owners were last called, until they are told of a recovery."""
    ended_at: float = 0.0
    """When we last found a new ending of the agent's."""
    counts: dict[str, int] = field(default_factory=dict)
    partners: dict[str, tuple[int, str]] = field(default_factory=dict)
    """By thread and person, since when they talk to whom."""

    def take(self, events: Iterable[Event], channel: Channel, agent: Addressee, now: float) -> None:
        requests = []
        for event in events:
            ended: frozenset[str] = frozenset()
            if event.kind in DELETION_KINDS:
                # Only ever a reason to hold back, so its author need not be checked.
                ended = frozenset(f"deleted/{target}" for target in event.values("e"))
            elif event.pubkey == agent.pubkey:
                ended = marks_of(event, agent.team).closes
                if ended - self.closed.keys():
                    self.ended_at = now
            if (verdict := agent.judge(event, channel, self._follow(event, agent))).is_request:
                requests.append(
                    (event, verdict in (Verdict.FOLLOW_UP, Verdict.OVERHEARD, Verdict.CONTINUE))
                )
            self.closed |= {each: now for each in ended if each not in self.closed}
        for request, inferred in requests:
            if request.id in self.closed:
                self.closed[request.id] = max(self.closed[request.id], request.created_at)
            elif request.id not in self.owed:
                at = min(request.created_at, now)
                self.owed[request.id] = Owed(
                    request.id, channel.id, at, now, at, is_inferred=inferred
                )

    def _follow(self, event: Event, agent: Addressee) -> str:
        """Note whom the event has people talking to, and return whom it is itself meant for."""
        if event.kind not in MESSAGE_KINDS:
            return NOBODY
        root, parent = agent.dialect.lineage(event)
        thread, team, dialect = root or parent or event.id, agent.team, agent.dialect
        since, partner = self.partners.get(f"{thread}/{event.pubkey}", (0, NOBODY))
        for person, whom in partners_after(event, team, dialect).items():
            key = f"{thread}/{person}"
            if key not in self.partners or self.partners[key][0] <= event.created_at:
                self.partners[key] = (event.created_at, whom)
        # Reads overlap, so an event may come again after later ones have changed the partner.
        is_plain = parent in (None, thread) and since <= event.created_at
        return meant_for(event, None, partner, team, dialect) if is_plain else NOBODY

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
        self.partners = {k: v for k, v in self.partners.items() if now - v[0] < _PARTNERS_KEPT_S}
        self.restarts = [restart for restart in self.restarts if now - restart.at < DAY]

    def close(self, request_id: str, now: float) -> None:
        del self.owed[request_id]
        self.closed[request_id] = now

    def count(self, step: str) -> None:
        self.counts[step] = self.counts.get(step, 0) + 1
