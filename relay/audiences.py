"""Which channels' messages may be repeated in another channel, judged by who can read each."""

from collections.abc import Collection
from dataclasses import dataclass

from .channels import records_of
from .events import Kind
from .link import Link


@dataclass(frozen=True)
class Audience:
    """Who can read a channel. The defaults stand for a channel that the relay has not described."""

    is_open: bool = False
    """Everyone on the relay can read it, member or not."""
    is_private: bool = False
    """Only its members can read it. That includes DMs."""
    is_direct: bool = False
    members: frozenset[str] = frozenset()


def may_repeat(source: Audience, asking: Audience) -> bool:
    """Say whether all who can read one channel, `asking`, can surely read another, `source`."""
    if source.is_direct:
        return False
    if source.is_open:
        return True
    return asking.is_private and bool(asking.members) and asking.members <= source.members


async def within_reach(link: Link, asking: str, sources: Collection[str]) -> dict[str, str]:
    """Return the other channels among `sources` that may be repeated in `asking`, with their names.

    The relay is asked each time, since someone may have joined a moment ago.
    """
    others = set(sources) - {asking}
    # Other relays need not list all of a channel's members, or keep anyone else from reading it.
    if link.dialect.name != "buzz" or not others:
        return {}
    described = await records_of(link, Kind.CHANNEL, {asking, *others})
    private = {channel for channel, about in described.items() if ("private",) in about.tags}
    lists = await records_of(link, Kind.MEMBERS, private if asking in private else ())
    audiences = {
        channel: Audience(
            is_open=("public",) in about.tags and channel not in private,
            is_private=channel in private,
            is_direct=link.dialect.is_direct(about),
            members=frozenset(lists[channel].values("p") if channel in lists else ()),
        )
        for channel, about in described.items()
    }
    here = audiences.get(asking, Audience())
    return {
        channel: described[channel].value("name") or channel
        for channel in others & audiences.keys()
        if may_repeat(audiences[channel], here)
    }
