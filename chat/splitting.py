"""Cuts a long text into parts that fit a relay, at the gentlest break in reach."""

import bisect
import re

from ..relay.events import compact

_FENCE = re.compile(r"^ {0,3}(`{3,8}|~{3,8})([\w+#-]{0,20})", re.MULTILINE)
_FENCE_ROOM = 48  # for closing a code block in one part and opening it again in the next


def wire_size(text: str) -> int:
    """Count bytes as they travel: in JSON a quote takes two and a control character six."""
    return len(compact(text).encode()) - 2


def split(text: str, limit: int) -> list[str]:
    """Return parts of at most `limit` bytes. Only white space at a cut is lost."""
    parts = []
    while len(text) > limit or wire_size(text) > limit:
        cut = _cut(text[:limit], limit - _FENCE_ROOM)
        part, text = text[:cut].rstrip(), text[cut:].lstrip("\n")
        if fence := _open_fence(part):
            part, text = f"{part}\n{fence[1]}", f"{fence[1]}{fence[2]}\n{text}"
        parts.append(part)
    return [part for part in (*parts, text) if part.strip()]


def _cut(text: str, limit: int) -> int:
    fits = bisect.bisect_right(range(len(text) + 1), limit, key=lambda n: wire_size(text[:n])) - 1
    for gap in ("\n\n", "\n", " "):
        if (at := text.rfind(gap, fits // 2, fits)) > 0:
            return at + len(gap)
    return fits


def _open_fence(text: str) -> re.Match[str] | None:
    opened = None
    for fence in _FENCE.finditer(text):
        if opened is None:
            opened = fence
        elif fence[1].startswith(opened[1]) and not fence[2]:
            opened = None
    return opened
