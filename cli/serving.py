"""`beekeep serve`."""

from collections.abc import Callable, Coroutine
from contextlib import AsyncExitStack
from pathlib import Path

import anyio
from starlette.applications import Starlette
from starlette.routing import Route

from ..bridge.alarms.service import Alarms
from ..common.logs import log
from ..common.units import Address
from ..common.web import listen, serving
from ..console.app import routes
from ..ledger.database import Ledger
from ..roster.loading import Roster
from .common import load_roster, start_logging
from .lifetime import as_a_service, ready

Job = Callable[[], Coroutine[None, None, None]]


def serve(flag: Path | None) -> None:
    roster = load_roster(flag)
    start_logging(roster)

    async def main() -> None:
        async with as_a_service():
            await serve_forever(roster)

    anyio.run(main)


async def serve_forever(roster: Roster) -> None:
    address, rules = roster.file.service.listen, roster.file.alarms
    roster.team  # noqa: B018
    async with AsyncExitStack() as stack:

        async def offer(served: list[Route], at: Address, setting: str) -> None:
            listener = stack.enter_context(listen(at, setting=setting))
            await stack.enter_async_context(serving(Starlette(routes=served), listener))

        ledger = await stack.enter_async_context(Ledger.open(roster.state_dir))
        alarms = Alarms(roster, rules, ledger) if rules else None
        jira = _jira(roster, ledger) if roster.file.jira else None
        hooks = [alarms.route] if alarms else []
        await offer([*routes(roster, ledger), *hooks], address, "service.listen")
        if rules and rules.listen:
            await offer(hooks, rules.listen, "alarms.listen")
        log.info("serve.listening", url=f"http://{address}")
        ready(f"Listening on {address}")
        async with anyio.create_task_group() as tasks:
            for job in filter(None, (alarms.run if alarms else None, jira)):
                tasks.start_soon(job)
            await anyio.sleep_forever()


def _jira(roster: Roster, ledger: Ledger) -> Job:
    from ..bridge.jira.service import JiraService  # the `jira` package is slow to import

    return JiraService(roster, ledger).run
