"""The tools that every agent has. None takes a thread, so a model never picks where to post."""

from collections.abc import Sequence
from typing import Annotated

import anyio
from pydantic import BaseModel, Field, StringConstraints

from ...chat.posts import MAX_TEXT_CHARS
from ...common import clock
from ...ledger import outbox
from ...relay import history
from ...relay.errors import RelayError
from ...relay.events import MESSAGE_KINDS
from .. import prompt_writer
from ..posts.delivery import wait_for_delivery
from .tool import AnyTool, Result, Tool, ToolContext, tool_result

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


async def send_message(context: ToolContext, call: Send) -> Result:
    if not (text := call.text.strip()):
        return tool_result("bad_arguments", failed=True, problem="text: it is empty")
    contents = [draft.content for draft in context.replier.composer.message(text)]
    if all(content in context.sent for content in contents):
        context.turn.on_sent(call.text, clock.monotonic())
        return tool_result("repeat")
    if len(context.sent) >= MAX_SENDS:
        return tool_result("too_many", failed=True, limit=MAX_SENDS)
    context.sent += contents
    numbers = await context.runtime.post(context.replier.message(text))
    with anyio.move_on_after(_RELAY_WAIT_S) as timeout:
        await wait_for_delivery(context.runtime.ledger, context.runtime.pubkey, numbers)
    if await context.runtime.ledger.read(outbox.any_refused, numbers):
        context.sent = [content for content in context.sent if content not in contents]
        return tool_result("refused", failed=True)
    if warnings := context.replier.warn_of_absent(text):
        await context.runtime.post(warnings)
    context.turn.on_sent(call.text, clock.monotonic())
    return tool_result("queued" if timeout.cancelled_caught else "sent")


async def read_thread(context: ToolContext, call: Read) -> Result:
    transcript = await prompt_writer.read_thread(
        context.runtime.ledger, context.runtime.connection, context.replier.thread, call.limit
    )
    if not transcript.messages and not transcript.complete:
        return tool_result("unreachable", failed=True)
    return Result(context.runtime.prompt_writer.transcript(transcript, in_full=True))


async def search_messages(context: ToolContext, call: Search) -> Result:
    """Search here rather than by NIP-50, which many relays lack and Buzz leaves to a sidecar."""
    link, channel = context.runtime.connection.current, context.replier.thread.channel
    if link is None:
        return tool_result("unreachable", failed=True)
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
        return tool_result("unreachable", failed=True)
    if not found:
        return tool_result("no_match")
    return Result(context.runtime.prompt_writer.messages(reversed(found[: call.limit])))


async def stay_silent(context: ToolContext, call: Silence) -> Result:
    context.turn.on_silence(call.reason[:500])
    return tool_result("silent")


TOOLS: Sequence[AnyTool] = (
    Tool("send_message", Send, send_message),
    Tool("read_thread", Read, read_thread, read_only=True),
    Tool("search_messages", Search, search_messages, read_only=True),
    Tool("stay_silent", Silence, stay_silent, read_only=True),
)
