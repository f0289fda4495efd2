"""Answers tool calls over HTTP."""

import socket

import anyio
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from ...common.web import read_body, serving
from ...proxy import frames
from ...proxy.frames import Message
from . import mcp_protocol
from .server import ToolServer

MAX_CALL_BYTES = 8 * 1024 * 1024

_PARSE_ERROR = -32700


class HttpCalls:
    def __init__(self, server: ToolServer) -> None:
        self._server = server
        self._calls: set[anyio.CancelScope] = set()

    async def serve(self, listener: socket.socket) -> None:
        app = Starlette(routes=[Route("/mcp", self._handle, methods=["POST"])])
        async with serving(app, listener):
            try:
                await anyio.sleep_forever()
            finally:
                # Otherwise the HTTP server would cut them off, and print a traceback for each.
                for call in self._calls:
                    call.cancel()

    async def _handle(self, request: Request) -> Response:
        endpoint = self._server.find(request.headers.get("authorization", ""))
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


def _json(message: Message, status: int) -> Response:
    return Response(frames.encode(message), status, media_type="application/json")
