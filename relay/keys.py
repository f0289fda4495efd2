"""Keys and signatures, with all the checking. Errors here never repeat their input.

Of pynostr this uses only the bech32 codec. Its key classes ignore a prefix (so they make a secret
out of an npub), accept wrong lengths and bech32m, print a secret when asked for a string, and load
11 MB of other libraries. coincurve, which they wrap, signs and verifies.
"""

import re
import secrets

from coincurve import PrivateKey, PublicKeyXOnly
from pynostr import bech32

_HEX_KEY = re.compile(r"[0-9a-fA-F]{64}")
_FIELD_PRIME = 2**256 - 2**32 - 977


class SecretKey:
    """Signs. Nothing prints it: `reveal` is the one way to its text."""

    def __init__(self, secret: bytes) -> None:
        self._key = PrivateKey(secret)
        self.pubkey: str = self._key.public_key_xonly.format().hex()

    @classmethod
    def generate(cls) -> "SecretKey":
        return cls(secrets.token_bytes(32))

    @classmethod
    def parse(cls, text: str) -> "SecretKey":
        """Read an nsec or hex key. Raise ValueError with the remedy as its text."""
        prefix, data = _decode(text)
        if prefix in ("npub", "nprofile"):
            raise ValueError("This is a public key. Give the secret one, which starts with nsec1")
        if prefix in ("nsec", "hex") and len(data) == 32:
            try:
                return cls(data)
            except ValueError:
                pass  # zero, or past the order of the curve
        raise ValueError("Give one secret key: nsec1… or 64 hex digits")

    def sign(self, digest: bytes) -> str:
        return self._key.sign_schnorr(digest).hex()

    def reveal(self) -> tuple[str, str]:
        """Return the secret as an nsec and in hex."""
        return _encode("nsec", self._key.secret), self._key.secret.hex()

    def __repr__(self) -> str:
        return f"SecretKey(for {self.pubkey[:8]})"


def parse_pubkey(text: str) -> str:
    """Read an npub, nprofile or hex key as lower-case hex. Raise ValueError with the remedy."""
    prefix, data = _decode(text)
    if "nsec1" in text.lower():
        raise ValueError(
            "This is a secret key. Put the public one here, which starts with npub1, "
            "and replace the secret if others can read this file"
        )
    if prefix == "nprofile":
        data = _subject(data)
    if prefix not in ("npub", "nprofile", "hex") or len(data) != 32 or not _on_curve(data):
        raise ValueError("Give a public key, copied whole: npub1… or 64 hex digits")
    return data.hex()


def parse_event_id(text: str) -> str | None:
    """Read an id as clients copy it: note1… or nevent1…"""
    prefix, data = _decode(text)
    data = _subject(data) if prefix == "nevent" else data
    return data.hex() if prefix in ("note", "nevent") and len(data) == 32 else None


def npub(pubkey: str) -> str:
    return _encode("npub", bytes.fromhex(pubkey))


def verify(pubkey: str, digest: bytes, signature: str) -> bool:
    try:
        return PublicKeyXOnly(bytes.fromhex(pubkey)).verify(bytes.fromhex(signature), digest)
    except ValueError:
        return False


def _encode(prefix: str, data: bytes) -> str:
    return str(bech32.bech32_encode(prefix, bech32.convertbits(data, 8, 5), bech32.Encoding.BECH32))


def _decode(text: str) -> tuple[str | None, bytes]:
    text = text.strip().removeprefix("nostr:")
    if _HEX_KEY.fullmatch(text):
        return "hex", bytes.fromhex(text)
    prefix, groups, encoding = bech32.bech32_decode(text)
    if encoding is not bech32.Encoding.BECH32:
        return None, b""
    return prefix, bytes(bech32.convertbits(groups, 5, 8, False) or ())


def _subject(records: bytes) -> bytes:
    """Find the key or id among the type-length-value records of an nprofile or nevent (NIP-19)."""
    while len(records) >= 2:
        value, rest = records[2 : 2 + records[1]], records[2 + records[1] :]
        if records[0] == 0:
            return value
        records = rest
    return b""


def _on_curve(key: bytes) -> bool:
    x = int.from_bytes(key)
    return x < _FIELD_PRIME and pow(x**3 + 7, (_FIELD_PRIME - 1) // 2, _FIELD_PRIME) == 1
