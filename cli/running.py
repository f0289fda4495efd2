"""`beekeep up`, `run` and `relay`."""

from contextlib import AbstractAsyncContextManager, AsyncExitStack
from pathlib import Path

import anyio

from ..bridge import launcher
from ..bridge.bridges import open_bridges
from ..common.logs import log
from ..roster.environment import Environment
from ..roster.loading import Roster
from . import setup
from .common import load_roster, self_command, start_logging
from .lifetime import on_stop_signal


def up(flag: Path | None) -> None:
    environment = Environment.read()
    is_new = environment.find_roster(flag) is None
    if is_new:
        setup.write_team(environment.home_roster, environment, relay=None, agent=None)
    roster = load_roster(flag)
    setup.make_keys(roster, named_too=is_new)
    if not is_new and any(a.table.command == setup.SCRIPTED for a in roster.agents.values()):
        print(f"The scripted agent has no model. For real answers, set `command` in {roster.path}.")
    start_logging(roster, launcher.redactor_of(roster))
    anyio.run(_up, roster)


def run(flag: Path | None, names: list[str]) -> None:
    roster = load_roster(flag)
    start_logging(roster, launcher.redactor_of(roster))
    anyio.run(_run, roster, names)


def relay(flag: Path | None) -> None:
    roster = load_roster(flag)
    if roster.file.relay:
        remedy = "Remove that key to use the embedded relay"
        raise roster.source.error(["relay"], "names another relay", remedy=remedy)
    start_logging(roster, launcher.redactor_of(roster))
    anyio.run(_relay, roster)


async def _up(roster: Roster) -> None:
    async with AsyncExitStack() as stack:
        bridges = await stack.enter_async_context(open_bridges(roster, roster.select([])))
        if not roster.file.relay:
            await stack.enter_async_context(_embedded_relay(roster))
        await stack.enter_async_context(on_stop_signal(lambda drain: bridges.stop(drain=drain)))
        tasks = await stack.enter_async_context(anyio.create_task_group())

        async def greet() -> None:
            await bridges.listening()
            print(_what_next(roster), flush=True)

        tasks.start_soon(greet)
        await bridges.run()
        tasks.cancel_scope.cancel()


async def _run(roster: Roster, names: list[str]) -> None:
    async with (
        open_bridges(roster, roster.select(names)) as bridges,
        on_stop_signal(lambda drain: bridges.stop(drain=drain)),
    ):
        await bridges.run()


async def _relay(roster: Roster) -> None:
    stopped = anyio.Event()
    async with on_stop_signal(lambda _: stopped.set()), _embedded_relay(roster):
        log.info("relay.listening", url=roster.relay_url)
        await stopped.wait()


def _embedded_relay(roster: Roster) -> AbstractAsyncContextManager[None]:
    from ..relay.embedded import embedded_relay  # 20 MB that a team with its own relay can spare

    return embedded_relay(roster.file.relay_listen, roster.state_dir / "relay")


def _what_next(roster: Roster) -> str:
    first, channel = next(iter(roster.agents)), next(iter(roster.channels), "CHANNEL")
    ready = f"\nReady on {roster.relay_url}: {', '.join(roster.agents)}."
    if not roster.people_slots:
        return f"{ready} Mention one of them in a channel that it belongs to.\n"
    example = f'{self_command(roster)} say {channel} "@{first} hello, what can you do?"'
    return f"{ready} In another terminal, type:\n\n    {example}\n"
