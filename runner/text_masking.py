"""Masks secrets in text that is cut short or comes in pieces, where one could be split."""

import re

from ..common.redaction import Redactor
from ..common.text import well_formed, without_middle
from .activity import MAX_CHARS

# A text is cut this far past its limit before redaction, so that no secret is left half cut.
_MARGIN = 16_384
_LEAST_PIECE = 512  # searching for secrets after every few characters would cost too much
# `grep --color` puts such codes inside a word, where they would keep a secret from being found.
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
_UNFINISHED_CODE = re.compile(r"\x1b(\[[0-9;?]{0,30})?\Z")


def masked_start(redact: Redactor, text: str, limit: int = MAX_CHARS) -> str:
    return text and well_formed(redact(text[: limit + _MARGIN])[:limit])


def masked_ends(redact: Redactor, text: str, limit: int = MAX_CHARS) -> str:
    return text and well_formed(without_middle(redact(_COLOUR_CODE.sub("", text)), limit))


class MaskedStream:
    """Takes a text in pieces, and gives back as much as is safe to show."""

    def __init__(self, redact: Redactor) -> None:
        self._redact = redact
        self._held = ""

    def add(self, piece: str) -> str:
        self._held = _COLOUR_CODE.sub("", self._held + piece)
        is_short = len(self._held) < _LEAST_PIECE and "\n" not in piece
        if is_short or _UNFINISHED_CODE.search(piece):
            return ""
        ready, self._held = self._redact.split(self._held)
        return well_formed(ready)

    def flush(self) -> str:
        held, self._held = self._held, ""
        return held and well_formed(self._redact(held))
