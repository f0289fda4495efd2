"""Nostr events (NIP-01): signing ours, and checking everyone else's strictly."""

import hashlib
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from typing import Any, TypeGuard

from ..common import clock
from ..common.text import well_formed
from .keys import SecretKey, verify

Tag = tuple[str, ...]
Filter = dict[str, Any]

MAX_EVENT_BYTES = 512 * 1024
"""Twice the largest content that Buzz stores."""

_ENCODER = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False)
_HEX = re.compile(r"[0-9a-f]+")


class Kind(IntEnum):
    PROFILE = 0
    DELETION = 5
    REACTION = 7
    MESSAGE = 9
    PUT_USER = 9000
    REMOVE_USER = 9001
    DELETE_EVENT = 9005
    AGENT_RECORD = 10100
    PRESENCE = 20001
    TYPING = 20002
    AUTH = 22242
    ACTIVITY_FRAME = 24200
    MEDIA_AUTH = 24242
    MEMORY = 30174
    OWNED_AGENT_RECORD = 30177
    CHANNEL = 39000
    MEMBERS = 39002
    RICH_MESSAGE = 40002
    EDIT = 40003
    DIFF = 40008
    CANVAS = 40100
    OPEN_DM = 41010
    MEMBER_ADDED = 44100
    MEMBER_REMOVED = 44101
    FORUM_POST = 45001
    FORUM_COMMENT = 45003


FORUM_KINDS = (Kind.FORUM_POST, Kind.FORUM_COMMENT)
MESSAGE_KINDS = (Kind.MESSAGE, Kind.RICH_MESSAGE, *FORUM_KINDS)
DELETION_KINDS = (Kind.DELETION, Kind.DELETE_EVENT)
CHANGE_KINDS = (Kind.EDIT, *DELETION_KINDS)


class InvalidEvent(ValueError):
    """Says what is wrong, without quoting the event."""


@dataclass(frozen=True, slots=True)
class Event:
    id: str
    pubkey: str
    created_at: int
    kind: int
    tags: tuple[Tag, ...]
    content: str
    sig: str

    @classmethod
    def parse(cls, raw: object) -> "Event":
        """Check the types, the size, the id and the signature of an event from outside."""
        if not isinstance(raw, dict):
            raise InvalidEvent("it is not an object")
        for name, digits in (("id", 64), ("pubkey", 64), ("sig", 128)):
            if not is_hex(raw.get(name), digits):
                raise InvalidEvent(f"its {name} is not {digits} lower-case hex digits")
        for name, bound in (("created_at", 2**37), ("kind", 2**16)):
            if type(raw.get(name)) is not int or not 0 <= raw[name] < bound:
                raise InvalidEvent(f"its {name} is not a whole number in range")
        if not isinstance(raw.get("content"), str):
            raise InvalidEvent("its content is not text")
        if not _is_tag_list(raw.get("tags")):
            raise InvalidEvent("its tags are not lists of text")
        event = cls._build(raw)
        digest = _digest(event.pubkey, event.created_at, event.kind, event.tags, event.content)
        if digest.hex() != event.id:
            raise InvalidEvent("its id does not match its content")
        if not _verify_once(event.pubkey, digest, event.sig):
            raise InvalidEvent("its signature is wrong")
        return event

    @classmethod
    def from_stored(cls, text: str) -> "Event":
        """Read back the JSON of an event that was checked before it was stored."""
        return cls._build(json.loads(text))

    @classmethod
    def _build(cls, raw: dict[str, Any]) -> "Event":
        tags = tuple(map(tuple, raw["tags"]))
        return cls(
            raw["id"],
            raw["pubkey"],
            raw["created_at"],
            raw["kind"],
            tags,
            raw["content"],
            raw["sig"],
        )

    @property
    def draft(self) -> "Draft":
        return Draft(self.kind, self.tags, self.content)

    @property
    def reply_kind(self) -> Kind:
        return Kind.FORUM_COMMENT if self.kind in FORUM_KINDS else Kind.MESSAGE

    def to_json(self) -> str:
        return compact({name: getattr(self, name) for name in self.__slots__})

    def tags_named(self, name: str) -> Iterator[Tag]:
        """Yield the tags of that name that have a value."""
        return (tag for tag in self.tags if len(tag) > 1 and tag[0] == name)

    def values(self, name: str) -> list[str]:
        return [tag[1] for tag in self.tags_named(name)]

    def value(self, name: str) -> str | None:
        return next((tag[1] for tag in self.tags_named(name)), None)


@dataclass(frozen=True, slots=True)
class Draft:
    """An event that has no author or time yet."""

    kind: int
    tags: tuple[Tag, ...] = ()
    content: str = ""

    def sign(self, key: SecretKey, at: float | None = None) -> Event:
        created_at = int(clock.now() if at is None else at)
        content = well_formed(self.content)
        digest = _digest(key.pubkey, created_at, self.kind, self.tags, content)
        signature = key.sign(digest)
        return Event(
            digest.hex(), key.pubkey, created_at, int(self.kind), self.tags, content, signature
        )


def is_hex(value: object, digits: int = 64) -> TypeGuard[str]:
    return isinstance(value, str) and len(value) == digits and bool(_HEX.fullmatch(value))


def compact(value: object) -> str:
    return _ENCODER.encode(value)


def _is_tag_list(tags: object) -> bool:
    return isinstance(tags, list) and all(
        isinstance(tag, list) and all(isinstance(part, str) for part in tag) for tag in tags
    )


def _digest(pubkey: str, created_at: int, kind: int, tags: tuple[Tag, ...], content: str) -> bytes:
    try:
        data = compact([0, pubkey, created_at, kind, tags, content]).encode()
    except UnicodeEncodeError:
        raise InvalidEvent("it holds half of a surrogate pair") from None
    if len(data) > MAX_EVENT_BYTES:
        raise InvalidEvent(f"it is larger than {MAX_EVENT_BYTES // 1024} KiB")
    return hashlib.sha256(data).digest()


# Every agent in a process receives the same events, and every sweep reads them again.
_verify_once = lru_cache(maxsize=4096)(verify)
