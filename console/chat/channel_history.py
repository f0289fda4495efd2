"""Reads a channel from the relay by page and by thread, and each part only once.

The reader's subscription keeps what has been read up to date.
"""

import math
from collections.abc import Callable, Collection, Iterable

from ...chat.threads import MAX_DEPTH, POST_KINDS
from ...relay import history
from ...relay.channels import Channel
from ...relay.errors import Unreachable
from ...relay.events import Event, Filter, Kind, is_hex
from ...relay.link import Link
from .conversation import ABOUT_KINDS, DM, Conversation

NOW = math.inf
_IDS_PER_QUERY = 100


class ChannelHistory:
    def __init__(self, link: Link, channel: Channel, on_wanted: Callable[[], None]) -> None:
        self.conversation = Conversation(channel, link.dialect)
        self.wanted: set[str] = set()
        """The threads that a list shows, and whose replies have yet to be counted."""
        self._link, self._channel, self._on_wanted = link, channel, on_wanted
        self._read_back_to: dict[float, float] = {}
        """For each date at which a list begins, how far back it has been read."""
        self._whole: set[str] = set()
        self._fetched: set[str] = set()
        self._changes_read: set[str] = set()

    @property
    def is_begun(self) -> bool:
        return NOW in self._read_back_to

    def is_whole(self, root: str) -> bool:
        return root in self._whole or self._read_back_to.get(NOW) == -math.inf

    def add_live(self, event: Event) -> bool:
        """Return whether it was new. What refers to it will come live too, and needs no query."""
        if is_new := self.conversation.add(event):
            self._changes_read.add(event.id)
            if self.conversation.root_of(event.id) == event.id:
                self._whole.add(event.id)
        return is_new

    def recent_roots(self, since: float) -> list[str]:
        """List threads from what has been read, and read nothing more."""
        return self.conversation.roots_active(max(since, self._read_back_to.get(NOW, NOW)), NOW)

    async def read_latest_page(self) -> None:
        await self._read_back(NOW, lambda: self.is_begun)

    async def threads(self, count: int, until: float = NOW) -> tuple[list[str], bool]:
        """Return the roots of the threads that were last active, and whether there are more."""

        def found() -> list[str]:
            return self.conversation.roots_active(self._read_back_to.get(until, NOW), until)

        await self._read_back(until, lambda: len(found()) > count)
        roots = found()
        await self._read_by_id(roots[:count])
        await self._read_changes(roots[:count])
        if wanted := {root for root in roots[:count] if not self.is_whole(root)} - self.wanted:
            self.wanted |= wanted
            self._on_wanted()
        return roots[:count], len(roots) > count

    async def root_of(self, message_id: str) -> str:
        """A message may name only its parent, so its ancestors are read in turn."""
        for _ in range(MAX_DEPTH):
            await self._read_by_id([message_id])
            if (root := self.conversation.root_of(message_id)) == message_id:
                break
            message_id = root
        return message_id

    async def messages(self, root: str, count: int, back_to: str = "") -> tuple[list[Event], bool]:
        """Return a thread's last messages, and whether there are earlier ones.

        They reach back to the message `back_to`, if the thread has it. Any of its ids is a `root`.
        """
        conversation = self.conversation
        root = await self.root_of(root)
        await self._read_by_id([back_to])
        if root == DM:
            target = conversation.events.get(back_to)
            date = target.created_at if target else NOW

            def is_enough() -> bool:
                reached = self._read_back_to.get(NOW, NOW)
                return reached < date and len(conversation.messages(DM)) > count

            await self._read_back(NOW, is_enough)
        else:
            await self.read_whole([root])
        ids = [message.id for message in conversation.messages(root)]
        start = max(0, min(len(ids) - count, ids.index(back_to) if back_to in ids else len(ids)))
        await self._read_changes(ids[start:])
        return conversation.messages(root)[start:], start > 0

    async def read_whole(self, roots: Collection[str]) -> None:
        """Except on Buzz, a reply may name only its parent, so replies are followed in turn."""
        roots = [root for root in roots if is_hex(root) and not self.is_whole(root)]
        await self._read_by_id(roots)
        is_buzz = self._link.dialect.name == "buzz"
        followed, parents = set[str](), set(roots)
        while parents:
            for tag in ("#e",) if is_buzz else ("#e", "#q"):
                await self._read_matching({"kinds": POST_KINDS}, tag, parents)
            followed |= parents
            parents = set() if is_buzz else self.conversation.ids_in(roots) - followed
        self._whole.update(roots)

    async def _read_back(self, until: float, is_enough: Callable[[], bool]) -> None:
        reached = self._read_back_to.get(until, until)
        if reached == -math.inf or is_enough():
            return
        query: Filter = {"kinds": POST_KINDS, **({} if reached == NOW else {"until": int(reached)})}
        async for page in history.pages(self._link, self._channel.id, query):
            self._take(page)
            reached = min([reached, *(event.created_at for event in page.events)])
            self._read_back_to[until] = min(reached, self._read_back_to.get(until, until))
            if len(page.events) >= history.SMALLEST_PAGE and is_enough():
                return
        self._read_back_to[until] = -math.inf

    async def _read_by_id(self, ids: Iterable[str]) -> None:
        unknown = set(filter(is_hex, ids)) - self.conversation.events.keys() - self._fetched
        await self._read_matching({"kinds": POST_KINDS}, "ids", unknown)
        self._fetched |= unknown

    async def _read_changes(self, ids: Iterable[str]) -> None:
        """Read their edits, deletions and reactions, and any deletions of those reactions."""
        unread = set(filter(is_hex, ids)) - self._changes_read
        found = await self._read_matching({"kinds": ABOUT_KINDS}, "#e", unread)
        reactions = [event.id for event in found if event.kind == Kind.REACTION]
        await self._read_matching({"kinds": ABOUT_KINDS}, "#e", reactions)
        self._changes_read |= unread

    async def _read_matching(self, query: Filter, field: str, ids: Iterable[str]) -> list[Event]:
        ids, found = sorted(ids), list[Event]()
        for start in range(0, len(ids), _IDS_PER_QUERY):
            some = {**query, field: ids[start : start + _IDS_PER_QUERY]}
            async for page in history.pages(self._link, self._channel.id, some):
                found += self._take(page)
        return found

    def _take(self, page: history.Page) -> list[Event]:
        if not page.certain:
            raise Unreachable("the relay gave no certain answer")
        for event in page.events:
            self.conversation.add(event)
        return page.events
