"""The tools that every agent has. None lets a model pick where to post."""

from collections.abc import Sequence
from typing import Annotated

import anyio
from pydantic import BaseModel, Field, StringConstraints

from ...chat import finding
from ...chat.message_links import links_in
from ...chat.posts import MAX_TEXT_CHARS
from ...chat.threads import Thread
from ...common import clock
from ...ledger import outbox
from ...relay.errors import RelayError
from .. import prompt_writer
from ..posts.delivery import wait_for_delivery
from .tool import AnyTool, Result, Tool, ToolContext, tool_result

MAX_SENDS = 50
"""In one turn. More than this floods a thread, whatever the messages say."""

RELAY_WAIT_S = 20

Text = Annotated[str, StringConstraints(pattern=r"\S", max_length=MAX_TEXT_CHARS)]


class Send(BaseModel):
    text: Text


class Read(BaseModel):
    limit: Annotated[int, Field(ge=1, le=400)] = 100
    link: Annotated[str, StringConstraints(max_length=500)] = ""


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
    with anyio.move_on_after(RELAY_WAIT_S) as timeout:
        await wait_for_delivery(context.runtime.ledger, context.runtime.pubkey, numbers)
    if await context.runtime.ledger.read(outbox.any_refused, numbers):
        context.sent = [content for content in context.sent if content not in contents]
        return tool_result("refused", failed=True)
    if warnings := context.replier.warn_of_absent(text):
        await context.runtime.post(warnings)
    context.turn.on_sent(call.text, clock.monotonic())
    return tool_result("queued" if timeout.cancelled_caught else "sent")


async def read_thread(context: ToolContext, call: Read) -> Result:
    runtime = context.runtime
    thread = await _linked_thread(context, call.link) if call.link else context.replier.thread
    if isinstance(thread, Result):
        return thread
    transcript = await prompt_writer.read_thread(
        runtime.ledger, runtime.connection, thread, call.limit
    )
    if not transcript.messages and not transcript.complete:
        return tool_result("unreachable", failed=True)
    writer = await runtime.prompt_writer.with_names(runtime.connection.current, transcript.messages)
    return Result(writer.transcript(transcript, in_full=True))


async def _linked_thread(context: ToolContext, text: str) -> Thread | Result:
    """Return the thread of a linked message, or what to tell the model instead."""
    link, wanted = context.runtime.connection.current, links_in(text)[:1]
    if not wanted:
        return tool_result("bad_link", failed=True)
    if link is None:
        return tool_result("unreachable", failed=True)
    try:
        found = await finding.by_links(link, context.replier.thread.channel, wanted)
    except RelayError:
        return tool_result("unreachable", failed=True)
    if not found.posts:
        return tool_result("out_of_reach", failed=True)
    root, parent = link.dialect.lineage(found.posts[0])
    return Thread(wanted[0].channel, root or parent or wanted[0].id)


async def search_messages(context: ToolContext, call: Search) -> Result:
    runtime, asking = context.runtime, context.replier.thread.channel
    link, has_search = runtime.connection.current, runtime.connection.relay.has_search
    if link is None:
        return tool_result("unreachable", failed=True)
    others = [channel.id for channel in runtime.channels.values() if not channel.direct]
    try:
        found = await finding.by_words(
            link, asking, others, call.query, call.limit, has_search=has_search
        )
    except RelayError:
        return tool_result("unreachable", failed=True)
    if not found.posts:
        return tool_result("no_match")
    writer = await runtime.prompt_writer.with_names(link, found.posts)
    return Result(writer.found(found))


async def stay_silent(context: ToolContext, call: Silence) -> Result:
    context.turn.on_silence(call.reason[:500])
    return tool_result("silent")


TOOLS: Sequence[AnyTool] = (
    Tool("send_message", Send, send_message),
    Tool("read_thread", Read, read_thread, read_only=True),
    Tool("search_messages", Search, search_messages, read_only=True),
    Tool("stay_silent", Silence, stay_silent, read_only=True),
)
