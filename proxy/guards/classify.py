"""What one prompt came to. Text plus `end_turn` does not prove an answer, nor silence its lack."""

import json
import re
from dataclasses import dataclass
from enum import StrEnum

from ..frames import AUTH_REQUIRED, REQUEST_CANCELLED, Message, dig, dig_text
from ..quirks import ANY_ERROR_TEXT, Quirks
from .answer import SHORT_CHARS as SHORT_CHARS
from .answer import SILENCE as SILENCE
from .record import Record
from .usage import reported_tokens

_STOP_REASONS = ("end_turn", "max_tokens", "max_turn_requests", "refusal", "")


class Outcome(StrEnum):
    ANSWERED = "answered"
    EMPTY = "empty"
    TOOLS_ONLY = "tools_only"
    SILENT = "silent"
    REFUSED = "refused"
    CUT_OFF = "cut_off"
    CANCELLED = "cancelled"
    PROVIDER_ERROR = "provider_error"
    OUT_OF_QUOTA = "out_of_quota"
    LOGGED_OUT = "logged_out"
    OVERFLOW = "context_overflow"
    BROKEN = "broken_session"
    # The rest are the guards' findings rather than the agent's.
    CRASHED = "crashed"
    LOOP = "loop"
    BUDGET = "budget"
    STALLED = "stalled"
    UNSENT = "unsent"
    FORBIDDEN = "forbidden"
    WAITING = "waiting"


@dataclass(frozen=True)
class Finding:
    outcome: Outcome
    text: str = ""
    """The model's closing text."""
    detail: str = ""
    """Why it ended so. An agent's error is kept whole, and is not fit for posting."""


def _status(codes: str) -> str:
    """Match an HTTP status, and not a line number, a port or a count."""
    code = rf"(?<![\w.:/-])(?<!line )(?:{codes})(?!\w|[.-]\d)"
    cue = r"(?:\bAPI|HTTP|\bstatus|error code|\bupstream)"
    return rf"(?:^|error: ){code}|{cue}.{{0,80}}{code}|{code}.{{0,80}}{cue}"


# In order: an overflow's message may speak of a limit, and a quota's of a login.
_ERRORS = [
    (outcome, re.compile(pattern, re.IGNORECASE))
    for outcome, pattern in (
        (
            Outcome.OVERFLOW,
            r"context.?(length|window|limit)|(prompt|input) is too long|request_too_large|"
            r"token count.{0,40}exceeds|" + _status("413"),
        ),
        (Outcome.CUT_OFF, r"max_output_tokens|output.token (maximum|limit)"),
        (
            Outcome.OUT_OF_QUOTA,
            r"rate.?limit|usage.?limit|(?<!disk )quota|too many requests|"
            r"credit balance|(hit|reached) your [\w -]{0,20}limit|"
            r"limit reached|billing.error|insufficient (funds|credits|balance)|"
            + _status("402|429"),
        ),
        (
            Outcome.LOGGED_OUT,
            r"authenticat(e|ion)|unauthori[sz]ed|invalid.{0,3}api.?key|/login|not logged in|"
            r"(log|sign) in again|token.{0,30}(expired|revoked)|" + _status("401"),
        ),
        # The provider finds fault with the conversation itself, and will again.
        (Outcome.BROKEN, r"invalid_request_error|" + _status("400|422")),
        (
            Outcome.PROVIDER_ERROR,
            r"overloaded|server.error|API ?Error|high demand|" + _status(r"[45]\d\d"),
        ),
    )
]
_MARKER = re.compile(rf"(?:\A|\n)[\s*_`\"']*{SILENCE}[\s*_`\"'.]*\Z")


def classify(record: Record, response: Message) -> Finding:
    messages = [text for text in record.messages if not record.quirks.fillers.match(text)]
    if (error := response.get("error")) is not None:
        said = [text for text in messages if not ANY_ERROR_TEXT.match(text)]
        return _with_partial_text(classify_error(error), said)
    reason = dig_text(response, "result", "stopReason")
    if reason == "cancelled":
        return Finding(Outcome.CANCELLED)
    if complaint := _complaint(record, messages, response):
        outcome = _kind_of(complaint) or Outcome.PROVIDER_ERROR
        said = [text for text in messages if text != complaint]
        return _with_partial_text(Finding(outcome, detail=complaint), said)
    text = "\n\n".join(messages)
    if reason == "refusal":
        return Finding(Outcome.REFUSED, text)
    if reason in ("max_tokens", "max_turn_requests"):
        return Finding(Outcome.CUT_OFF, text, reason)
    return _finished(record, text)


def classify_error(error: object) -> Finding:
    """Read a JSON-RPC error, whose useful part is often in its `data`."""
    data, code = dig(error, "data"), dig(error, "code")
    detail = dig_text(error, "message") or "an error without a message"
    if data is not None:
        detail += " " + json.dumps(data, ensure_ascii=False)
    if code == AUTH_REQUIRED:
        # Agents also use this code, JSON-RPC's first "server error", for anything else.
        fallback = Outcome.LOGGED_OUT
    else:
        fallback = Outcome.CANCELLED if code == REQUEST_CANCELLED else Outcome.BROKEN
    return Finding(_kind_of(detail) or fallback, detail=detail[:4000])


def _kind_of(error_text: str) -> Outcome | None:
    return next((kind for kind, pattern in _ERRORS if pattern.search(error_text[:4000])), None)


def _complaint(record: Record, messages: list[str], response: Message) -> str:
    """Return the error message that an agent passed off as an answer, if it did."""
    if record.failure is not None:
        return "".join(record.failure).strip() or "the agent reported a failure"
    quirks, reason = record.quirks, dig_text(response, "result", "stopReason")
    is_billed = record.billed or reported_tokens(response)
    for text in reversed(messages):
        if reason not in ("end_turn", "") and ANY_ERROR_TEXT.match(text):
            return text
        if text is messages[-1] and _is_error(quirks, text, is_billed=bool(is_billed)):
            return text
    if reason not in _STOP_REASONS and messages and _kind_of(messages[-1]):
        return messages[-1]  # with a stop reason of the agent's own, such as "error"
    return ""


def _is_error(quirks: Quirks, text: str, *, is_billed: bool) -> bool:
    return bool(quirks.errors.match(text) or (not is_billed and quirks.unbilled_errors.match(text)))


def _with_partial_text(finding: Finding, messages: list[str]) -> Finding:
    if finding.outcome is not Outcome.CUT_OFF:
        return finding
    # An agent that tries again after a length stop says the same thing several times.
    return Finding(finding.outcome, "\n\n".join(dict.fromkeys(messages)), finding.detail)


def _finished(record: Record, text: str) -> Finding:
    if record.silence and record.was_last(record.silence, "stay_silent"):
        return Finding(Outcome.SILENT, detail=record.silence.text)
    if marker := _MARKER.search(text[-100:]):
        text = text[: len(text) - len(marker[0])].strip()
        if not text:
            return Finding(Outcome.SILENT, detail=SILENCE)
    if text:
        return Finding(Outcome.ANSWERED, text)
    return Finding(Outcome.TOOLS_ONLY if record.calls or record.sends else Outcome.EMPTY)
