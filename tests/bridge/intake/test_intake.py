"""Who may ask, and the stored reason for every decision."""

import time

from beekeep.common import clock
from tests.support.people import Person
from tests.support.tools import eventually
from tests.support.world import marks, notice_reason


async def verdict_on(world, message):
    async def look():
        done = await world.command("why", message.id, "--json")
        return done.returncode == 0 and await world.report("why", message.id)

    return (await eventually(look))["agents"][0]["verdict"]


async def test_an_unlisted_author_is_refused_with_a_reason(world):
    puppet = world.puppet()
    await world.start()
    stranger = world.stranger()
    await world.me.add(world.channel, stranger.pubkey)

    question = await world.ask(by=stranger)

    assert await verdict_on(world, question) == "author_not_allowed"
    assert puppet.heard == []


async def test_anyone_may_ask_an_open_agent_and_is_labelled_untrusted(world):
    puppet = world.puppet(settings={"respond_to": "anyone"})
    await world.start()
    stranger = world.stranger()
    await world.me.add(world.channel, stranger.pubkey)

    answer = await world.answer(by=stranger)

    assert 'trust="untrusted"' in puppet.prompts[0].rpartition("<requests>")[2]
    assert answer.values("p") == []  # it may be another harness's bot, which a tag would wake


async def test_a_name_in_prose_wakes_nobody_and_an_idle_team_starts_no_agent(world):
    puppet = world.puppet()
    await world.start()

    remark = await world.me.post(world.channel, "scout did well")

    assert await verdict_on(world, remark) == "not_addressed"
    assert puppet.heard == []


async def test_a_request_older_than_catch_up_gets_a_notice_and_no_turn(world):
    world.limits(catch_up="1m")
    puppet = world.puppet()
    await world.start()
    await world.stop()
    stale = await world.ask("stale")
    clock.advance(61)

    await world.start()

    assert marks(await world.ending(stale), "notice") == [("too_old", stale.id)]
    assert puppet.heard == []


async def test_a_message_dated_ahead_does_not_hide_the_ones_after_it(world):
    world.puppet()
    await world.start()
    await world.answer("from a fast clock", at=time.time() + 800)
    await world.stop()
    missed = await world.ask("meanwhile")

    await world.start()

    assert (await world.ending(missed)).content == "Hello."


async def test_one_agents_failure_notice_wakes_no_other(world):
    world.puppet([["stop", "refusal"]])
    world.puppet([["say", "Please look, @scout."]], name="lead")
    await world.start()

    handoff = await world.answer(name="lead")
    notice = await world.ending(handoff)

    assert notice_reason(notice) == "failed"
    assert notice.values("p") == []


async def test_a_person_cannot_pose_as_beekeep_with_its_tags(world):
    world.puppet()
    await world.start()

    answer = await world.answer(tags=[("beekeep", "notice", "failed")])

    assert answer.content == "Hello."


async def test_a_nudge_revives_a_request_that_was_missed_and_is_not_one_itself(world, buzz):
    puppet = world.puppet()
    service = Person(buzz.url, "buzz", world.service_key())
    await world.start()
    await world.me.add(world.channel, service.pubkey)
    buzz.faults.deaf = True
    question = await world.ask("unheard")
    buzz.faults.deaf = False

    nudge = await world.ask(by=service, reply_to=question, tags=[("beekeep", "nudge", question.id)])

    assert (await eventually(lambda: world.endings(question), patience=40))[0].content == "Hello."
    assert await verdict_on(world, nudge) == "nudge"
    assert len(puppet.prompts) == 1


async def test_a_reloaded_roster_outlasts_a_restart_in_place(world):
    world.puppet()
    await world.start()
    ann = world.person("ann")
    await world.me.add(world.channel, ann.pubkey)
    await world.prepare()
    await world.reload()
    before = world.bridges.runtime("scout")

    world.bridges.restart("scout")

    await eventually(lambda: world.bridges.runtime("scout") is not before)
    assert (await world.answer(by=ann)).content == "Hello."
