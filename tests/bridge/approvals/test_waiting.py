"""A decision that nobody makes at night can be made in the morning."""

import json

import httpx
import pytest

from beekeep.common import clock
from beekeep.common.units import DAY, HOUR
from tests.bridge.approvals.test_questions import COLOUR, elicitation
from tests.support.steps import asks_to_run
from tests.support.tools import eventually
from tests.support.world import notice_reason

DEPLOY = asks_to_run("make deploy")


async def parked(world, *plays, **plan):
    """Return the request and the post that asks, once the agent has put the work aside."""
    world.relay.tolerance = 10**7
    world.scout = world.puppet(*plays or [[DEPLOY]], capabilities={"loadSession": True}, **plan)
    await world.start()
    question = await world.ask()
    asking = await world.notice("approval")
    await eventually(lambda: clock.advance(5 * 60) or world.notices("reminder"))
    await eventually(lambda: not world.scout.alive)
    return question, asking


@pytest.mark.postgres_too
@pytest.mark.parametrize("restarts", [False, True])
async def test_the_work_goes_on_after_an_approval_in_the_morning(world, restarts):
    question, asking = await parked(world)
    clock.advance(10 * HOUR)
    if restarts:
        await world.stop()
        await world.start()
    assert (len(world.scout.prompts), await world.endings(question)) == (1, [])

    await world.me.react(asking, at=clock.now())

    assert (await world.ending(question)).content == "permission: yes"
    assert "me has now approved it" in world.scout.prompts[1]
    assert [len(await world.notices(each)) for each in ("approval", "reminder")] == [1, 1]
    assert world.me.pubkey in (await world.notice("reminder")).values("p")


async def test_the_approval_covers_that_command_once(world):
    _, asking = await parked(world, [DEPLOY], [asks_to_run("make destroy"), DEPLOY, DEPLOY])
    await world.me.react(asking, at=clock.now())

    other = await world.notice("approval", 2)
    await world.me.react(other, "❌", at=clock.now())
    again = await world.notice("approval", 3)

    answers = [each["result"]["outcome"] for each in world.scout.heard if "outcome" in str(each)]
    assert ("make destroy" in other.content, "make deploy" in again.content) == (True, True)
    assert [each.get("optionId") for each in answers[-2:]] == ["no", "yes"]


@pytest.mark.parametrize(
    "call", [asks_to_run, lambda key: ["ask", "Log in", "other", {"key": key}]]
)
async def test_it_does_not_cover_a_call_that_differs_only_in_a_masked_secret(world, call):
    env = {"STAGE_TOKEN": "staging-staging-1", "PROD_TOKEN": "production-production-2"}
    _, asking = await parked(world, *([call(key)] for key in env.values()), settings={"env": env})

    await world.me.react(asking, at=clock.now())

    assert (await world.notice("approval", 2)).content == asking.content


async def test_nobody_is_reminded_of_what_an_earlier_follow_up_withdraws(world):
    world.relay.tolerance = 10**7
    world.puppet([DEPLOY], when={"instead": [["say", "Staging it is."]]})
    await world.start()
    question = await world.ask()
    await world.notice("approval")
    await world.verdicts(later := await world.ask("Use staging instead", reply_to=question))

    await eventually(lambda: clock.advance(60) or world.endings(later))

    assert await world.notices("reminder") == []


async def test_a_refusal_in_the_morning_reaches_the_agent_and_is_not_asked_again(world):
    question, asking = await parked(world)

    await world.me.react(asking, "❌", at=clock.now())

    assert (await world.ending(question)).content == "permission: no"
    assert "me has now said no" in world.scout.prompts[1]
    assert len(await world.notices("approval")) == 1


async def test_a_question_can_be_answered_late_too(world):
    question, _ = await parked(world, [elicitation(COLOUR)])

    await world.me.post(world.channel, "blue", reply_to=question, at=clock.now())

    assert json.loads((await world.ending(question)).content)["content"] == {"colour": "blue"}
    assert "The answer is: blue" in world.scout.prompts[1]


async def test_after_approval_wait_the_request_ends_without_another_turn(world):
    question, _ = await parked(world)

    clock.advance(3 * DAY)
    await eventually(lambda: clock.advance(60) or world.is_done(question))

    assert "nobody decided" in (await world.ending(question)).content
    assert len(world.scout.prompts) == 1


async def test_a_stop_ends_the_wait_and_a_later_tick_runs_nothing(world):
    question, asking = await parked(world)

    await world.me.post(world.channel, "!stop", reply_to=question, at=clock.now())

    assert notice_reason(await world.ending(question)) == "stopped"
    await eventually(lambda: clock.advance(5) or world.notices("withdrawn"))
    await world.me.react(asking, at=clock.now())
    await world.ask("something else", reply_to=question, at=clock.now())
    await world.notice("approval", 2)


async def test_a_new_message_in_the_thread_ends_the_wait(world):
    question, _ = await parked(world, when={"instead": [["say", "Staging it is."]]})

    later = await world.ask("Use staging instead", reply_to=question, at=clock.now())

    assert await world.ending(later) == await world.ending(question)
    assert "there is a new message" in (await world.notice("withdrawn")).content


async def test_other_threads_are_served_meanwhile(world):
    world.limits(sessions=1)
    await parked(world, when={"other": [["say", "Here."]]})

    assert (await world.answer("other", at=clock.now())).content == "Here."


async def test_status_and_the_metrics_show_the_wait(world):
    question, _ = await parked(world)
    await world.serve()

    (agent,) = (await world.report("status"))["agents"]
    async with httpx.AsyncClient(trust_env=False) as client:
        metrics = (await client.get(f"http://{world.table['service']['listen']}/metrics")).text
    await world.me.post(world.channel, "!status", reply_to=question, at=clock.now())

    (wait,) = agent["waiting_for_people"]
    oldest = metrics.partition('beekeep_oldest_wait_for_people_seconds{agent="scout"} ')[2]
    assert (agent["state"], wait["kind"]) == ("waiting", "permission")
    assert 'beekeep_waiting_for_people{agent="scout"} 1.0' in metrics
    assert float(oldest.split()[0]) >= 5 * 60
    assert f"is waiting for approval of {wait['id']}" in (await world.notice("command")).content
