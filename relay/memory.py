"""Reads the memory that an agent kept on a Buzz relay, encrypted to its owner (NIP-AE)."""

import hmac
import json
import re
from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

import coincurve

from .errors import Refused
from .events import Event, Filter, Kind
from .keys import SecretKey
from .link import Link

CORE = "core"

_SLUG = re.compile(r"core|mem(/[a-z0-9][a-z0-9_-]{0,63})+")
_MAX_SLUG_BYTES = 255


class Memory(NamedTuple):
    entries: dict[str, str | None]
    """By slug: `core` first, and then the newest first. None marks an entry that was deleted."""
    unreadable: int
    """How many events were not valid records."""


async def fetch(link: Link, owners: Collection[str]) -> list[Event]:
    """Return the records that the link's key wrote for any of these owners."""
    size, found = link.dialect.page_size, dict[str, Event]()
    query: Filter = {"kinds": [Kind.MEMORY], "authors": [link.identity.key.pubkey], "limit": size}
    while page := await link.query(query):
        found |= {event.id: event for event in page}
        oldest = page[0].created_at
        if oldest >= query.get("until", oldest + 1):
            if len(page) >= size:
                raise Refused("error: one second holds more records than the relay will send")
            break
        query["until"] = oldest
    return [event for event in found.values() if event.value("p") in owners]


def decrypt(key: SecretKey, events: Iterable[Event]) -> Memory:
    """The newest valid record of each slug counts. Within one second, the lowest id does."""
    entries, unreadable = dict[str, str | None](), 0
    for event in sorted(events, key=lambda event: (-event.created_at, event.id)):
        if entry := _entry(key, event):
            entries.setdefault(*entry)
        else:
            unreadable += 1
    return Memory(dict(sorted(entries.items(), key=lambda entry: entry[0] != CORE)), unreadable)


def _entry(key: SecretKey, event: Event) -> tuple[str, str | None] | None:
    owners = event.values("p")
    if (event.kind, event.pubkey, len(owners)) != (Kind.MEMORY, key.pubkey, 1):
        return None
    match _body(key, owners[0], event.content):
        case {"slug": "core", "profile": str(profile)}:
            entry: tuple[str, str | None] = (CORE, profile)
        case {"slug": str(slug), "value": str() | None as value} if slug != CORE:
            entry = (slug, value)
        case _:
            return None
    is_slug = _SLUG.fullmatch(entry[0]) and len(entry[0]) <= _MAX_SLUG_BYTES
    return entry if is_slug and event.values("d") == [_address(key, owners[0], entry[0])] else None


def _body(key: SecretKey, owner: str, ciphertext: str) -> object:
    import nostr_sdk  # slow to load, and most agents have no record to decrypt

    try:
        secret = nostr_sdk.SecretKey.parse(key.reveal()[1])
        text = nostr_sdk.nip44_decrypt(secret, nostr_sdk.PublicKey.parse(owner), ciphertext)
        return json.loads(text, object_pairs_hook=_without_repeats)
    except (nostr_sdk.NostrSdkError, ValueError, RecursionError):
        return None


def _without_repeats(members: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(found := dict(members)) < len(members):
        raise ValueError("a name is repeated")
    return found


def _address(key: SecretKey, owner: str, slug: str) -> str:
    """Derive a slug's `d` tag from NIP-44's conversation key, which nostr-sdk does not expose."""
    theirs = coincurve.PublicKey(b"\x02" + bytes.fromhex(owner))
    shared_x = theirs.multiply(bytes.fromhex(key.reveal()[1])).format()[1:]
    conversation_key = hmac.digest(b"nip44-v2", shared_x, "sha256")
    return hmac.digest(conversation_key, b"agent-memory/v1/d-tag\0" + slug.encode(), "sha256").hex()
