"""Chooses among an agent's advertised ways to log in. Pure."""

import re

from .frames import dig, dig_list, dig_text

_USES_A_KEY = re.compile(r"api.?key|token|\benv", re.IGNORECASE)
_NEEDS_A_PERSON = re.compile(
    r"browser|oauth|\bsso\b|device|chat.?gpt|terminal|gateway|(log|sign).?in with|\brun\b",
    re.IGNORECASE,
)


def unattended_method(initialized: object) -> str | None:
    """Return the id of a method that needs no browser and no terminal. One with a key wins."""
    usable = []
    for method in dig_list(initialized, "authMethods"):
        words = " ".join(dig_text(method, key) for key in ("id", "name", "description", "type"))
        is_interactive = dig(method, "_meta", "terminal-auth") or _NEEDS_A_PERSON.search(words)
        if dig_text(method, "id") and not is_interactive:
            usable.append((not _USES_A_KEY.search(words), dig_text(method, "id")))
    return min(usable, key=lambda each: each[0])[1] if usable else None
