"""Tells which dialect a relay speaks, from its NIP-11 document."""

import json
import re
from typing import Any
from urllib.parse import urlsplit

import anyio
from websockets.exceptions import InvalidStatus, WebSocketException
from websockets.http11 import Response

from ..common.units import is_loopback
from .dialects import DIALECTS, Dialect, DialectName
from .errors import Unreachable
from .events import is_hex
from .plain_get import plain_get

NIP11_HEADERS = {"Accept": "application/nostr+json"}
FETCH_ERRORS = (OSError, WebSocketException)

_TIMEOUT_S = 5
_TRIES = 3


class Relay:
    """A relay's address and what we have learned of it, shared by a process's connections."""

    def __init__(self, url: str, dialect: DialectName | None = None) -> None:
        self.url = url
        self.http_url = re.sub("^ws", "http", url)
        self.is_local = is_loopback(urlsplit(url).hostname or "")
        self.has_search = False
        """Its document lists NIP-50."""
        self._forced = dialect
        self._known: Dialect | None = None
        self._failures = 0
        self._asking = anyio.Lock()

    async def detect(self) -> Dialect:
        """Call this while a WebSocket is open, so that a relay that is down never looks bare."""
        async with self._asking:
            if self._known:
                return self._known
            try:
                document = await self._fetch()
            except FETCH_ERRORS as error:
                self._failures += 1
                if self._failures < _TRIES and not self._forced:
                    raise Unreachable(f"no NIP-11 document: {type(error).__name__}") from error
                # A guess, so it is not kept: the next connection asks again.
                return dialect_from(self.url, {}, self._forced)
            dialect = dialect_from(self.url, document, self._forced)
            self.has_search = _supports(document, nip=50)
            self._known = dialect if document else None
            return dialect

    async def ask_for_document(self) -> Response | None:
        """Return its answer to a request for NIP-11. Raise one of `FETCH_ERRORS` if it is away."""
        with anyio.fail_after(_TIMEOUT_S):
            return await plain_get(self.url, NIP11_HEADERS, is_local=self.is_local)

    async def _fetch(self) -> dict[str, Any]:
        """Return the document, or nothing if the relay plainly has none."""
        response = await self.ask_for_document()
        if response and (response.status_code >= 500 or response.status_code == 429):
            raise InvalidStatus(response)
        try:
            document = json.loads(response.body) if response and response.status_code == 200 else {}
        except (ValueError, RecursionError):
            return {}  # it serves a web page
        return document if isinstance(document, dict) else {}


def dialect_from(url: str, document: dict[str, Any], forced: DialectName | None = None) -> Dialect:
    name: DialectName = "bare"
    if re.search(r"block/(buzz|sprout)", str(document.get("software"))):
        name = "buzz"
    elif _supports(document, nip=29):
        name = "nip29"

    def limit(key: str, ours: int) -> int:
        limits = document.get("limitation")
        theirs = limits.get(key) if isinstance(limits, dict) else None
        return min(ours, theirs) if type(theirs) is int and theirs > 0 else ours

    return DIALECTS[forced or name](
        url,
        relay_key=document["self"] if is_hex(document.get("self")) else None,
        max_frame=limit("max_message_length", Dialect.max_frame),
        max_content=limit("max_content_length", Dialect.max_content),
        page_size=limit("max_limit", Dialect.page_size),
    )


def _supports(document: dict[str, Any], *, nip: int) -> bool:
    nips = document.get("supported_nips")
    return isinstance(nips, list) and str(nip) in map(str, nips)
