"""The chat as one person sees it. It connects when the console is first used."""

from collections.abc import Callable
from dataclasses import dataclass, field

import anyio

from ..common import clock
from ..common.errors import OperatorError
from ..relay import history
from ..relay.channels import Channel, discover
from ..relay.connection import Connection
from ..relay.detection import Relay
from ..relay.events import CHANGE_KINDS, MESSAGE_KINDS, Event, Kind
from ..relay.link import Link
from ..relay.wire import Identity, Subscription
from ..roster.handle import RosterHandle

MAX_EVENTS = 1500
"""Kept for each channel."""

_KINDS = (*MESSAGE_KINDS, *CHANGE_KINDS, Kind.REACTION)
_FRESH_S = 60  # a subscription is only a hint
_CONNECT_S = 5


@dataclass
class _Feed:
    subscription: Subscription
    read_at: float = 0.0
    events: dict[str, Event] = field(default_factory=dict)


class Reader:
    def __init__(
        self, handle: RosterHandle, identity: Identity, on_news: Callable[[], None]
    ) -> None:
        self.identity = identity
        self._handle, roster = handle, handle.current
        self._connection = Connection(Relay(roster.relay_url, roster.file.relay_dialect), identity)
        self._on_news = on_news
        self._wanted = anyio.Event()
        self._reading = anyio.Lock()
        self._channels: dict[str, Channel] = {}
        self._listed_at = 0.0
        self._feeds: dict[str, _Feed] = {}

    async def run(self) -> None:
        async def start_afresh(link: Link) -> None:
            self._feeds.clear()

        await self._wanted.wait()
        await self._connection.run(start_afresh)

    async def link(self) -> Link:
        self._wanted.set()
        with anyio.move_on_after(_CONNECT_S):
            return await self._connection.link()
        raise OperatorError("The relay cannot be reached", remedy="This page will keep trying")

    async def channels(self) -> dict[str, Channel]:
        if clock.monotonic() - self._listed_at > _FRESH_S / 4 or not self._listed_at:
            link, known = await self.link(), self._channels.values()
            self._channels = await discover(link, self._handle.current.channels, known)
            self._listed_at = clock.monotonic()
        return self._channels

    async def channel(self, channel_id: str) -> Channel:
        if channel := (await self.channels()).get(channel_id):
            return channel
        raise OperatorError("You are not in that channel", remedy="Choose another")

    async def events(self, channel: Channel) -> list[Event]:
        """Return the channel's latest, oldest first, with the first message of each thread."""
        link = await self.link()
        async with self._reading:
            feed = self._feeds.get(channel.id)
            if feed is None or not link.wire.is_open(feed.subscription):
                feed = self._feeds[channel.id] = await self._subscribe(link, channel)
            if not feed.read_at or clock.monotonic() - feed.read_at > _FRESH_S:
                await self._read(link, channel, feed)
        return sorted(feed.events.values(), key=lambda event: event.created_at)

    async def _subscribe(self, link: Link, channel: Channel) -> _Feed:
        def deliver(event: Event) -> None:
            if event.kind in _KINDS and event.value("h") in (channel.id, None):
                feed.events[event.id] = event
                if len(feed.events) > MAX_EVENTS:
                    del feed.events[next(iter(feed.events))]
                self._on_news()

        wanted = {"kinds": _KINDS, "#h": [channel.id], "limit": 1}
        feed = _Feed(await link.subscribe(wanted, deliver=lambda stored: None))
        feed.subscription.deliver = deliver
        return feed

    async def _read(self, link: Link, channel: Channel, feed: _Feed) -> None:
        size, before = link.dialect.page_size, set(feed.events)
        others = {"kinds": [*CHANGE_KINDS, Kind.REACTION], "limit": size}
        page = await history.read(link, channel.id, {"kinds": MESSAGE_KINDS, "limit": size}, others)
        found = {event.id: event for event in page.events}
        roots = {link.dialect.lineage(e).root for e in page.events if e.kind in MESSAGE_KINDS}
        if missing := [root for root in roots if root and root not in found][:100]:
            older = await history.read(link, channel.id, {"kinds": MESSAGE_KINDS, "ids": missing})
            found = {event.id: event for event in older.events} | found
        meanwhile = {
            id_: e for id_, e in feed.events.items() if id_ not in before or not page.certain
        }
        feed.events, feed.read_at = found | meanwhile, clock.monotonic()
