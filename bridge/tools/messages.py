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
from .. import prompt_writer
from .context import ToolContext
from .protocol import Result, Tool, tool_result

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
        context.turn.on_sent(call.text, time.monotonic())
        return tool_result("repeat")
    if len(context.sent) >= MAX_SENDS:
        return tool_result("too_many", failed=True, limit=MAX_SENDS)
    context.sent += contents
    numbers = await context.outbox.add(context.replier.message(text))
    with anyio.move_on_after(_RELAY_WAIT_S) as clock:
        await context.outbox.wait_for(numbers)
    if await context.runtime.ledger.read(outbox.any_refused, numbers):
        context.sent = [content for content in context.sent if content not in contents]
        return tool_result("refused", failed=True)
    if remarks := context.replier.unheard(text):
        await context.outbox.add(remarks)
    context.turn.on_sent(call.text, time.monotonic())
    return tool_result("queued" if clock.cancelled_caught else "sent")


async def read_thread(context: ToolContext, call: Read) -> Result:
    transcript = await prompt_writer.read(
        context.runtime, context.replier.composer.thread, call.limit
    )
    if not transcript.messages and not transcript.complete:
        return tool_result("unreachable", failed=True)
    return Result(prompt_writer.PromptWriter(context.runtime).transcript(transcript, in_full=True))


async def search_messages(context: ToolContext, call: Search) -> Result:
    """Search here rather than by NIP-50, which many relays lack and Buzz leaves to a sidecar."""
    link, channel = context.runtime.connection.current, context.replier.composer.thread.channel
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
    return Result(
        prompt_writer.PromptWriter(context.runtime).messages(reversed(found[: call.limit]))
    )


async def stay_silent(context: ToolContext, call: Silence) -> Result:
    context.turn.on_silence(call.reason[:500])
    return tool_result("silent")


TOOLS: Mapping[str, Tool[ToolContext]] = {
    "send_message": Tool(Send, send_message),
    "read_thread": Tool(Read, read_thread, read_only=True),
    "search_messages": Tool(Search, search_messages, read_only=True),
    "stay_silent": Tool(Silence, stay_silent, read_only=True),
}
