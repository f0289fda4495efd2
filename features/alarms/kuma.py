"""Reads the bodies that Uptime Kuma sends. Only what is returned here is ever stored."""

import json
import re
from dataclasses import dataclass
from datetime import UTC, datetime
from email import message_from_bytes
from typing import Literal
from urllib.parse import parse_qs

from ...common.redaction import Redactor
from ...common.text import one_line
from ...proxy.frames import dig, dig_text

_READ_CHARS = 4000
_SUMMARY = re.compile(
    r"\[(?P<name>[^\n]{1,300}?)\] \[(?P<status>🔴 Down|✅ Up)\] ?(?P<reason>[^\n]*)"
)
_CERTIFICATE = re.compile(r"\[(?P<name>[^\n]{1,300}?)\]\[(?P<url>\S*)\] (?P<text>.*expire.*)")
_BROKEN_JSON_VALUE = re.compile(r'":\s*"(.*?)"\s*(?=,\s*"\w+"\s*:|\})')
# After `user:`, unless a port follows, anything up to an @ may be a password that was not escaped.
_USER = r"[^\s/?#@:\[]*:(?!\d+[/?#])(?:[^\s?]*@|\S*?@)|[^\s/?#]*@"
_URL = re.compile(rf"\b([a-z][a-z0-9+.-]{{1,20}}://)(?:{_USER})?([^\s?#;]*)\S*", re.IGNORECASE)
_TOKEN_IN_PATH = re.compile(
    r"(?<=/)(?=[\w:=.~-]*[\dA-Z])[\w:=.~-]{20,}|(?<=/)[a-z]{24,}|(?<=/push/)[^/]+"
)
_ASSIGNED_SECRET = re.compile(
    r"\b(\w*(?:password|pwd|token|secret|key)\s*=\s*)[^\s;&]+", re.IGNORECASE
)
# Keyword and JSON monitors quote the page that they got.
_QUOTED_RESPONSE = re.compile(
    r"(keyword (?:\[.*?\] )?is (?:not|present)) in \[.*|\(comparing .*"
    r"|(value was|Response from server was|; Message|(?i:received|response|body)):.*",
    re.DOTALL,
)


@dataclass(frozen=True)
class Alarm:
    status: Literal["down", "up", "test", "certificate", "notice"]
    name: str = ""
    text: str = ""
    monitor: str = ""
    """What tells this monitor from others: its id or, in a custom body, its name."""
    target: str = ""
    tags: tuple[str, ...] = ()
    at: float | None = None
    down_since: float | None = None
    is_change: bool = False
    """Kuma says that this is no resend."""


def read_alarm(body: bytes, content_type: str, redact: Redactor) -> Alarm | None:
    """Return None for a body that says nothing."""
    text = _unwrap(body, content_type)
    try:
        document = json.loads(text)
    except (ValueError, RecursionError):
        document = None
    heartbeat = dig(document, "heartbeat") or dig(document, "heartbeatJSON")
    monitor = dig(document, "monitor") or dig(document, "monitorJSON")
    status = dig(heartbeat, "status")

    def clean(value: str, limit: int = 300) -> str:
        return one_line(scrub(redact(value[:_READ_CHARS])), limit)

    if status in (0, 1) and dig(monitor, "id") is not None:
        tags = dig(monitor, "tags")
        return Alarm(
            "up" if status else "down",
            clean(dig_text(monitor, "pathName") or dig_text(monitor, "name"), 120),
            clean(dig_text(heartbeat, "msg")),
            monitor=f"id/{one_line(str(dig(monitor, 'id')), 40)}",
            target=clean(_target(monitor), 200),
            tags=tuple(_tag_names(tags)) if isinstance(tags, list) else (),
            at=_time(dig_text(heartbeat, "time")),
            down_since=_time(dig_text(heartbeat, "lastDownTime")),
            is_change=dig(heartbeat, "important") in (True, 1),
        )
    message = _message_in(document, text)[:_READ_CHARS].strip()
    if found := _SUMMARY.search(message):
        name = clean(found["name"], 120)
        is_up = found["status"].endswith("Up")
        return Alarm(
            "up" if is_up else "down", name, clean(found["reason"]), monitor=f"name/{name}"
        )
    if found := _CERTIFICATE.match(message):
        return Alarm(
            "certificate",
            clean(found["name"], 120),
            clean(found["text"]),
            target=clean(found["url"], 200),
        )
    if message.endswith(" Testing"):
        return Alarm("test", clean(message.removesuffix(" Testing"), 120))
    return Alarm("notice", text=clean(message)) if message else None


def scrub(text: str) -> str:
    """Strip passwords, queries and tokens from URLs, and any quoted response body."""
    text = _QUOTED_RESPONSE.sub(lambda found: found[1] or found[2] or "", text)
    text = _URL.sub(lambda url: url[1] + _TOKEN_IN_PATH.sub("…", url[2]), text)
    return _ASSIGNED_SECRET.sub(r"\1…", text)


def _unwrap(body: bytes, content_type: str) -> str:
    # Kuma labels a custom body as a form whatever it is, so only multipart is taken at its word.
    if content_type.lower().startswith("multipart/"):
        form = message_from_bytes(f"Content-Type: {content_type}\r\n\r\n".encode() + body)
        fields = (
            p for p in form.walk() if p.get_param("name", header="content-disposition") == "data"
        )
        data = next((field.get_payload(decode=True) for field in fields), None)
        body = data if isinstance(data, bytes) else b""
    text = body.decode("utf-8-sig", errors="replace")
    return (
        parse_qs(text).get(text.partition("=")[0], [""])[0]
        if re.match(r"(msg|data)=", text)
        else text
    )


def _message_in(document: object, text: str) -> str:
    """Pick the one text that is Kuma's message. The rest of a custom body may hold anything."""
    if isinstance(document, dict):
        texts = [value for value in document.values() if isinstance(value, str)]
        summary = next((each for each in texts if _SUMMARY.search(each[:_READ_CHARS])), "")
        return dig_text(document, "msg") or summary or next(iter(texts), "")
    if not text.lstrip().startswith("{"):
        return document if isinstance(document, str) else text
    # Templates escape nothing, so a quote in a monitor's name leaves the JSON broken.
    values = _BROKEN_JSON_VALUE.findall(text[:_READ_CHARS])
    return str(next((value for value in values if _SUMMARY.search(value)), next(iter(values), "")))


def _target(monitor: object) -> str:
    url = dig_text(monitor, "url")  # "https://" alone, for a monitor that uses no URL
    return url if re.search(r"://.", url) else dig_text(monitor, "hostname")


def _tag_names(tags: list[object]) -> list[str]:
    pairs = [(dig_text(tag, "name"), dig_text(tag, "value")) for tag in tags]
    return [f"{name}:{value}" for name, value in pairs if value] + [name for name, _ in pairs]


def _time(text: str) -> float | None:
    """Kuma's times are UTC, with no mark that says so."""
    try:
        stamp = datetime.fromisoformat(text)
    except ValueError:
        return None
    return (
        stamp.replace(tzinfo=stamp.tzinfo or UTC).timestamp() if 1971 < stamp.year < 3000 else None
    )
