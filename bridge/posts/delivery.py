"""Delivers stored posts, in order within each thread, until the relay has each of them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NoReturn

from ...chat.threads import Thread
from ...common import clock
from ...common.logs import log
from ...common.waiting import backoff
from ...ledger import outbox
from ...ledger.database import Ledger
from ...ledger.outbox import Pending
from ...ledger.wakeups import Topic
from ...relay.connection import Connection
from ...relay.errors import Refused, RelayError
from ...relay.events import Event
from ...relay.history import CLOCK_TOLERANCE_S, has_landed, publish_once
from ...relay.link import Link
from . import earlier_posts, superseded_posts
from .earlier_posts import InDoubt
from .refused_posts import GiveUp, Replace, next_attempt

ERRORS_BEFORE_DOUBT = 8
"""After this many `error:` answers, the fault may lie with the post and not with the relay."""

MOST_DOUBTS = 5
"""If this many looks cannot tell whether the relay has a post, it is sent rather than lost."""

MOST_DOUBTS_AT_START = 7
"""The same for the comparison of the posts that a restored ledger may hold. It is about 20 s."""

_TRIES_WHILE_SHUT_OUT = 30
_SHUT_OUT_RETRY_S = 600
_SPARE_RETRY_S = 2.0


@dataclass
class _Retry:
    """The failures of one post so far, and when to send it again."""

    failures: int = 0
    errors: int = 0
    doubts: int = 0
    until: float = 0.0
    overtaken: bool = False
    """The relay has accepted another post since this one came into doubt, so the relay works."""

    @property
    def in_doubt(self) -> bool:
        return self.errors >= ERRORS_BEFORE_DOUBT


async def wait_for_delivery(
    ledger: Ledger, author: str, numbers: Sequence[int] | None = None
) -> None:
    """Wait until these posts, or all of an author's, have been delivered or refused."""
    with ledger.watch(Topic.DELIVERIES, agent=author) as changed:
        while True:
            pending = {post.seq for post in await ledger.glance(outbox.pending, author)}
            if not (pending if numbers is None else pending.intersection(numbers)):
                return
            await changed.wait()


class Delivery:
    """Sends the outbox of one key, an agent's or the service's."""

    def __init__(self, ledger: Ledger, connection: Connection) -> None:
        self._ledger = ledger
        self._connection = connection
        self._pubkey = connection.identity.key.pubkey
        self._retries: dict[int, _Retry] = {}
        self._inherited: dict[int, str] = {}
        """The channel of each post that was waiting at the start, and so may be a backup's."""
        self._compared: set[str] = set()
        """The channels where those posts have been compared with the relay's, or cannot be."""

    async def run(self) -> NoReturn:
        for post in await self._ledger.glance(outbox.pending, self._pubkey):
            self._inherited[post.seq] = Thread.from_key(post.thread).channel
        with self._ledger.watch(Topic.POSTS, agent=self._pubkey) as changed:
            while True:
                await changed.wait(await self._send_pending())

    async def _send_pending(self) -> float | None:
        """Return how soon to try again, if a post is left."""
        link = await self._connection.link()
        blocked: set[str] = set()
        waits = []
        for post in await self._ledger.glance(outbox.pending, self._pubkey):
            if self._connection.current is not link:
                return 0  # the remaining posts have not failed, and go out on the next link
            can_wait = post.purpose == "summary"  # it holds up no other post
            if can_wait and not link.quota.has_spare_event(clock.monotonic()):
                waits.append(_SPARE_RETRY_S)
            elif post.thread not in blocked and not await self._try(link, post):
                retry = self._retries[post.seq]
                waits.append(retry.until - clock.monotonic())
                blocked.update([] if retry.in_doubt or can_wait else [post.thread])
        return min(waits, default=None)

    async def _try(self, link: Link, post: Pending) -> bool:
        """Return whether the post is settled. If not, only its own thread waits."""
        retry = self._retries.setdefault(post.seq, _Retry())
        if clock.monotonic() < retry.until:
            return False
        try:
            if unsent := await self._unless_superseded(link, post):
                await self._deliver(link, unsent, errors_are_final=retry.overtaken)
        except RelayError as error:
            retry.failures += 1
            retry.errors += isinstance(error, Refused) and error.prefix == "error"
            retry.doubts += isinstance(error, InDoubt)
            retry.until = clock.monotonic() + retry_delay(error, retry.failures)
            log.warning("post.delayed", agent=link.identity.name, post=post.seq, problem=str(error))
            if retry.failures == 1:
                await self._ledger.write(outbox.delay, post, str(error), clock.now())
            return False
        del self._retries[post.seq]
        self._connection.note_delivery()
        for other in self._retries.values():
            other.overtaken = other.in_doubt
        return True

    async def _unless_superseded(self, link: Link, post: Pending) -> Pending | None:
        """Return the post as it is to be sent, if it still is."""
        if (channel := self._inherited.get(post.seq)) is None:
            return post
        retry = self._retries[post.seq]
        if retry.doubts >= MOST_DOUBTS_AT_START:
            self._compared.add(channel)
        if channel not in self._compared:
            numbers = [seq for seq, place in self._inherited.items() if place == channel]
            with _asking_before_a_post():
                await superseded_posts.drop(self._ledger, link, channel, numbers)
                self._compared.add(channel)
        if channel in self._compared:
            del self._inherited[post.seq]
            retry.doubts = 0  # the checks that follow get their own tries
        return await self._ledger.read(outbox.if_pending, post.seq)

    async def _deliver(self, link: Link, post: Pending, *, errors_are_final: bool) -> None:
        name, channel = link.identity.name, Thread.from_key(post.thread).channel
        if await self._settle_if_shown(link, post):
            return
        # A relay may take an event of any age, but readers look back only so far for new ones.
        is_old = clock.now() - post.event.created_at > CLOCK_TOLERANCE_S / 2
        if is_old and await _never_landed(link, channel, post.event):
            if await self._settle_if_shown(link, post, as_copy=True):
                return
            event = post.event.draft.sign(link.identity.key)
            why = "it had waited too long to be noticed"
            await self._ledger.write(outbox.replace, post, event, post.purpose, why, clock.now())
            post = Pending(post.seq, event, post.thread, post.purpose)
        while (
            refusal := await publish_once(link, channel, post.event, errors_are_final)
        ) is not None:
            match next_attempt(post, refusal, link.identity.key, clock.now()):
                case Replace(event, purpose, why):
                    if await self._settle_if_shown(link, post, as_copy=True):
                        return
                    log.warning("post.replaced", agent=name, post=post.seq, why=why)
                    await self._ledger.write(outbox.replace, post, event, purpose, why, clock.now())
                    post = Pending(post.seq, event, post.thread, purpose)
                case GiveUp(why):
                    log.error("post.refused", agent=name, post=post.seq, why=why)
                    await self._ledger.write(outbox.settle, post, "refused", why, clock.now())
                    return
                case None:
                    raise refusal
        detail = f"{post.purpose} {post.event.id}"
        await self._ledger.write_quickly(outbox.settle, post, "delivered", detail, clock.now())
        log.info("post.delivered", agent=name, purpose=post.purpose, event_id=post.event.id)

    async def _settle_if_shown(self, link: Link, post: Pending, *, as_copy: bool = False) -> bool:
        """Settle a post that the relay has under another id, which a restored ledger cannot know.

        That is a post with the same `once` mark or, with `as_copy`, this one signed again.
        """
        if self._retries[post.seq].doubts >= MOST_DOUBTS:
            return False
        channel, found = Thread.from_key(post.thread).channel, None
        with _asking_before_a_post():
            if as_copy:
                found = await self._unknown_copy(link, channel, post)
            else:
                found = await earlier_posts.with_same_mark(link, channel, post.event)
        if found:
            await self._ledger.write(outbox.settle_as, post, found, clock.now())
            log.info("post.found", agent=link.identity.name, event_id=found.id)
        return found is not None

    async def _unknown_copy(self, link: Link, channel: str, post: Pending) -> Event | None:
        """A copy that the ledger knows is another post with the same words."""
        copies = await earlier_posts.copies_of(link, channel, post.event)
        known = await self._ledger.read(outbox.events_in, post.thread) if copies else []
        return next((copy for copy in copies if copy not in known), None)


def retry_delay(error: RelayError, failures: int) -> float:
    """A post to a channel that the key has left is kept, in case the key is added again.

    After some minutes it is tried only rarely, since each try is taken from the key's quota.
    """
    is_shut_out = isinstance(error, Refused) and error.prefix == "restricted" and not error.passing
    if is_shut_out and failures > _TRIES_WHILE_SHUT_OUT:
        return _SHUT_OUT_RETRY_S
    return backoff(failures, first=0.2, longest=15)


@contextmanager
def _asking_before_a_post() -> Iterator[None]:
    """Ignore a final refusal of a query: publishing will meet the same one, and deal with it."""
    try:
        yield
    except Refused as refusal:
        if refusal.passing:
            raise InDoubt(str(refusal)) from refusal


async def _never_landed(link: Link, channel: str, event: Event) -> bool:
    try:
        return await has_landed(link, channel, event) is False
    except Refused:
        return False  # publishing will meet the same refusal, and deal with it
