"""Translates ACP's session updates into activity items. No I/O."""

from collections.abc import Iterator, Sequence

from ..common.redaction import Redactor
from ..proxy.extensions import opencode_plan
from ..proxy.frames import Message, dig, dig_list, dig_text
from ..proxy.guards.answer import name_of
from ..proxy.guards.turn import Turn
from ..proxy.settings import values_in
from .activity import (
    MAX_CHARS,
    MAX_ENTRIES,
    Activity,
    File,
    Mode,
    Notice,
    Plan,
    Text,
    Thought,
    Usage,
)
from .text_masking import MaskedStream, masked_start
from .tool_updates import ToolUpdates

_STREAMED: dict[str, type[Text | Thought]] = {
    "agent_message_chunk": Text,
    "agent_thought_chunk": Thought,
}
# These produce no item: the session handles them itself, or they echo what we sent.
_BOOKKEEPING = ("available_commands_update", "session_info_update", "user_message_chunk")


class UpdateTranslator:
    """Translates one session's updates, and redacts their text.

    The end of streamed text is held back until more comes or `flush`, since a secret can span two
    chunks.
    """

    def __init__(self, redact: Redactor) -> None:
        self.calls = ToolUpdates(redact)
        self._redact = redact
        self._streamed = MaskedStream(redact)
        self._streamed_kind: type[Text | Thought] = Text

    def translate(self, update: Message, turn: Turn | None) -> Iterator[Activity]:
        match kind := dig_text(update, "sessionUpdate"):
            case "agent_message_chunk" | "agent_thought_chunk":
                yield from self._chunk(_STREAMED[kind], update.get("content"))
            case "tool_call" | "tool_call_update":
                yield from self.flush() if kind == "tool_call" else ()
                yield from self._tool_call(update, turn)
            case "plan" | "plan_update":
                yield self._plan(dig_list(update, "entries") or dig_list(update, "plan", "entries"))
            case "usage_update":
                if spend := turn and turn.spend:
                    yield Usage(spend.tokens, spend.cost, spend.estimated)
            case "current_mode_update" | "config_option_update":
                yield from [Mode(self.clean(m))] if (m := values_in(update).get("mode")) else ()
            case "notice":
                words = filter(None, (dig_text(update, key) for key in ("title", "description")))
                severity = self.clean(dig_text(update, "severity")) or "info"
                yield Notice(severity, self.clean(": ".join(words)))
            case _ if kind not in _BOOKKEEPING:
                yield Notice("info", self.clean(f"it sent an update of kind {kind!r}"))

    def flush(self) -> Iterator[Activity]:
        return self._in_pieces(self._streamed.flush())

    def clean(self, text: str) -> str:
        return masked_start(self._redact, text)

    def _chunk(self, kind: type[Text | Thought], block: object) -> Iterator[Activity]:
        if dig(block, "type") not in ("text", None):
            yield self._file(block, is_for_people=kind is Text)
            return
        if kind is not self._streamed_kind:
            yield from self.flush()
            self._streamed_kind = kind
        yield from self._in_pieces(self._streamed.add(dig_text(block, "text")))

    def _tool_call(self, update: Message, turn: Turn | None) -> Iterator[Activity]:
        call = self.calls.merged(update, turn.record.calls if turn else {})
        yield from self.calls.updated(call, update)
        # Codex generates an image in such a call. Other calls' images are for the model to see.
        is_made = call.kind == "other" and not call.mcp_tool
        for each in dig_list(update, "content")[:MAX_ENTRIES]:
            if (block := dig(each, "content")) and dig(block, "type") != "text":
                yield self._file(block, is_for_people=is_made and dig(block, "type") == "image")
        if entries := opencode_plan(update):
            yield self._plan(entries)

    def _plan(self, entries: Sequence[object]) -> Plan:
        def field(entry: object, name: str) -> str:
            return masked_start(self._redact, dig_text(entry, name), 500)

        return Plan([(field(e, "status"), field(e, "content")) for e in entries[:MAX_ENTRIES]])

    def _file(self, block: object, *, is_for_people: bool) -> File:
        uri = dig_text(block, "uri") or dig_text(block, "resource", "uri")
        data = dig_text(block, "data") or dig_text(block, "resource", "blob")
        is_quoted = bool(dig_text(block, "resource", "text"))  # the answer holds that text
        name, is_for_people = name_of(block), is_for_people and not is_quoted
        return File(self.clean(name), self.clean(uri), data * is_for_people, is_for_people)

    def _in_pieces(self, text: str) -> Iterator[Activity]:
        kind = self._streamed_kind
        return (kind(text[at : at + MAX_CHARS]) for at in range(0, len(text), MAX_CHARS))
