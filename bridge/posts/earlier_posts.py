"""Finds posts of ours that the relay has and the ledger may lack, as after a restore."""

from collections.abc import Collection, Sequence

from ...chat import marks
from ...relay import history
from ...relay.errors import Unreachable
from ...relay.events import MESSAGE_KINDS, Event, Filter
from ...relay.link import Link


class InDoubt(Unreachable):
    """The relay's answer may be incomplete, so it does not show that a post is missing."""


async def read(
    link: Link,
    channel: str,
    since: float,
    root: str | None = None,
    kinds: Sequence[int] = MESSAGE_KINDS,
) -> list[Event]:
    """Return our events in a channel or one thread of it, oldest first, or raise InDoubt."""
    me = link.identity.key.pubkey
    query: Filter = {
        "kinds": kinds,
        "authors": [me],
        "since": max(0, int(since) - history.CLOCK_TOLERANCE_S),
        **({"#e": [root]} if root else {}),
    }
    page = await history.read_all(link, channel, query)
    if not page.certain:
        raise InDoubt("the relay gave no certain answer")
    return [event for event in page.events if event.pubkey == me]


async def after(link: Link, channel: str, message: Event) -> list[Event]:
    """Return our messages in the thread of `message`, from about its time on."""
    return await read(link, channel, message.created_at, link.dialect.lineage(message).root)


def marked(posts: Collection[Event], *keys: str) -> Event | None:
    """Return the first of these posts that has the `once` mark of one of the keys."""
    names = {marks.once_name(key) for key in keys}
    return next((e for e in posts if (mark := marks.once_of(e)) and mark.name in names), None)


async def with_same_mark(link: Link, channel: str, event: Event) -> Event | None:
    """Return the post that has already said what `event` is to say once."""
    if (mark := marks.once_of(event)) is None:
        return None
    posts = await read(link, channel, mark.since, link.dialect.lineage(event).root)
    return next((e for e in posts if (its := marks.once_of(e)) and its.name == mark.name), None)


async def copies_of(link: Link, channel: str, event: Event) -> list[Event]:
    """Return the posts that differ from `event` only in their date."""
    if event.kind not in MESSAGE_KINDS:
        return []
    return [each for each in await after(link, channel, event) if each.draft == event.draft]
