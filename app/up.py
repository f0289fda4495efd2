"""`beekeep up`: the bridges, the service, the watchdog and any embedded relay, in one process."""

from collections.abc import Callable
from contextlib import AsyncExitStack

from ..bridge.bridges import open_bridges
from ..bridge.feature_hooks import Feature, Features
from ..common.errors import BusyError
from ..common.logs import log
from ..roster.changes import ReloadReport
from ..roster.handle import RosterHandle
from ..roster.loading import Agent
from ..watchdog.watch import open_watchdog
from . import serve, watch
from .features import used_by
from .relay import embedded_relay_of
from .reload_process import Reloader
from .run import run_bridges


async def up(handle: RosterHandle, on_ready: Callable[[], None]) -> None:
    features = Features(handle, used_by)
    reloader = Reloader(handle, checks=[serve.check, watch.check])

    def needs_service() -> bool:
        return features.any_overrides(Feature.service_task, Feature.posting_task, Feature.routes)

    async def restart_in_place(agent: Agent) -> None:
        bridges.restart(agent.name)

    async def keep_watching() -> None:
        await bridges.started()
        async with open_watchdog(handle, restart_in_place) as watchdog:
            await watchdog.run()

    async def keep_serving() -> None:
        try:
            await serve.serve_forever(handle, features)
        except BusyError as error:
            if needs_service() or "listen" in handle.current.file.service.model_fields_set:
                raise
            problem = str(error)
        log.warning("serve.off", problem=problem)  # the roster did not ask for that port

        async def report_no_service() -> ReloadReport:
            line = f"the service, which the roster now needs, is not running: {problem}"
            return ReloadReport(cannot_apply=[line] * needs_service())

        reloader.steps.append(report_no_service)

    async def greet() -> None:
        await bridges.listening()
        on_ready()

    async with AsyncExitStack() as stack:
        bridges = await stack.enter_async_context(open_bridges(handle, features))
        if not handle.current.file.relay:
            await stack.enter_async_context(embedded_relay_of(handle.current))
        await run_bridges(reloader, bridges, "up", keep_watching, keep_serving, greet)
