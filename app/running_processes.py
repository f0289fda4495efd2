"""The running processes of a team on this host, so that `beekeep reload` can reach them.

Each keeps a locked file in `state_dir`, and rewrites it with its report after every reload.
"""

import os
import signal
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

import psutil
from pydantic import BaseModel, ValidationError

from ..common import clock
from ..common.locks import is_locked, registered, registrations
from ..roster.changes import ReloadReport
from ..roster.loading import Roster

REPORT_WAIT_S = 30

_LOOK_EVERY_S = 0.05


class _Entry(BaseModel):
    command: str
    roster: Path
    agents: list[str]
    report: ReloadReport | None = None
    read_at: float = 0
    """When it read the roster for that report, by the host's monotonic clock."""


class Registration:
    """This process's own file."""

    def __init__(self, path: Path, command: str) -> None:
        self._path = path
        self._command = command

    def write(self, roster: Roster, report: ReloadReport | None = None, read_at: float = 0) -> None:
        entry = _Entry(
            command=self._command,
            roster=roster.path,
            agents=list(roster.agents),
            report=report,
            read_at=read_at,
        )
        with suppress(OSError):  # a full disk must not stop the process
            self._path.write_text(entry.model_dump_json(), "utf-8")


@contextmanager
def register(roster: Roster, command: str) -> Iterator[Registration]:
    path = _folder(roster) / str(os.getpid())
    with ExitStack() as stack:
        with suppress(OSError):  # whatever needs `state_dir` more will say what is wrong with it
            roster.state_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
            stack.enter_context(registered(path))
        registration = Registration(path, command)
        registration.write(roster)
        yield registration


@dataclass(frozen=True)
class RunningProcess:
    command: str
    """As it was started, such as "up" or "run scout"."""
    agents: tuple[str, ...]
    """The agents of the roster that it goes by, whether or not it serves them."""
    path: Path
    process: psutil.Process

    def environment(self) -> Mapping[str, str]:
        with suppress(psutil.Error):
            return self.process.environ()
        return os.environ


def running(roster: Roster) -> list[RunningProcess]:
    found = []
    for path in registrations(_folder(roster)):
        with suppress(OSError, ValueError, psutil.Error):
            entry, process = (
                _Entry.model_validate_json(path.read_bytes()),
                psutil.Process(int(path.name)),
            )
            # In another container the same number is another process, which SIGUSR1 would end.
            holds_file = any(map(path.samefile, _open_files_named(process, path.name)))
            if holds_file and entry.roster.resolve() == roster.path.resolve():
                found.append(RunningProcess(entry.command, tuple(entry.agents), path, process))
    return found


async def reload_each(processes: Sequence[RunningProcess]) -> dict[RunningProcess, ReloadReport]:
    """Signal each process, and return its report."""
    reports: dict[RunningProcess, ReloadReport] = {}
    signalled_at = clock.monotonic()
    with ExitStack() as stack:
        waiting: list[tuple[RunningProcess, BinaryIO]] = []
        for each in processes:
            with suppress(FileNotFoundError, psutil.NoSuchProcess):
                # Opened first, since a process that the reload ends removes its file.
                opened = stack.enter_context(each.path.open("rb", buffering=0))
                each.process.send_signal(signal.SIGUSR1)
                waiting.append((each, opened))
        with clock.move_on_after(REPORT_WAIT_S):
            while any(each not in reports for each, _ in waiting):
                await clock.sleep(_LOOK_EVERY_S)
                for each, file in waiting:
                    has_ended = not is_locked(each.path)
                    if report := _report_in(file, signalled_at):
                        reports[each] = report
                    elif has_ended:
                        problem = f"`beekeep {each.command}` ended before it answered. See its log"
                        reports[each] = ReloadReport(cannot_apply=[problem])
    for each, _ in waiting:
        problem = f"`beekeep {each.command}` has not answered in {REPORT_WAIT_S} s. See its log"
        reports.setdefault(each, ReloadReport(cannot_apply=[problem]))
    return reports


def _report_in(file: BinaryIO, since: float) -> ReloadReport | None:
    file.seek(0)
    try:
        entry = _Entry.model_validate_json(file.read())
    except ValidationError:  # it is being written
        return None
    return entry.report if entry.read_at >= since else None


def _open_files_named(process: psutil.Process, name: str) -> Iterator[Path]:
    return (Path(file.path) for file in process.open_files() if Path(file.path).name == name)


def _folder(roster: Roster) -> Path:
    return roster.state_dir / "processes"
