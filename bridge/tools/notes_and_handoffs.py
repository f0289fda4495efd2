"""The tools that depend on an agent's own settings: its notes, and hand-offs to other channels."""

from typing import Annotated

from pydantic import BaseModel, StringConstraints

from ...chat.marks import Linked, NoticeReason
from ...chat.threads import Thread
from ...common.stored_keys import stored_key
from ...common.text import one_line
from ...ledger import notes, outbox
from ...relay.channels import find_channel
from ...roster.loading import Agent
from .message_tools import MAX_SENDS
from .tool import AnyTool, Result, Tool, ToolContext, tool_result

MAX_TASK_CHARS = 8000
"""A hand-off must fit one message, because that message starts the new thread."""


class Note(BaseModel):
    name: Annotated[str, StringConstraints(pattern=r"\S", max_length=80)]
    text: Annotated[str, StringConstraints(max_length=notes.MAX_CHARS)]


class HandOff(BaseModel):
    to: str
    channel: str
    text: Annotated[str, StringConstraints(pattern=r"\S", max_length=MAX_TASK_CHARS)]


def tools_for(agent: Agent) -> list[AnyTool]:
    """Each tool takes room in the prompt, so an agent is offered only those that it can use."""
    tools: list[AnyTool] = []
    if agent.table.notes:
        tools.append(Tool("save_note", Note, save_note))
    if agent.table.hand_off_channels:
        tools.append(Tool("hand_off", HandOff, hand_off))
    return tools


async def save_note(context: ToolContext, call: Note) -> Result:
    runtime = context.runtime
    name, text = (
        runtime.redact(one_line(each, notes.MAX_CHARS)) for each in (call.name, call.text)
    )
    if await runtime.ledger.write(notes.save, runtime.pubkey, name, text):
        return tool_result("noted")
    return tool_result("notes_full", failed=True, limit=notes.MAX_CHARS)


async def hand_off(context: ToolContext, call: HandOff) -> Result:
    runtime, here = context.runtime, context.replier
    names, home = runtime.agent.table.hand_off_channels, here.thread
    allowed = filter(None, (find_channel(runtime.channels.values(), name) for name in names))
    channel = find_channel(set(allowed), call.channel)
    takers = [
        m for m in runtime.roster.team.named([call.to.removeprefix("@")]) if m.kind == "agent"
    ]
    if not channel or not takers or takers[0].pubkey == runtime.pubkey:
        return tool_result("not_handed_off", failed=True, channels=", ".join(names))
    there = here.author.replying(Thread(channel.id, None), [], here.composer.chain)
    if there.members is not None and takers[0].pubkey not in there.members:
        return tool_result("not_handed_off", failed=True, channels=", ".join(names))
    once = f"linked/{here.ids[0]}/{stored_key(takers[0].pubkey, channel.id, call.text)}"
    if not await runtime.ledger.read(outbox.was_posted, once):
        if len(context.sent) >= MAX_SENDS:
            return tool_result("too_many", failed=True, limit=MAX_SENDS)
        text = f"@{takers[0].name} {call.text}"
        parts = there.message(text, also=[Linked(home.key, here.ids[-1]).tag], once=once)
        said = f"↗️ {runtime.name} handed this to {takers[0].name} in #{channel.name}."
        context.sent.append(parts[-1].event.content)
        await runtime.post([*parts, *here.notice(NoticeReason.HANDED_OFF, said)])
    context.handed_off = True
    return tool_result("handed_off")
