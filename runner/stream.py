"""Hands a session's activity to its readers. No reader can delay the session."""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import anyio
from anyio.streams.memory import MemoryObjectReceiveStream, MemoryObjectSendStream

from ..common.logs import log
from ..common.redaction import Redactor
from ..common.text import one_line
from ..proxy.forms import Form
from ..proxy.frames import Message
from ..proxy.guards.calls import ToolCall
from ..proxy.guards.turn import Turn
from ..proxy.observer import Observer
from .acp_updates import UpdateTranslator
from .activity import MAX_LONG_CHARS, UNSUPPORTED, Activity, Answer, File, Notice, Prompt, Question
from .text_masking import masked_ends

BACKLOG = 1000
"""A reader that is this many items behind misses the next ones."""


@dataclass(eq=False)
class Reader:
    """One subscriber's queue of items, and a count of those dropped because it was full."""

    kinds: Collection[type[Activity]]
    items: MemoryObjectReceiveStream[Activity]
    missed: int = 0


class ActivityStream(Observer):
    """Observes an ACP session, and sends each item to its turn's recorder and to the readers."""

    def __init__(self, redact: Redactor) -> None:
        self._redact = redact
        self._translator = UpdateTranslator(redact)
        self._readers: dict[Reader, MemoryObjectSendStream[Activity]] = {}
        self._recorders = WeakKeyDictionary[Turn, Callable[[Activity], None]]()

    @contextmanager
    def subscribe(self, *kinds: type[Activity]) -> Iterator[Reader]:
        sender, items = anyio.create_memory_object_stream[Activity](BACKLOG)
        reader = Reader(kinds, items)
        with sender, items:
            self._readers[reader] = sender
            try:
                yield reader
            finally:
                del self._readers[reader]

    def record(self, turn: Turn, take: Callable[[Activity], None]) -> None:
        """Call `take` with every item of one turn, so that it misses none. It must not block."""
        self._recorders[turn] = take

    def on_prompt(self, text: str, turn: Turn) -> None:
        prompt = Prompt(masked_ends(self._redact, text, MAX_LONG_CHARS))
        self._publish([*self._translator.flush(), prompt], turn)

    def on_update(self, update: Message, turn: Turn | None) -> None:
        self._publish(self._translator.translate(update, turn), turn)

    def on_question(self, question: ToolCall | Form, turn: Turn) -> None:
        self._publish(self._translator.flush(), turn)
        if isinstance(question, ToolCall):
            self._publish(self._translator.calls.asked(question, is_answered=False), turn)
        else:
            texts = dict.fromkeys([question.message, *(field.text for field in question.fields)])
            self._publish([Question(self._translator.clean("\n".join(filter(None, texts))))], turn)

    def on_answer(self, question: ToolCall | Form, values: Message | None, turn: Turn) -> None:
        if isinstance(question, ToolCall):
            self._publish(self._translator.calls.asked(question, is_answered=True), turn)
        elif values is None:
            self._publish([Answer(None)], turn)
        else:
            text = "\n".join(map(str, values.values())) or "yes"
            self._publish([Answer(self._translator.clean(text))], turn)

    def on_turn_end(self, turn: Turn) -> None:
        self._publish([*self._translator.calls.end_turn(), *self._translator.flush()], turn)

    def on_unsupported(self, what: str, turn: Turn | None) -> None:
        self._publish([Notice(UNSUPPORTED, self._translator.clean(what))], turn)

    def _publish(self, items: Iterable[Activity], turn: Turn | None) -> None:
        take = self._recorders.get(turn) if turn else None
        for item in items:
            if take:
                take(item)
            readers = [reader for reader in self._readers if type(item) in reader.kinds]
            if not readers:
                _log_unread(item)
            for reader in readers:
                try:
                    self._readers[reader].send_nowait(item)
                except (anyio.WouldBlock, anyio.BrokenResourceError):
                    reader.missed += 1


def _log_unread(item: Activity) -> None:
    """Log an item that nobody reads. The level is error, since commands show nothing lower."""
    if isinstance(item, File):
        log.error("agent.file_not_shown", name=one_line(item.name, 200))
    elif isinstance(item, Notice) and item.is_problem:
        log.error("agent.problem", severity=item.severity, what=one_line(item.text, 200))
