"""A logged-in socket, with a time limit on everything and the relay's quota respected."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import TypeVar

import anyio
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from ..common import clock
from ..common.errors import first_cause
from .detection import Relay
from .dialects import Dialect
from .errors import LoginRefused, Refused, RelayError, Unreachable
from .events import Event, Filter
from .quota import Quota
from .wire import Identity, Subscription, Wire

REPLY_TIMEOUT_S = 10.0
PING_INTERVAL_S = 20.0
MAX_FRAME_BYTES = 16 * 1024 * 1024

_READ_TRIES = 4
_TIMEOUT_RECHECK_S = 30  # a moderator may lift a timeout early
_CHALLENGE_WAIT_S = {"buzz": 5.0, "nip29": 0.5, "bare": 0.0}
_LOGIN_WAIT_S = 2.0  # some relays never confirm a good AUTH

T = TypeVar("T")


class Link:
    def __init__(self, wire: Wire, identity: Identity, dialect: Dialect, quota: Quota) -> None:
        self.wire = wire
        self.identity = identity
        self.dialect = dialect
        self.quota = quota
        wire.on_rate_limit = lambda refusal: quota.limited(refusal.wait, clock.monotonic())

    async def publish(self, event: Event) -> None:
        """Return once the relay has the event, or raise Refused or Unreachable."""
        if wait := self.quota.wait_to_post(clock.monotonic()):
            await clock.sleep(wait)
        self.quota.count_event(clock.monotonic())
        try:
            await self._logged_in(lambda: self.wire.publish(event))
        except Refused as refusal:
            if until := refusal.timed_out_until:
                self.quota.limited(min(until - clock.now(), _TIMEOUT_RECHECK_S), clock.monotonic())
            raise

    async def subscribe(self, *filters: Filter, deliver: Callable[[Event], None]) -> Subscription:
        """Deliver the stored events that match, then return; later ones follow as they come."""
        tries = 0
        while True:
            while wait := self.quota.take_read(clock.monotonic()):
                await clock.sleep(wait)
            try:
                return await self._logged_in(lambda: self.wire.subscribe(filters, deliver))
            except Refused as refusal:
                tries += 1
                if refusal.prefix != "rate-limited" or tries == _READ_TRIES:
                    raise
                self.quota.reads_limited(refusal.wait, clock.monotonic())

    async def query(self, *filters: Filter) -> list[Event]:
        """Return one page of stored events, oldest first."""
        return (await self.query_counting_invalid(*filters))[0]

    async def query_counting_invalid(
        self, *filters: Filter
    ) -> tuple[list[Event], list[int | None]]:
        """Also return the dates of the invalid events that took up room on the page."""
        found: dict[str, Event] = {}

        def keep(event: Event) -> None:
            found[event.id] = event

        subscription = await self.subscribe(*filters, deliver=keep)
        await self.wire.unsubscribe(subscription)
        # Relays send the newest first, so reversing keeps the order within one second.
        events = list(reversed(found.values()))
        events.sort(key=lambda event: event.created_at)
        return events, subscription.invalid_dates

    async def _logged_in(self, attempt: Callable[[], Awaitable[T]]) -> T:
        """Try again after `auth-required`: plain relays challenge only when they refuse."""
        try:
            return await _in_time(attempt)
        except Refused as refusal:
            if refusal.prefix != "auth-required":
                raise
        await _log_in(self.wire, challenge_wait=_LOGIN_WAIT_S)
        return await _in_time(attempt)


@asynccontextmanager
async def open_link(
    relay: Relay, identity: Identity, quota_for: Callable[[Dialect], Quota] | None = None
) -> AsyncIterator[Link]:
    """Connect and log in. If the socket dies, the body is cancelled and Unreachable raised."""
    try:
        socket = await connect(
            relay.url,
            proxy=None if relay.is_local else True,
            open_timeout=REPLY_TIMEOUT_S,
            ping_interval=PING_INTERVAL_S,
            ping_timeout=PING_INTERVAL_S,
            close_timeout=1,
            max_size=MAX_FRAME_BYTES,
            compression=None,
        )
    except (OSError, WebSocketException, TimeoutError) as error:
        raise Unreachable(str(error) or type(error).__name__) from error
    wire = Wire(socket, relay.url, identity)
    try:
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(wire.read)
            dialect = await relay.detect()
            await _log_in(wire, challenge_wait=_CHALLENGE_WAIT_S[dialect.name])
            quota = quota_for(dialect) if quota_for else Quota(dialect.events_per_minute)
            yield Link(wire, identity, dialect, quota)
            tasks.cancel_scope.cancel()
    except ExceptionGroup as group:
        _, others = group.split(RelayError)
        if wire.login.refusal and not others:  # Buzz hangs up as soon as it has named a ban
            raise LoginRefused(str(wire.login.refusal)) from None
        raise first_cause(others or group) from None
    finally:
        with anyio.move_on_after(1, shield=True):
            await socket.close()
        wire.abort()


async def _log_in(wire: Wire, *, challenge_wait: float) -> None:
    with anyio.move_on_after(challenge_wait):
        await wire.challenged.wait()
    if wire.challenged.is_set():
        with anyio.move_on_after(_LOGIN_WAIT_S):
            await wire.login.arrived.wait()
        if wire.login.refusal:
            # A socket gets one attempt, so only a new one can do better.
            wire.abort()
            raise LoginRefused(str(wire.login.refusal))


async def _in_time(attempt: Callable[[], Awaitable[T]]) -> T:
    with anyio.move_on_after(REPLY_TIMEOUT_S):
        return await attempt()
    raise Unreachable(f"the relay did not answer within {REPLY_TIMEOUT_S:g} s")
