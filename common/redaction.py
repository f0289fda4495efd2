"""Keeps secrets out of posts, logs and the ledger."""

import re
from collections.abc import Iterable, Mapping

MASK = "[redacted]"

_NSEC = re.compile(r"nsec1[02-9ac-hj-np-z]{20,}", re.IGNORECASE)
_SECRET_NAME = re.compile(r"KEY|TOKEN|SECRET|PASSWORD|CREDENTIAL", re.IGNORECASE)
_SHORTEST = 8  # masking anything shorter would mangle ordinary words


class Redactor:
    """Masks the secrets that it was given, and anything shaped like a Nostr secret key."""

    def __init__(self, secrets: Iterable[str] = ()) -> None:
        # Longest first, in case one secret contains another.
        self._secrets = sorted({s for s in secrets if len(s) >= _SHORTEST}, key=len, reverse=True)

    def __call__(self, text: str) -> str:
        for secret in self._secrets:
            text = text.replace(secret, MASK)
        return _NSEC.sub(MASK, text)


def secret_values(environment: Mapping[str, str]) -> list[str]:
    """Pick the variables whose names say that they hold a secret, and not its file's path."""
    return [
        value
        for name, value in environment.items()
        if _SECRET_NAME.search(name) and not (value.startswith("/") and value.count("/") > 1)
    ]
