"""Finds posts by their words: with the relay's own search (NIP-50), or by reading a channel."""

from collections.abc import Sequence

from . import history
from .events import MESSAGE_KINDS, Event, Kind
from .link import Link

SCANNED_MESSAGES = 2000
CHANNELS_PER_QUERY = 100
"""Buzz refuses a query that names more than 128."""

_SCANNED_DIFFS = 20


def words_of(query: str) -> list[str]:
    return query.casefold().replace('"', " ").split() or [query.strip()]


def has_words(post: Event, words: Sequence[str]) -> bool:
    text = post.content.casefold()
    return all(word in text for word in words)


async def ask_relay(
    link: Link, channels: Sequence[str], words: Sequence[str], limit: int
) -> list[Event]:
    """Return up to `limit` of the relay's best matches for each group of channels."""
    # Buzz would read `or` and a leading `-` as operators.
    text = " ".join(word.lstrip("-") for word in words if word != "or").strip()
    found: list[Event] = []
    for start in range(0, len(channels) if text else 0, CHANNELS_PER_QUERY):
        some = channels[start : start + CHANNELS_PER_QUERY]
        # Not through `history.read`: Buzz refuses a search that comes with any other filter.
        hits = await link.query(
            {"search": text, "kinds": MESSAGE_KINDS, "#h": some, "limit": limit}
        )
        found += [hit for hit in hits if hit.kind in MESSAGE_KINDS and hit.value("h") in some]
    return [hit for hit in found if has_words(hit, words)]


async def scan(link: Link, channel: str, words: Sequence[str], limit: int) -> list[Event]:
    """Read a channel's latest messages, until `limit` of them have matched."""
    found: list[Event] = []
    scanned = 0
    async for page in history.pages(link, channel, {"kinds": MESSAGE_KINDS}):
        found[:0] = [message for message in page.events if has_words(message, words)]
        scanned += len(page.events)
        if len(found) >= limit or scanned >= SCANNED_MESSAGES:
            break
    return found[-limit:]


async def scan_diffs(link: Link, channel: str, words: Sequence[str]) -> list[Event]:
    """Read a channel's latest diff posts, which Buzz's search leaves out."""
    page = await history.read(link, channel, {"kinds": [Kind.DIFF], "limit": _SCANNED_DIFFS})
    return [diff for diff in page.events if has_words(diff, words)]
