"""The bridge as a process of its own: killed, stopped, and started twice."""

import asyncio
import signal
import sys

import psutil
import pytest

from tests.support.tools import ROOT, eventually, is_alive, program
from tests.support.world import notice_reason, texts

DYING = [sys.executable, "-P", str(ROOT / "tests/support/dying.py")]


async def exit_of(process):
    await eventually(lambda: process.poll() is not None)
    return process.returncode


async def killed_at(world, step):
    bridge = await world.run_process(command=DYING, DIE_AT=step)
    question = await world.ask()
    assert await exit_of(bridge) == -signal.SIGKILL
    return question


async def settled(world, question):
    """Wait until the bridge itself has nothing more to do for the request."""
    await world.ending(question)
    await eventually(lambda: world.is_done(question))


@pytest.mark.postgres_too
@pytest.mark.parametrize(
    ("step", "turns"),
    [
        ("before:decisions._store", 1),
        ("after:decisions._store", 1),
        ("after:admission.admit", 1),
        ("after:sessions.save", 1),
        ("before:turn_end.settle", 2),
        ("after:turn_end.settle", 1),
        ("before:outbox.settle", 1),
        ("after:outbox.settle", 1),
    ],
)
async def test_a_kill_at_any_step_leaves_exactly_one_answer(world, step, turns):
    puppet = world.puppet([["say", "The answer."]], capabilities={"loadSession": True})
    question = await killed_at(world, step)

    await world.start()
    await settled(world, question)

    assert texts(await world.posts()) == ["The answer."]
    assert len(puppet.prompts) == turns


@pytest.mark.parametrize(
    "step",
    ["after:outbox.add", "before:outbox.settle", "after:outbox.settle", "before:turn_end.settle"],
)
async def test_a_kill_around_a_send_leaves_that_message_once(world, step):
    plays = [["send", "The answer."], ["say", "Sent."]]
    puppet = world.puppet(plays, capabilities={"loadSession": True})
    question = await killed_at(world, step)

    await world.start()
    await settled(world, question)

    assert texts(await world.posts()) == ["The answer."]
    assert (await world.ending(question)).content == "🏁"
    assert "The answer." in puppet.prompts[1].partition("<sent>")[2]


async def test_a_rerun_that_closes_with_what_it_had_sent_does_not_post_it_again(world):
    plays = [["send", "It is 42."]], [["say", "It is 42."]]
    world.puppet(*plays, capabilities={"loadSession": True})
    question = await killed_at(world, "after:outbox.settle")

    await world.start()
    await settled(world, question)

    assert texts(await world.posts()) == ["It is 42."]


async def test_a_restart_ends_what_the_killed_bridge_left_running_before_the_rerun(world):
    puppet = world.puppet([["detach"], ["hang"]], [["say", "Done."]])
    bridge = await world.run_process()
    question = await world.ask()
    await eventually((puppet.folder / "stubborn").exists)
    bridge.kill()
    orphans = puppet.alive
    assert len(orphans) == 2

    await world.start()

    assert not any(map(is_alive, orphans))
    assert (await world.ending(question)).content == "Done."
    assert "may be half done" in puppet.prompts[1]


async def test_a_sandboxed_agent_dies_with_its_bridge(world):
    program("bwrap")
    puppet = world.puppet([["detach"], ["hang"]], settings={"sandbox": "required"})
    bridge = await world.run_process()
    await world.ask()
    await eventually((puppet.folder / "stubborn").exists)
    tree = [process.pid for process in psutil.Process(bridge.pid).children(recursive=True)]

    bridge.kill()

    assert len(tree) >= 3
    await eventually(lambda: not any(map(is_alive, tree)))


async def test_sigterm_lets_the_running_turn_finish_and_keeps_the_rest_for_later(world):
    puppet = world.puppet([["wait_for", "go"], ["say", "Finished."]])
    bridge = await world.run_process()
    first = await world.ask("first")
    await eventually(lambda: puppet.prompts)

    bridge.terminate()
    await eventually(lambda: '"stopping"' in world.log)
    second = await world.ask("second")
    await asyncio.sleep(0.3)
    puppet.release()

    assert await exit_of(bridge) == 0
    assert texts(await world.posts()) == ["Finished."] == texts(await world.endings(first))
    assert not puppet.alive
    await world.start()
    assert (await world.ending(second)).content == "Finished."


async def test_planned_restarts_spend_no_retries(world):
    world.limits(crashes=1, drain_timeout="0.1s")
    puppet = world.puppet(
        [["wait_for", "go"], ["say", "At last."]], capabilities={"loadSession": True}
    )
    await world.start()
    question = await world.ask()

    for tries in (1, 2, 3):
        await eventually(lambda: len(puppet.prompts) == tries)  # noqa: B023
        await world.stop()
        await world.start()
    puppet.release()

    assert (await world.ending(question)).content == "At last."


async def test_a_request_that_keeps_killing_the_bridge_is_set_aside(world):
    world.limits(crashes=2)
    world.puppet()
    question = await killed_at(world, "after:admission.admit")
    assert await exit_of(world.spawn("run", command=DYING, DIE_AT="after:admission.admit")) < 0

    await world.start()

    assert notice_reason(await world.ending(question)) == "failed"


@pytest.mark.sqlite_only
@pytest.mark.parametrize("state_dir", ["state", "another-state"])
async def test_a_second_process_cannot_serve_the_same_key(world, state_dir):
    world.puppet()
    await world.start()
    world.table["state_dir"] = state_dir
    await world.prepare()

    second = await world.command("run")

    assert second.returncode == 75
    assert "already serving scout's key" in second.stderr
    assert (await world.answer()).content == "Hello."


async def test_logs_hold_no_message_text_and_no_secret(world):
    world.puppet([["say", "The plans are under the mat."]], settings={"pass_env": ["MODEL_KEY"]})
    await world.run_process(BEEKEEP_LOG_LEVEL="debug", MODEL_KEY="sk-CANARY-0123456789")

    await world.answer("Where are the plans?")
    await eventually(lambda: "post.delivered" in world.log)

    for private in ("plans", "CANARY", *world.keys["scout"].reveal()):
        assert private not in world.log
