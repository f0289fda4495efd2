"""Which conversation a message belongs to, and reading one back from the relay."""

from collections.abc import Awaitable, Callable, Collection
from dataclasses import dataclass
from typing import NamedTuple

from ..relay import history
from ..relay.channels import Channel
from ..relay.errors import Unreachable
from ..relay.events import CHANGE_KINDS, MESSAGE_KINDS, Event, Filter, Kind
from ..relay.link import Link
from .changes import as_they_stand
from .marks import TAG, NoticeReason

MAX_DEPTH = 100

POST_KINDS = (*MESSAGE_KINDS, Kind.DIFF)  # a diff post is part of a thread, but never a request


@dataclass(frozen=True)
class Thread:
    """A top-level message with its replies or, with no root, a whole DM."""

    channel: str
    root: str | None

    @property
    def key(self) -> str:
        # With the channel: on a relay that checks no ancestry, a reply in one channel could name
        # a root in another and so join that thread's session.
        return f"{self.root or 'dm'}/{self.channel}"

    @classmethod
    def from_key(cls, key: str) -> "Thread":
        root, _, channel = key.partition("/")
        return cls(channel, None if root == "dm" else root)


class Transcript(NamedTuple):
    messages: list[Event]
    omitted: bool = False
    """The thread has older messages than these, apart from its root."""
    complete: bool = True
    """False if the relay failed to say."""


async def fetch(link: Link, channel: str, event_id: str) -> Event | None:
    """Return a message of this channel, or None if the relay surely has no such message."""
    page = await history.read(link, channel, {"ids": [event_id], "kinds": POST_KINDS})
    found = next((event for event in page.events if event.id == event_id), None)
    if found is None and not page.certain:
        raise Unreachable("the relay gave no certain answer")
    return found


async def find_thread(
    link: Link,
    channel: Channel,
    message: Event,
    known: Callable[[str], Awaitable[str | None]] | None = None,
) -> tuple[Thread, list[Event]]:
    """Return the message's thread, and any ancestors fetched on the way to its root.

    Some clients name only a parent. `known` gives the thread key of a message seen before.
    """
    if channel.direct:
        return Thread(channel.id, None), []
    ancestors: list[Event] = []
    while True:
        root, parent = link.dialect.lineage(message)
        if root or not parent:
            return Thread(channel.id, root or message.id), ancestors
        if known and (key := await known(parent)) and Thread.from_key(key).channel == channel.id:
            return Thread.from_key(key), ancestors
        found = await fetch(link, channel.id, parent) if len(ancestors) < MAX_DEPTH else None
        if found is None:
            return Thread(channel.id, parent), ancestors
        message = found
        ancestors.append(found)


async def read_thread(
    link: Link, thread: Thread, limit: int, also: Collection[str] = ()
) -> Transcript:
    """Return the root and the latest `limit` others. `also` lists replies that name no root."""
    latest: Filter = {"kinds": POST_KINDS, "limit": limit + 1}
    filters = [latest]
    if thread.root:
        ids = [thread.root, *also]
        by_id = {"kinds": POST_KINDS, "ids": ids, "limit": len(ids)}
        filters = [by_id, {**latest, "#e": [thread.root]}]
    page = await history.read(link, thread.channel, *filters)
    root = [event for event in page.events if event.id == thread.root]
    rest = [event for event in page.events if event.id != thread.root]
    messages = root + rest[-limit:]
    # A progress post has many edits, which must not push other changes off the page.
    progress = {m.id for m in messages if (TAG, "notice", NoticeReason.WORKING) in m.tags}
    about = [
        {"kinds": CHANGE_KINDS, "#e": sorted(targets), "limit": link.dialect.page_size}
        for targets in ({m.id for m in messages} - progress, progress)
        if targets
    ]
    changes = await history.read(link, thread.channel, *about) if messages else page
    return Transcript(
        as_they_stand(messages, changes.events, link.dialect),
        omitted=len(rest) > limit,
        complete=page.certain and changes.certain,
    )
