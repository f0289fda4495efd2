"""Runs a conduit between this process's standard streams and an agent's."""

import os
import signal
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import anyio

from ...common import clock
from ...common.errors import ConfigError, OperatorError, first_cause
from ...common.limits import Limits
from ...common.waiting import Bell
from .. import process
from ..frames import Splitter
from ..guards.delivery import SendRule
from ..pipes import Inlet, Outlet
from ..process import AgentProcess, CannotStart, Launch
from .books import Books
from .conduit import Conduit, Ports

_LAST_WORDS_S = (
    5  # for the client to read what is left, and for the agent after the client has gone
)


async def serve(
    command: Sequence[str], limits: Limits, books: Books, send_rule: SendRule | None
) -> int:
    """Relay until either side goes, and return the exit status."""
    # In our process group, so that a client that kills the group takes the agent too.
    launch = Launch(command, os.environ, own_session=False)
    status = 1
    try:
        with _restoring_blocking_mode():
            stdout, stderr = Outlet(1), Outlet(2)
            async with anyio.create_task_group() as tasks:
                tasks.start_soon(stdout.run)
                tasks.start_soon(stderr.run)
                async with process.start(launch, stderr.write_or_drop) as agent:
                    status = await _Pumps(agent, stdout, stderr, limits, books, send_rule).run()
                with anyio.move_on_after(_LAST_WORDS_S):
                    await stdout.drain(above=0)
                tasks.cancel_scope.cancel()
    except* CannotStart as group:
        problem = f"Cannot start the agent: {first_cause(group)}"
        raise ConfigError(problem, remedy="Install it, or give its full path") from None
    except* sqlite3.Error as group:
        problem = f"Cannot record what the agent spends, so it was stopped: {first_cause(group)}"
        raise OperatorError(problem, remedy="Check the file and disk that --state names") from None
    return status


class _Pumps:
    """Each direction waits only for its own reader, so neither can block the other."""

    def __init__(
        self,
        agent: AgentProcess,
        stdout: Outlet,
        stderr: Outlet,
        limits: Limits,
        books: Books,
        send_rule: SendRule | None,
    ) -> None:
        self._agent = agent
        self._stdout = stdout
        self._for_client: list[bytes] = []
        self._for_agent: list[bytes] = []

        def log(text: str) -> None:
            stderr.write_or_drop(f"beekeep proxy: {text}\n".encode(errors="replace"))

        ports = Ports(self._for_client.append, self._for_agent.append, log)
        self._conduit = Conduit(limits, books, ports, send_rule)
        self._due: float | None = None
        self._sooner = Bell()
        self._status = 0

    async def run(self) -> int:
        how = "the proxy was stopped"

        def stop(reason: str, status: int) -> None:
            nonlocal how
            how, self._status = reason, status
            tasks.cancel_scope.cancel()

        try:
            async with anyio.create_task_group() as tasks:
                for pump in (
                    self._from_client,
                    self._from_agent,
                    self._keep_time,
                    _until_signalled,
                ):
                    tasks.start_soon(pump, stop)
        finally:
            self._conduit.agent_gone(how, clock.monotonic())
            self._flush()
        return self._status

    async def _from_client(self, stop: Callable[[str, int], None]) -> None:
        stdin, splitter = Inlet(0), Splitter()
        chunk = b"start"
        while chunk:
            chunk = await stdin.read()
            for frame in splitter.feed(chunk):
                self._conduit.from_client(frame, clock.monotonic())
            self._flush()
            await self._agent.stdin.drain()
        with anyio.move_on_after(_LAST_WORDS_S):
            while self._conduit.owes_responses:
                await clock.sleep(0.02)
        stop("the client closed its output", 0)

    async def _from_agent(self, stop: Callable[[str, int], None]) -> None:
        while (batch := await self._agent.read()) is not None:
            now = clock.monotonic()
            for frame in batch:
                self._conduit.from_agent(frame, now)
            self._flush()
            await self._stdout.drain()
        how, code = await self._agent.farewell(), self._agent.child.returncode
        stop(how, 1 if code is None else code if code >= 0 else 128 - code)

    async def _keep_time(self, stop: Callable[[str, int], None]) -> None:
        while not self._conduit.must_kill:
            await self._sooner.wait(None if self._due is None else self._due - clock.monotonic())
            if self._due is not None and clock.monotonic() >= self._due:
                self._due = None
                self._conduit.on_time(clock.monotonic())
                self._flush()
        stop("the agent ignored a cancel and was killed", 1)

    def _flush(self) -> None:
        for lines, outlet in (
            (self._for_client, self._stdout),
            (self._for_agent, self._agent.stdin),
        ):
            if lines:
                outlet.write(b"\n".join([*lines, b""]))
                lines.clear()
        due = self._conduit.deadline(clock.monotonic())
        if due is not None and (self._due is None or due < self._due):
            self._due = due
            self._sooner.ring()


async def _until_signalled(stop: Callable[[str, int], None]) -> None:
    with anyio.open_signal_receiver(signal.SIGTERM, signal.SIGINT, signal.SIGHUP) as signals:
        async for number in signals:
            stop("the proxy was stopped", 128 + number)


@contextmanager
def _restoring_blocking_mode() -> Iterator[None]:
    """A terminal's mode is shared with the shell that started us."""
    modes = [os.get_blocking(descriptor) for descriptor in (0, 1, 2)]
    try:
        yield
    finally:
        for descriptor, blocking in enumerate(modes):
            os.set_blocking(descriptor, blocking)
