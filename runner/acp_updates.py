"""Translates ACP's session updates into activity items. No I/O."""

from collections.abc import Iterator

from ..common.redaction import Redactor
from ..common.text import well_formed
from ..proxy.frames import Message, dig, dig_list, dig_text
from ..proxy.guards.answer import name_of
from ..proxy.guards.calls import ToolCall, diffs_in, text_in
from ..proxy.guards.record import id_of
from ..proxy.guards.turn import Turn
from ..proxy.quirks import Quirks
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
    ToolUse,
    Usage,
)

_STREAMED: dict[str, type[Text | Thought]] = {
    "agent_message_chunk": Text,
    "agent_thought_chunk": Thought,
}
# These produce no item: the session handles them itself, or they echo what we sent.
_BOOKKEEPING = ("available_commands_update", "session_info_update", "user_message_chunk")
# A text is cut this far past its limit before redaction, so that no secret is left half cut.
_MASKING_MARGIN = 16_384


class UpdateTranslator:
    """Translates one session's updates, and redacts their text.

    The end of streamed text is held back until the next chunk or `flush`, since a secret can span
    two chunks.
    """

    def __init__(self, redact: Redactor) -> None:
        self.subscribed_kinds: set[type[Activity]] = set()
        """Text and tool calls take work to translate, so they are skipped unless listed here."""
        self._redact = redact
        self._held: dict[type[Text | Thought], str] = {}

    def translate(self, update: Message, turn: Turn | None) -> Iterator[Activity]:
        match kind := dig_text(update, "sessionUpdate"):
            case "agent_message_chunk" | "agent_thought_chunk":
                yield from self._chunk(_STREAMED[kind], update.get("content"))
            case "tool_call" | "tool_call_update":
                yield from self.flush() if kind == "tool_call" else ()
                yield from self._tool_call(update, turn)
            case "plan" | "plan_update":
                entries = dig_list(update, "entries") or dig_list(update, "plan", "entries")
                yield Plan([self._plan_entry(entry) for entry in entries[:MAX_ENTRIES]])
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
        held, self._held = self._held, {}
        for kind, text in held.items():
            yield from _in_pieces(kind, self._redact(text))

    def clean(self, text: str) -> str:
        return well_formed(self._redact(text[: MAX_CHARS + _MASKING_MARGIN])[:MAX_CHARS])

    def _chunk(self, kind: type[Text | Thought], block: object) -> Iterator[Activity]:
        if dig(block, "type") not in ("text", None):
            yield self._file(block)
        elif kind in self.subscribed_kinds:
            text = self._held.get(kind, "") + dig_text(block, "text")
            ready, self._held[kind] = self._redact.split(text)
            yield from _in_pieces(kind, ready)

    def _tool_call(self, update: Message, turn: Turn | None) -> Iterator[Activity]:
        blocks = [dig(each, "content") for each in dig_list(update, "content")[:MAX_ENTRIES]]
        yield from (self._file(b) for b in blocks if b and dig(b, "type") != "text")
        if ToolUse not in self.subscribed_kinds:
            return
        if not (call := turn and turn.record.calls.get(id_of(update))):
            call = ToolCall(id_of(update))  # a command of an earlier turn is still printing
            call.merge(update, Quirks())
        printed = dig_text(update, "_meta", "terminal_output_delta", "data")
        yield ToolUse(
            call.id,
            self.clean(call.title),
            self.clean(call.rule_kind),
            self.clean(call.status),
            call.command and self.clean(call.command),
            list(map(self.clean, call.paths)),
            self.clean("\n".join(diff.unified() for diff in diffs_in(update) or call.diffs)),
            self.clean(printed or text_in(update.get("content"))),
        )

    def _plan_entry(self, entry: object) -> tuple[str, str]:
        return self.clean(dig_text(entry, "status")), self.clean(dig_text(entry, "content"))

    def _file(self, block: object) -> File:
        uri = dig_text(block, "uri") or dig_text(block, "resource", "uri")
        return File(self.clean(dig_text(block, "name") or name_of(block)), self.clean(uri))


def _in_pieces(kind: type[Text | Thought], text: str) -> Iterator[Activity]:
    for start in range(0, len(text), MAX_CHARS):
        yield kind(text[start : start + MAX_CHARS])
