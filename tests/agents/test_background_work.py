"""Work that real agents do outside a prompt: Codex pursues a goal, and a job wakes Claude."""

import pytest

from tests.agents.conftest import only
from tests.support.tools import eventually
from tests.support.world import marks, texts

GOAL = {"@@goal": [["tool", "create_goal", {"objective": "Count the bees."}], ["say", "Counting."]]}


def job(team, command):
    start = team.shell(command, run_in_background=True)
    team.script({"<task-id>": [["say", "It is built."]], "@@job": [start, ["say", "Started."]]})
    team.lead["allow_kinds"] = ["execute"]


async def interrupt(team, how, question):
    if how == "stopped":
        await team.me.post(team.channel, "!stop", reply_to=question)
    else:
        (await team.command("pause")).check_returncode()
    await team.notice(how)


@only("Codex")
async def test_a_goal_is_counted_and_ends_at_the_budget(team):
    team.limits(thread_tokens=1000)
    team.script(GOAL)
    await team.up()

    await team.ask("@@goal")
    await team.notice("budget")
    await team.assert_no_more_model_calls()

    calls, tokens = len(team.main_calls), (await team.status())["today"]["tokens"]
    assert 9 <= calls <= 12, "each uses 110 tokens"
    assert (calls - 1) * 110 <= tokens <= calls * 110, "a cancelled call reports nothing"


@only("Codex")
@pytest.mark.parametrize("how", ["stopped", "paused"])
async def test_a_goal_shows_as_working_until_it_is_interrupted(team, how):
    team.limits(thread_turns=10_000, day_turns=10_000, spare_sessions=0)  # it counts processes
    team.script(GOAL)
    await team.up()
    question = await team.ask("@@goal")
    await team.ending(question)
    await eventually(lambda: len(team.model_calls) >= 5)

    async def is_working():  # it is idle for a moment between two of the goal's turns
        return (await team.status())["state"] == "working"

    await eventually(is_working)
    await interrupt(team, how, question)

    await team.assert_no_more_model_calls()
    assert team.agent_processes == []
    calls = len(team.main_calls)
    (await team.command("resume")).check_returncode()
    assert (await team.answer("@@text", reply_to=question)).content == "Hello from the mock."
    await team.assert_no_more_model_calls()
    assert len(team.main_calls) == calls + 1


@only("Codex")
async def test_a_goal_does_not_outlive_a_killed_bridge(team):
    team.limits(thread_turns=10_000, day_turns=10_000)
    team.script(GOAL)
    await team.up()
    question = await team.ask("@@goal")
    await team.ending(question)
    await eventually(lambda: len(team.model_calls) >= 5)
    team.process.kill()
    await team.up()

    answer = await team.answer("@@text", reply_to=question)

    await team.assert_no_more_model_calls()
    assert answer.content == "Hello from the mock."


@only("Claude")
async def test_the_result_of_a_job_reaches_the_thread_and_is_charged(team):
    job(team, "until [ -e go ]; do sleep 0.1; done")
    await team.up()
    question = await team.ask("@@job")
    assert (await team.ending(question)).content == "Started."

    (team.work / "go").touch()

    async def later_posts():
        return (await team.posts())[1:]

    (result,) = await eventually(later_posts)
    await team.assert_no_more_model_calls()
    assert (result.content, marks(result, "message")) == ("It is built.", [(question.id,)])
    assert (len(team.main_calls), (await team.status())["today"]["turns"]) == (3, 2)


@only("Claude")
@pytest.mark.parametrize("how", ["stopped", "paused"])
async def test_an_interrupted_job_is_ended_and_wakes_no_model(team, how):
    job(team, "until [ -e go ]; do sleep 0.1; done; touch built")
    await team.up()
    question = await team.ask("@@job")
    await team.ending(question)

    await interrupt(team, how, question)
    (team.work / "go").touch()

    await team.assert_no_more_model_calls()
    assert (len(team.main_calls), (team.work / "built").exists()) == (2, False)
    assert "It is built." not in texts(await team.posts())


@only("Claude")
async def test_a_wake_up_that_it_schedules_reaches_the_thread(team):
    wake_up = {"delaySeconds": 60, "reason": "To look again.", "prompt": "@@awake"}
    nap = [["tool", "ScheduleWakeup", wake_up], ["say", "Later."]]
    team.script({"@@awake": [["say", "Awake."]], "@@nap": nap})
    await team.up()

    await team.answer("@@nap")

    async def later_posts():
        return (await team.posts())[1:]

    assert texts(await eventually(later_posts, 180)) == ["Awake."]
    assert len(team.main_calls) == 3


@only("Claude")
@pytest.mark.parametrize("in_background", [False, True])
async def test_a_subagent_keeps_to_the_rules_and_the_budget(team, in_background):
    (team.work / "sub").mkdir()
    team.lead |= {"deny_commands": ["rm -r"], "permissions": "allow"}
    team.limits(thread_tokens=1500)
    task = {"description": "Tidy", "prompt": "@@tidy", "run_in_background": in_background}
    tidy = [team.shell("rm -r sub"), team.shell("touch {n}.txt")]
    team.script({"@@delegate": [["tool", "Agent", task], ["say", "Sent."]], "@@tidy": tidy})
    await team.up()

    await team.ask("@@delegate")
    await team.notice("budget")
    await team.assert_no_more_model_calls()

    assert (team.work / "sub").exists()
    # The budget pays for 14 calls. Claude reports a subagent's tokens late, and more so under load.
    assert len(team.model_calls) < 2 * 14
