"""Where the files of posts go: to Buzz's media host or, on the embedded relay, a folder of ours."""

import hashlib
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

import anyio

from ..common.text import one_line
from ..relay import images, media
from ..relay.detection import Relay
from ..relay.dialects import Dialect
from ..relay.events import Tag, is_hex
from ..relay.media import Attachment, Blob, NotUploaded, Unreadable
from ..relay.wire import Identity
from ..roster.loading import Roster

_ANY_TYPE = "application/octet-stream"


@dataclass(frozen=True)
class SentFile:
    name: str
    blob: Blob
    is_inline: bool = False
    """Clients draw it from its address."""

    @property
    def tag(self) -> Tag:
        blob = self.blob
        fields = {"url": blob.url, "m": blob.type, "x": blob.sha256, "size": blob.size}
        return ("imeta", *(f"{k} {v}" for k, v in fields.items()), f"filename {self.name}")

    @property
    def markdown(self) -> str:
        """Buzz's clients show a file only if the text names it in one of these forms."""
        return f"![image]({self.blob.url})" if self.is_inline else f"[{self.name}]({self.blob.url})"


@dataclass(frozen=True)
class FileStore:
    roster: Roster
    relay: Relay
    identity: Identity

    async def put(self, dialect: Dialect, name: str, data: bytes) -> SentFile:
        """Raise NotUploaded if the file cannot be delivered."""
        name = re.sub(r"[^\w.,+= -]", "_", one_line(name, 1000))[-60:] or "file"
        if self.roster.file.relay and not dialect.has_uploads:
            raise NotUploaded("this relay takes no files")
        if image_type := images.type_of(data):
            try:
                data = await anyio.to_thread.run_sync(images.without_metadata, data)
            except ValueError as error:
                raise NotUploaded(str(error)) from None
        media_type = image_type or _ANY_TYPE
        if not self.roster.file.relay:
            return SentFile(name, self._keep(name, data, media_type))
        blob = await media.upload(self.relay, self.identity, data, media_type)
        return SentFile(name, blob, is_inline=bool(image_type))

    async def get(self, attachment: Attachment) -> bytes:
        """Raise Unreadable if it cannot be had."""
        if self.roster.file.relay:
            return await media.download(self.relay, self.identity, attachment)
        return read_kept(self.roster, attachment.sha256)

    def _keep(self, name: str, data: bytes, media_type: str) -> Blob:
        sha256 = hashlib.sha256(data).hexdigest()
        try:
            _folder(self.roster).mkdir(mode=0o700, exist_ok=True)
            (_folder(self.roster) / sha256).write_bytes(data)
        except OSError as error:
            raise NotUploaded(f"it could not be stored ({error.strerror})") from None
        url = f"{self.roster.file.service.console_url}#/file/{sha256}/{quote(name)}"
        return Blob(url=url, sha256=sha256, size=len(data), type=media_type)


def read_kept(roster: Roster, sha256: str) -> bytes:
    with suppress(OSError):
        if is_hex(sha256):
            return (_folder(roster) / sha256).read_bytes()
    raise Unreadable("it is not among the files that beekeep keeps")


def prune_kept(roster: Roster, before: float) -> None:
    for path in _folder(roster).glob("*"):
        with suppress(FileNotFoundError):  # each agent's bridge prunes this folder
            if path.stat().st_mtime < before:
                path.unlink()


def _folder(roster: Roster) -> Path:
    return roster.state_dir / "files"
