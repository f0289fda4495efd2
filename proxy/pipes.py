"""Reading and writing file descriptors without blocking the event loop."""

import os

import anyio
from anyio.lowlevel import checkpoint

from ..common.waiting import Bell

_CHUNK_BYTES = 256 * 1024
_BACKLOG_BYTES = 1024 * 1024


class Inlet:
    def __init__(self, descriptor: int) -> None:
        os.set_blocking(descriptor, False)
        self._descriptor = descriptor
        self._finished = False
        self._waiting = anyio.CancelScope()

    async def read(self) -> bytes:
        """Return the next chunk, or an empty one at the end."""
        await checkpoint()
        while True:
            try:
                return os.read(self._descriptor, _CHUNK_BYTES)
            except BlockingIOError:
                if self._finished:
                    return b""
            except OSError:
                return b""
            with anyio.CancelScope() as self._waiting:
                await anyio.wait_readable(self._descriptor)

    def finish(self) -> None:
        """End the stream once it runs dry, even if a grandchild still holds the other end."""
        self._finished = True
        self._waiting.cancel()


class Outlet:
    """Writes at once what the pipe will take, and keeps the rest for `run`."""

    def __init__(self, descriptor: int) -> None:
        os.set_blocking(descriptor, False)
        self._descriptor = descriptor
        self._backlog = bytearray()
        self._blocked = Bell()
        self._emptied = anyio.Event()
        self._broken = False

    def write(self, data: bytes) -> None:
        if data and not self._broken:
            waiting = bool(self._backlog)
            self._backlog += data
            if not waiting:
                self._push()

    def write_or_drop(self, data: bytes) -> None:
        """Write what may be lost if nobody is reading, such as a log."""
        if len(self._backlog) < _BACKLOG_BYTES:
            self.write(data)

    async def drain(self, above: int = _BACKLOG_BYTES) -> None:
        while len(self._backlog) > above:
            await self._emptied.wait()

    def abandon(self) -> None:
        """Write nothing more, so that the descriptor can be closed."""
        self._broken = True
        self._backlog.clear()
        self._emptied.set()

    async def run(self) -> None:
        while True:
            await self._blocked.wait()
            while self._backlog:
                await anyio.wait_writable(self._descriptor)
                self._push()
            self._emptied.set()
            self._emptied = anyio.Event()

    def _push(self) -> None:
        try:
            if self._backlog:
                del self._backlog[: os.write(self._descriptor, self._backlog)]
        except BlockingIOError:
            pass
        except OSError:
            self.abandon()  # the reader has gone, which the other direction will report
        if self._backlog:
            self._blocked.ring()
