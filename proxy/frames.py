"""ACP's framing: one JSON-RPC message on each line."""

import json
import re
from dataclasses import dataclass
from typing import Any

MAX_FRAME_BYTES = 64 * 1024 * 1024
PROTOCOL_VERSION = 1

METHOD_NOT_FOUND = -32601
INVALID_PARAMS = -32602
INTERNAL_ERROR = -32603
AUTH_REQUIRED = -32000
REQUEST_CANCELLED = -32800

Message = dict[str, Any]

_HEAD_BYTES = 1024
_ID = re.compile(rb'"id"\s*:\s*(-?\d{1,18}|"[\w.:/ -]{0,200}")\s*,')
_BODY = re.compile(rb'"(params|result|error)"\s*:')


@dataclass(frozen=True)
class Oversized:
    """A line past the limit. Its start may still say who is waiting for it."""

    head: bytes

    def refusal(self) -> tuple[Message, bool] | None:
        """Return an error to stand in for it, and whether that goes back to its sender."""
        body = _BODY.search(self.head)
        found = _ID.search(self.head[: body.start()]) if body else None
        if not body or not found:
            return None
        try:
            request_id = json.loads(found[1])
        except ValueError:
            return None
        problem = f"beekeep: the frame is larger than {MAX_FRAME_BYTES // 2**20} MB"
        return error(request_id, INTERNAL_ERROR, problem), body[1] == b"params"


class Splitter:
    """Turns chunks into lines. An oversized line is reported at once, and its rest skipped."""

    def __init__(self, limit: int = MAX_FRAME_BYTES) -> None:
        self._limit = limit
        self._partial = bytearray()
        self._skipping = False

    def feed(self, chunk: bytes) -> list[bytes | Oversized]:
        """Take the next chunk; an empty one marks the end of the stream."""
        *ends, rest = (chunk or b"\n").split(b"\n")
        frames: list[bytes | Oversized] = []
        for end in ends:
            line = b"".join((self._partial, end)) if self._partial else end
            if not self._skipping and line.strip():
                frames.append(line if len(line) <= self._limit else Oversized(line[:_HEAD_BYTES]))
            self._partial, self._skipping = bytearray(), False
        if not self._skipping:
            self._partial += rest
            if len(self._partial) > self._limit:
                frames.append(Oversized(bytes(self._partial[:_HEAD_BYTES])))
                self._partial, self._skipping = bytearray(), True
        return frames


def decode(line: bytes) -> Message | None:
    """Return the message on a line, or None if it holds anything else."""
    try:
        message = json.loads(line.decode(errors="replace"))
    except (ValueError, RecursionError):
        return None
    return message if isinstance(message, dict) else None


def encode(message: Message) -> bytes:
    return json.dumps(message, separators=(",", ":")).encode()


def dig(value: object, *path: str) -> Any:
    """Follow keys into a peer's JSON, whose shape cannot be trusted. Return None at a dead end."""
    for key in path:
        if not isinstance(value, dict):
            return None
        value = value.get(key)
    return value


def dig_text(value: object, *path: str) -> str:
    for key in path:  # not through `dig`, since this runs several times for each frame
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, str) else ""


def dig_list(value: object, *path: str) -> list[Any]:
    found = dig(value, *path)
    return found if isinstance(found, list) else []


def request(request_id: object, method: str, params: Message) -> Message:
    return {"jsonrpc": "2.0", "id": request_id, "method": method, "params": params}


def notification(method: str, params: Message) -> Message:
    return {"jsonrpc": "2.0", "method": method, "params": params}


def result(request_id: object, value: object) -> Message:
    return {"jsonrpc": "2.0", "id": request_id, "result": value}


def error(request_id: object, code: int, text: str, data: object = None) -> Message:
    body = {"code": code, "message": text, **({} if data is None else {"data": data})}
    return {"jsonrpc": "2.0", "id": request_id, "error": body}


def prompt(request_id: object, session_id: str, text: str, *more: Message) -> Message:
    blocks = [{"type": "text", "text": text}, *more]
    return request(request_id, "session/prompt", {"sessionId": session_id, "prompt": blocks})


def cancel(session_id: str) -> Message:
    return notification("session/cancel", {"sessionId": session_id})


def agent_text(session_id: str, text: str) -> Message:
    update = {"sessionUpdate": "agent_message_chunk", "content": {"type": "text", "text": text}}
    return notification("session/update", {"sessionId": session_id, "update": update})


def permission(request_id: object, option_id: object | None) -> Message:
    """Answer a permission request with an option or, given None, as cancelled."""
    chosen = {"outcome": "selected", "optionId": option_id}
    return result(
        request_id, {"outcome": {"outcome": "cancelled"} if option_id is None else chosen}
    )
