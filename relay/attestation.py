"""NIP-OA: an owner's signed statement that a key is their agent."""

import hashlib
import json

from .events import Tag, is_hex
from .keys import SecretKey, verify


def parse_attestation(value: object, agent: str) -> Tag:
    """Check an `auth` tag, given as a list or as JSON. Raise ValueError with the remedy."""
    if isinstance(value, str):
        try:
            value = json.loads(value)
        except ValueError:
            value = None
    match value:
        case ["auth", str(owner), str(conditions), str(signature)] if is_hex(owner):
            if owner != agent and verify(owner, _digest(agent, conditions), signature):
                return ("auth", owner, conditions, signature)
            raise ValueError(
                "This was not signed for this agent's key. Ask its owner for a new one"
            )
    raise ValueError('Write the whole tag: ["auth", OWNER, CONDITIONS, SIGNATURE]')


def attest(owner: SecretKey, agent: str) -> Tag:
    return ("auth", owner.pubkey, "", owner.sign(_digest(agent, "")))


def _digest(agent: str, conditions: str) -> bytes:
    return hashlib.sha256(f"nostr:agent-auth:{agent}:{conditions}".encode()).digest()
