"""The chat tools. None takes a channel or a thread, so a model never picks where a reply goes."""

import time
from collections.abc import Mapping
from typing import Annotated

import anyio
from pydantic import BaseModel, Field, StringConstraints

from ...chat.posts import MAX_TEXT_CHARS
from ...ledger import outbox
from ...relay import history
from ...relay.errors import RelayError
from ...relay.events import MESSAGE_KINDS
from .. import context
from .desk import Desk
from .protocol import Result, Tool, says

MAX_SENDS = 50
"""In one turn. More than this floods a thread, whatever the messages say."""
SEARCHED_MESSAGES = 2000

_RELAY_WAIT_S = 20

Text = Annotated[str, StringConstraints(pattern=r"\S", max_length=MAX_TEXT_CHARS)]


class Send(BaseModel):
    text: Text


class Read(BaseModel):
    limit: Annotated[int, Field(ge=1, le=400)] = 100


class Search(BaseModel):
    query: Annotated[str, StringConstraints(pattern=r"\S", max_length=500)]
    limit: Annotated[int, Field(ge=1, le=100)] = 20


class Silence(BaseModel):
    reason: str = ""


async def send_message(desk: Desk, call: Send) -> Result:
    if not (text := call.text.strip()):
        return says("bad_arguments", failed=True, problem="text: it is empty")
    contents = [draft.content for draft in desk.voice.composer.message(text)]
    if all(content in desk.sent for content in contents):
        desk.turn.on_sent(call.text, time.monotonic())
        return says("repeat")
    if len(desk.sent) >= MAX_SENDS:
        return says("too_many", failed=True, limit=MAX_SENDS)
    desk.sent += contents
    numbers = await desk.outbox.add(desk.voice.message(text))
    with anyio.move_on_after(_RELAY_WAIT_S) as clock:
        await desk.outbox.wait_for(numbers)
    if await desk.seat.ledger.read(outbox.any_refused, numbers):
        desk.sent = [content for content in desk.sent if content not in contents]
        return says("refused", failed=True)
    if remarks := desk.voice.unheard(text):
        await desk.outbox.add(remarks)
    desk.turn.on_sent(call.text, time.monotonic())
    return says("queued" if clock.cancelled_caught else "sent")


async def read_thread(desk: Desk, call: Read) -> Result:
    transcript = await context.read(desk.seat, desk.voice.composer.thread, call.limit)
    if not transcript.messages and not transcript.complete:
        return says("unreachable", failed=True)
    return Result(context.Writer(desk.seat).transcript(transcript, in_full=True))


async def search_messages(desk: Desk, call: Search) -> Result:
    """Search here rather than by NIP-50, which many relays lack and Buzz leaves to a sidecar."""
    link, channel = desk.seat.connection.current, desk.voice.composer.thread.channel
    if link is None:
        return says("unreachable", failed=True)
    words, found, searched = call.query.casefold().split(), [], 0
    try:
        async for page in history.pages(link, channel, {"kinds": MESSAGE_KINDS}):
            for message in reversed(page.events):
                if all(word in message.content.casefold() for word in words):
                    found.append(message)
            searched += len(page.events)
            if len(found) >= call.limit or searched >= SEARCHED_MESSAGES:
                break
    except RelayError:
        return says("unreachable", failed=True)
    if not found:
        return says("no_match")
    return Result(context.Writer(desk.seat).messages(reversed(found[: call.limit])))


async def stay_silent(desk: Desk, call: Silence) -> Result:
    desk.turn.on_silence(call.reason[:500])
    return says("silent")


TOOLS: Mapping[str, Tool[Desk]] = {
    "send_message": Tool(Send, send_message),
    "read_thread": Tool(Read, read_thread, read_only=True),
    "search_messages": Tool(Search, search_messages, read_only=True),
    "stay_silent": Tool(Silence, stay_silent, read_only=True),
}
