"""Writes an agent's memory as buzz-acp does (NIP-AE)."""

import hmac
import json

import nostr_sdk
from pynostr.key import PrivateKey

from beekeep.relay.events import Draft


def record(key, owner, slug, text, *, at=None, body=None):
    """`body` replaces the JSON that `slug` and `text` would make."""
    secret = key.reveal()[1]
    body = body or json.dumps({"slug": slug, "profile" if slug == "core" else "value": text})
    shared = PrivateKey(bytes.fromhex(secret)).compute_shared_secret(owner)
    conversation_key = hmac.digest(b"nip44-v2", shared, "sha256")
    address = hmac.digest(conversation_key, f"agent-memory/v1/d-tag\0{slug}".encode(), "sha256")
    keys = nostr_sdk.SecretKey.parse(secret), nostr_sdk.PublicKey.parse(owner)
    content = nostr_sdk.nip44_encrypt(*keys, body, nostr_sdk.Nip44Version.V2)
    return Draft(30174, (("d", address.hex()), ("p", owner)), content).sign(key, at)
