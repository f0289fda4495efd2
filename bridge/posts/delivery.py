"""Delivers stored posts, in order within each thread, until the relay has each of them."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NoReturn

from ...chat.threads import Thread
from ...common.logs import log
from ...common.waiting import Bell, Gong, backoff
from ...ledger import outbox
from ...ledger.database import Ledger
from ...ledger.outbox import Pending, Post
from ...relay.connection import Connection
from ...relay.errors import Refused, RelayError
from ...relay.events import Event
from ...relay.history import CLOCK_TOLERANCE_S, has_landed, publish_once
from ...relay.link import Link
from .refusals import GiveUp, Replace, second_try

ERRORS_BEFORE_DOUBT = 8
"""After this many `error:` answers, the fault may lie with the post and not with the relay."""


@dataclass
class _Setback:
    failures: int = 0
    errors: int = 0
    until: float = 0.0
    overtaken: bool = False
    """The relay has taken another post since it came to doubt this one."""

    @property
    def in_doubt(self) -> bool:
        return self.errors >= ERRORS_BEFORE_DOUBT


class Outbox:
    def __init__(self, ledger: Ledger, connection: Connection, bell: Bell) -> None:
        self._ledger = ledger
        self._connection = connection
        self._bell = bell
        self._setbacks: dict[int, _Setback] = {}
        self._settled = Gong()

    async def add(self, posts: Sequence[Post]) -> list[int]:
        stored = await self._ledger.write(outbox.add, posts, time.time())
        self._bell.ring()
        return stored

    async def wait_for(self, numbers: Sequence[int] | None = None) -> None:
        """Wait until these posts, or all, are delivered or refused."""
        while True:
            settled = self._settled.next
            pending = {post.seq for post in await self._pending()}
            if not (pending if numbers is None else pending.intersection(numbers)):
                return
            await settled.wait()

    async def run(self) -> NoReturn:
        while True:
            link = await self._connection.link()
            stuck: set[str] = set()
            waits = []
            for post in await self._pending():
                if self._connection.current is not link:  # which is no fault of the other posts
                    waits.append(0.0)
                    break
                if post.thread not in stuck and not await self._try(link, post):
                    setback = self._setbacks[post.seq]
                    waits.append(setback.until - time.monotonic())
                    stuck.update([] if setback.in_doubt else [post.thread])
            await self._bell.wait(min(waits, default=None))

    async def _pending(self) -> list[Pending]:
        return await self._ledger.glance(outbox.pending, self._connection.identity.key.pubkey)

    async def _try(self, link: Link, post: Pending) -> bool:
        """Return whether the post is settled. If not, only its own thread waits."""
        setback = self._setbacks.setdefault(post.seq, _Setback())
        if time.monotonic() < setback.until:
            return False
        try:
            await self._deliver(link, post, errors_are_final=setback.overtaken)
        except RelayError as error:
            setback.failures += 1
            setback.errors += isinstance(error, Refused) and error.prefix == "error"
            setback.until = time.monotonic() + backoff(setback.failures, first=0.2, longest=15)
            log.warning("post.delayed", agent=link.identity.name, post=post.seq, problem=str(error))
            if setback.failures == 1:
                await self._ledger.write(outbox.delay, post, str(error), time.time())
            return False
        del self._setbacks[post.seq]
        self._connection.note_delivery()
        for other in self._setbacks.values():
            other.overtaken = other.in_doubt
        self._settled.strike()
        return True

    async def _deliver(self, link: Link, post: Pending, *, errors_are_final: bool) -> None:
        name, channel = link.identity.name, Thread.from_key(post.thread).channel
        # A relay may take an event of any age, but readers look back only so far for new ones.
        is_old = time.time() - post.event.created_at > CLOCK_TOLERANCE_S / 2
        if is_old and await _never_landed(link, channel, post.event):
            event = post.event.draft.sign(link.identity.key)
            why = "it had waited too long to be noticed"
            await self._ledger.write(outbox.replace, post, event, post.purpose, why, time.time())
            post = Pending(post.seq, event, post.thread, post.purpose)
        while (
            refusal := await publish_once(link, channel, post.event, errors_are_final)
        ) is not None:
            match second_try(post, refusal, link.identity.key, time.time()):
                case Replace(event, purpose, why):
                    log.warning("post.replaced", agent=name, post=post.seq, why=why)
                    await self._ledger.write(outbox.replace, post, event, purpose, why, time.time())
                    post = Pending(post.seq, event, post.thread, purpose)
                case GiveUp(why):
                    log.error("post.refused", agent=name, post=post.seq, why=why)
                    await self._ledger.write(outbox.settle, post, "refused", why, time.time())
                    return
                case None:
                    raise refusal
        detail = f"{post.purpose} {post.event.id}"
        await self._ledger.write(outbox.settle, post, "delivered", detail, time.time())
        log.info("post.delivered", agent=name, purpose=post.purpose, event_id=post.event.id)


async def _never_landed(link: Link, channel: str, event: Event) -> bool:
    try:
        return await has_landed(link, channel, event) is False
    except Refused:
        return False  # publishing will meet the same refusal, and deal with it
