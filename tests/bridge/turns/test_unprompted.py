"""Work that an agent does outside any prompt. tests/agents has the same with real agents."""

import asyncio

import pytest

from beekeep.common import clock
from beekeep.common.limits import Limits
from tests.support.tools import eventually
from tests.support.world import marks, notice_reason, texts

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


async def with_claude(world, step, **plan):
    puppet = world.puppet()
    puppet.script([step, ["say", "Started."]], name=CLAUDE, **plan)
    await world.start()
    await world.ending(question := await world.ask())
    return puppet, question


async def has_posted(world, text, times=1):
    return texts(await world.posts()).count(text) == times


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


@pytest.mark.postgres_too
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


async def request_behind(world, *steps, settings=None):
    """Return the puppet, and a request that waited while its work went on to these steps."""
    puppet = world.puppet(settings=settings)
    work = [["tool", "make"], ["wait_for", "on"], *steps]
    play = [["background", "go", work], ["say", "Started."]]
    puppet.script(play, name=CLAUDE, when={"else": [["say", "No."]]})
    await world.start()
    await world.ending(question := await world.ask())
    puppet.release()
    await eventually(lambda: len(world.sql("SELECT 1 FROM turns")) == 2)
    request = await world.ask("Anything else?", reply_to=question)
    await eventually(lambda: len(world.sql("SELECT 1 FROM turns")) == 3)
    await asyncio.sleep(1)
    assert len(puppet.prompts) == 1
    puppet.release("on")
    return puppet, request


async def test_a_request_during_it_waits_and_gets_its_own_answer(world):
    _, request = await request_behind(world, ["say", "Built."], ["cost", 0.1])

    assert (await world.ending(request)).content == "No."
    await eventually(lambda: has_posted(world, "Built."))


async def test_a_waiting_request_is_not_sent_once_it_has_spent_the_budget(world):
    world.limits(thread_cost=1)

    puppet, request = await request_behind(world, ["say", "Built."], ["cost", 5])

    assert (notice_reason(await world.ending(request)), len(puppet.prompts)) == ("budget", 1)


async def test_a_denied_command_in_it_is_told_and_the_waiting_request_is_not_blamed(world):
    steps, rules = (["tool", "rm -rf sub"], ["sleep", 600]), {"deny_commands": ["rm -r"]}

    _, request = await request_behind(world, *steps, settings=rules)

    assert (await world.ending(request)).content == "No."
    assert "`rm -rf sub`" in (await world.notice("failed")).content
    assert world.sql("SELECT max(crashes) FROM requests") == [(0,)]


async def test_whoever_started_it_may_stop_it_after_someone_else_has_spoken(world):
    first, second = world.person("first"), world.person("second")
    play = [["background", "go", [BUSY]], ["say", "Started."]]
    puppet = world.puppet(play, when={"else": [["say", "No."]]})
    await world.start()
    await world.ending(question := await world.ask(by=first))
    await world.answer("Anything else?", reply_to=question, by=second)
    puppet.release()
    await eventually(lambda: len(world.sql("SELECT 1 FROM turns")) == 3)

    await first.post(world.channel, "!stop", reply_to=question)

    await world.notice("stopped")
    assert not puppet.alive


@pytest.mark.postgres_too
async def test_each_jobs_result_is_posted_though_it_repeats_or_looks_like_an_error(world):
    result = "HTTP 401: Unauthorized is what the staging server returns."
    jobs = [step for n in (1, 2) for step in (["tool", f"curl {n}"], ["say", result], ["cost", n])]
    puppet, _ = await with_claude(world, ["background", "go", jobs])

    puppet.release()

    await eventually(lambda: has_posted(world, result, times=2))


async def test_a_job_that_is_announced_after_the_answer_is_stopped_before_it_wakes_anyone(world):
    announce = ["background", "go", [JOB_STARTED]]
    puppet, question = await with_claude(world, announce)
    puppet.release()
    await asyncio.sleep(1)

    await world.me.post(world.channel, "!stop", reply_to=question)

    await world.notice("stopped")
    assert not puppet.alive


async def test_a_refused_slash_command_leaves_its_job_running(world):
    member = world.person("member")
    puppet, question = await with_claude(world, JOB_STARTED, commands=["logout"])
    processes = puppet.alive

    refusal = await world.answer("@scout /logout", by=member, reply_to=question)
    await world.answer("Still there?", reply_to=question)

    assert ("only owners" in refusal.content, puppet.alive) == (True, processes)


async def test_a_job_that_will_wake_it_keeps_its_session_open_until_the_bridge_stops(world):
    puppet = world.puppet()
    puppet.script([JOB_STARTED, ["say", "Started."]], name=CLAUDE)
    await world.start()
    await world.answer()
    with_job = puppet.alive
    puppet.script(name=CLAUDE)
    await world.answer("In another thread, which starts no job")

    clock.advance(Limits.session_idle + 1)

    await eventually(lambda: len(puppet.alive) == 1)
    assert puppet.alive == with_job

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
