"""`beekeep serve`."""

from collections.abc import Callable, Coroutine
from contextlib import AsyncExitStack
from functools import partial
from pathlib import Path

import anyio
from starlette.applications import Starlette
from starlette.routing import Route

from ..app.signals import as_a_service, ready
from ..app.startup import start_logging
from ..bridge.service import Service
from ..common.logs import log
from ..common.units import Address
from ..common.web import listen, serving
from ..console import login, probes
from ..console.site import Console
from ..features.alarms.service import Alarms
from ..features.schedules import scheduler
from ..ledger.database import Ledger
from ..relay.connection import Job as RelayJob
from ..roster.loading import Roster
from .common import load_roster

Job = Callable[[], Coroutine[None, None, None]]


def serve(flag: Path | None) -> None:
    roster = load_roster(flag)
    start_logging(roster)

    async def main() -> None:
        async with as_a_service():
            await serve_forever(roster)

    anyio.run(main)


def console(flag: Path | None) -> None:
    print(login.address_of(load_roster(flag)))


async def serve_forever(roster: Roster) -> None:
    address, rules = roster.file.service.listen, roster.file.alarms
    speaks = bool(rules or scheduler.entries_of(roster))
    roster.team  # noqa: B018
    async with AsyncExitStack() as stack:

        async def offer(served: list[Route], at: Address, setting: str) -> None:
            listener = stack.enter_context(listen(at, setting=setting))
            await stack.enter_async_context(serving(Starlette(routes=served), listener))

        ledger = await stack.enter_async_context(Ledger.open(roster))
        service = Service(roster, ledger) if speaks else None
        alarms = Alarms(service, rules) if service and rules else None
        console = Console(roster, ledger)
        jobs = [console.run, *_jobs(roster, ledger, service, alarms)]
        hooks = [alarms.route] if alarms else []
        await offer(
            [*console.routes(), *probes.routes(roster, ledger), *hooks], address, "service.listen"
        )
        if rules and rules.listen:
            await offer(hooks, rules.listen, "alarms.listen")
        log.info("serve.listening", url=f"http://{address}")
        ready(f"Listening on {address}")
        async with anyio.create_task_group() as tasks:
            for job in jobs:
                tasks.start_soon(job)
            await anyio.sleep_forever()


def _jobs(
    roster: Roster, ledger: Ledger, service: Service | None, alarms: Alarms | None
) -> list[Job]:
    jobs: list[Job] = []
    if service:
        on_the_relay: list[RelayJob] = [alarms.keep_posting] if alarms else []
        if scheduler.entries_of(roster):
            on_the_relay.append(partial(scheduler.keep_time, service))
        jobs.append(
            partial(service.run, on_the_relay, [alarms.keep_falling_back] if alarms else [])
        )
    if roster.file.jira:
        from ..features.jira.service import JiraService  # the `jira` package is slow to import

        jobs.append(JiraService(roster, ledger).run)
    return jobs
