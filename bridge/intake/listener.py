"""Finds an agent's channels and reads them in rounds, for as long as one link lasts.

The relay's quota allows only a few channels to be read in a second. So a round begins with those
where someone is waiting, and the others follow at a pace that leaves room for the turns' own reads.
"""

import random
from collections import deque
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from itertools import count
from typing import NoReturn

import anyio
from sqlalchemy import Connection

from ...chat.commands import command_in
from ...chat.threads import Thread
from ...common import clock, steady_clock
from ...common.logs import log
from ...common.waiting import Bell, backoff
from ...ledger import agents, handoffs, requests, sightings
from ...relay import history
from ...relay.channels import Channel, discover
from ...relay.errors import Refused, RelayError
from ...relay.events import MESSAGE_KINDS, Event, Filter
from ...relay.link import Link
from ..runtime import AgentRuntime
from . import cursors, lost_ledger
from .channel_reader import CaughtUp, ChannelReader, history_problem
from .decisions import Intake

_LIVE_BACKLOG = 5000  # past this the oldest are dropped, and the next round finds them
_INVALID_BACKLOG = 1000
_LEAST_PAUSE_S = 0.5  # between rounds, however often the relay prompts one
_PROGRESS_EVERY_S = 30  # or `status` would take a long round for a stuck one
_FEW_CHANNELS = 5  # this many are read at once, so their order does not matter
_REREADS = 5  # about 15 s in all


@dataclass(frozen=True)
class ListenerEvents:
    """What a listener tells its bridge."""

    on_requests: Callable[[str, list[Event]], None]
    """These new requests, from this channel, are in the ledger."""
    on_channel_read: Callable[[str], None]
    """It has read this channel, and so any endings that the ledger lacked."""
    on_open_work_read: Callable[[], None]
    """It has read those channels of open requests and hand-offs that the agent is in."""
    on_round: Callable[[], None]


@dataclass
class _Round:
    """The state of one pass over the channels."""

    stored: dict[Channel, int]
    """The cursors that the round began with."""
    open_work: set[str]
    """The channels with open requests or hand-offs."""
    before_turns: set[str] = field(default_factory=set)
    """Other channels to read before any turn starts, since they may hold a `!pause`."""
    unread: dict[str, Channel] = field(default_factory=dict)
    read: dict[str, int] = field(default_factory=dict)
    """The new cursor of each channel that has been read."""
    problems: list[str] = field(default_factory=list)


class Listener:
    """Keeps a `ChannelReader` for each of an agent's channels, and hands events to `Intake`."""

    def __init__(
        self, runtime: AgentRuntime, link: Link, first_start: int, events: ListenerEvents
    ) -> None:
        self._runtime = runtime
        self._link = link
        self._first_start = first_start
        self._events = events
        self._readers: dict[str, ChannelReader] = {}
        self._live: deque[tuple[str, Event]] = deque(maxlen=_LIVE_BACKLOG)
        self._invalid: dict[str, str] = {}
        self._urgent: dict[str, None] = {}
        """The channels to read next, in order."""
        self._is_first_round = True
        self._earlier = lost_ledger.Search(link, first_start)
        self._membership_changed = False
        self._arrived, self._look_again, self._reorder = Bell(), Bell(), Bell()
        self._intake = Intake(
            runtime, link, self._earlier, events.on_requests, on_nudge=self._look_again.ring
        )
        link.wire.on_invalid = self._note_invalid

    async def run(self) -> NoReturn:
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(self._take_live)
            await self._follow_membership()
            await self._keep_reading()
        raise AssertionError("unreachable")

    async def _keep_reading(self) -> NoReturn:
        troubled = 0
        with self._runtime.handle.on_change(self._note_membership_change):
            while True:
                troubled = troubled + 1 if await self._round() else 0
                self._is_first_round = False
                self._events.on_round()
                pause = self._runtime.limits.reconcile_every * random.uniform(0.9, 1)
                pause = min(pause, backoff(troubled, first=2, longest=pause)) if troubled else pause
                await clock.sleep(min(pause, _LEAST_PAUSE_S))
                await self._look_again.wait(pause - _LEAST_PAUSE_S)

    async def _follow_membership(self) -> None:
        for feed in self._link.dialect.membership_feeds(self._runtime.pubkey):
            with suppress(Refused):  # each round looks anyway
                subscription = await self._link.subscribe(feed, deliver=lambda stored: None)
                subscription.deliver = lambda change: self._note_membership_change()

    def _note_membership_change(self) -> None:
        self._membership_changed = True
        self._look_again.ring()
        self._reorder.ring()

    async def _round(self) -> list[str]:
        """Discover, subscribe and catch up. Return what went wrong."""
        runtime, now = self._runtime, clock.now()
        round_ = await runtime.ledger.read(_begin_round, runtime.pubkey)
        await self._discover(round_)
        await self._look_for_earlier_service(round_)
        is_in_no_channel = not runtime.channels
        if len(round_.unread) <= _FEW_CHANNELS:
            round_.before_turns |= round_.unread.keys()
        async with self._mentions_first(round_):
            while channel := await self._next_channel(round_):
                await self._read(channel, round_)
                if abs(clock.now() - now) >= _PROGRESS_EVERY_S:
                    now = clock.now()
                    await runtime.ledger.write(agents.note_reading, runtime.pubkey, now)
        if is_in_no_channel:
            round_.problems.append(
                "it is in no channel: add it to one, or name one under [channels]"
            )
        for problem in round_.problems:
            log.warning("relay.degraded", agent=runtime.name, problem=problem)
        read = {c: round_.read[c.id] for c in runtime.channels.values() if c.id in round_.read}
        await runtime.ledger.write(agents.save_round, runtime.pubkey, read, round_.problems, now)
        return [] if is_in_no_channel else round_.problems

    async def _discover(self, round_: _Round) -> None:
        runtime, self._membership_changed = self._runtime, False
        known = {channel.id: channel for channel in round_.stored} | runtime.channels
        try:
            channels = await discover(self._link, runtime.roster.channels, known.values())
        except Refused as refusal:
            channels = known
            round_.problems.append(f"cannot list its channels: {refusal}")
        for gone in runtime.channels.keys() - channels.keys():
            await self._leave(gone)
        if not (self._is_first_round and not round_.read):
            self._urgent |= dict.fromkeys(channels.keys() - runtime.channels.keys())
        runtime.channels.update(channels)
        round_.unread = {id_: each for id_, each in channels.items() if id_ not in round_.read}

    async def _look_for_earlier_service(self, round_: _Round) -> None:
        """Read no channel before a certain answer: a message judged without it is lost for good."""
        runtime, problem = self._runtime, "the relay's history may be incomplete"
        if clock.now() - self._first_start >= runtime.limits.catch_up:
            return
        if not self._is_first_round:  # one failing channel must not hold up the others
            for channel in list(round_.unread.values()):
                if not await self._earlier.look_in([channel]):
                    del round_.unread[channel.id]
                    round_.problems.append(history_problem(channel))
            return
        for failures in count(1):
            if await self._earlier.look_in(round_.unread.values()):
                return
            log.warning("relay.degraded", agent=runtime.name, problem=problem)
            await runtime.ledger.write(
                agents.save_round, runtime.pubkey, round_.stored, [problem], clock.now()
            )
            await clock.sleep(backoff(failures))
            await self._discover(round_)

    @asynccontextmanager
    async def _mentions_first(self, round_: _Round) -> AsyncIterator[None]:
        """While many channels have no subscription, learn where mentions and commands are."""
        runtime, link, subscriptions = self._runtime, self._link, []

        def note(event: Event) -> None:
            channel = event.value("h") or ""
            if command_in(event, runtime.roster.team, link.dialect):
                round_.before_turns.add(channel)
            elif runtime.pubkey not in event.values("p"):
                return
            self._urgent[channel] = None
            self._reorder.ring()

        deaf = [id_ for id_ in round_.unread if id_ not in self._readers]
        if len(deaf) > _FEW_CHANNELS:
            stored = list[Event]()
            for query in self._urgent_filters(min(self._cursor(id_, round_) for id_ in deaf)):
                for scoped in history.across(deaf, query):
                    with suppress(Refused):
                        subscriptions.append(await link.subscribe(scoped, deliver=stored.append))
                        subscriptions[-1].deliver = note
            for event in await runtime.ledger.read(sightings.unseen, runtime.pubkey, stored):
                note(event)
        yield
        for subscription in subscriptions:
            await link.wire.unsubscribe(subscription)

    def _urgent_filters(self, since: int) -> Iterator[Filter]:
        messages = {"kinds": MESSAGE_KINDS, "since": since, "limit": self._link.dialect.page_size}
        yield {**messages, "#p": [self._runtime.pubkey]}
        if owners := [owner.pubkey for owner in self._runtime.roster.team.owners]:
            yield {**messages, "authors": owners}

    async def _next_channel(self, round_: _Round) -> Channel | None:
        unread = round_.unread
        while unread:
            first = round_.open_work | round_.before_turns
            if self._is_first_round and (waiting := first & unread.keys()):
                return unread.pop(waiting.pop())
            self._events.on_open_work_read()
            self._urgent = {id_: None for id_ in self._urgent if id_ in unread}
            if self._urgent:
                return unread.pop(next(iter(self._urgent)))
            if not (wait := self._link.quota.wait_for_spare_read(clock.monotonic())):
                return unread.pop(next(iter(unread)))
            if self._membership_changed:  # a long round must not keep a new DM waiting
                await self._discover(round_)
                await self._look_for_earlier_service(round_)
                unread = round_.unread
            else:
                await self._reorder.wait(wait)
        self._events.on_open_work_read()
        return None

    async def _read(self, channel: Channel, round_: _Round) -> None:
        """Catch up with one channel. Whatever goes wrong there is reported for it alone."""
        is_first_read = channel.id not in self._readers
        result = await self._catch_up(channel, round_)
        # Turns start after this read. A restored ledger may lack endings that it has missed.
        if is_first_read and channel.id in round_.open_work:
            for failures in range(1, _REREADS + 1):
                if not result.is_complete:
                    await clock.sleep(backoff(failures))
                    result = await self._catch_up(channel, round_)
        round_.read[channel.id] = result.cursor
        round_.problems += [result.problem] if result.problem else []
        if channel.id in self._runtime.channels:  # the relay may have said that the agent is out
            self._events.on_channel_read(channel.id)

    async def _catch_up(self, channel: Channel, round_: _Round) -> CaughtUp:
        since, has_open_work = self._cursor(channel.id, round_), channel.id in round_.open_work
        try:
            reader = self._reader_of(channel.id)
            return await reader.catch_up(channel, since, has_open_work=has_open_work)
        except RelayError as error:
            is_final = isinstance(error, Refused) and not error.passing
            if isinstance(error, Refused) and error.prefix == "restricted":
                await self._leave(channel.id)
            return CaughtUp(since, f"cannot read #{channel.name}: {error}", is_complete=is_final)

    def _cursor(self, channel_id: str, round_: _Round) -> int:
        now = clock.now()
        earliest = int(now - self._runtime.limits.catch_up)
        if self._earlier.found:
            earliest -= history.CLOCK_TOLERANCE_S  # an ending may be dated before its request
        else:
            earliest = max(earliest, self._first_start)
        stored = (since for channel, since in round_.stored.items() if channel.id == channel_id)
        return cursors.checked(next(stored, earliest), earliest, steady_clock.latest())

    def _reader_of(self, channel_id: str) -> ChannelReader:
        def on_live(event: Event) -> None:
            self._live.append((channel_id, event))
            self._arrived.ring()

        if channel_id not in self._readers:
            self._readers[channel_id] = ChannelReader(
                self._runtime, self._link, self._intake, on_live, on_closed=self._look_again.ring
            )
        return self._readers[channel_id]

    async def _leave(self, channel_id: str) -> None:
        self._runtime.channels.pop(channel_id, None)
        self._earlier.forget(channel_id)
        if reader := self._readers.pop(channel_id, None):
            log.info("channel.left", agent=self._runtime.name, channel=channel_id)
            await reader.close()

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
            await self._intake.take(channel, events)
        except RelayError:
            self._look_again.ring()

    def _note_invalid(self, claimed_id: str, problem: str) -> None:
        if len(self._invalid) < _INVALID_BACKLOG:
            self._invalid[claimed_id] = problem
            self._arrived.ring()


def _begin_round(db: Connection, agent: str) -> _Round:
    given = (each.thread for each in handoffs.unclosed(db) if each.giver == agent)
    threads = {*requests.open_threads(db, agent).values(), *given}
    return _Round(agents.known_channels(db, agent), {Thread.from_key(t).channel for t in threads})
