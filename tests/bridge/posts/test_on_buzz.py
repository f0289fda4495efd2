"""What the channel shows while an agent works, and posting when Buzz says to wait."""

import asyncio

import pytest

from beekeep.common import clock
from beekeep.relay import link
from tests.support.tools import eventually
from tests.support.world import texts


def eyes(buzz):
    return [event for event in buzz.events if event["content"] == "👀"]


def typing_places(buzz):
    typing = (event for event in buzz.ephemeral if event["kind"] == 20002)
    return [[tag[1] for tag in event["tags"]] for event in typing]


@pytest.mark.parametrize("is_reply", [False, True])
async def test_an_agent_shows_as_busy_where_it_was_asked_until_it_answers(world, buzz, is_reply):
    puppet = world.puppet([["wait_for", "go"], ["say", "Done."]])
    await world.start()
    root = await world.me.post(world.channel, "A thread") if is_reply else None
    question = await world.ask(reply_to=root)

    await eventually(lambda: typing_places(buzz) and eyes(buzz))
    assert typing_places(buzz)[0] == ([world.channel, root.id] if root else [world.channel])
    puppet.release()

    await world.ending(question)
    await eventually(lambda: not eyes(buzz))


async def test_a_reaction_from_before_a_restart_stays_until_its_request_ends(world, buzz):
    puppet = world.puppet([["wait_for", "go"], ["say", "Done."]])
    await world.start()
    question = await world.ask()
    await eventually(lambda: puppet.prompts and eyes(buzz))
    await world.stop(drain=False)
    await world.start()
    await eventually(lambda: len(puppet.prompts) == 2)
    assert eyes(buzz)

    puppet.release()

    await world.ending(question)
    await eventually(lambda: not eyes(buzz))


async def test_an_answer_waits_out_a_timeout(world, buzz):
    puppet = world.puppet()
    await world.start()
    buzz.time_out(world.pubkey(), 600)
    question = await world.ask()
    await eventually(lambda: world.sql("SELECT 1 FROM steps WHERE detail LIKE '%timed out%'"))

    clock.advance(600)
    await eventually(lambda: clock.advance(5) or world.is_done(question))

    assert (await world.ending(question)).content == "Hello."
    assert len(puppet.prompts) == 1


async def test_a_ban_is_named_and_the_answer_is_kept_for_when_it_is_lifted(world, buzz):
    puppet = world.puppet([["wait_for", "go"], ["say", "Done."]])
    await world.start()
    question = await world.ask()
    await eventually(lambda: puppet.prompts)
    buzz.faults.refuse_messages = "blocked: you are banned from this community"
    puppet.release()
    await eventually(lambda: buzz.refused)
    await buzz.ban(world.pubkey())
    await eventually(lambda: world.sql("SELECT 1 FROM agents WHERE problem LIKE '%banned%'"))

    buzz.faults.refuse_messages = None
    buzz.pardon(world.pubkey())

    assert (await world.ending(question)).content == "Done."


async def test_events_refused_by_a_notice_are_sent_again_when_the_relay_says(
    world, buzz, monkeypatch
):
    monkeypatch.setattr(link, "REPLY_TIMEOUT_S", 1000)  # so that only the notice can end the wait
    world.puppet()
    buzz.faults.events_per_window, buzz.faults.window = 1, 1
    await world.start()
    await world.ask()

    await eventually(world.posts)
    async with asyncio.timeout(30):
        while not any(event["kind"] == 0 for event in buzz.events):
            clock.advance(5)
            await asyncio.sleep(0.3)

    assert texts(await world.posts()) == ["Hello."]
    assert 0 in {event["kind"] for event in buzz.rate_limited}
    assert sum(login["pubkey"] == world.pubkey() for login in buzz.logins) == 1
