"""The signals of a long-running command, and what it tells systemd and Kubernetes."""

import signal
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

import anyio
from anyio.abc import TaskGroup

from ..common import clock
from ..common.logs import log
from ..roster.environment import Environment
from ..systemd.notify import keep_feeding, notify


@asynccontextmanager
async def as_a_service(
    stop: Callable[[bool], None] | None = None, reload: Callable[[], None] | None = None
) -> AsyncIterator[TaskGroup]:
    """Yield a task group that lasts as long as the block.

    The first SIGTERM, SIGINT or SIGHUP calls `stop(True)`, which says that there is time to drain,
    and any other `stop(False)`. Without `stop`, a signal cancels the block. SIGUSR1 calls `reload`.
    """

    async def watch(signals: AsyncIterator[signal.Signals]) -> None:
        first = True
        async for number in signals:
            if number is signal.SIGUSR1 and reload:
                reload()
                continue
            log.info("stopping", signal=number.name, draining=first)
            notify("STOPPING=1")
            stop(first) if stop else tasks.cancel_scope.cancel()
            first = False

    wanted = [signal.SIGTERM, signal.SIGINT, *([signal.SIGUSR1] if reload else [])]
    if signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:  # as under nohup
        wanted.append(signal.SIGHUP)
    with anyio.open_signal_receiver(*wanted) as signals:
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(watch, signals)
            tasks.start_soon(keep_feeding)
            tasks.start_soon(_keep_touching)
            yield tasks
            tasks.cancel_scope.cancel()


async def _keep_touching() -> None:
    """Touch the file that a pod's liveness probe reads. A stuck event loop stops doing so."""
    path = Environment.read().beekeep_alive_file
    while path:
        with suppress(OSError):
            path.touch()
        await clock.sleep(10)


def ready(status: str) -> None:
    notify(f"READY=1\nSTATUS={status}")
