"""Reads that a turn can do without. They get little time, and give way to answers."""

from collections.abc import Awaitable, Callable

import anyio

from ..common import clock
from ..common.logs import log
from .errors import RelayError
from .link import Link

WAIT_S = 2.0
RETRY_AFTER_S = 30
"""How long to do without, after a read has failed. Otherwise each turn would wait for it again."""


async def try_to_read(link: Link, what: str, read: Callable[[], Awaitable[None]]) -> bool:
    """Say whether the read was made. It is not even tried while the relay is limiting our key."""
    if link.quota.wait_to_post(clock.monotonic()):
        return False
    problem = f"no answer within {WAIT_S:g} s"
    try:
        with anyio.move_on_after(WAIT_S):
            await read()
            return True
    except RelayError as error:
        problem = str(error)
    log.warning("relay.read_skipped", agent=link.identity.name, what=what, problem=problem)
    return False
