"""Downloads a turn's images and files for the agent, or tells it why one is missing."""

import base64
import os
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ... import prompts
from ...chat.file_store import FileStore
from ...common.redaction import Redactor
from ...proxy.frames import Message
from ...relay import images, media
from ...relay.events import Event
from .. import prompt_writer

MAX_FILES = 10
MAX_IMAGE_BYTES = 3_750_000
"""Providers take 5 MB of base64."""
MAX_TEXT_BYTES = 20_000


class Attached(NamedTuple):
    notes: list[str]
    images: list[Message]


class AttachmentFolder:
    """A folder for one session's files, made when the first one comes."""

    def __init__(self, family: str) -> None:
        self._prefix = f"beekeep-{family}-"
        self._folder: Path | None = None

    @property
    def paths(self) -> list[Path]:
        return [self._folder] if self._folder else []

    def put(self, name: str, data: bytes) -> Path:
        self._folder = self._folder or Path(tempfile.mkdtemp(prefix=self._prefix))
        # The agent can write to this folder, so use a new name: an old one may be a symlink.
        descriptor, path = tempfile.mkstemp(f"-{name}", "", self._folder)
        with os.fdopen(descriptor, "wb") as file:
            file.write(data)
        return Path(path)

    def close(self) -> None:
        if self._folder:
            shutil.rmtree(self._folder, ignore_errors=True)

    def clear_leftovers(self) -> None:
        for folder in Path(tempfile.gettempdir()).glob(f"{self._prefix}*"):
            shutil.rmtree(folder, ignore_errors=True)


async def fetch(
    store: FileStore,
    redact: Redactor,
    files: AttachmentFolder,
    messages: Sequence[Event],
    *,
    takes_images: bool,
) -> Attached:
    """`messages` come oldest first. If there are too many files, the latest are kept."""
    wanted = [each for message in reversed(messages) for each in media.attachments_of(message)]
    attached = Attached([], [])
    for attachment in wanted[:MAX_FILES]:
        try:
            data = await store.get(attachment)
            path = files.put(attachment.name, data)
        except (media.Unreadable, OSError) as error:
            attached.notes.append(_note("unread", name=attachment.name, why=error))
            continue
        # By content: after one image of the wrong type, a provider refuses the whole session.
        kind = images.type_of(data)
        if kind and takes_images and len(data) <= MAX_IMAGE_BYTES:
            encoded = base64.b64encode(data).decode()
            attached.images.append({"type": "image", "mimeType": kind, "data": encoded})
        is_text = not kind and len(data) <= MAX_TEXT_BYTES and b"\0" not in data
        attached.notes.append(_note("saved", name=attachment.name, path=path))
        if is_text:
            text = prompt_writer.escape_elements(redact(data.decode(errors="replace")))
            attached.notes.append(f"<file>\n{text}\n</file>")
    if len(wanted) > MAX_FILES:
        attached.notes.append(_note("too_many", count=len(wanted) - MAX_FILES))
    return attached


def _note(label: str, **values: object) -> str:
    return prompts.line("notes/attachments", label, **values)
