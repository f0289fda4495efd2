"""Reads activity frames as Buzz Desktop does, with the owner's key."""

import json

import nostr_sdk


def items_in(frame, owner):
    secret = nostr_sdk.SecretKey.parse(owner.reveal()[1])
    sender = nostr_sdk.PublicKey.parse(frame["pubkey"])
    body = json.loads(nostr_sdk.nip44_decrypt(secret, sender, frame["content"]))
    return body["payload"]["events"] if body["kind"] == "batch" else [body]


def panel_of(buzz, owner):
    frames = (event for event in buzz.ephemeral if event["kind"] == 24200)
    return [item for frame in frames for item in items_in(frame, owner)]
