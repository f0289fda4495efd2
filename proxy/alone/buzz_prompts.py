"""Reads, from a prompt that buzz-acp wrote, which thread and messages it is about."""

import re
from typing import NamedTuple

_ROOT = re.compile(r"^Thread root: ([0-9a-f]{64})$", re.MULTILINE)
_EVENT = re.compile(r"^Event ID: ([0-9a-f]{64})$", re.MULTILINE)


class Subject(NamedTuple):
    thread: str | None = None
    events: tuple[str, ...] = ()


def subject_of(prompt: str) -> Subject:
    events = list(_EVENT.finditer(prompt))
    # Only what precedes the first message is buzz-acp's own: an author could write such a line too.
    root = _ROOT.search(prompt, 0, events[0].start() if events else len(prompt))
    thread = root or next(iter(events), None)
    return Subject(thread[1] if thread else None, tuple(event[1] for event in events))
