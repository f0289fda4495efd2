"""Work that an agent does outside any prompt. tests/agents has the same with real agents."""

import asyncio

import pytest

from tests.support.tools import eventually
from tests.support.world import marks, texts

CLAUDE = "@agentclientprotocol/claude-agent-acp"
BUSY = ["repeat", 10_000, [["tool", "step {n}"], ["sleep", 0.05]]]
JOB_STARTED = [
    "notify",
    "_claude/sdkMessage",
    {"message": {"subtype": "background_tasks_changed", "tasks": [{"task_id": "1"}]}},
]


async def with_later_work(world, *steps, **plan):
    """Return the puppet and its answered request. The steps begin at `release`."""
    puppet = world.puppet([["background", "go", steps], ["say", "Started."]], **plan)
    await world.start()
    await world.ending(question := await world.ask())
    return puppet, question


async def scout(world):
    return (await world.report("status"))["agents"][0]


async def test_its_result_reaches_the_thread_as_a_message_and_is_a_turn(world):
    puppet, question = await with_later_work(
        world, ["tool", "make"], ["send", "Half way."], ["cost", 0.25], ["say", "The build passed."]
    )

    puppet.release()
    await eventually(lambda: len(world.sql("SELECT 1 FROM turns WHERE ended_at > 0")) == 2)

    async def all_posted():
        return len(posts := await world.posts()) == 3 and posts

    answer, *later = await eventually(all_posted)
    assert texts(later) == ["Half way.", "The build passed."]
    assert [marks(post, "message") for post in later] == [[(question.id,)]] * 2
    assert world.me.pubkey in later[-1].values("p")
    assert await world.endings(question) == [answer]
    today = (await scout(world))["today"]
    assert (today["turns"], today["tool_calls"], today["cost"]) == (2, 2, 0.25)


async def test_it_shows_as_working_until_a_stop_ends_it_and_its_process(world):
    puppet, question = await with_later_work(world, BUSY)
    puppet.release()
    await eventually(lambda: len(world.sql("SELECT 1 FROM turns")) == 2)
    assert (await scout(world))["state"] == "working"

    await world.me.post(world.channel, "!stop", reply_to=question)

    assert "me stopped it" in (await world.notice("stopped")).content
    assert (len(puppet.calls("session/cancel")), puppet.alive) == (1, set())
    assert (await scout(world))["state"] == "idle"


async def test_a_pause_ends_it(world):
    puppet, _ = await with_later_work(world, BUSY)
    puppet.release()
    await eventually(lambda: len(world.sql("SELECT 1 FROM turns")) == 2)

    await world.command("pause")

    assert "background was ended" in (await world.notice("paused")).content
    assert not puppet.alive


@pytest.mark.parametrize(
    ("limit", "work", "reason"),
    [
        ({"thread_tool_calls": 5}, BUSY, "budget"),
        ({"thread_turns": 1}, BUSY, "budget"),
        ({}, ["repeat", 10_000, [["tool", "poll"], ["sleep", 0.05]]], "loop"),
        ({"turn_timeout": 3}, BUSY, "failed"),
    ],
)
async def test_each_guard_ends_it(world, limit, work, reason):
    world.limits(**limit)
    puppet, _ = await with_later_work(world, work)

    puppet.release()

    assert "background was ended" in (await world.notice(reason)).content
    assert (len(puppet.calls("session/cancel")), puppet.alive) == (1, set())


async def test_its_permission_requests_are_asked_in_the_thread(world):
    puppet, _ = await with_later_work(world, ["ask", "Run", "execute", {"command": "make deploy"}])
    puppet.release()

    await world.me.react(await world.notice("approval"))

    async def reported():
        return "permission: yes" in texts(await world.posts())

    await eventually(reported)


async def test_a_request_during_it_waits_and_gets_its_own_answer(world):
    work = [["tool", "make"], ["say", "Built."]]
    puppet, question = await with_later_work(world, *work, when={"else": [["say", "No."]]})
    puppet.release()
    await eventually(lambda: len(world.sql("SELECT 1 FROM turns")) == 2)

    answer = await world.answer("Anything else?", reply_to=question)

    assert (answer.content, sorted(texts(await world.posts()))) == (
        "No.",
        ["Built.", "No.", "Started."],
    )


async def test_a_job_that_will_wake_it_keeps_its_session_open_until_the_bridge_stops(world):
    world.limits(session_idle=1)
    puppet = world.puppet()
    puppet.script([JOB_STARTED, ["say", "Started."]], name=CLAUDE)
    await world.start()
    await world.answer()
    await asyncio.sleep(2.5)
    assert puppet.alive

    await world.stop()
    await world.start()

    assert "its session was closed" in (await world.notice("failed")).content


async def test_history_that_is_replayed_late_is_neither_posted_nor_a_turn(world):
    plan = {"capabilities": {"loadSession": True}, "replay_after": 0.3}
    world.puppet([["sleep", 0.5], ["say", "Hello."]], **plan)
    await world.start()
    await world.ending(question := await world.ask())
    await world.stop()
    await world.start()

    await world.answer(reply_to=question)

    assert texts(await world.posts()) == ["Hello.", "Hello."]
    assert (await scout(world))["today"]["turns"] == 2
