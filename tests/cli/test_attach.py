"""`beekeep attach`, with an agent that has no terminal program. tests/agents has those that do."""

import asyncio
import signal

import pytest

from beekeep.common import clock
from tests.support.tools import eventually


def shell_that(world, script):
    """Return the agent's settings for a shell that runs `script` in place of a person."""
    (shell := world.folder / "shell").write_text(f"#!/bin/sh\n{script}\n")
    shell.chmod(0o755)
    return {"env": {"SHELL": str(shell)}}


STAYS = "touch inside; until test -e leave; do sleep 0.05; done; exit 7"


async def attached(world, *plays):
    world.scout = world.puppet(*plays, settings=shell_that(world, STAYS))
    await world.start()
    await world.ending(question := await world.ask())
    process = world.spawn("attach", question.id[:12])
    await eventually((world.folder / "work/inside").exists)
    return question, process


@pytest.mark.postgres_too
async def test_the_threads_requests_wait_until_the_person_leaves_and_others_do_not(world):
    question, process = await attached(world)
    assert world.scout.alive == set()
    later = await world.ask("and then?", reply_to=question)
    await world.notice("attached")
    await world.answer("another thread")
    second = await world.command("attach", question.id)
    assert ((await world.report("status"))["agents"][0]["state"], await world.endings(later)) == (
        "waiting",
        [],
    )

    (world.folder / "work/leave").touch()

    assert (await world.ending(later)).content == "Hello."
    assert await asyncio.to_thread(process.wait, 60) == 7
    assert "is attached to that thread" in second.stderr
    assert [each["action"] for each in (await world.report("audit"))["actions"]] == ["attach"]


@pytest.mark.parametrize("ending", [signal.SIGHUP, signal.SIGKILL])
async def test_a_closed_or_killed_terminal_hands_the_thread_back(world, ending):
    question, process = await attached(world)
    later = await world.ask("and then?", reply_to=question)
    await world.notice("attached")

    process.send_signal(ending)
    await asyncio.to_thread(process.wait, 60)
    (world.folder / "work/leave").touch()
    clock.advance(60 if ending == signal.SIGKILL else 0)

    assert (await world.ending(later)).content == "Hello."


async def test_it_waits_for_a_running_turn(world):
    puppet = world.puppet([["wait_for", "go"], ["say", "Done."]], settings=shell_that(world, "pwd"))
    await world.start()
    question = await world.ask()
    await eventually(lambda: puppet.prompts)
    process = world.spawn("attach", question.id)
    await eventually(lambda: "Waiting for scout's turn" in world.log)
    assert "Opening" not in world.log

    puppet.release()

    assert await asyncio.to_thread(process.wait, 60) == 0
    assert f"\n{world.folder / 'work'}\n" in world.log
    assert (await world.ending(question)).content == "Done."


async def test_with_several_agents_it_asks_for_one_and_needs_no_running_bridge(world):
    for name in ("scout", "builder"):
        world.puppet(name=name, settings={"workdir": name, **shell_that(world, "pwd")})
    await world.start()
    question = await world.ask(name=["scout", "builder"])
    for name in ("scout", "builder"):
        await world.ending(question, name)
    await world.stop()

    unclear = await world.command("attach", question.id)
    chosen = await world.command("attach", question.id, "--agent", "builder")

    assert (unclear.returncode, "--agent: scout, builder" in unclear.stderr) == (1, True)
    assert chosen.stdout == f"{world.folder / 'builder'}\n"
