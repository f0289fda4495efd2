"""Cuts a test off from the network."""

import ctypes
import os
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.support.tools import free_port, program

OTHER_RELAY = os.environ.get("BEEKEEP_TEST_RELAY")
_CLONE_NEWNET = 0x40000000


def has_only_loopback():
    return [name for _, name in socket.if_nameindex()] == ["lo"]


@contextmanager
def only_loopback():
    """Move this thread, and all that it starts, into a network namespace of its own.

    It stays in one that has only loopback if it cannot make another, or shares it with the relay.
    """
    if has_only_loopback() and (os.geteuid() or OTHER_RELAY):
        yield
        return
    if OTHER_RELAY:
        pytest.skip("run pytest and the relay in one network namespace that has only loopback")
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
