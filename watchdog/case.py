"""What the watchdog knows about one agent, and how a read of the relay changes that. Pure."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from typing import Literal

from ..chat.addressing import Addressee, Verdict
from ..chat.follow_ups import NOBODY, meant_for, partners_after
from ..chat.group_dms import as_addressed, follow_up_thread
from ..chat.marks import SEEN, marks_of
from ..chat.threads import Thread
from ..common.units import DAY
from ..relay.channels import Channel
from ..relay.events import DELETION_KINDS, MESSAGE_KINDS, Event, Kind
from ..relay.history import CLOCK_TOLERANCE_S

Step = Literal["nudge", "restart", "escalate"]

_PARTNERS_KEPT_S = 3 * DAY
_SETBACK_S = 60  # a cursor is far enough behind to bear a clock that is set back by this much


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
    was_taken_up: bool = False
    """It carries the agent's 👀 or our nudge, so it is a request whatever a new ledger says."""


@dataclass
class Unreadable:
    since: float
    problem: str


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
    first_start: int | None = None
    """The earliest that any ledger has shown. A ledger that replaces a lost one shows a later."""
    unreadable: dict[str, Unreadable] = field(default_factory=dict)
    """The agent's channels whose last read failed while others could be read."""

    def note_history(self, first_start: int, pruned_before: int, now: float) -> None:
        """Go by the ledger's account of which messages are too early to be requests."""
        if first_start > now + _SETBACK_S:
            return  # the clock was wrong then, or is now
        self.first_start = min(first_start, self.first_start or first_start)
        start = max(self.first_start, pruned_before)
        if start < self.history_start:
            self.read_from = dict.fromkeys(self.read_from, 0)
        self.history_start = start
        self.owed = {id_: o for id_, o in self.owed.items() if o.asked_at >= pruned_before}

    def take(self, events: Iterable[Event], channel: Channel, agent: Addressee, now: float) -> None:
        requests, seen, nudged = [], set[str](), set[str]()
        for event in events:
            self._note_endings(event, agent, now)
            verdict = agent.judge(event, channel, self._follow(event, channel, agent))
            if verdict.is_request:
                requests.append(
                    (event, verdict in (Verdict.FOLLOW_UP, Verdict.OVERHEARD, Verdict.CONTINUE))
                )
            seen.update(_seen_by(agent, event))
            nudged.update(_nudged_for(agent, event))
        taken_up = seen | nudged
        for request, inferred in requests:
            if request.id in self.closed:
                self.closed[request.id] = max(self.closed[request.id], request.created_at)
            elif request.created_at >= self.history_start or request.id in taken_up:
                asked_at = min(request.created_at, max(now, self.history_start))
                found = Owed(
                    request.id, channel.id, asked_at, now, min(asked_at, now), is_inferred=inferred
                )
                self.owed.setdefault(request.id, found)
        for owed in (self.owed[id_] for id_ in taken_up & self.owed.keys()):
            owed.was_taken_up = True
            owed.is_inferred &= owed.id not in seen
            if owed.id in nudged and owed.nudged_at is None:
                owed.nudged_at = now  # our store is older than the relay

    def _note_endings(self, event: Event, agent: Addressee, now: float) -> None:
        ended: frozenset[str] = frozenset()
        if event.kind in DELETION_KINDS:
            # Only ever a reason to hold back, so its author need not be checked.
            ended = frozenset(f"deleted/{target}" for target in event.values("e"))
        elif event.pubkey == agent.pubkey:
            ended = marks_of(event, agent.team).closes
            if ended - self.closed.keys():
                self.ended_at = now
        self.closed |= {each: now for each in ended if each not in self.closed}

    def _follow(self, event: Event, channel: Channel, agent: Addressee) -> str:
        """Note whom the event has people talking to, and return whom it is itself meant for."""
        if event.kind not in MESSAGE_KINDS:
            return NOBODY
        root, parent = agent.dialect.lineage(event)
        thread, team, dialect = root or parent or event.id, agent.team, agent.dialect
        if channel.direct:
            event = as_addressed(event, channel, team, dialect)
            talk = follow_up_thread(event, Thread(channel.id, None), channel, team, dialect)
            thread = talk.root or talk.key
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
            and (owed.asked_at >= self.history_start or owed.was_taken_up)
        }
        oldest = min(self.read_from.values(), default=now) - CLOCK_TOLERANCE_S
        self.closed = {id_: at for id_, at in self.closed.items() if at >= oldest}
        self.partners = {k: v for k, v in self.partners.items() if now - v[0] < _PARTNERS_KEPT_S}
        self.restarts = [restart for restart in self.restarts if now - restart.at < DAY]

    def keep_channels(self, ids: Collection[str]) -> None:
        self.read_from = {id_: at for id_, at in self.read_from.items() if id_ in ids}
        self.unreadable = {id_: why for id_, why in self.unreadable.items() if id_ in ids}

    def note_unreadable(self, channel: str, problem: str, now: float) -> None:
        self.unreadable.setdefault(channel, Unreadable(now, problem)).problem = problem

    def pull_back_to(self, now: float) -> None:
        """Mend whatever was dated by a clock that was ahead of this one."""
        self.move_timers(lambda at: min(at, now))
        if self.first_start is None:
            self.history_start = min(self.history_start, int(now))
        # There is no telling when such a cursor was really set, so its channel is read afresh.
        latest = now - CLOCK_TOLERANCE_S + _SETBACK_S
        self.read_from = {id_: at if at <= latest else 0 for id_, at in self.read_from.items()}

    def move_timers(self, move: Callable[[float], float]) -> None:
        """Change each past moment that a wait is measured from. Messages keep their dates."""
        self.read_at, self.outage_at = move(self.read_at), move(self.outage_at)
        self.called_at = self.called_at and move(self.called_at)
        self.ended_at = move(self.ended_at)
        for owed in self.owed.values():
            owed.found_at, owed.waiting_since = move(owed.found_at), move(owed.waiting_since)
            owed.nudged_at = owed.nudged_at and move(owed.nudged_at)
            owed.restarted_at = [move(at) for at in owed.restarted_at]
            owed.withheld_since = {step: move(at) for step, at in owed.withheld_since.items()}
        for restart in self.restarts:
            restart.at = move(restart.at)
            restart.ended_at = restart.ended_at and move(restart.ended_at)
        for channel in self.unreadable.values():
            channel.since = move(channel.since)

    def close(self, request_id: str, now: float) -> None:
        del self.owed[request_id]
        self.closed[request_id] = now

    def count(self, step: str) -> None:
        self.counts[step] = self.counts.get(step, 0) + 1


def _seen_by(agent: Addressee, event: Event) -> Collection[str]:
    is_own_reaction = event.kind == Kind.REACTION and event.pubkey == agent.pubkey
    return event.values("e")[-1:] if is_own_reaction and event.content == SEEN else ()


def _nudged_for(agent: Addressee, event: Event) -> Collection[str]:
    is_ours = agent.team.is_a("service", event.pubkey) and agent.pubkey in event.values("p")
    request = marks_of(event, agent.team).nudges if is_ours else None
    return [request] if request else ()
