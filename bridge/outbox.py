"""Delivers stored posts, in order within each thread, until the relay has each of them."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NoReturn

import anyio

from ..chat.threads import Thread
from ..common.logs import log
from ..common.waiting import Bell, backoff
from ..ledger import outbox
from ..ledger.database import Ledger
from ..ledger.outbox import Pending, Post
from ..relay.connection import Connection
from ..relay.errors import Refused, RelayError
from ..relay.history import has_landed
from ..relay.link import Link
from .refusals import GiveUp, Replace, second_try


@dataclass
class _Setback:
    failures: int = 0
    until: float = 0.0


class Outbox:
    def __init__(self, ledger: Ledger, connection: Connection, bell: Bell) -> None:
        self._ledger = ledger
        self._connection = connection
        self._bell = bell
        self._setbacks: dict[str, _Setback] = {}
        self._settled = anyio.Event()

    async def add(self, posts: Sequence[Post]) -> list[int]:
        stored = await self._ledger.write(outbox.add, posts, time.time())
        self._bell.ring()
        return stored

    async def wait_for(self, numbers: Sequence[int] | None = None) -> None:
        """Wait until these posts, or all, are delivered or refused."""
        while True:
            settled = self._settled
            pending = {post.seq for post in await self._pending()}
            if not (pending if numbers is None else pending.intersection(numbers)):
                return
            await settled.wait()

    async def run(self) -> NoReturn:
        while True:
            link = await self._connection.link()
            stuck: set[str] = set()
            for post in await self._pending():
                if post.thread in stuck or not await self._try(link, post):
                    stuck.add(post.thread)
            waits = [self._setbacks[thread].until - time.monotonic() for thread in stuck]
            await self._bell.wait(min(waits, default=None))

    async def _pending(self) -> list[Pending]:
        return await self._ledger.read(outbox.pending, self._connection.identity.key.pubkey)

    async def _try(self, link: Link, post: Pending) -> bool:
        """Return whether the post is settled. If not, only its own thread waits."""
        setback = self._setbacks.setdefault(post.thread, _Setback())
        if time.monotonic() < setback.until:
            return False
        try:
            await self._deliver(link, post)
        except RelayError as error:
            setback.failures += 1
            setback.until = time.monotonic() + backoff(setback.failures, first=0.2, longest=15)
            log.warning("post.delayed", agent=link.identity.name, post=post.seq, problem=str(error))
            return False
        del self._setbacks[post.thread]
        self._settled.set()
        self._settled = anyio.Event()
        return True

    async def _deliver(self, link: Link, post: Pending) -> None:
        name = link.identity.name
        while (refusal := await _publish(link, post)) is not None:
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


async def _publish(link: Link, post: Pending) -> Refused | None:
    """Return the relay's refusal only if it is final and the event has surely never landed."""
    try:
        await link.publish(post.event)
    except Refused as refusal:
        if refusal.passing:
            raise
        # Buzz checks an event's age before it checks for a duplicate, so it may refuse one that it
        # took just before we crashed.
        try:
            landed = await has_landed(link, Thread.from_key(post.thread).channel, post.event)
        except Refused as shut_out:
            if shut_out.passing:
                raise
            return shut_out
        if landed is None:
            raise
        return None if landed else refusal
    return None
