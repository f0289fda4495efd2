"""Tells an Uptime Kuma push monitor that the watchdog lives, and whether it can see the relay."""

import httpx

from ..common.logs import log
from ..common.web import call


async def beat(url: httpx.URL, problem: str | None) -> None:
    """GET, and `up` in lower case: Kuma 1.23 takes no POST, and any other status means down."""
    said = {"status": "down" if problem else "up", "msg": problem or "OK"}
    # Kuma shows the URL with a sample query.
    if failure := await call("GET", url.copy_with(query=None), params=said):
        log.warning("heartbeat.failed", problem=failure)
