"""Tells an Uptime Kuma push monitor that the watchdog lives, and whether it can see the relay."""

import httpx

from ..common.logs import log
from ..common.units import is_loopback
from ..roster.keyring import SecretFile

_TIMEOUT_S = 10


def read_push_url(secret: SecretFile) -> httpx.URL:
    try:
        url = httpx.URL(secret.read("Put the push URL that Uptime Kuma shows in that file"))
    except httpx.InvalidURL:
        url = httpx.URL()
    if url.scheme not in ("http", "https") or not url.host:
        raise secret.error("which holds no URL", remedy="Copy the monitor's whole push URL into it")
    return url.copy_with(query=None)  # Kuma shows it with a sample query


async def beat(url: httpx.URL, problem: str | None) -> None:
    """GET, and `up` in lower case: Kuma 1.23 takes no POST, and any other status means down."""
    said = {"status": "down" if problem else "up", "msg": problem or "OK"}
    try:
        async with httpx.AsyncClient(
            timeout=_TIMEOUT_S, trust_env=not is_loopback(url.host)
        ) as client:
            status = (await client.get(url, params=said)).status_code
    except httpx.HTTPError as error:
        log.warning("heartbeat.failed", problem=type(error).__name__)  # its text may hold the token
        return
    if status != httpx.codes.OK:
        log.warning("heartbeat.failed", problem=f"HTTP {status}")
