"""Binding an address, with an error that says what to do if it is taken."""

import socket

from .errors import BusyError
from .units import Address


def listen(address: Address, *, setting: str) -> socket.socket:
    """Bind `address`. `setting` is the roster key that a person would change."""
    family = socket.AF_INET6 if ":" in address.host else socket.AF_INET
    try:
        listener = socket.create_server(address, family=family)
    except OSError as error:
        raise BusyError(
            f"Cannot listen on {address}: {error.strerror}",
            remedy=f"Stop the other beekeep or whatever listens there, or change `{setting}`",
        ) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
