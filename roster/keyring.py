"""The key and token files that a roster names."""

import os
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from ..common.errors import ConfigError
from ..common.text import without_comments
from ..relay.attestation import parse_attestation
from ..relay.keys import SecretKey
from ..relay.wire import Identity
from .source import Source, read_text

if TYPE_CHECKING:
    import httpx


@dataclass(frozen=True)
class SecretFile:
    source: Source
    place: tuple[str, ...]
    """The roster's table, and its key that names the file."""
    path: Path
    credentials: Path | None

    @property
    def credential_name(self) -> str:
        return ".".join(self.place)

    @property
    def file(self) -> Path:
        """Return systemd's copy if this unit was given one, else the file itself."""
        copy = self.credentials / self.credential_name if self.credentials else None
        return copy if copy and copy.exists() else self.path

    @property
    def is_our_token(self) -> bool:
        """Say whether we choose this token, and give it to those who send us webhooks."""
        return self.place[0] in ("alarms", "hooks") and self.place[-1] == "token_file"

    def read(self, remedy: str = "Put the secret in that file") -> str:
        try:
            return without_comments(read_text(self.file))
        except ValueError as error:
            raise self.error(f"which cannot be read: {error}", remedy=remedy) from None

    def read_token(self) -> str:
        or_init = ", or run `beekeep init`" if self.is_our_token else ""
        token = self.read(f"Put the token there{or_init}")
        if not re.fullmatch(r"[!-~]{8,}", token):
            raise self.error(
                "which holds no token", remedy="Write 8 or more characters, with no space"
            )
        return token

    def read_url(self) -> "httpx.URL":
        import httpx  # a bridge reads no URL, and does without this library

        try:
            url = httpx.URL(self.read("Put the URL in that file"))
        except httpx.InvalidURL:
            url = httpx.URL()
        if url.scheme not in ("http", "https") or not url.host:
            raise self.error("which holds no URL", remedy="Copy the whole URL into it, alone")
        return url

    def check(self) -> None:
        """Raise ConfigError unless it holds what its key says: a token, or a URL."""
        self.read_url() if self.place[-1].endswith("_url_file") else self.read_token()

    def write(self, secret: str) -> None:
        """Make the file so that only its owner can read it. Never overwrites."""
        try:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            descriptor = os.open(self.path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
        except OSError as error:
            remedy = "Choose a folder that you can write to"
            raise self.error(f"which cannot be written: {error.strerror}", remedy=remedy) from None
        with os.fdopen(descriptor, "w") as file:
            file.write(secret + "\n")
            file.flush()
            os.fsync(descriptor)

    def error(self, problem: str, *, remedy: str) -> ConfigError:
        return self.source.error(self.place, f"names {self.file}, {problem}", remedy=remedy)


@dataclass(frozen=True)
class KeySlot(SecretFile):
    """Where one identity's key is, and what the roster says about it."""

    name: str
    named: bool
    """The roster gives the path; it is not just the default."""
    claimed_pubkey: str | None = None
    auth_tag: object = None

    @property
    def table(self) -> tuple[str, ...]:
        return self.place[:-1]

    @property
    def missing(self) -> bool:
        return not self.claimed_pubkey and not os.path.lexists(self.file)

    @property
    def is_here(self) -> bool:
        """False for an identity that the roster knows only by its public key."""
        return self.named or not self.claimed_pubkey or os.path.lexists(self.file)

    def pubkey(self) -> str:
        return self.claimed_pubkey or self._pubkey_in_file

    @cached_property
    def _pubkey_in_file(self) -> str:
        """Read once, so that a running agent keeps its identity if its file is changed."""
        return self.key().pubkey

    def key(self) -> SecretKey:
        text = self.read("Put the key there, or run `beekeep init` to make the missing ones")
        try:
            key = SecretKey.parse(text)
        except ValueError as error:
            raise self.error("which holds no secret key", remedy=str(error)) from None
        if self.claimed_pubkey not in (None, key.pubkey):
            raise self.source.error(
                (*self.table, "pubkey"),
                f"is not the public half of {self.file}",
                remedy="Remove it, and beekeep will take it from that file",
            )
        return key

    def identity(self) -> Identity:
        key = self.key()
        if self.auth_tag is None:
            return Identity(self.name, key)
        try:
            return Identity(self.name, key, parse_attestation(self.auth_tag, key.pubkey))
        except ValueError as error:
            place = (*self.table, "auth_tag")
            raise self.source.error(place, "is wrong", remedy=str(error)) from None

    def create(self) -> None:
        self.write(SecretKey.generate().reveal()[0])
