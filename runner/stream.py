"""Hands a session's activity to its readers. No reader can delay the session."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import anyio
from anyio.streams.memory import MemoryObjectReceiveStream, MemoryObjectSendStream

from ..common.logs import log
from ..common.redaction import Redactor
from ..common.text import one_line
from ..proxy.forms import Form
from ..proxy.frames import Message
from ..proxy.guards.calls import ToolCall
from ..proxy.guards.turn import Turn
from ..proxy.session import Observer
from .acp_updates import UpdateTranslator
from .activity import UNSUPPORTED, Activity, File, Notice, Question

BACKLOG = 1000
"""A reader that is this many items behind misses the next ones."""


@dataclass(eq=False)
class Reader:
    """One subscriber's queue of items, and a count of those dropped because it was full."""

    kinds: Collection[type[Activity]]
    items: MemoryObjectReceiveStream[Activity]
    missed: int = 0


class ActivityStream(Observer):
    """Observes an ACP session, and sends each item to the readers that subscribed to its kind."""

    def __init__(self, redact: Redactor) -> None:
        self._translator = UpdateTranslator(redact)
        self._readers: dict[Reader, MemoryObjectSendStream[Activity]] = {}

    @contextmanager
    def subscribe(self, *kinds: type[Activity]) -> Iterator[Reader]:
        sender, items = anyio.create_memory_object_stream[Activity](BACKLOG)
        reader = Reader(kinds, items)
        with sender, items:
            self._readers[reader] = sender
            self._update_subscribed_kinds()
            try:
                yield reader
            finally:
                del self._readers[reader]
                self._update_subscribed_kinds()

    def on_update(self, update: Message, turn: Turn | None) -> None:
        self._publish(self._translator.translate(update, turn))

    def on_question(self, question: ToolCall | Form) -> None:
        text = question.message if isinstance(question, Form) else question.title
        self._publish([*self._translator.flush(), Question(self._translator.clean(text))])

    def on_turn_end(self) -> None:
        self._publish(self._translator.flush())

    def on_unsupported(self, what: str) -> None:
        self._publish([Notice(UNSUPPORTED, self._translator.clean(what))])

    def _publish(self, items: Iterable[Activity]) -> None:
        for item in items:
            if type(item) not in self._translator.subscribed_kinds:
                _log_unread(item)
            for reader, sender in self._readers.items():
                try:
                    if type(item) in reader.kinds:
                        sender.send_nowait(item)
                except (anyio.WouldBlock, anyio.BrokenResourceError):
                    reader.missed += 1

    def _update_subscribed_kinds(self) -> None:
        self._translator.subscribed_kinds = {
            kind for reader in self._readers for kind in reader.kinds
        }


def _log_unread(item: Activity) -> None:
    """Log an item that nobody reads. The level is error, since commands show nothing lower."""
    if isinstance(item, File):
        log.error("agent.file_not_shown", name=one_line(item.name, 200))
    elif isinstance(item, Notice) and item.is_problem:
        log.error("agent.problem", severity=item.severity, what=one_line(item.text, 200))
