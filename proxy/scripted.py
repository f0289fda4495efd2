"""A stand-in ACP agent with no model, so that beekeep can be tried before one is set up."""

import re
import sys
import uuid

from . import frames
from .frames import Message, dig, dig_text
from .quirks import KNOWN


def main() -> None:
    for line in sys.stdin.buffer:
        for message in _answer(frames.decode(line) or {}):
            sys.stdout.buffer.write(frames.encode(message) + b"\n")
        sys.stdout.buffer.flush()


def _answer(request: Message) -> list[Message]:
    if "id" not in request or "method" not in request:
        return []
    match request["method"]:
        case "initialize":
            info = {"name": "beekeep-scripted", "version": "1"}
            return [frames.result(request["id"], {"protocolVersion": 1, "agentInfo": info})]
        case "session/new":
            return [frames.result(request["id"], {"sessionId": str(uuid.uuid4())})]
        case "session/prompt":
            session = dig_text(request, "params", "sessionId")
            asked = "".join(dig_text(b, "text") for b in dig(request, "params", "prompt") or ())
            done = frames.result(request["id"], {"stopReason": "end_turn"})
            return [frames.agent_text(session, _reply(asked)), done]
    return [frames.error(request["id"], frames.METHOD_NOT_FOUND, "Method not found")]


def _reply(prompt: str) -> str:
    requests = re.findall(r"<message [^>]*>\n(.*?)\n</message>", prompt, re.DOTALL)
    words = len((requests[-1] if requests else prompt).split())
    example = next(quirks for quirks in KNOWN.values() if quirks.install)
    return (
        f"[scripted] I received your {words}-word message, but I am a script with no model. "
        f"For real answers, install an ACP agent (`{example.install}`) and set "
        f'`command = ["{example.command[0]}"]` in the roster.'
    )
