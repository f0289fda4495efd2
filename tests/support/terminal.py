"""A person's terminal, with one program in it."""

import asyncio
import os
import pty
import re
import subprocess
import termios
import threading
from contextlib import suppress

from tests.support.tools import eventually

_CODES = re.compile(rb"\x1b(\[[0-9;?<>=]* ?[A-Za-z]|[\]P_].*?(\x07|\x1b\\)|.)", re.DOTALL)
_REPLIES = {
    b"\x1b[6n": b"\x1b[1;1R",
    b"\x1b[c": b"\x1b[?62c",
}  # to: where, and what are you?


class Terminal:
    def __init__(self, command, env):
        self._ours, theirs = pty.openpty()
        termios.tcsetwinsize(theirs, (40, 120))
        self.process = subprocess.Popen(
            ["setsid", "--ctty", *command],
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            cwd=env["HOME"],
            env={**env, "TERM": "xterm-256color"},
        )
        os.close(theirs)
        self._printed = bytearray()
        threading.Thread(target=self._read, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait(60)
        os.close(self._ours)
        print(self.screen)

    @property
    def screen(self):
        """Return all the words that were printed."""
        return " ".join(_CODES.sub(b" ", bytes(self._printed)).decode(errors="replace").split())

    async def enter(self, line, *, until):
        """Press Enter until it has its effect. Right after other keys, it is taken for a paste."""
        os.write(self._ours, line.encode())

        async def has_worked():
            await asyncio.sleep(1)
            return until() or not os.write(self._ours, b"\r")

        await eventually(has_worked)

    def _read(self):
        with suppress(OSError):
            while data := os.read(self._ours, 65_536):
                self._printed += data
                for question, reply in _REPLIES.items():
                    if question in data:
                        os.write(self._ours, reply)
