"""The key files that a roster names."""

import os
from dataclasses import dataclass
from pathlib import Path

from ..relay.attestation import parse_attestation
from ..relay.keys import SecretKey
from ..relay.wire import Identity
from .source import Source, read_text


@dataclass(frozen=True)
class KeySlot:
    """Where one identity's key is, and what the roster says about it."""

    source: Source
    place: tuple[str, ...]
    name: str
    path: Path
    named: bool
    """The roster gives the path; it is not just the default."""
    credentials: Path | None = None
    claimed_pubkey: str | None = None
    auth_tag: object = None

    @property
    def credential_name(self) -> str:
        return "key-" + "-".join(self.place)

    @property
    def file(self) -> Path:
        """Return systemd's copy of the key if this unit was given one, else the file itself."""
        copy = self.credentials / self.credential_name if self.credentials else None
        return copy if copy and copy.exists() else self.path

    @property
    def missing(self) -> bool:
        return not self.claimed_pubkey and not os.path.lexists(self.file)

    def pubkey(self) -> str:
        return self.claimed_pubkey or self.key().pubkey

    def key(self) -> SecretKey:
        place = (*self.place, "key_file")
        try:
            text = read_text(self.file)
        except ValueError as error:
            raise self.source.error(
                place,
                f"names {self.file}, which cannot be read: {error}",
                remedy="Put the key there, or run `beekeep init` to make the missing ones",
            ) from None
        lines = [line for line in text.split("\n") if not line.lstrip().startswith("#")]
        try:
            key = SecretKey.parse("\n".join(lines))
        except ValueError as error:
            problem = f"names {self.file}, which holds no secret key"
            raise self.source.error(place, problem, remedy=str(error)) from None
        if self.claimed_pubkey not in (None, key.pubkey):
            raise self.source.error(
                (*self.place, "pubkey"),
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
            place = (*self.place, "auth_tag")
            raise self.source.error(place, "is wrong", remedy=str(error)) from None

    def create(self) -> None:
        """Write a new key that only its owner can read. Never overwrites."""
        try:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            descriptor = os.open(self.path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
        except OSError as error:
            raise self.source.error(
                (*self.place, "key_file"),
                f"names {self.path}, which cannot be written: {error.strerror}",
                remedy="Choose a folder that you can write to",
            ) from None
        with os.fdopen(descriptor, "w") as file:
            file.write(SecretKey.generate().reveal()[0] + "\n")
            file.flush()
            os.fsync(descriptor)
