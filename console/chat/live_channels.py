"""The person's channels, and one subscription to them all, for as long as one link lasts."""

from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

import anyio

from ...chat.threads import POST_KINDS
from ...common import clock
from ...common.waiting import Bell
from ...relay import history
from ...relay.channels import Channel, discover
from ...relay.errors import Refused, RelayError
from ...relay.events import Event
from ...relay.link import Link
from ...relay.wire import Subscription
from ...roster.handle import RosterHandle
from .channel_history import ChannelHistory
from .conversation import ABOUT_KINDS

CHECK_EVERY_S = 30
"""A subscription is only a hint: a relay may drop it, or its events, without a word."""

_KINDS = (*POST_KINDS, *ABOUT_KINDS)
_MOST_EVENTS = 100_000  # a channel that holds more is forgotten, and read again as needed
_LEAST_PAUSE_S = 0.5


class LiveChannels:
    def __init__(self, link: Link, handle: RosterHandle, on_news: Callable[[], None]) -> None:
        self.link = link
        self.channels: dict[str, Channel] = {}
        self.histories: dict[str, ChannelHistory] = {}
        self._handle, self._on_news = handle, on_news
        self._subscriptions: list[Subscription] = []
        self._checked_from = clock.now()
        self._listing = anyio.Lock()
        self._look_again, self._wanted = Bell(), Bell()

    def readable(self, channel_id: str) -> Channel | None:
        """The roster may name a channel that the relay keeps from this person."""
        channel, known = self.channels.get(channel_id), self.histories.get(channel_id)
        if not (channel and known):
            return None
        is_open_to_all = self.link.dialect.name == "bare"
        has_shown_some = bool(known.conversation.events)
        return channel if is_open_to_all or self._is_member(channel) or has_shown_some else None

    async def run(self) -> NoReturn:
        for feed in self.link.dialect.membership_feeds(self.link.identity.key.pubkey):
            with suppress(Refused):
                subscription = await self.link.subscribe(feed, deliver=lambda stored: None)
                subscription.deliver = lambda change: self._look_again.ring()
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(self._keep_reading_ahead)
            with self._handle.on_change(self._look_again.ring):
                while True:
                    await self._look_again.wait(CHECK_EVERY_S)
                    await self._check_for_gaps()
                    await self.list_channels()
                    await clock.sleep(_LEAST_PAUSE_S)
        raise AssertionError("unreachable")

    async def list_channels(self) -> None:
        async with self._listing:
            link, known = self.link, self.channels.values()
            found = await discover(link, self._handle.current.channels, known)
            if link.dialect.name == "buzz":
                found = {id_: each for id_, each in found.items() if self._is_member(each)}
            is_deaf = not all(map(link.wire.is_open, self._subscriptions))
            if is_deaf or found.keys() != self.channels.keys():
                await self._subscribe(list(found))
            kept, has_changed = {} if is_deaf else self.histories, is_deaf or found != self.channels
            self.channels = found
            self.histories = {
                id_: kept[id_]
                if id_ in kept and len(kept[id_].conversation.events) < _MOST_EVENTS
                else ChannelHistory(link, channel, self._wanted.ring)
                for id_, channel in found.items()
            }
        self._wanted.ring()
        if has_changed:
            self._on_news()

    def take(self, event: Event) -> bool:
        """Return whether it was new. Buzz places a reaction without `h` by its target's channel."""
        named, targets = event.value("h"), event.values("e")
        for id_, each in self.histories.items():
            events = each.conversation.events
            is_here = id_ == named or (not named and any(target in events for target in targets))
            if is_here and event.kind in _KINDS and each.add_live(event):
                self._on_news()
                return True
        return False

    def _is_member(self, channel: Channel) -> bool:
        return self.link.identity.key.pubkey in (channel.members or ())

    async def _subscribe(self, channels: list[str]) -> None:
        """The new subscriptions open before the old ones close, so that nothing falls between."""
        old, self._subscriptions = self._subscriptions, []
        for query in history.across(channels, {"kinds": _KINDS, "limit": 1}):
            with suppress(Refused):
                subscription = await self.link.subscribe(query, deliver=lambda stored: None)
                subscription.deliver = self._take_live
                subscription.on_closed = self._look_again.ring
                self._subscriptions.append(subscription)
        for subscription in old:
            await self.link.wire.unsubscribe(subscription)

    def _take_live(self, event: Event) -> None:
        self.take(event)

    async def _check_for_gaps(self) -> None:
        """If the subscription has missed anything, close it. All is then read afresh."""
        since, began = int(self._checked_from) + 1, clock.now()
        query = {"kinds": _KINDS, "since": since, "limit": self.link.dialect.page_size}
        page = await history.read_across(self.link, list(self.channels), query, witness=None)
        if any([self.take(event) for event in page.events]):  # noqa: C419 (each must be taken)
            self._checked_from = began
            for subscription in self._subscriptions:
                await self.link.wire.unsubscribe(subscription)
        self._checked_from = max(self._checked_from, began - history.CLOCK_TOLERANCE_S)

    async def _keep_reading_ahead(self) -> NoReturn:
        """Count the replies of listed threads, and read each channel enough for its unread mark."""
        while True:
            await self._wanted.wait()
            for each in list(self.histories.values()):
                if each.wanted or not each.is_begun:
                    await clock.sleep(self.link.quota.wait_for_spare_read(clock.monotonic()))
                    await self._read_ahead(each)

    async def _read_ahead(self, channel: ChannelHistory) -> None:
        with suppress(RelayError):  # it is tried again after the next check
            await channel.read_latest_page()
            await channel.read_whole(roots := set(channel.wanted))
            channel.wanted -= roots
            self._on_news()
