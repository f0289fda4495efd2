"""Keeps a reader process busy on each core.

These are not `multiprocessing`'s. Forking is unsafe in a caller with threads, spawning imports from
the working folder, which may be the repository, and neither outlives a grammar that crashes.
"""

import os
import pickle
import subprocess
import sys
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from ...common.errors import OperatorError
from .facts import Facts

_BATCH = 64
_AHEAD = 4


class Readers:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._idle: deque[subprocess.Popen[bytes]] = deque()

    def start(self) -> None:
        """Have one process ready by the time that there is something to read."""
        self._idle.append(_spawn())

    def read(self, paths: Sequence[str]) -> Iterator[list[Facts]]:
        """Yield batches in order, with only a few in memory."""
        cores = len(os.sched_getaffinity(0))
        pending: deque[Future[list[Facts]]] = deque()
        threads = ThreadPoolExecutor(cores)
        try:
            for start in range(0, len(paths), _BATCH):
                pending.append(threads.submit(self._read, paths[start : start + _BATCH]))
                if len(pending) > _AHEAD * cores:
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
        finally:
            threads.shutdown(cancel_futures=True)

    def close(self) -> None:
        while self._idle:
            _end(self._idle.pop())

    def _read(self, paths: Sequence[str]) -> list[Facts]:
        return self._ask(paths, parse=True) or [self._read_alone(path) for path in paths]

    def _read_alone(self, path: str) -> Facts:
        """A file that kills its parser is still read for its words."""
        if found := self._ask([path], parse=True) or self._ask([path], parse=False):
            return found[0]
        raise OperatorError(
            f"The process that reads {path!r} keeps dying",
            remedy="See what it printed above, and whether the machine is out of memory",
        )

    def _ask(self, paths: Sequence[str], *, parse: bool) -> list[Facts] | None:
        try:
            reader = self._idle.pop()
        except IndexError:
            reader = _spawn()
        assert reader.stdin
        assert reader.stdout
        try:
            pickle.dump((self._root, paths, parse), reader.stdin)
            reader.stdin.flush()
            found: list[Facts] = pickle.load(reader.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            _end(reader)
            return None
        self._idle.append(reader)
        return found


def _spawn() -> "subprocess.Popen[bytes]":
    command = [sys.executable, "-P", "-m", f"{__package__}.reader"]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def _end(reader: "subprocess.Popen[bytes]") -> None:
    with suppress(BrokenPipeError), reader:
        reader.kill()
