"""`beekeep up`, `run` and `relay`."""

import gc
import sys
from collections.abc import Callable, Coroutine
from contextlib import AbstractAsyncContextManager, AsyncExitStack
from pathlib import Path

import anyio

from ..app.signals import as_a_service, ready
from ..app.startup import make_keys, self_command, start_logging
from ..bridge.bridges import Bridges, open_bridges
from ..common.errors import BusyError, OperatorError
from ..common.logs import log
from ..console.login import address_of
from ..roster.environment import Environment
from ..roster.loading import Agent, Roster
from ..runner.launcher import SCRIPTED
from ..systemd.notify import STAY_DOWN, is_supervised
from . import init
from .common import load_roster


def up(flag: Path | None) -> None:
    environment = Environment.read()
    is_new = environment.find_roster(flag) is None
    if is_new:
        init.write_team(environment.home_roster, environment, relay=None, agent=None)
    roster = load_roster(flag)
    make_keys(roster, named_too=is_new)
    if not is_new and any(a.table.command == SCRIPTED for a in roster.agents.values()):
        print(f"The scripted agent has no model. For real answers, set `command` in {roster.path}.")
    start_logging(roster)
    anyio.run(_up, roster)


def run(flag: Path | None, names: list[str]) -> None:
    roster = load_roster(flag)
    start_logging(roster)
    if anyio.run(_run, roster, names) and is_supervised():
        raise SystemExit(STAY_DOWN)


def relay(flag: Path | None) -> None:
    roster = load_roster(flag)
    if roster.file.relay:
        remedy = "Remove that key to use the embedded relay"
        raise roster.source.error(["relay"], "names another relay", remedy=remedy)
    start_logging(roster)
    anyio.run(_relay, roster)


async def _up(roster: Roster) -> None:
    # Imported here, so that a bridge that runs alone carries neither.
    from ..watchdog.watch import open_watchdog
    from .serving import serve_forever

    async def restart_in_place(agent: Agent) -> None:
        bridges.restart(agent.name)

    async def watch() -> None:
        await bridges.started()
        async with open_watchdog(roster, restart_in_place) as watchdog:
            await watchdog.run()

    async def serve() -> None:
        try:
            await serve_forever(roster)
        except BusyError as error:
            has_work = roster.file.model_fields_set & {"alarms", "jira", "schedules", "digest"}
            if has_work or "listen" in roster.file.service.model_fields_set:
                raise
            log.warning("serve.off", problem=str(error))  # nobody asked for that port

    async def greet() -> None:
        await bridges.listening()
        print(_what_next(roster), flush=True)

    async with AsyncExitStack() as stack:
        bridges = await stack.enter_async_context(open_bridges(roster, roster.select([])))
        if not roster.file.relay:
            await stack.enter_async_context(_embedded_relay(roster))
        await _run_bridges(roster, bridges, watch, serve, greet)


async def _run(roster: Roster, names: list[str]) -> bool:
    """Return whether an owner shut it down."""
    async with open_bridges(roster, roster.select(names)) as bridges:
        await _run_bridges(roster, bridges)
    return bridges.were_shut_down


async def _run_bridges(
    roster: Roster, bridges: Bridges, *beside: Callable[[], Coroutine[None, None, None]]
) -> None:
    def reload() -> None:
        try:
            bridges.reload(Roster(roster.path, roster.environment))
        except OperatorError as error:
            log.error("roster.kept", problem=str(error))
        else:
            log.info("roster.reloaded")

    async def say_ready() -> None:
        # Not once connected: a start must not fail, and be tried again, while the relay is away.
        await bridges.started()
        ready("Serving its key")
        gc.freeze()  # or every full collection stops all turns to walk the imported modules

    async with as_a_service(lambda drain: bridges.stop(drain=drain), reload) as tasks:
        for job in (say_ready, *beside):
            tasks.start_soon(job)
        await bridges.run()


async def _relay(roster: Roster) -> None:
    async with as_a_service(), _embedded_relay(roster):
        log.info("relay.listening", url=roster.relay_url)
        ready(f"Listening on {roster.relay_url}")
        await anyio.sleep_forever()


def _embedded_relay(roster: Roster) -> AbstractAsyncContextManager[None]:
    from ..relay.embedded import embedded_relay  # 20 MB that a team with its own relay can spare

    return embedded_relay(roster.file.relay_listen, roster.state_dir / "relay")


def _what_next(roster: Roster) -> str:
    first, channel = next(iter(roster.agents)), next(iter(roster.channels), "CHANNEL")
    news = f"\nReady on {roster.relay_url}: {', '.join(roster.agents)}."
    # The address holds the login token, which is for a person's eyes and not for a log.
    where = (
        address_of(roster)
        if sys.stdout.isatty()
        else f"printed by `{self_command(roster)} console`"
    )
    console = f"The console's address is {where}"
    if not roster.people_slots:
        return f"{news} Mention one of them in a channel that it belongs to.\n\n{console}\n"
    example = f'{self_command(roster)} say {channel} "@{first} hello, what can you do?"'
    return f"{news} In another terminal, type:\n\n    {example}\n\n{console}\n"
