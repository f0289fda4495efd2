"""Buzz's activity frames (NIP-AO): what an agent is doing, encrypted to its owner. Never stored."""

from collections.abc import Sequence
from typing import Any

from .events import Draft, Kind, compact
from .keys import SecretKey

Item = dict[str, Any]
"""One report in a frame, with the fields that Buzz's clients read."""

MAX_PLAIN_BYTES = 40_000
"""NIP-44 takes 65,535, but padding and base64 would make the event too large for some relays."""


def frame(key: SecretKey, owner: str, items: Sequence[Item]) -> Draft:
    import nostr_sdk  # slow to load, and most teams send no frames

    body = (
        items[0]
        if len(items) == 1
        else {**items[-1], "kind": "batch", "payload": {"events": items}}
    )
    content = nostr_sdk.nip44_encrypt(
        nostr_sdk.SecretKey.parse(key.reveal()[1]),
        nostr_sdk.PublicKey.parse(owner),
        compact(body),
        nostr_sdk.Nip44Version.V2,
    )
    tags = (("p", owner), ("agent", key.pubkey), ("frame", "telemetry"))
    return Draft(Kind.ACTIVITY_FRAME, tags, content)
