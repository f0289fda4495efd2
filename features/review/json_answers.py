"""Finds the JSON that a model was asked to end with, among whatever else it wrote. No I/O."""

import json
import re
from typing import Any

_READ_CHARS = 200_000
_MAX_TRIES = 500


def objects_with(key: str, text: str) -> list[dict[str, Any]]:
    """Return each outermost JSON object that has this key, in order."""
    text, decoder = text[-_READ_CHARS:], json.JSONDecoder(strict=False)
    found, end = [], 0
    for start in [match.start() for match in re.finditer(r'\{\s*"', text)][-_MAX_TRIES:]:
        if start >= end:
            try:
                value, end = decoder.raw_decode(text, start)
            except (ValueError, RecursionError):
                continue
            if key in value:
                found.append(value)
    return found
