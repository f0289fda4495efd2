"""Send-before-done: whether a turn's answer has reached anyone, and what is left to post."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ... import prompts
from ...common.text import repeated_share
from .classify import SHORT_CHARS
from .record import Record, ToolCall

_REPEATS = 0.9  # stricter than for an idle turn: a wrong guess here loses words
_ACKNOWLEDGES = re.compile(
    r"\b(sent|posted|replied|responded|answered|shared|delivered|done|ok|okay)\b", re.IGNORECASE
)
# A shell call can end as `completed` although its command failed.
_SEND_FAILED = re.compile(r'exit_?code[\\"*]*:[*\s]*[1-9]|accepted\\*"\s*:\s*false', re.IGNORECASE)


@dataclass(frozen=True)
class SendRule:
    """For a client that shows no text: names the tool call by which the agent delivers."""

    pattern: re.Pattern[str]
    how: str = "notes/send_with_tool"

    @property
    def reminder(self) -> str:
        return prompts.render("retry_send", how=prompts.text(self.how))

    def delivers(self, call: ToolCall | None) -> bool:
        if call is None or call.status != "completed" or _SEND_FAILED.search(call.result):
            return False
        return any(map(self.pattern.search, (call.title, call.mcp_tool, call.input)))


BUZZ_SEND = SendRule(
    re.compile(r"\bbuzz\s+(?:--?\S+\s+(?:\S+\s+)?){0,4}messages\s+send\b(?!\s+(?:--help|-h)\b)"),
    "notes/send_with_buzz",
)


def ended_on_a_send(record: Record) -> bool:
    return bool(record.sends) and record.was_last(record.sends[-1], "send_message")


def left_to_post(record: Record, closing: str) -> str:
    """Drop a closing text that only reports or repeats the send that it follows."""
    sent = [act.text for act in record.sends]
    return "" if ended_on_a_send(record) and adds_nothing(closing, sent) else closing


def adds_nothing(closing: str, sent: Sequence[str]) -> bool:
    # After a mere "On it", a short text may well be the answer itself.
    reports = len(sent[-1]) > SHORT_CHARS or _ACKNOWLEDGES.search(closing)
    if len(closing) <= SHORT_CHARS and reports:
        return True
    return repeated_share(closing, "\n".join(sent)) >= _REPEATS
