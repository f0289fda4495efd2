"""`beekeep serve`: the console, the probes, and the features' routes and service tasks."""

from contextlib import AsyncExitStack

import anyio
from starlette.applications import Starlette

from ..bridge.feature_hooks import Feature, Features
from ..bridge.service_posting import post_as_service
from ..common.logs import log
from ..common.sockets import listen
from ..common.units import Address
from ..common.web import serving
from ..console import probes
from ..console.site import Console
from ..ledger.database import Ledger
from ..roster import alarm_routes
from ..roster.handle import RosterHandle
from ..roster.loading import Roster
from .features import used_by
from .reload_process import Reloader, long_running
from .signals import ready


async def serve(handle: RosterHandle) -> None:
    reloader = Reloader(handle, checks=[check])
    async with long_running(reloader, "serve"):
        await serve_forever(handle, Features(handle, used_by))


def check(roster: Roster) -> None:
    """Raise ConfigError if a key or a token that the service needs cannot be read."""
    roster.team  # noqa: B018
    for token in (each for each in roster.tokens if each in roster.secrets_of("serve")):
        token.check()
    if roster.console_person:
        roster.console_person.identity()
    if any(feature.overrides(Feature.posting_task) for feature in used_by(roster)):
        roster.service.identity()


async def serve_forever(handle: RosterHandle, features: Features) -> None:
    roster = handle.current
    check(roster)
    async with AsyncExitStack() as stack:

        async def offer(app: Starlette, at: Address, setting: str) -> None:
            listener = stack.enter_context(listen(at, setting=setting))
            await stack.enter_async_context(serving(app, listener))

        def set_routes() -> None:
            added = [route for each in features.in_use for route in each.routes(handle, ledger)]
            site.router.routes = [*console.routes(), *probes.routes(handle, ledger), *added]
            hooks.router.routes = [route for route in added if route.path.startswith("/hooks/")]

        def warn_of_routes() -> None:
            for problem in alarm_routes.route_warnings(handle.current.file.alarms):
                log.warning("alarm.odd_route", problem=problem, remedy=alarm_routes.REMEDY)

        warn_of_routes()
        stack.enter_context(handle.on_change(warn_of_routes))
        ledger = await stack.enter_async_context(Ledger.open(roster))
        console, site, hooks = Console(handle, ledger), Starlette(), Starlette()
        set_routes()
        stack.enter_context(handle.on_change(set_routes))
        address, alarms = roster.file.service.listen, roster.file.alarms
        await offer(site, address, "service.listen")
        if alarms and alarms.listen:
            await offer(hooks, alarms.listen, "alarms.listen")
        log.info("serve.listening", url=f"http://{address}")
        ready(f"Listening on {address}")
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(ledger.listen)
            tasks.start_soon(console.run)
            tasks.start_soon(post_as_service, handle, features, ledger)
            await features.run_each(lambda feature: feature.service_task(handle, ledger))
