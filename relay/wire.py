"""One open WebSocket to a relay: NIP-01 frames, and NIP-42 authentication."""

import itertools
import json
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NoReturn
from urllib.parse import urlsplit

import anyio
from websockets.asyncio.client import ClientConnection
from websockets.exceptions import ConnectionClosed

from ..common import clock
from ..common.logs import log
from .errors import Refused, Unreachable
from .events import MAX_EVENT_BYTES, Draft, Event, Filter, InvalidEvent, Kind, Tag, compact, is_hex
from .keys import SecretKey

_WARN_EVERY_S = 60  # about invalid events, of which anyone can post any number


@dataclass(frozen=True)
class Identity:
    name: str
    key: SecretKey
    attestation: Tag | None = None

    @property
    def auth_tags(self) -> tuple[Tag, ...]:
        return (self.attestation,) if self.attestation else ()


@dataclass
class Reply:
    """The relay's word on one frame: an OK, an EOSE or a CLOSED."""

    arrived: anyio.Event = field(default_factory=anyio.Event)
    refusal: Refused | None = None

    def settle(self, refusal: Refused | None = None) -> None:
        # The first word stands: some relays follow the EOSE of a query by ids with a CLOSED.
        if not self.arrived.is_set():
            self.refusal = refusal
            self.arrived.set()


@dataclass
class Subscription:
    id: str
    deliver: Callable[[Event], None]
    on_closed: Callable[[], None] = lambda: None
    reply: Reply = field(default_factory=Reply)
    invalid_dates: list[int | None] = field(default_factory=list)
    """The date, if it had one, of each stored event that was dropped as invalid."""


class Wire:
    def __init__(self, socket: ClientConnection, url: str, identity: Identity) -> None:
        self._socket = socket
        self._origin = url if urlsplit(url).path.strip("/") else url.rstrip("/")
        self._identity = identity
        self._serial = itertools.count(1)
        self._oks: dict[str, Reply] = {}
        self._subscriptions: dict[str, Subscription] = {}
        self._challenge: str | None = None
        self._dead = False
        self._next_warning = -float("inf")
        self.challenged = anyio.Event()
        self.login = Reply()
        self.on_rate_limit: Callable[[Refused], None] = lambda refusal: None
        self.on_invalid: Callable[[str, str], None] = lambda claimed_id, problem: None

    async def read(self) -> NoReturn:
        """Handle the relay's frames, until the socket closes and this raises Unreachable."""
        try:
            while True:
                await self._handle(await self._socket.recv())
        except ConnectionClosed as error:
            raise Unreachable(str(error)) from error
        finally:
            self._dead = True
            for reply in (*self._oks.values(), *(s.reply for s in self._subscriptions.values())):
                reply.arrived.set()

    async def send_event(self, event: Event, verb: str = "EVENT") -> None:
        await self._send(f'["{verb}",{event.to_json()}]')

    async def publish(self, event: Event) -> None:
        """Return once the relay has the event. The caller sets the time limit."""
        reply = self._oks.setdefault(event.id, Reply())
        try:
            await self.send_event(event)
            await self._await(reply)
        finally:
            self._oks.pop(event.id, None)

    async def subscribe(
        self, filters: tuple[Filter, ...], deliver: Callable[[Event], None]
    ) -> Subscription:
        """Return once the stored events are delivered. The caller sets the time limit."""
        subscription = Subscription(f"s{next(self._serial)}", deliver)
        self._subscriptions[subscription.id] = subscription
        try:
            await self._send(compact(["REQ", subscription.id, *filters]))
            await self._await(subscription.reply)
        except BaseException:
            await self.unsubscribe(subscription)
            raise
        return subscription

    def is_open(self, subscription: Subscription) -> bool:
        return subscription.id in self._subscriptions

    async def unsubscribe(self, subscription: Subscription) -> None:
        if self._subscriptions.pop(subscription.id, None) and not self._dead:
            with anyio.move_on_after(1, shield=True):
                await self._send(compact(["CLOSE", subscription.id]))

    def abort(self) -> None:
        self._socket.transport.abort()

    async def _await(self, reply: Reply) -> None:
        await reply.arrived.wait()
        if reply.refusal:
            raise reply.refusal
        if self._dead:
            raise Unreachable("the connection closed")

    async def _send(self, frame: str) -> None:
        if self._dead:
            raise Unreachable("the connection closed")
        try:
            await self._socket.send(frame)
        except ConnectionClosed as error:
            raise Unreachable(str(error)) from error

    async def _handle(self, data: str | bytes) -> None:
        match _parse_frame(data):
            case ["EVENT", str(name), raw] if name in self._subscriptions:
                self._deliver(self._subscriptions[name], raw)
            case ["EOSE", str(name), *_] if name in self._subscriptions:
                self._subscriptions[name].reply.settle()
            case ["CLOSED", str(name), *reason] if name in self._subscriptions:
                subscription = self._subscriptions.pop(name)
                subscription.reply.settle(self._refusal(reason))
                subscription.on_closed()
            case ["OK", str(event_id), bool(accepted), *reason]:
                refusal = None if accepted else self._refusal(reason)
                if reply := self._oks.pop(event_id, None):
                    reply.settle(None if refusal and refusal.prefix == "duplicate" else refusal)
            case ["AUTH", str(challenge)] if challenge != self._challenge:
                await self._authenticate(challenge)
            case ["NOTICE", *reason]:
                self._take_notice(self._refusal(reason))

    def _take_notice(self, notice: Refused) -> None:
        log.debug("relay.notice", agent=self._identity.name, said=str(notice))
        if notice.prefix == "rate-limited":
            # Buzz refuses an event over the quota this way, and does not say which. Sending one
            # again is harmless, so each that still waits for its OK counts as refused.
            for reply in self._oks.values():
                if reply is not self.login:
                    reply.settle(notice)

    def _refusal(self, reason: list[object]) -> Refused:
        refusal = Refused(str(reason[0]) if reason else "")
        if refusal.prefix == "rate-limited":
            self.on_rate_limit(refusal)
        return refusal

    def _deliver(self, subscription: Subscription, raw: object) -> None:
        try:
            event = Event.parse(raw)
        except InvalidEvent as error:
            fields = raw if isinstance(raw, dict) else {}
            claimed, date = fields.get("id"), fields.get("created_at")
            if not subscription.reply.arrived.is_set():
                subscription.invalid_dates.append(date if type(date) is int else None)
            if clock.monotonic() >= self._next_warning:
                self._next_warning = clock.monotonic() + _WARN_EVERY_S
                log.warning("event.invalid", agent=self._identity.name, problem=str(error))
            if is_hex(claimed):
                self.on_invalid(claimed, str(error))
        else:
            subscription.deliver(event)

    async def _authenticate(self, challenge: str) -> None:
        tags = (("challenge", challenge), ("relay", self._origin), *self._identity.auth_tags)
        try:
            proof = Draft(Kind.AUTH, tags).sign(self._identity.key)
        except InvalidEvent:
            return
        self._challenge = challenge
        self.login = self._oks[proof.id] = Reply()
        self.challenged.set()
        await self.send_event(proof, "AUTH")


def _parse_frame(data: str | bytes) -> object:
    # Escapes can make a frame several times the size of the event in it.
    if len(data) > 6 * MAX_EVENT_BYTES:
        log.warning("relay.frame_too_large", size=len(data))
        return None
    try:
        return json.loads(data)
    except (ValueError, RecursionError):
        return None
