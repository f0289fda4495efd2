"""Serves the chat tools over HTTP on loopback. Each session has a token of its own."""

import secrets
import sys
from collections.abc import AsyncIterator, Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import anyio
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from ...common.text import digest
from ...common.units import Address
from ...common.web import listen, read_body, serving
from ...proxy import frames
from ...proxy.frames import Message
from ...proxy.guards.record import CHAT_SERVER
from ...proxy.guards.turn import Turn
from . import mcp_protocol
from .tool import AnyTool, ToolContext

MAX_CALL_BYTES = 8 * 1024 * 1024

_HOST = "127.0.0.1"
_PARSE_ERROR = -32700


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
            url = f"http://{_HOST}:{self.port}/mcp"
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
        self._calls: set[anyio.CancelScope] = set()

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

    async def handle(self, request: Request) -> Response:
        endpoint = self._endpoints.get(digest(request.headers.get("authorization", "")))
        if endpoint is None:
            return Response(status_code=403)  # a 401 would send MCP clients looking for OAuth
        body = await read_body(request, MAX_CALL_BYTES)
        if body is None:
            return Response(status_code=413)
        if (message := frames.decode(body)) is None:
            return _json(frames.error(None, _PARSE_ERROR, "Parse error"), 400)
        context = endpoint.context
        with anyio.CancelScope() as call:
            self._calls.add(call)
            try:
                response = await mcp_protocol.respond(message, endpoint.tools, context)
                return _json(response, 200) if response else Response(status_code=202)
            except Exception as error:
                if not (context and context.runtime.ledger.is_lost(error)):
                    raise
            finally:
                self._calls.discard(call)
        return Response(status_code=503)  # the bridge is about to end this agent

    def end_calls(self) -> None:
        """Otherwise the HTTP server would cut them off itself, and print a traceback for each."""
        for call in self._calls:
            call.cancel()


@asynccontextmanager
async def tool_server() -> AsyncIterator[ToolServer]:
    with listen(Address(_HOST, 0), setting="") as listener:
        server = ToolServer(listener.getsockname()[1])
        app = Starlette(routes=[Route("/mcp", server.handle, methods=["POST"])])
        async with serving(app, listener):
            try:
                yield server
            finally:
                server.end_calls()


def _json(message: Message, status: int) -> Response:
    return Response(frames.encode(message), status, media_type="application/json")
