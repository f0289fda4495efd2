"""One chaos run: sets up the team, asks, injects faults, lets it settle, and judges."""

import asyncio
import json
import random
import shutil
import subprocess
import time
from collections import Counter
from contextlib import AsyncExitStack, closing, suppress

import psutil

from beekeep.relay.events import Draft
from tests.support.buzz import BuzzDouble, values
from tests.support.jira_double import connect
from tests.support.postgres import Server
from tests.support.tools import eventually, free_port, toml
from tests.support.world import World

from . import judge
from .faults import Faults, Part

THREAD_TURNS = 8
MOST_OPEN = 150
SETTLE_S = 600

# What a request can ask of its agent, and how often in a hundred. Of requests that share a turn,
# the one that is lowest here is played.
PLAYS = {
    "plain": (74, [["say", "Done."]]),
    "midway": (10, [["send", "On it."], ["tool", "work"], ["say", "The result."]]),
    "quiet": (4, [["say", "NO_REPLY"]]),
    "delegate": (4, [["tool", "work"], ["say", "@bee0 over to you."]]),
    "nothing": (2, []),
    "crash": (2, [["say", "Half of"], ["exit", 1]]),
    "hang": (1, [["sleep", 600]]),
    "detach": (1, [["detach"], ["say", "Started."]]),
    "ticket": (
        2,
        [
            ["chat", "draft_jira_issue", {"summary": "A fault", "description": "x"}],
            ["say", "Drafted."],
        ],
    ),
}
LIMITS = {
    "thread_turns": THREAD_TURNS,
    "day_turns": "off",
    "reconcile_every": 5,
    "silence_timeout": 5,
    "cancel_timeout": 2,
    "start_timeout": 20,
    "drain_timeout": 5,
}


async def run(folder, seed, agents, requests, postgres):
    chooser, began, first_day = random.Random(seed), time.monotonic(), time.gmtime().tm_yday
    async with AsyncExitStack() as stack:
        (disk := folder / "disk").mkdir()
        subprocess.run(["mount", "-t", "tmpfs", "-o", "size=192m", "tmpfs", disk], check=True)
        stack.callback(subprocess.run, ["umount", "--lazy", disk])
        stack.callback(shutil.copytree, disk, folder / "kept")
        await (buzz := BuzzDouble(free_port())).start()
        stack.push_async_callback(buzz.stop)
        world = World(folder, buzz.url, "buzz", buzz)
        database = stack.enter_context(closing(Server())) if postgres else None
        jira = stack.enter_context(closing(connect(world, cloud=False, search_lag=5)))
        # The last agent has a day's budget that is less than it is asked for.
        day_turns = {f"bee{agents - 1}": requests // agents // 2}
        parts, channels, puppets = await set_up(world, agents, day_turns, database)
        stack.callback(lambda: [part.process.kill() for part in parts])

        async def ask_once(name):
            event = signed_request(world, channels, name, f"plain {requests}")
            await buzz.plant(json.loads(event.to_json()), channels[name])

        faults = Faults(
            random.Random(chooser.random()), parts, buzz, jira, disk, database, ask_once
        )
        asking = asyncio.create_task(ask(world, chooser, channels, requests))
        beside = [
            asyncio.create_task(job) for job in (supervise(folder, parts, faults), approve(world))
        ]

        await faults.run(asking.done)
        await asking
        keys = {key.pubkey for key in world.keys.values()}
        with suppress(AssertionError):  # the judge says what is left
            await eventually(lambda: is_settled(buzz, keys), SETTLE_S)
        for task in beside:
            task.cancel()
        orphans = await shut_down(world, parts)

        labels = [issue["fields"]["labels"] for issue in jira.issues.values()]
        prompts = {name: puppet.prompts for name, puppet in puppets.items()}
        days = len({first_day, time.gmtime().tm_yday})
        allowed = {name: turns * days for name, turns in day_turns.items()}
        broken = [
            *judge.wrong_endings(buzz.events, keys),
            *judge.repeats(buzz.events),
            *judge.overruns(buzz.events, prompts, THREAD_TURNS, allowed),
            *judge.wrong_issues(buzz.events, labels),
        ]
        notices = Counter(
            tag[0] for event in buzz.events for tag in judge.marks(event, "notice")[:1]
        )
        return {
            "seed": seed,
            "seconds": round(time.monotonic() - began),
            "requests": len(judge.endings(buzz.events, keys)),
            "answers": sum(bool(judge.marks(event, "answer")) for event in buzz.events),
            "notices": dict(notices.most_common()),
            "issues": len(labels),
            "leases_taken": world.log.count("lease.taken"),
            "nudges": sum(bool(judge.marks(event, "nudge")) for event in buzz.events),
            "faults": dict(faults.counts),
            "broken": [*broken, *orphans, *(death for part in parts for death in part.unprovoked)],
        }


async def set_up(world, agents, day_turns, database):
    """Return the running parts, and the channel and the puppet of each agent."""
    service, names = world.service_key(), [f"bee{number}" for number in range(agents)]
    world.table |= {"state_dir": "disk/state", "limits": LIMITS, "relay_quota": 100_000}
    world.table["watchdog"] = {
        "interval": 15,
        "nudge_after": 30,
        "restart_after": 60,
        "restart_command": ["touch", f"{world.folder}/restart-{{agent}}"],
    }
    if database:
        world.use_database(database.create())
    puppets = {}
    for name in names:
        plays = {word: PLAYS[word][1] for word in reversed(PLAYS)}
        # One of them ignores a cancel and SIGTERM too.
        plays |= {"hang": [["hang"]]} if name == "bee1" else {}
        limits = {"day_turns": day_turns.get(name, "off")}
        puppets[name] = world.puppet(name=name, when=plays, settings={"limits": limits})
    await world.prepare()
    await world.me.create_channel("ops", [service.pubkey])
    channels = {
        name: await world.me.create_channel(
            name, {world.pubkey(name), world.pubkey("bee0"), service.pubkey}
        )
        for name in names
    }
    parts = [Part(world, "run", name) for name in names for _ in range(2 if database else 1)]
    parts += [Part(world, "serve"), Part(world, "watch")]
    if database:
        elsewhere = {**world.table, "service": {"listen": f"127.0.0.1:{free_port()}"}}
        (standby := world.folder / "standby.toml").write_text(toml(elsewhere))
        parts.append(Part(world, "--roster", str(standby), "serve"))
    for part in parts:
        part.keep_up(skew=0)
    # Nothing that is dated before an agent's first start is a request.
    await eventually(
        lambda: all(world.pubkey(n) in world.relay.listeners(channels[n]) for n in names), 300
    )
    return parts, channels, puppets


async def ask(world, chooser, channels, count):
    buzz, since, threads = world.relay, time.time(), {name: [] for name in channels}
    unended = set()

    def note_endings(event):
        unended.difference_update(
            request for (_, request), n in judge.endings([event], ()).items() if n
        )

    buzz.on_stored = note_endings
    for number in range(count):
        await eventually(lambda: len(unended) < MOST_OPEN, SETTLE_S)
        name = chooser.choice(list(channels))
        (word,) = chooser.choices(list(PLAYS), [weight for weight, _ in PLAYS.values()])
        root = (
            chooser.choice(threads[name][-3:])
            if threads[name] and chooser.random() < 0.87
            else None
        )
        at = max(since, time.time() + chooser.choice([0, 0, 0, -120, 120]))
        event = signed_request(world, channels, name, f"{word} {number}", root, at)
        threads[name] += [] if root else [event.id]
        unended.add(event.id)
        await buzz.plant(json.loads(event.to_json()), channels[name])
        await asyncio.sleep(chooser.expovariate(len(channels)))  # one a second for each agent


def signed_request(world, channels, name, text, root=None, at=None):
    place = [("e", root, "", "reply")] if root else []
    tags = (("h", channels[name]), ("p", world.pubkey(name)), *place)
    return Draft(9, tags, text).sign(world.me.key, at)


async def approve(world):
    """Tick each draft, as a person would who has looked in Jira when asked to."""
    buzz, seen = world.relay, set()
    while True:
        for post in [e for e in buzz.events if judge.marks(e, "approval") and e["id"] not in seen]:
            seen.add(post["id"])
            tick = Draft(7, (("e", post["id"]),), "✅").sign(world.me.key)
            await buzz.plant(json.loads(tick.to_json()), values(post, "h")[0])
        await asyncio.sleep(1)


async def supervise(folder, parts, faults):
    """Do as systemd would: start what has died, and restart what the watchdog names."""
    while True:
        await asyncio.sleep(0.5)
        for order in folder.glob("restart-*"):
            order.unlink()
            faults.counts["restarted_by_the_watchdog"] += 1
            for part in parts:
                if part.arguments == ("run", order.name.removeprefix("restart-")):
                    part.kill()
        for part in parts:
            part.keep_up(faults.skew())


async def is_settled(buzz, keys):
    """Twice over, since a last answer may bring one more request."""
    for _ in range(2):
        await asyncio.sleep(2)
        if not all(judge.endings(buzz.events, keys).values()) or judge.unfinished_drafts(
            buzz.events
        ):
            return False
    return True


async def shut_down(world, parts):
    """Return the processes that outlive an orderly stop, having ended them."""
    for part in parts:
        part.process.terminate()
    for part in parts:
        await asyncio.to_thread(part.process.wait, 120)
    orphans = []
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            if process.cwd() == str(world.folder / "work"):
                orphans.append(f"an orphan: {' '.join(process.cmdline())}")
                process.kill()
    return orphans
