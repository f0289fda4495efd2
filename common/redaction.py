"""Keeps secrets out of posts, logs and the ledger."""

import json
import os
import re
from base64 import b64encode
from collections.abc import Iterable, Mapping
from urllib.parse import unquote, unquote_to_bytes

from .network import PROXY_ADDRESSES

MASK = "[redacted]"

_NSEC = re.compile(r"nsec1[02-9ac-hj-np-z]{20,}", re.IGNORECASE)
_SECRET_NAME = re.compile(r"KEY|TOKEN|SECRET|PASSWORD|CREDENTIAL", re.IGNORECASE)
_LOGIN = re.compile(r"(?:\w+://)?+(?P<login>[^:]*:(?P<password>.+))@(?P<host>[^@]*)")
_NSEC_CHARS = 63
_SHORTEST = 8  # masking anything shorter would mangle ordinary words
_SHORTEST_LINE = 16
_CUT = "…"


class Redactor:
    """Masks the secrets that it was given, our proxy's password, and anything like an nsec."""

    def __init__(self, secrets: Iterable[str] = ()) -> None:
        self._secrets: list[str] = []
        # Any library that connects may quote the proxy's address in an error.
        self.add([*secrets, *proxy_secrets(os.environ)])

    def add(self, secrets: Iterable[str]) -> None:
        """Mask these too. None is ever dropped: a running agent may still hold an old one."""
        spellings = {each for s in secrets if len(s) >= _SHORTEST for each in _spellings(s)}
        # Longest first, in case one secret contains another.
        self._secrets = sorted(spellings.union(self._secrets), key=len, reverse=True)

    def __call__(self, text: str) -> str:
        for secret in self._secrets:
            text = text.replace(secret, MASK)
        if _CUT in text:
            *cut_short, last = text.split(_CUT)
            text = _CUT.join([*map(self._mask_end, cut_short), last])
        return _NSEC.sub(MASK, text)

    def _mask_end(self, text: str) -> str:
        """Mask the start of a secret, where a text was shortened in the middle of one."""
        for secret in self._secrets:
            at = text.rfind(secret[:_SHORTEST], -len(secret))
            if at >= 0 and secret.startswith(text[at:]):
                return text[:at] + MASK
        return text

    def split(self, text: str) -> tuple[str, str]:
        """For a text that goes on: return its start, masked, and the end that has to wait."""
        longest = max([_NSEC_CHARS, *map(len, self._secrets[:1])])
        cut = max(0, len(text) - longest)
        patterns = [_NSEC, *(re.compile(re.escape(secret)) for secret in self._secrets)]
        spans = [m.span() for each in patterns for m in each.finditer(text, max(0, cut - longest))]
        for start, end in sorted(spans, reverse=True):
            cut = start if start < cut < end else cut
        return self(text[:cut]), text[cut:]


def _spellings(secret: str) -> list[str]:
    """A secret may be shown inside JSON, or line by line in a diff or a quotation."""
    lines = (line.strip() for line in secret.splitlines())
    in_json = json.dumps(secret, ensure_ascii=False)[1:-1]
    return [secret, in_json, *(line for line in lines if len(line) >= _SHORTEST_LINE)]


def secret_values(environment: Mapping[str, str]) -> list[str]:
    """Pick proxy passwords, and the variables that are named as a secret and hold no path."""
    named = [
        value
        for name, value in environment.items()
        if _SECRET_NAME.search(name) and not (value.startswith("/") and value.count("/") > 1)
    ]
    return [*named, *proxy_secrets(environment)]


def proxy_secrets(environment: Mapping[str, str]) -> list[str]:
    """Return each spelling of a proxy's password that a program might print."""
    spellings: list[str] = []
    for name in PROXY_ADDRESSES:
        if found := _LOGIN.fullmatch(environment.get(name, "").strip().rstrip("/")):
            password, header = found["password"], b64encode(unquote_to_bytes(found["login"]))
            # With its host, even a password that is too short to mask alone is masked.
            spellings += (f"{password}@{found['host']}", password, unquote(password))
            spellings.append(header.decode())
    return spellings
