"""Gives each session access to the chat tools on loopback, with a token of its own."""

import secrets
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from ...common.text import digest
from ...proxy.frames import Message
from ...proxy.guards.record import CHAT_SERVER
from ...proxy.guards.turn import Turn
from .tool import AnyTool, ToolContext

HOST = "127.0.0.1"


@dataclass
class ToolEndpoint:
    """One session's access to the tools. They act on its thread, and only during a turn."""

    port: int
    token: str
    tools: Mapping[str, AnyTool]
    contexts: dict[Turn, ToolContext] = field(default_factory=dict)
    running_turn: Callable[[], Turn | None] = lambda: None
    folders: Callable[[], Sequence[Path]] = tuple
    """Returns the session's own folders, for each `ToolContext`."""

    @property
    def context(self) -> ToolContext | None:
        turn = self.running_turn()
        return self.contexts.get(turn) if turn else None

    def entry(self, *, http: bool) -> Message:
        """Return this server as ACP's `mcpServers` lists it."""
        if http:
            headers = [{"name": "Authorization", "value": f"Bearer {self.token}"}]
            url = f"http://{HOST}:{self.port}/mcp"
            return {"type": "http", "name": CHAT_SERVER, "url": url, "headers": headers}
        return {
            "name": CHAT_SERVER,
            "command": sys.executable,
            "args": ["-I", "-S", str(Path(__file__).with_name("stdio_shim.py")), str(self.port)],
            "env": [{"name": "BEEKEEP_CHAT_TOKEN", "value": self.token}],
        }


class ToolServer:
    """One HTTP server for all the agents of a process. A token picks the session."""

    def __init__(self, port: int) -> None:
        self._port = port
        self._endpoints: dict[str, ToolEndpoint] = {}

    @contextmanager
    def endpoint(self, tools: Iterable[AnyTool]) -> Iterator[ToolEndpoint]:
        endpoint = ToolEndpoint(
            self._port, secrets.token_urlsafe(32), {tool.name: tool for tool in tools}
        )
        # Looked up by digest, so that the time a lookup takes says nothing about a token.
        key = digest(f"Bearer {endpoint.token}")
        self._endpoints[key] = endpoint
        try:
            yield endpoint
        finally:
            del self._endpoints[key]

    def find(self, authorization: str) -> ToolEndpoint | None:
        return self._endpoints.get(digest(authorization))
