"""Send-before-done: whether a turn's answer has reached anyone, and what is left to post."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ... import prompts
from ...common.text import repeated_share
from .classify import SHORT_CHARS
from .record import Record, ToolCall

_REPEATS = 0.9  # stricter than for an idle turn: a wrong guess here loses words
_ACKNOWLEDGEMENT_WORDS = 8
_ACKNOWLEDGES = re.compile(
    r"\b(sent|posted|replied|responded|answered|shared|delivered|done|ok|okay)\b", re.IGNORECASE
)
_HAS_NEWS = re.compile(r"\b(not|no|never|but|fail\w*)\b|n['’]t\b|\d|: ", re.IGNORECASE)
_NO_PART_OF_A_MESSAGE = re.compile(r"buzz messages send|--[\w-]+|[0-9a-f-]{36,}")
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

    def has_delivered(self, record: Record, closing: str, *, reminded: bool) -> bool:
        """Say whether what the agent sent can be its answer, rather than a mere "On it"."""
        last = record.last_call
        if last and self.delivers(last):
            message = " ".join(_NO_PART_OF_A_MESSAGE.sub("", last.input or last.title).split())
            return (
                len(message) > SHORT_CHARS
                or len(closing) <= SHORT_CHARS
                or repeats(closing, [message])
            )
        return (
            reminded
            and only_acknowledges(closing)
            and any(map(self.delivers, record.calls.values()))
        )


_COMMAND_START = r"(?:^|[;&|(·]|: |\s-\w*c\s+['\"]?)\s*(?:\w+=\S+\s+)*(?:\S*/)?"
BUZZ_SEND = SendRule(
    re.compile(
        _COMMAND_START
        + r"buzz\s+(?:--?\S+\s+(?:\S+\s+)?){0,4}messages\s+send\b(?!\s+(?:--help|-h)\b)",
        re.MULTILINE,
    ),
    "notes/send_with_buzz",
)


def ended_on_a_send(record: Record) -> bool:
    last = record.sends[-1] if record.sends else None
    return record.was_last(last, "send_file" if last and last.is_file else "send_message")


def left_to_post(record: Record, closing: str) -> str:
    """Drop a closing text that only reports or repeats the send that it follows."""
    if not ended_on_a_send(record):
        return closing
    sent = [act.text for act in record.sends]
    if record.sends[-1].is_file:  # a file seldom says all that there is to say
        return "" if repeats(closing, sent) else closing
    # After a mere "On it", a short text may well be the answer itself.
    trails_off = len(sent[-1]) > SHORT_CHARS >= len(closing) and not _HAS_NEWS.search(closing)
    return "" if trails_off or only_acknowledges(closing) or repeats(closing, sent) else closing


def only_acknowledges(text: str) -> bool:
    is_brief = len(text) <= SHORT_CHARS and len(text.split()) <= _ACKNOWLEDGEMENT_WORDS
    return is_brief and bool(_ACKNOWLEDGES.search(text)) and not _HAS_NEWS.search(text)


def repeats(text: str, sent: Sequence[str]) -> bool:
    return repeated_share(text, "\n".join(sent)) >= _REPEATS
