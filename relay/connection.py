"""Keeps one key connected to a relay, however often and however long it is away."""

from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import NoReturn

import anyio
from anyio.abc import ObjectReceiveStream

from ..common import clock, steady_clock
from ..common.logs import log
from ..common.waiting import backoff
from .clock_check import end_link_after_a_jump
from .detection import Relay
from .dialects import Dialect
from .errors import LoginRefused, RelayError
from .events import Draft, Event
from .link import Link, open_link
from .quota import Quota
from .wire import Identity

_STEADY_S = 30  # a connection that lasted this long resets the backoff
_DECORATION_QUEUE = 32
_REPEAT_S = 5  # turns that show typing in the same place share one indicator

Job = Callable[[Link], Coroutine[None, None, None]]


class Connection:
    def __init__(self, relay: Relay, identity: Identity, quota: int | None = None) -> None:
        self.relay = relay
        self.identity = identity
        self.current: Link | None = None
        self.dialect: Dialect | None = None
        """That of the latest link, kept while the relay is away."""
        self._events_per_minute = quota
        self._quota: Quota | None = None
        self._failures = 0
        self._up = anyio.Event()
        self._decorate: Callable[[Event], None] | None = None
        self._repeated: dict[Draft, float] = {}

    async def run(
        self,
        while_up: Job,
        when_down: Callable[[str], Awaitable[None]] | None = None,
    ) -> NoReturn:
        """Run `while_up` afresh on each new link; tell `when_down` what ended or prevented one."""
        while True:
            began = clock.monotonic()
            try:
                async with open_link(self.relay, self.identity, self._quota_for) as link:
                    await self._serve(link, while_up)
            except RelayError as error:
                self._failures = 1 if clock.monotonic() - began > _STEADY_S else self._failures + 1
                problem = (
                    f"login refused: {error}" if isinstance(error, LoginRefused) else str(error)
                )
                log.warning(
                    "relay.down", agent=self.identity.name, problem=problem, tries=self._failures
                )
                if isinstance(error, LoginRefused):
                    steady_clock.dispute()
                if when_down:
                    await when_down(problem)
            await clock.sleep(backoff(self._failures))

    def note_delivery(self) -> None:
        """A link that gets a post through is worth renewing at once, however soon it breaks."""
        self._failures = 0

    async def link(self) -> Link:
        """Wait until the relay is up."""
        while self.current is None:
            await self._up.wait()
        return self.current

    def decorate(self, draft: Draft, *, repeating: bool = False) -> Event | None:
        """Send something that nobody waits for. Drop it if it could delay an answer."""
        link, enqueue, now = self.current, self._decorate, clock.monotonic()
        self._repeated = {each: at for each, at in self._repeated.items() if now - at < _REPEAT_S}
        if not (link and enqueue) or draft in self._repeated:
            return None
        if link.quota.take_decoration(now, repeating=repeating):
            self._repeated |= {draft: now} if repeating else {}
            with suppress(anyio.WouldBlock):
                enqueue(event := draft.sign(self.identity.key))
                return event
        return None

    def _quota_for(self, dialect: Dialect) -> Quota:
        # The relay counts by key, so the count outlives each socket.
        self._quota = self._quota or Quota(self._events_per_minute or dialect.events_per_minute)
        return self._quota

    async def _serve(self, link: Link, while_up: Job) -> None:
        log.info("relay.connected", agent=self.identity.name, dialect=link.dialect.name)
        sender, decorations = anyio.create_memory_object_stream[Event](_DECORATION_QUEUE)
        self.current, self._decorate = link, sender.send_nowait
        self.dialect = link.dialect
        self._up.set()
        try:
            with sender, decorations:
                async with anyio.create_task_group() as tasks:
                    tasks.start_soon(while_up, link)
                    tasks.start_soon(end_link_after_a_jump)
                    await _send_all(link, decorations)
        finally:
            self.current, self._decorate = None, None
            self._up = anyio.Event()


async def _send_all(link: Link, decorations: ObjectReceiveStream[Event]) -> None:
    async for event in decorations:
        await link.wire.send_event(event)
