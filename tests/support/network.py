"""Cuts a test off from the network."""

import ctypes
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.support.tools import free_port, program

_CLONE_NEWNET = 0x40000000


@contextmanager
def only_loopback():
    """Move this thread, and all that it starts, into a network namespace of its own."""
    libc = ctypes.CDLL(None)
    free_port()  # its block of ports has to be reserved in the host's namespace
    with Path("/proc/thread-self/ns/net").open() as original:
        if libc.unshare(_CLONE_NEWNET):
            pytest.skip("needs a network namespace: run pytest under `unshare -r -n`")
        try:
            subprocess.run([program("ip"), "link", "set", "lo", "up"], check=True)
            yield
        finally:
            assert libc.setns(original.fileno(), _CLONE_NEWNET) == 0
