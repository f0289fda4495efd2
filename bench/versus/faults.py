"""The faults. Each scripts the agents, starts the program, and returns the person's mentions."""

import asyncio
import time
from contextlib import AsyncExitStack

from tests.support.tools import eventually

from . import judge
from .client import MESSAGE
from .sides import both

WATCH_S = 45
"""In a quiet channel, buzz-acp looks only every 30 s for a turn that it should try again."""
ANSWERS = [["answer", judge.ANSWER]]
LONG_ENOUGH_S = 8
"""On starting, buzz-acp reads the last 5 s, and so recovers from a fault that is that recent."""


async def ask(side, text="Is the build green?"):
    return (await side.client.mention(text))[0]


def scripted(*plays):
    async def fault(side):
        side.script(*plays)
        await side.start()
        return [await ask(side)]

    return fault


async def mentions_while_stopped(side):
    side.script(ANSWERS)
    await side.start()
    await side.stop()
    requests = []
    for number, pause in enumerate((LONG_ENOUGH_S, LONG_ENOUGH_S, 1)):
        requests.append(await ask(side, f"Is build {number} green?"))
        await asyncio.sleep(pause)
    await side.start()
    return requests


async def program_killed(side):
    requests = await scripted([["sleep", 600]], ANSWERS)(side)
    await eventually(lambda: side.puppets["lead"].prompts)
    await asyncio.sleep(LONG_ENOUGH_S)
    side.kill()
    await side.start()
    return requests


async def agents_loop(side):
    def passes_to(name):
        return [["sleep", 1], ["answer", f"@{name} {judge.ANSWER}"]]

    side.script(passes_to("lead"), name="builder")
    return await scripted(passes_to("builder"))(side)


FAULTS = (
    ("Three mentions while it is stopped", mentions_while_stopped, judge.answers),
    ("It is killed in a turn, and started again", program_killed, judge.answers),
    ("The agent's process dies in a turn", scripted([["exit", 1]], ANSWERS), judge.answers),
    ("The agent answers in plain text", scripted([["say", judge.ANSWER]]), judge.answers),
    ("The agent's first turn is empty", scripted([], ANSWERS), judge.answers),
    ("Every turn is empty", scripted([]), judge.answers),
    (
        "The agent repeats one tool call",
        scripted([["repeat", 10_000, [["same_call"], ["sleep", 0.5]]]]),
        judge.loop,
    ),
    ("Two agents keep mentioning each other", agents_loop, judge.loop),
)


async def outcome(side, fault, describe):
    requests = await fault(side)
    await asyncio.sleep(WATCH_S)
    messages, now = await side.world.events(kinds=[MESSAGE]), time.monotonic()
    heard = [entry for puppet in side.puppets.values() for entry in puppet.heard]
    side.kill()
    turns = [now - entry["at"] for entry in heard if entry.get("method") == "session/prompt"]
    calls = [now - entry["at"] for entry in heard if "call" in entry]
    return describe(judge.Evidence(requests, messages, turns, calls))


async def run_all(arena):
    """Return a row for each fault. Nothing is timed, so each begins as soon as it is set up."""
    rows = []
    async with AsyncExitStack() as stack, asyncio.TaskGroup() as tasks:
        for label, fault, describe in FAULTS:
            sides = await stack.enter_async_context(both(arena))
            rows.append((label, [tasks.create_task(outcome(s, fault, describe)) for s in sides]))
    return [(label, *(task.result() for task in outcomes)) for label, outcomes in rows]
