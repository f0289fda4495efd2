"""How a running process takes up a changed roster. SIGUSR1 starts this."""

from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Iterator
from contextlib import ExitStack, asynccontextmanager, contextmanager
from dataclasses import dataclass, field
from typing import NoReturn

import anyio
from anyio.abc import TaskGroup

from ..common import clock
from ..common.errors import ConfigError, OperatorError
from ..common.logs import log
from ..common.waiting import Bell
from ..relay.keys import npub
from ..roster import changes
from ..roster.changes import ReloadReport
from ..roster.handle import RosterHandle
from ..roster.loading import Roster
from ..runner import launcher
from . import running_processes
from .signals import as_a_service

_LAST_REPORT_S = 5


@dataclass
class Reloader:
    """Each part of the process adds what it checks before a reload, and what it does after."""

    handle: RosterHandle
    checks: list[Callable[[Roster], None]] = field(default_factory=list)
    steps: list[Callable[[], Awaitable[ReloadReport]]] = field(default_factory=list)

    async def reload(self) -> ReloadReport:
        """Replace the roster if the new one passes every check. Otherwise keep the old one.

        This raises nothing, since a failed reload must not end the turns that are running.
        """
        try:
            new, report = await anyio.to_thread.run_sync(self._load)
        except Exception as error:
            log.error("roster.kept", problem=(problem := self._describe(error)))
            return ReloadReport(refused=[problem])
        report.cannot_apply += map(self._describe, self.handle.replace(new))
        for step in self.steps:
            try:
                report.add(await step())
            except Exception as error:
                report.cannot_apply.append(self._describe(error))
        log.info(
            "roster.reloaded",
            changed=", ".join(report.changed),
            waiting="; ".join(report.waiting),
            cannot_apply="; ".join(report.cannot_apply),
        )
        return report

    def _load(self) -> tuple[Roster, ReloadReport]:
        old = self.handle.current
        new, fixed = changes.read_again(old)
        with new_keys(new, old.agents) as made:
            self.handle.redact.add(launcher.secrets_to_mask(new))
            was, now = (_service_key(roster) for roster in (old, new))
            if was not in (None, now):
                remedy = "Put the old key back, or restart the whole team"
                raise ConfigError("The service's key has changed", remedy=remedy)
            for check in self.checks:
                check(new)
        cannot_apply = [f"`{key}` changes only when the team is restarted" for key in fixed]
        return new, ReloadReport([*changes.differences(old, new), *made], cannot_apply=cannot_apply)

    def _describe(self, error: Exception) -> str:
        if not isinstance(error, OperatorError | OSError):
            log.error("reload.fault", exc_info=error)
            return f"A fault in beekeep: {type(error).__name__}. See its log"
        return self.handle.redact(str(error))


@contextmanager
def new_keys(roster: Roster, known: Collection[str]) -> Iterator[list[str]]:
    """Make a key for each added agent, and yield a line about each. An error removes them again.

    A known agent that has lost its key gets none, since that would be a new identity. With a shared
    ledger no key is made, since each host would make a different one.
    """
    added = (agent.slot for name, agent in roster.agents.items() if name not in known)
    slots = [slot for slot in added if slot.missing and not (slot.named or roster.file.database)]
    with ExitStack() as undo:
        for slot in slots:
            slot.create()
            undo.callback(slot.path.unlink)
        yield [f"made a key for {s.name}: add {npub(s.pubkey())} to its channels" for s in slots]
        undo.pop_all()


@asynccontextmanager
async def long_running(
    reloader: Reloader,
    command: str,
    *,
    stop: Callable[[bool], None] | None = None,
    is_ready: Callable[[], Awaitable[None]] | None = None,
) -> AsyncIterator[TaskGroup]:
    """Run the block as a process that stops on SIGTERM and reloads on SIGUSR1."""
    signalled, reloading, handle = Bell(), anyio.Lock(), reloader.handle

    async def keep_reloading(registration: running_processes.Registration) -> NoReturn:
        if is_ready:
            await is_ready()
        while True:
            await signalled.wait()
            read_at = clock.monotonic()
            async with reloading:
                report = await reloader.reload()
                registration.write(handle.current, report, read_at)

    async with as_a_service(stop, signalled.ring) as tasks:
        with running_processes.register(handle.current, command) as registration:
            tasks.start_soon(keep_reloading, registration)
            yield tasks
            with anyio.move_on_after(_LAST_REPORT_S):  # a reload may be what has ended the block
                await reloading.acquire()


def _service_key(roster: Roster) -> str | None:
    return next((member.pubkey for member in roster.team.members if member.kind == "service"), None)
