"""Reads one channel: its live events, and a query for whatever those missed.

A subscription is only a hint: relays drop them, or their events, without a word. So each round also
queries the channel from where the last one left off, and renews a subscription that missed some.
"""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from ...common import clock, steady_clock
from ...ledger import sightings
from ...relay import history
from ...relay.channels import Channel
from ...relay.events import CHANGE_KINDS, MESSAGE_KINDS, Event, Kind
from ...relay.link import Link
from ...relay.wire import Subscription
from ..runtime import AgentRuntime
from . import cursors
from .decisions import Intake

_KINDS = (*MESSAGE_KINDS, *CHANGE_KINDS)
_REMEMBERED = 1000
_BUSY = 20  # events between two rounds
_USUAL_SKEW_S = 10


class CaughtUp(NamedTuple):
    cursor: int
    """The date to read from in the next round."""
    problem: str | None = None
    is_complete: bool = True
    """False if another read may find stored events that this one did not."""


def history_problem(channel: Channel) -> str:
    return f"the relay's history of #{channel.name} may be incomplete"


class ChannelReader:
    """Holds the subscription to one channel, for as long as one link lasts."""

    def __init__(
        self,
        runtime: AgentRuntime,
        link: Link,
        intake: Intake,
        on_live: Callable[[Event], None],
        on_closed: Callable[[], None],
    ) -> None:
        self._runtime = runtime
        self._link = link
        self._intake = intake
        self._on_live = on_live
        self._on_closed = on_closed
        self._subscription: Subscription | None = None
        self._heard = deque[str](maxlen=_REMEMBERED)
        """The ids that the subscription has delivered, and the ledger may not hold yet."""
        self._heard_this_round = 0
        self._complete_at: int | None = None
        """When the last round began, if it read everything and no live event was missing."""
        self._read_at = clock.monotonic()
        """Moves by whole seconds, like the cursor. The fraction counts in the next round."""
        self._has_read_flags = False

    @property
    def is_live(self) -> bool:
        return self._subscription is not None and self._link.wire.is_open(self._subscription)

    async def catch_up(self, channel: Channel, since: int, *, has_open_work: bool) -> CaughtUp:
        runtime, began, was_live = self._runtime, int(clock.now()), self.is_live
        elapsed = int(clock.monotonic() - self._read_at)
        self._read_at += elapsed
        if not was_live:  # first, so that nothing falls between the query and the subscription
            await self._subscribe(channel.id)
        start, latest = since, float(began)
        if was_live and self._complete_at and self._heard_this_round >= _BUSY:
            # A busy channel is read only for new events: its last 15 minutes would cost too much
            # in every round. The cursor stays behind, so the first quiet round reads them in full.
            start = max(since, min(self._complete_at, int(began - elapsed)) - _USUAL_SKEW_S)
            latest = min(latest, began - runtime.limits.catch_up)
        self._heard_this_round, self._complete_at = 0, None

        page = await history.read_all(self._link, channel.id, {"kinds": _KINDS, "since": start})
        events = [event for event in page.events if not self._is_own_deletion(event)]
        unseen = await runtime.ledger.read(sightings.unseen, runtime.pubkey, events)
        flags = await self._read_flags(channel, since, is_needed=has_open_work or bool(unseen))
        if not (page.certain and flags.certain):
            # Only endings are taken, since a request may have come without its own.
            if own := [e for e in (*flags.events, *unseen) if e.pubkey == runtime.pubkey]:
                await self._intake.take(channel, [], own)
            return CaughtUp(since, history_problem(channel), is_complete=False)
        if unseen or flags.events:
            await self._intake.take(channel, unseen, flags.events)
        self._has_read_flags = True

        newest = page.events[-1].created_at if page.events else None
        floor = min(began, steady_clock.earliest()) - runtime.limits.catch_up
        cursor = cursors.advanced(since, latest, elapsed, newest, floor=floor)
        if was_live and any(e.id not in self._heard for e in unseen if e.kind in MESSAGE_KINDS):
            await self._subscribe(channel.id)
            return CaughtUp(cursor, f"the subscription to #{channel.name} missed messages")
        stored = {event.id for event in page.events}
        self._heard = deque((id_ for id_ in self._heard if id_ not in stored), _REMEMBERED)
        self._complete_at = began
        return CaughtUp(cursor)

    async def close(self) -> None:
        if self._subscription:
            await self._link.wire.unsubscribe(self._subscription)

    async def _read_flags(self, channel: Channel, since: int, *, is_needed: bool) -> history.Page:
        """Read the agent's own reactions once: a 🏁 may be an ending that the ledger lacks."""
        if self._has_read_flags or not is_needed:
            return history.Page([], certain=True)
        own = {"kinds": [Kind.REACTION], "authors": [self._runtime.pubkey], "since": since}
        return await history.read_all(self._link, channel.id, own)

    async def _subscribe(self, channel_id: str) -> None:
        def deliver(event: Event) -> None:
            # Buzz places a deletion without `h` by its target's channel.
            place = event.value("h") or (event.kind == Kind.DELETION and channel_id)
            if event.kind in _KINDS and place == channel_id and not self._is_own_deletion(event):
                self._heard.append(event.id)
                self._heard_this_round += 1
                self._on_live(event)

        await self.close()
        # The filter has no `since`, which would hide live messages from a sender whose clock is
        # slow. The one stored message that it returns is ignored: the query reads all in order.
        wanted = {"kinds": _KINDS, "#h": [channel_id], "limit": 1}
        self._subscription = await self._link.subscribe(wanted, deliver=lambda stored: None)
        self._subscription.deliver = deliver
        self._subscription.on_closed = self._on_closed

    def _is_own_deletion(self, event: Event) -> bool:
        """The bridge deletes only its own 👀, which is no news."""
        return event.kind == Kind.DELETION and event.pubkey == self._runtime.pubkey
