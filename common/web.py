"""HTTP: serving an application inside our own event loop, and calling a webhook."""

import socket
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import TYPE_CHECKING, Any

import anyio
import uvicorn
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp

from .sockets import listen as listen
from .units import is_loopback

if TYPE_CHECKING:
    import httpx


class _Server(uvicorn.Server):
    """uvicorn without its signal handlers, and without the loop that wakes ten times a second."""

    def __init__(self, config: uvicorn.Config) -> None:
        super().__init__(config)
        self.stop = anyio.Event()

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield

    async def main_loop(self) -> None:
        await self.stop.wait()


async def read_body(request: Request, limit: int) -> bytes | None:
    """Return the whole body, or None as soon as it is known to pass `limit` or to be cut short."""
    if int(request.headers.get("content-length", 0)) > limit:
        return None
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > limit:
                return None
    except ClientDisconnect:
        return None
    return bytes(body)


@asynccontextmanager
async def serving(app: ASGIApp, listener: socket.socket) -> AsyncIterator[None]:
    server = _Server(
        uvicorn.Config(
            app,
            lifespan="off",
            ws="none",
            log_config=None,
            log_level="error",
            access_log=False,
            server_header=False,
            timeout_graceful_shutdown=1,
        )
    )

    async def serve() -> None:
        with anyio.CancelScope(shield=True):
            await server.serve([listener])

    async with anyio.create_task_group() as tasks:
        tasks.start_soon(serve)
        try:
            yield
        finally:
            server.stop.set()


async def call(method: str, url: "httpx.URL", **options: Any) -> str | None:
    """Call a URL that may hold a secret. Return what went wrong, in words that cannot show it."""
    import httpx  # a bridge serves, but calls nothing

    try:
        async with httpx.AsyncClient(timeout=10, trust_env=not is_loopback(url.host)) as client:
            response = await client.request(method, url, **options)
    except httpx.HTTPError as error:
        return type(error).__name__
    return None if response.is_success else f"HTTP {response.status_code}"
