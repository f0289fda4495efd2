"""The service manager's notification protocol (sd_notify). Without a manager it does nothing."""

import os
import socket
from contextlib import suppress

from ..common import clock

STAY_DOWN = 79
"""The units take this exit status for a success after which they are not to restart."""


def is_supervised() -> bool:
    return bool(os.environ.get("NOTIFY_SOCKET"))


def notify(message: str) -> None:
    if address := os.environ.get("NOTIFY_SOCKET"):
        with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager, suppress(OSError):
            manager.setblocking(False)
            manager.sendto(message.encode(), "\0" + address[1:] if address[0] == "@" else address)


async def keep_feeding() -> None:
    """Feed systemd's watchdog from the event loop itself, so that a stuck loop starves it."""
    microseconds = os.environ.get("WATCHDOG_USEC", "")
    while microseconds.isdecimal():
        notify("WATCHDOG=1")
        await clock.sleep(int(microseconds) / 3e6)
