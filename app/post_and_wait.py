"""Posts a message as a person or the service, and follows the answers to it."""

from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, replace

import anyio

from ..chat import marks
from ..chat.commands import command_in
from ..chat.exchange import Exchange
from ..chat.file_store import FileStore
from ..chat.writing import write
from ..common import clock
from ..common.errors import OperatorError
from ..common.waiting import Bell
from ..relay import history
from ..relay.channels import Channel, discover, find_channel
from ..relay.detection import Relay
from ..relay.errors import Refused, RelayError
from ..relay.events import MESSAGE_KINDS, Event, Kind
from ..relay.link import Link, open_link
from ..relay.media import Unreadable, attachments_of
from ..relay.wire import Identity
from ..roster.loading import Roster
from .startup import self_command

_LOOK_EVERY_S = 5
_UNHEARD_S = 10
_UNNAMED_S = 3


@dataclass(frozen=True)
class Message:
    channel: str
    text: str
    thread: str | None = None
    person: str | None = None


async def converse(
    roster: Roster,
    speaker: Identity,
    message: Message,
    wait: float,
    show: Callable[[Event], None] | None = None,
    hint: Callable[[str], None] = lambda text: None,
) -> tuple[Event, Exchange]:
    """Post a message, and follow it for `wait` seconds or until nobody owes anything."""
    relay = Relay(roster.relay_url, roster.file.relay_dialect)
    store = FileStore(roster, relay, speaker)
    async with posting(roster, speaker) as link:
        channel = await _channel(link, roster, message.channel)
        question = await write(link, roster.team, channel, message.text, message.thread)
        await link.publish(question)
    command = command_in(question, roster.team, link.dialect)
    exchange = Exchange(question, roster.team, is_command=bool(command))

    async def give_up_on_the_unnamed() -> None:
        await clock.sleep(_UNHEARD_S * 3 if command and command.always_gets_reply else _UNNAMED_S)
        exchange.expect_nobody_unnamed()
        if not exchange.waiting_for:
            tasks.cancel_scope.cancel()

    async with anyio.create_task_group() as tasks:
        tasks.cancel_scope.deadline = anyio.current_time() + wait
        tasks.start_soon(_remark_if_unheard, roster, exchange, hint)
        tasks.start_soon(give_up_on_the_unnamed)
        while exchange.waiting_for:
            try:
                async with open_link(relay, speaker) as link:
                    await _follow(
                        link, store, channel, question, exchange, show or (lambda event: None)
                    )
            except RelayError:
                await clock.sleep(1)
        tasks.cancel_scope.cancel()
    exchange.expect_nobody_unnamed()
    return question, exchange


@asynccontextmanager
async def posting(roster: Roster, speaker: Identity) -> AsyncIterator[Link]:
    try:
        async with open_link(Relay(roster.relay_url, roster.file.relay_dialect), speaker) as link:
            yield link
    except RelayError as error:
        remedy = (
            "Check that you may post there" if isinstance(error, Refused) else "Check that it is up"
        )
        remedy = remedy if roster.file.relay else f"Start it with `{self_command(roster)} up`"
        raise OperatorError(f"Cannot post to {roster.relay_url}: {error}", remedy=remedy) from None


async def _remark_if_unheard(
    roster: Roster, exchange: Exchange, hint: Callable[[str], None]
) -> None:
    await clock.sleep(_UNHEARD_S)
    if not exchange.acknowledged:
        hint(f"No agent has taken this up yet. Is it running? See: {self_command(roster)} status")


async def _follow(
    link: Link,
    store: FileStore,
    channel: Channel,
    question: Event,
    exchange: Exchange,
    show: Callable[[Event], None],
) -> None:
    arrived: deque[Event] = deque()
    bell = Bell()

    def deliver(event: Event) -> None:
        arrived.append(event)
        bell.ring()

    kinds = [*MESSAGE_KINDS, Kind.REACTION]
    await link.subscribe({"kinds": kinds, "#h": [channel.id], "limit": 1}, deliver=deliver)
    arrived.clear()  # the query returns the same, in order
    while exchange.waiting_for:
        if not arrived:
            since = question.created_at - history.CLOCK_TOLERANCE_S
            stored = await history.read_all(link, channel.id, {"kinds": kinds, "since": since})
            arrived.extendleft(reversed(stored.events))
        while arrived:
            for event in exchange.add(arrived.popleft()):
                whole = await _made_whole(store, event)
                exchange.events[exchange.events.index(event)] = whole
                show(whole)
        await bell.wait(_LOOK_EVERY_S if exchange.waiting_for else 0)


async def _made_whole(store: FileStore, post: Event) -> Event:
    """If a post is the opening of an attached answer, put all of that in its place."""
    for attachment in attachments_of(post):
        if marks.whole_text(attachment.sha256) in post.tags:
            with suppress(Unreadable):  # the post still has the link
                return replace(post, content=(await store.get(attachment)).decode(errors="replace"))
    return post


async def _channel(link: Link, roster: Roster, name: str) -> Channel:
    channels = (await discover(link, roster.channels)).values()
    if found := find_channel(channels, name):
        return found
    names = ", ".join(sorted(channel.name for channel in channels))
    remedy = (
        f"Choose from {names}, or give its id" if names else "Join it, or name it in [channels]"
    )
    raise OperatorError(f"{name!r} does not name exactly one of your channels", remedy=remedy)
