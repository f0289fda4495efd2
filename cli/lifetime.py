"""How a long-running command hears that it should stop."""

import signal
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

import anyio

from ..common.logs import log


@asynccontextmanager
async def on_stop_signal(stop: Callable[[bool], None]) -> AsyncIterator[None]:
    """Call `stop(True)` on the first SIGTERM, SIGINT or SIGHUP, and `stop(False)` on any other.

    The argument says whether there is time to drain.
    """

    async def watch(signals: AsyncIterator[signal.Signals]) -> None:
        first = True
        async for number in signals:
            log.info("stopping", signal=number.name, draining=first)
            stop(first)
            first = False

    wanted = [signal.SIGTERM, signal.SIGINT]
    if signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:  # as under nohup
        wanted.append(signal.SIGHUP)
    with anyio.open_signal_receiver(*wanted) as signals:
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(watch, signals)
            yield
            tasks.cancel_scope.cancel()
