"""What a Buzz channel shows beside its messages: its canvas, and its latest diff posts.

A channel's first turn subscribes to them, so that later turns cost no query. Relays drop
subscriptions without a word, so a turn renews one that has grown old.
"""

from dataclasses import dataclass, field
from functools import partial
from weakref import WeakKeyDictionary

import anyio

from ..common import clock
from . import extras
from .dialects import Dialect
from .events import DELETION_KINDS, Event, Kind
from .link import Link
from .wire import Subscription

RENEW_AFTER_S = 300
DIFFS_KEPT = 5

_CHANNELS_FOLLOWED = 50  # Buzz limits a connection's subscriptions, and messages need them more


@dataclass
class Board:
    """One channel's canvas and diff posts. Pure."""

    canvas: Event | None = None
    diffs: list[Event] = field(default_factory=list)
    """Oldest first."""

    def take(self, event: Event, dialect: Dialect) -> None:
        if event.kind == Kind.CANVAS:
            if self.canvas is None or event.created_at >= self.canvas.created_at:
                self.canvas = event
        elif event.kind == Kind.DIFF and event not in self.diffs:
            self.diffs = sorted([*self.diffs, event], key=lambda d: d.created_at)[-DIFFS_KEPT:]
        elif event.kind in DELETION_KINDS:
            self.diffs = [d for d in self.diffs if not dialect.deletes(event, d.id, d.pubkey)]
            if self.canvas and dialect.deletes(event, self.canvas.id, self.canvas.pubkey):
                self.canvas = None


@dataclass
class _Followed:
    board: Board = field(default_factory=Board)
    subscription: Subscription | None = None
    renew_at: float = -float("inf")
    renewing: anyio.Lock = field(default_factory=anyio.Lock)


_followed_on: WeakKeyDictionary[Link, dict[str, _Followed]] = WeakKeyDictionary()


async def board_of(link: Link | None, channel: str) -> Board:
    """Return what is known of the channel, which may be nothing. This never fails."""
    if link is None or link.dialect.name != "buzz":
        return Board()
    channels = _followed_on.setdefault(link, {})
    channels[channel] = followed = channels.pop(channel, None) or _Followed()  # now the latest used
    async with followed.renewing:
        is_due = followed.renew_at <= clock.monotonic()
        renew = partial(_renew, link, channel, followed)
        if is_due and not await extras.try_to_read(link, "canvas", renew):
            followed.renew_at = clock.monotonic() + extras.RETRY_AFTER_S
    if len(channels) > _CHANNELS_FOLLOWED:
        unused = channels.pop(next(iter(channels)))
        if unused.subscription:
            await link.wire.unsubscribe(unused.subscription)
    return followed.board


async def _renew(link: Link, channel: str, followed: _Followed) -> None:
    board, dialect = Board(), link.dialect

    def expire() -> None:
        followed.renew_at = -float("inf")

    def deliver(event: Event) -> None:
        # Buzz places a deletion without `h` by its target's channel.
        if event.value("h") == channel or event.kind == Kind.DELETION:
            had_canvas = board.canvas is not None
            board.take(event, dialect)
            if had_canvas and board.canvas is None:
                expire()  # the version before the deleted one counts again

    subscription = await link.subscribe(
        {"kinds": [Kind.CANVAS], "#h": [channel], "limit": 1},
        {"kinds": [Kind.DIFF], "#h": [channel], "limit": DIFFS_KEPT},
        {"kinds": DELETION_KINDS, "#h": [channel], "limit": 1},
        deliver=deliver,
    )
    subscription.on_closed = expire
    replaced, followed.subscription = followed.subscription, subscription
    followed.board, followed.renew_at = board, clock.monotonic() + RENEW_AFTER_S
    if replaced:
        await link.wire.unsubscribe(replaced)
