"""Run: .venv/bin/python -m bench.speed [NAME…], where `BENCHMARKS` has the names."""

import asyncio
import gc
import os
import statistics
import subprocess
import sys
import tempfile
import time
from functools import partial

from beekeep.ledger.database import Ledger
from beekeep.ledger.status import team_status
from beekeep.watchdog.account import read_account
from tests.support.buzz import Quotas
from tests.support.tools import BEEKEEP, clean_env

from . import history
from .rig import rig

AGENTS = 50
LIBRARIES = "anyio, coincurve, pydantic_settings, sqlalchemy, structlog, websockets.asyncio.client"


async def median_ms(team, count=300):
    times = []
    for _ in range(count):
        times.append(await team.ask("bee0"))
        await asyncio.sleep(0.02)  # as a person, not in the wake of the last answer
    return round(statistics.median(times) * 1000, 1)


async def timed(work, count):
    times = []
    for _ in range(count):
        began = time.perf_counter()
        await work()
        times.append(time.perf_counter() - began)
    return round(statistics.median(times) * 1000, 2)


async def flood(team, requests_each):
    async def keep_asking(name):
        for _ in range(requests_each):
            await team.ask(name)

    began, cpu = time.perf_counter(), team.cpu_seconds
    await asyncio.gather(*map(keep_asking, team.channels))
    count = requests_each * len(team.channels)
    return round(count / (time.perf_counter() - began)), round(
        (team.cpu_seconds - cpu) / count * 1000, 1
    )


async def latency():
    """In turns, since a shared machine's speed drifts."""
    async with rig(1) as floor, rig(1) as ours:
        await floor.start_floor()
        await ours.start()
        rounds = [(await median_ms(floor, 50), await median_ms(ours, 50)) for _ in range(9)]
        for at, (label, team) in enumerate((("floor", floor), ("beekeep", ours))):
            yield f"{label}: mention to answer, ms", statistics.median(each[at] for each in rounds)
            yield f"{label}: MB", round(team.megabytes)


async def throughput():
    async with rig(AGENTS) as team:
        await team.start()
        await flood(team, 2)
        rate, cpu = await flood(team, 90)
        yield f"{AGENTS} agents: requests a second", rate
        yield f"{AGENTS} agents: the bridge's CPU for each, ms", cpu


async def idle():
    sizes = []
    for agents in (1, AGENTS):
        async with rig(agents) as team:
            starts = []
            for _ in range(5 if agents == 1 else 1):
                await team.stop()
                starts.append(await team.start())
            yield f"{agents}: subscribed after, s", round(statistics.median(starts), 2)
            await asyncio.sleep(5)
            cpu = team.cpu_seconds
            await asyncio.sleep(60)
            sizes.append(team.megabytes)
            yield f"{agents}: idle, % of a core", round((team.cpu_seconds - cpu) / 60 * 100, 2)
            yield f"{agents}: idle, MB", round(sizes[-1], 1)
            if agents == 1:
                yield "1: of that, not shared with other processes, MB", round(team.own_megabytes)
                await team.ask("bee0", "list the tools")
                await asyncio.sleep(5)
                yield "1: after a turn that used the chat tools, MB", round(team.megabytes, 1)
            env = clean_env(team.world.home)
            for label, command in (
                ("python", [sys.executable, "-c", ""]),
                ("importing its libraries", [sys.executable, "-c", f"import {LIBRARIES}"]),
                ("--help", [*BEEKEEP, "--help"]),
            ) * (agents == 1):
                run = partial(
                    asyncio.to_thread,
                    subprocess.run,
                    command,
                    env=env,
                    capture_output=True,
                    check=True,
                )
                yield f"{label}, ms", await timed(run, 15)
    yield "each further agent, MB", round((sizes[1] - sizes[0]) / (AGENTS - 1), 2)


async def channels():
    """Under Buzz's quotas, mention the agent in the channel that it would read last."""
    for count in (1, 302):
        async with rig(1) as team:
            world = team.world
            del world.table["relay_quota"]
            await world.prepare()
            await team.start()  # a mention from before the first start is no request
            await team.stop()
            members = [world.pubkey("bee0")]
            more = [await world.me.create_channel(f"c{n}", members) for n in range(count - 1)]
            team.channels["bee0"] = max([world.channel, *more])
            world.relay.quotas = Quotas()
            team.process = world.spawn("run")
            yield f"{count}: start to answer, s", round(await team.ask("bee0"), 1)


async def transcripts():
    async with rig(1) as unrecorded, rig(1) as recorded:
        await unrecorded.start_unrecorded()
        await recorded.start()
        teams = {"unrecorded": unrecorded, "recorded": recorded}
        rounds = [[await median_ms(team, 30) for team in teams.values()] for _ in range(21)]
        for at, label in enumerate(teams):
            yield f"{label}: quick turn, ms", statistics.median(each[at] for each in rounds)
        yield "difference within a round, ms", round(statistics.median(b - a for a, b in rounds), 2)
        for label, team in teams.items():
            for calls in (1000, 10_000, 30_000, 100_000):
                yield f"{label}: {calls:,} calls: s, and peak MB", await long_turn(team, calls)
        stored = "SELECT count(*), sum(length(body)) FROM transcripts GROUP BY turn ORDER BY turn"
        yield "the last four turns: entries, and characters", recorded.world.sql(stored)[-4:]
        yield "actions in the audit trail", recorded.world.sql("SELECT count(*) FROM audit")[0][0]


async def long_turn(team, calls):
    turn, peak = asyncio.create_task(team.ask("bee0", f"make {calls} calls")), 0
    while not turn.done():
        await asyncio.sleep(0.05)
        peak = max(peak, team.megabytes)
    return round(turn.result(), 1), round(peak, 1)


async def reports(world):
    """Time the whole commands, and then their queries alone, which starting Python would hide."""

    async def run(*command):
        (await world.command(*command)).check_returncode()

    for command in (["status"], ["watch", "--once", "--dry-run"]):
        yield f"`{command[0]}`", await timed(partial(run, *command), 5)
    roster, now = world.roster(), time.time()
    ids = [row[0] for row in world.sql("SELECT event_id FROM requests WHERE seq <= 5")]
    async with Ledger.open(roster) as ledger:
        status = partial(ledger.read, team_status, roster, lambda *_: None, now)
        yield "status's queries", await timed(status, 50)
        about = (roster.agents["bee0"], world.pubkey("bee0"), ids, now)
        yield (
            "the watchdog's, for five requests",
            await timed(partial(ledger.read, read_account, *about), 50),
        )


async def big():
    async with rig(1) as team:
        world = team.world
        world.service_key()
        for label in ("small", "big"):
            await team.start()
            yield f"{label}: mention to answer, ms", await median_ms(team, 200)
            async for what, figure in reports(world):
                yield f"{label}: {what}, ms", figure
            await team.stop()
            if label == "small":
                yield "rows", history.grow(world.folder / "state/ledger.db", 1_000_000)


async def soak():
    async with rig(AGENTS) as team:
        await team.start()
        began = time.perf_counter()
        for done in range(5000, 50_001, 5000):
            rate, _ = await flood(team, 5000 // AGENTS)
            yield (
                f"after {done:,} requests: MB, and requests a second",
                (round(team.megabytes), rate),
            )
        yield "requests a second, over all of them", round(done / (time.perf_counter() - began))


BENCHMARKS = (latency, throughput, idle, channels, transcripts, big, soak)


async def main(names):
    known = {each.__name__: each for each in BENCHMARKS}
    gc.disable()  # the double keeps every event, and would stop to walk them all
    # On a tmpfs nothing is durable, and every figure would flatter.
    subprocess.run(["df", "--output=fstype,target", tempfile.gettempdir()], check=True)
    for name in names or known:
        print(f"{name} (load average {os.getloadavg()[0]:.1f})")
        async for label, figure in known[name]():
            print(f"  {label:<55} {figure}", flush=True)


asyncio.run(main(sys.argv[1:]))
