"""Finds and ends an agent's whole process tree, including what has detached from it.

Every agent starts with a marker in its environment, which its descendants inherit whatever they do
to their parent, group or session. One that also clears its environment is found through its parent
or its session, unless it has left both; only the sandbox's PID namespace holds even that one.
"""

import os
import threading
import time
from collections.abc import Iterable
from contextlib import suppress

import psutil

MARKER = "BEEKEEP_TREE"

_TERM_WAIT_S = 2.0
_KILL_WAIT_S = 3.0
_SCANNING = threading.Lock()  # scans that run together spend their time passing the GIL around


def members(marker: str, session: int | None = None) -> set[psutil.Process]:
    """Return the live processes whose marker starts with `marker`, and their descendants."""
    with _SCANNING:
        return _scan(marker, session)


def _scan(marker: str, session: int | None) -> set[psutil.Process]:
    everyone, pending = [], []
    for pid in psutil.pids():
        with suppress(psutil.Error, OSError):
            everyone.append(process := psutil.Process(pid))
            if os.getsid(pid) == session or any(
                word.startswith(marker) for word in process.environ().get(MARKER, "").split()
            ):
                pending.append(process)
    children: dict[int, list[psutil.Process]] = {}
    for process in everyone if pending else ():
        with suppress(psutil.Error):
            children.setdefault(process.ppid(), []).append(process)
    found = set()
    while pending:
        process = pending.pop()
        if process not in found and process.pid != os.getpid():
            found.add(process)
            pending += children.get(process.pid, ())
    return _alive(found)


def end(marker: str, session: int | None = None, known: Iterable[psutil.Process] = ()) -> bool:
    """TERM, then KILL, and return whether all are gone. This blocks the thread."""
    if not (left := _alive(known) | members(marker, session)):
        return True
    for process in left:
        with suppress(psutil.Error):
            process.terminate()
    deadline = time.monotonic() + _TERM_WAIT_S
    while (left := _alive(left)) and time.monotonic() < deadline:
        time.sleep(0.02)
    deadline = time.monotonic() + _KILL_WAIT_S
    while (left := _alive(left) | members(marker, session)) and time.monotonic() < deadline:
        for process in left:
            with suppress(psutil.Error):
                process.kill()
        time.sleep(0.02)
    return not left


def _alive(processes: Iterable[psutil.Process]) -> set[psutil.Process]:
    alive = set()
    for process in processes:
        with suppress(psutil.Error):
            if process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                alive.add(process)
    return alive


def memory(marker: str) -> int:
    """Return the resident bytes of all the marked processes."""
    total = 0
    for process in members(marker):
        with suppress(psutil.Error):
            total += process.memory_info().rss
    return total
