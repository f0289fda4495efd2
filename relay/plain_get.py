"""Asks a relay's address for a document, by the same proxy and certificates as its WebSocket.

An HTTP client would choose those by rules of its own, and would add 4 MB to every bridge.
"""

from collections.abc import Mapping
from typing import Any

from websockets.asyncio.client import ClientConnection, connect
from websockets.client import ClientProtocol
from websockets.exceptions import InvalidMessage, InvalidStatus, InvalidURI, SecurityError
from websockets.http11 import Request, Response


class _WithoutUpgrade(ClientProtocol):
    """A handshake that does not ask for a WebSocket is an ordinary GET."""

    def connect(self) -> Request:
        request = super().connect()
        for name in ("Upgrade", "Connection", "Sec-WebSocket-Key", "Sec-WebSocket-Version"):
            del request.headers[name]
        request.headers["Connection"] = "close"
        return request


class _Get(ClientConnection):
    def __init__(self, protocol: ClientProtocol, **options: Any) -> None:
        super().__init__(_WithoutUpgrade(protocol.uri), **options)

    def connection_lost(self, exc: Exception | None) -> None:
        """Report a reset as such. The library would report that the server has hung up."""
        super().connection_lost(exc)
        if exc and not self.response:
            self.protocol.handshake_exc = exc


async def plain_get(url: str, headers: Mapping[str, str], *, is_local: bool) -> Response | None:
    """Return None if the server hangs up, sends over 1 MiB or redirects to a web page.

    If it cannot be reached, raise OSError or WebSocketException.
    """
    try:
        async with connect(
            url,
            proxy=None if is_local else True,
            additional_headers=headers,
            create_connection=_Get,
        ):
            return None
    except InvalidStatus as answer:  # to a handshake, every status but 101 is a refusal
        return answer.response
    except (InvalidMessage, InvalidURI, SecurityError):
        return None
