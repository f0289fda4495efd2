"""Turns the updates about tool calls into `ToolUse` items that say only what is new. No I/O."""

import itertools
from collections.abc import Iterator, Mapping
from copy import copy
from dataclasses import dataclass, replace

from ..common.redaction import Redactor
from ..common.text import without_middle
from ..proxy.extensions import exit_code_in
from ..proxy.frames import Message, dig_text
from ..proxy.guards.calls import ToolCall, diffs_in, text_in
from ..proxy.guards.record import id_of
from ..proxy.quirks import Quirks
from .activity import ASKING, MAX_CHARS, MAX_LONG_CHARS, ToolUse
from .text_masking import MaskedStream, masked_ends, masked_start

_CALLS_KEPT = 500
_LEFT_RUNNING_KEPT = 50
_SHORT_CHARS = 1000


@dataclass
class _Reported:
    """What has been published about one call."""

    call: ToolCall
    terminal: MaskedStream
    last: ToolUse | None = None
    """Without its diff and its output."""
    diffs: int = hash(())
    has_output: bool = False
    is_asking: bool = False
    exit_code: int | None = None


def _is_start_of(earlier: ToolCall | None, opened: ToolCall | None) -> bool:
    """Codex may open a command only after the turn in which it was allowed has ended."""
    if not (earlier and opened and earlier.was_allowed):
        return False
    return earlier.status == "pending" and earlier.command == opened.command


class ToolUpdates:
    """Follows the calls of one turn at a time."""

    def __init__(self, redact: Redactor) -> None:
        self._redact = redact
        self._reported: dict[tuple[int, str], _Reported] = {}
        self._left_running: dict[str, ToolCall] = {}
        self._late_numbers = itertools.count(-1, -1)

    def merged(self, update: Message, of_turn: Mapping[str, ToolCall]) -> ToolCall:
        """Return the call that an update is about, which may have outlived an earlier turn."""
        call_id = id_of(update)
        is_opened = dig_text(update, "sessionUpdate") == "tool_call"
        if is_opened and not _is_start_of(self._left_running.get(call_id), of_turn.get(call_id)):
            self._left_running.pop(call_id, None)  # an agent may use an id again
        if call_id in of_turn and call_id not in self._left_running:
            return of_turn[call_id]
        call = self._left_running.get(call_id) or self._leave_running(ToolCall(call_id))
        call.merge(update, Quirks())
        return call

    def updated(self, call: ToolCall, update: Message) -> Iterator[ToolUse]:
        known, diff = self._known(call), ""
        diffs = tuple(diffs_in(update) or call.diffs)
        if diffs and hash(diffs) != known.diffs:
            known.diffs, diff = hash(diffs), "\n".join(each.unified() for each in diffs)
        if (code := exit_code_in(update)) is not None:
            known.exit_code = code
        diff = masked_ends(self._redact, diff, MAX_LONG_CHARS)
        item, output = self._item(call, known), self._new_output(call, update, known)
        if diff or output or item != known.last:
            known.last = item
            yield replace(item, diff=diff, output=output) if diff or output else item

    def asked(self, call: ToolCall, *, is_answered: bool) -> Iterator[ToolUse]:
        self._known(call).is_asking = not is_answered
        return self.updated(call, {})

    def end_turn(self) -> Iterator[ToolUse]:
        """Yield the output that was held back from calls which never finished."""
        reported, self._reported = self._reported, {}
        for known in reported.values():
            if not known.call.finished:
                self._leave_running(copy(known.call))
            if known.last and (output := known.terminal.flush()):
                yield replace(known.last, output=output)

    def _leave_running(self, call: ToolCall) -> ToolCall:
        if len(self._left_running) >= _LEFT_RUNNING_KEPT:
            del self._left_running[next(iter(self._left_running))]
        call.number, self._left_running[call.id] = next(self._late_numbers), call
        return call

    def _known(self, call: ToolCall) -> _Reported:
        if (key := (call.number, call.id)) not in self._reported:
            if len(self._reported) >= _CALLS_KEPT:
                del self._reported[next(iter(self._reported))]
            self._reported[key] = _Reported(call, MaskedStream(self._redact))
        return self._reported[key]

    def _new_output(self, call: ToolCall, update: Message, known: _Reported) -> str:
        """Only terminal output adds up. Other content is a caption, or is replaced as it grows."""
        printed = dig_text(update, "_meta", "terminal_output_delta", "data")
        known.has_output |= bool(printed)
        output = known.terminal.add(printed) + (known.terminal.flush() if call.finished else "")
        if call.finished and not known.has_output:
            result = dig_text(update, "rawOutput") or text_in(update.get("content"))
            known.has_output = bool(result)
            return masked_ends(self._redact, result)
        return without_middle(output, MAX_CHARS)

    def _item(self, call: ToolCall, known: _Reported) -> ToolUse:
        def short(text: str) -> str:
            return masked_start(self._redact, text, _SHORT_CHARS)

        command = call.command
        return ToolUse(
            short(call.id),
            call.number,
            short(call.title),
            short(call.rule_kind),
            ASKING if known.is_asking else short(call.status),
            command and masked_start(self._redact, command, MAX_LONG_CHARS),
            tool=short(call.mcp_tool),
            input="" if command or call.paths else short(call.input),
            paths=[] if command else [short(path) for path in call.paths],
            exit_code=known.exit_code,
            allowed=None if known.is_asking else call.was_allowed,
            rule=call.decided_by.rule,
            person=call.decided_by.person,
        )
