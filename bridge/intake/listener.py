"""Finds an agent's channels and their messages, for as long as one link lasts.

A subscription is only a hint: relays drop them, or their events, without a word. So each round also
queries every channel from where the last one left off, and renews a subscription that missed some.
"""

import random
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NoReturn

import anyio

from ...common import clock
from ...common.logs import log
from ...common.waiting import Bell, backoff
from ...ledger import agents, sightings
from ...relay import history
from ...relay.channels import Channel, discover
from ...relay.errors import Refused
from ...relay.events import CHANGE_KINDS, MESSAGE_KINDS, Event, Kind
from ...relay.link import Link
from ...relay.wire import Subscription
from ..runtime import AgentRuntime
from .decisions import Intake

_KINDS = (*MESSAGE_KINDS, *CHANGE_KINDS)
_LIVE_BACKLOG = 5000  # past this the oldest are dropped, and the next round finds them
_REMEMBERED = 1000
_BUSY = 20  # events between two rounds
_USUAL_SKEW_S = 10
_LEAST_PAUSE_S = 0.5  # between rounds, however often the relay prompts one


@dataclass
class _Feed:
    """The subscription to one channel."""

    subscription: Subscription | None = None
    heard: deque[str] = field(default_factory=lambda: deque(maxlen=_REMEMBERED))
    """The ids that the subscription has delivered, and the ledger may not hold yet."""
    heard_this_round: int = 0
    complete_at: int | None = None
    """When the last round began, if it read everything and the subscription had missed nothing."""


class Listener:
    """Subscribes to an agent's channels and reads them in rounds. It hands events to `Intake`."""

    def __init__(
        self, runtime: AgentRuntime, link: Link, first_start: int, on_round: Callable[[], None]
    ) -> None:
        self._runtime = runtime
        self._link = link
        self._first_start = first_start
        self._on_round = on_round
        self._feeds: dict[str, _Feed] = {}
        self._live: deque[tuple[str, Event]] = deque(maxlen=_LIVE_BACKLOG)
        self._invalid: dict[str, str] = {}
        self._arrived = Bell()
        self._look_again = Bell()
        self._intake = Intake(runtime, first_start, on_nudge=self._look_again.ring)
        link.wire.on_invalid = self._note_invalid

    async def run(self) -> NoReturn:
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(self._take_live)
            await self._follow_membership()
            await self._keep_reading()
        raise AssertionError("unreachable")

    async def _keep_reading(self) -> NoReturn:
        troubled = 0
        with self._runtime.handle.on_change(self._look_again.ring):
            while True:
                troubled = troubled + 1 if await self._round() else 0
                self._on_round()
                pause = self._runtime.limits.reconcile_every * random.uniform(0.9, 1)
                pause = min(pause, backoff(troubled, first=2, longest=pause)) if troubled else pause
                await clock.sleep(min(pause, _LEAST_PAUSE_S))
                await self._look_again.wait(pause - _LEAST_PAUSE_S)

    async def _follow_membership(self) -> None:
        for feed in self._link.dialect.membership_feeds(self._runtime.pubkey):
            with suppress(Refused):  # each round looks anyway
                subscription = await self._link.subscribe(feed, deliver=lambda stored: None)
                subscription.deliver = lambda change: self._look_again.ring()

    async def _round(self) -> list[str]:
        """Discover, subscribe and catch up. Return what went wrong."""
        runtime, now = self._runtime, clock.now()
        before = await runtime.ledger.read(agents.known_channels, runtime.pubkey)
        cursors = {channel.id: since for channel, since in before.items()}
        problems = []
        try:
            channels = await discover(self._link, runtime.roster.channels, before)
        except Refused as refusal:
            channels = {channel.id: channel for channel in before}
            problems.append(f"cannot list its channels: {refusal}")
        for gone in self._feeds.keys() - channels.keys():
            await self._leave(gone)
        runtime.channels.update(channels)

        read_from = {}
        for channel in channels.values():
            since = cursors.get(
                channel.id, max(self._first_start, int(now - runtime.limits.catch_up))
            )
            try:
                read_from[channel], problem = await self._catch_up(channel, since)
            except Refused as refusal:
                problem = f"cannot read #{channel.name}: {refusal}"
                if refusal.prefix == "restricted":
                    await self._leave(channel.id)
                else:
                    read_from[channel] = since
            problems += [problem] if problem else []
        if not channels:
            problems.append("it is in no channel: add it to one, or name one under [channels]")
        for problem in problems:
            log.warning("relay.degraded", agent=runtime.name, problem=problem)
        await runtime.ledger.write(agents.save_round, runtime.pubkey, read_from, problems, now)
        return problems if channels else []

    async def _catch_up(self, channel: Channel, since: int) -> tuple[int, str | None]:
        """Return the time to read from in the next round, and any problem."""
        runtime, began = self._runtime, int(clock.now())
        # Subscribed first, so that nothing falls between the query and the subscription.
        feed = self._feeds.setdefault(channel.id, _Feed())
        was_live = feed.subscription is not None and self._link.wire.is_open(feed.subscription)
        if not was_live:
            await self._subscribe(channel, feed)
        start, next_since = since, max(since, began - history.CLOCK_TOLERANCE_S)
        if was_live and feed.complete_at and feed.heard_this_round >= _BUSY:
            # A busy channel is read only for new events: its last 15 minutes would cost too much
            # in every round. The cursor stays behind, so the first quiet round reads them in full.
            start = max(since, feed.complete_at - _USUAL_SKEW_S)
            next_since = max(since, min(next_since, int(began - runtime.limits.catch_up)))
        feed.heard_this_round, feed.complete_at = 0, None
        page = await history.read_all(self._link, channel.id, {"kinds": _KINDS, "since": start})
        unseen = await runtime.ledger.read(sightings.unseen, runtime.pubkey, page.events)
        flags: list[Event] = []
        if unseen and not was_live:
            own = {"kinds": [Kind.REACTION], "authors": [runtime.pubkey], "since": since}
            flags = (await history.read_all(self._link, channel.id, own)).events
        if unseen:
            await self._intake.take(self._link, channel, unseen, flags)
        if not page.certain:
            return since, f"the relay's history of #{channel.name} may be incomplete"
        if was_live and any(e.id not in feed.heard for e in unseen if e.kind in MESSAGE_KINDS):
            await self._subscribe(channel, feed)
            return next_since, f"the subscription to #{channel.name} missed messages"
        stored = {event.id for event in page.events}
        feed.heard = deque((id_ for id_ in feed.heard if id_ not in stored), _REMEMBERED)
        feed.complete_at = began
        return next_since, None

    async def _subscribe(self, channel: Channel, feed: _Feed) -> None:
        def deliver(event: Event) -> None:
            # Buzz places a deletion without `h` by its target's channel.
            place = event.value("h") or (event.kind == Kind.DELETION and channel.id)
            if event.kind in _KINDS and place == channel.id:
                feed.heard.append(event.id)
                feed.heard_this_round += 1
                self._live.append((channel.id, event))
                self._arrived.ring()

        if feed.subscription:
            await self._link.wire.unsubscribe(feed.subscription)
        # The filter has no `since`, which would hide live messages from a sender whose clock is
        # slow. The one stored message that it returns is ignored: the query reads all in order.
        wanted = {"kinds": _KINDS, "#h": [channel.id], "limit": 1}
        feed.subscription = await self._link.subscribe(wanted, deliver=lambda stored: None)
        feed.subscription.deliver = deliver
        feed.subscription.on_closed = self._look_again.ring

    async def _leave(self, channel_id: str) -> None:
        self._runtime.channels.pop(channel_id, None)
        feed = self._feeds.pop(channel_id, None)
        if feed and feed.subscription:
            log.info("channel.left", agent=self._runtime.name, channel=channel_id)
            await self._link.wire.unsubscribe(feed.subscription)

    async def _take_live(self) -> NoReturn:
        runtime = self._runtime
        while True:
            await self._arrived.wait()
            by_channel: dict[str, list[Event]] = {}
            while self._live:
                channel_id, event = self._live.popleft()
                by_channel.setdefault(channel_id, []).append(event)
            for channel_id, events in by_channel.items():
                if channel := runtime.channels.get(channel_id):
                    await self._take(channel, events)
            invalid, self._invalid = self._invalid, {}
            if invalid:
                await runtime.ledger.write(
                    sightings.record_invalid, runtime.pubkey, invalid, clock.now()
                )

    async def _take(self, channel: Channel, events: list[Event]) -> None:
        try:
            await self._intake.take(self._link, channel, events)
        except Refused:
            self._look_again.ring()

    def _note_invalid(self, claimed_id: str, problem: str) -> None:
        if len(self._invalid) < _REMEMBERED:
            self._invalid[claimed_id] = problem
            self._arrived.ring()
