"""The timed parts. Each yields rows: a label, beekeep's figure and buzz-acp's.

The two programs take turns, since a shared machine's speed drifts.
"""

import asyncio
import statistics
import time
import uuid

from tests.support.tools import eventually

from .client import MESSAGE, REACTION
from .sides import both

ANSWER = "Done."
WARM_MENTIONS, THREADS_WHEN_FULL, STARTS = 15, 5, 5
WARM_PAUSE_S = 1.5
"""Each program then gets under 20 mentions a minute, which keeps both within the quotas."""
THREAD_PAUSE_S = 2.5
"""After each mention of a real agent, so one program's work is over before the other is timed."""
SPARE_PAUSE_S = 3.5
"""A further pause after a new thread, while beekeep closes an old session and starts a spare."""
IDLE_S = 5


async def in_turns(sides, count, measure):
    """Return `count` results of `measure` for each side."""
    rounds = [[await measure(side) for side in sides] for _ in range(count)]
    return list(zip(*rounds, strict=True))


def milliseconds(times):
    low, middle, high = (f"{pick(times) * 1000:,.0f}" for pick in (min, statistics.median, max))
    return f"{middle} ms ({low} to {high})" if len(times) > 1 else f"{middle} ms"


async def warm(arena):
    roots = {}

    async def ask(side):
        event, sent = await side.client.mention(uuid.uuid4().hex, roots.get(side))
        roots.setdefault(side, event)
        answered = await side.client.wait_for(MESSAGE, ANSWER, sent)
        await asyncio.sleep(WARM_PAUSE_S)
        heard = side.puppets["lead"].calls("session/prompt")[-1]["at"]
        prompted = heard + time.time() - time.monotonic() - sent
        return answered, prompted, bool(side.client.arrivals(REACTION, "👀", sent))

    async with both(arena) as sides:
        for side in sides:
            side.script([["answer", ANSWER]])
            await side.start()
        await in_turns(sides, 1, ask)
        results = await in_turns(sides, WARM_MENTIONS, ask)
    answered, prompted, marked = zip(*(zip(*each, strict=True) for each in results), strict=True)
    yield "Warm thread, instant agent: mention to answer", *map(milliseconds, answered)
    yield "The same, until the agent has its prompt", *map(milliseconds, prompted)
    yield "Those mentions that got a 👀", *(f"{sum(each)} of {len(each)}" for each in marked)


async def threads(arena, agent):
    """Open one thread after another, and follow up once in each."""
    roots = {}

    async def ask(side):
        word = uuid.uuid4().hex
        event, sent = await side.client.mention(word, roots.get(side))
        pause = THREAD_PAUSE_S + (0 if side in roots or side is not sides[0] else SPARE_PAUSE_S)
        roots.setdefault(side, event)
        await asyncio.sleep(THREAD_PAUSE_S)  # before looking, which would take time from the agent
        called = await eventually(lambda: side.model_call(word))
        await asyncio.sleep(called + pause - time.time())
        return called - sent

    async with both(arena, agent) as sides:
        for side in sides:
            await side.start()
        sessions = sides[0].world.roster().agents["lead"].limits.sessions
        await asyncio.sleep(THREAD_PAUSE_S)
        opened, followed = [], []
        for _ in range(sessions + THREADS_WHEN_FULL):
            roots.clear()
            opened.append([await ask(side) for side in sides])
            followed.append([await ask(side) for side in sides])
    for label, rounds in (
        ("first thread", opened[:1]),
        ("new thread", opened[1:sessions]),
        ("new thread once `sessions` is full", opened[sessions:]),
        ("follow-up in a warm thread", followed),
    ):
        yield (
            f"Until {agent} calls its model: {label}",
            *map(milliseconds, zip(*rounds, strict=True)),
        )


async def start(arena):
    async def restart(side):
        await side.stop()
        await asyncio.sleep(0.5)
        took = await side.start()
        await asyncio.sleep(0.5)
        return took

    async with both(arena) as sides:
        for side in sides:
            side.script([["answer", ANSWER]])
            await side.start()  # not timed, as beekeep makes its ledger
        results = await in_turns(sides, STARTS, restart)
        await asyncio.sleep(IDLE_S)
        yield "Idle memory, one agent", *(f"{side.megabytes:.0f} MB" for side in sides)
    yield "Start to connected", *map(milliseconds, results)
