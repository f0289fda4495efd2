"""Sends an agent's files to its thread: those it names, those in its answer, and a long answer."""

import base64
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import PurePath
from typing import Annotated
from urllib.parse import unquote

import anyio
from pydantic import BaseModel, StringConstraints

from ...chat.file_store import SentFile
from ...chat.marks import NoticeReason
from ...common import clock
from ...common.text import digest, one_line, well_formed
from ...ledger import outbox
from ...relay.media import NotUploaded
from ...runner import launcher, own_files
from ...runner.activity import File
from ...runner.own_files import NotSendable
from ...runner.recorder import MAX_FILES
from ..posts import notices
from ..posts.delivery import wait_for_delivery
from .message_tools import RELAY_WAIT_S
from .tool import AnyTool, Result, Tool, ToolContext, tool_result

MOST_POSTS = 3
"""An answer that needs more becomes its opening and an attachment."""

_SHORTEST_POST_CHARS = 100


class SendFile(BaseModel):
    path: Annotated[str, StringConstraints(pattern=r"\S", max_length=4096)]
    text: Annotated[str, StringConstraints(max_length=4000)] = ""


async def send_file(context: ToolContext, call: SendFile) -> Result:
    name, text = PurePath(call.path).name, call.text.strip()
    if problem := await _send(context, name, partial(_read, context, call.path), text):
        return tool_result("file_not_sent", failed=True, problem=problem)
    context.turn.on_sent(text, clock.monotonic(), is_file=True)
    return tool_result("sent")


async def send_blocks(context: ToolContext, files: Sequence[File]) -> None:
    """Send the images and the links to local files that were part of what the agent said."""
    for file in files:
        if file.data:
            await _send(context, file.name, partial(_decode, file.data))
        elif file.uri.startswith(("file:", "/")):
            is_path = file.uri.startswith("/")
            path = file.uri if is_path else unquote(re.sub(r"^file:(//[^/]*)?", "", file.uri))
            await _send(context, PurePath(path).name, partial(_read, context, path))


async def as_attachment(context: ToolContext, answer: str) -> SentFile | None:
    """Upload an answer that needs too many posts. If that fails, it is posted in all its parts."""
    runtime, composer = context.runtime, context.replier.composer
    is_long = len(answer) > MOST_POSTS * _SHORTEST_POST_CHARS
    if is_long and len(composer.answer(answer)) > MOST_POSTS:
        with suppress(NotUploaded):
            data = runtime.redact(well_formed(answer)).encode()
            return await runtime.file_store.put(composer.dialect, "answer.md", data)
    return None


async def _send(
    context: ToolContext, name: str, read: Callable[[], bytes], text: str = ""
) -> str | None:
    """Return what went wrong, of which the thread has then been told."""
    runtime, replier, name = context.runtime, context.replier, context.runtime.redact(name)
    context.files_tried += 1
    try:
        if context.files_tried > MAX_FILES:
            raise NotSendable(f"a turn may send {MAX_FILES} files")
        data = await anyio.to_thread.run_sync(lambda: own_files.checked(read(), runtime.redact))
        file = await runtime.file_store.put(replier.author.dialect, name, data)
    except (NotSendable, NotUploaded) as error:
        if context.files_tried <= MAX_FILES + 1:
            notice = notices.file_not_sent(runtime.name, one_line(name, 100), str(error))
            once = f"file/{runtime.pubkey}/{replier.ids[-1]}/{digest(notice)}"
            await runtime.post(replier.quietly().notice(NoticeReason.FILE, notice, once=once))
        return str(error)
    posts = replier.message(f"{text}\n\n{file.markdown}".strip(), also=[file.tag])
    if all(post.event.content in context.sent for post in posts):
        return None
    context.sent += [post.event.content for post in posts]
    numbers = await runtime.post(posts)
    with anyio.move_on_after(RELAY_WAIT_S):
        await wait_for_delivery(runtime.ledger, runtime.pubkey, numbers)
    is_refused = await runtime.ledger.read(outbox.any_refused, numbers)
    return "the relay refused its message" if is_refused else None


def _read(context: ToolContext, path: str) -> bytes:
    return own_files.read(path, context.folders(), launcher.sandbox_of(context.runtime.roster))


def _decode(data: str) -> bytes:
    try:
        return base64.b64decode(data)
    except ValueError:
        raise NotSendable("its content is not valid base64") from None


TOOLS: Sequence[AnyTool] = (Tool("send_file", SendFile, send_file),)
