"""The agent is removed from a channel while it owes a post there."""

from beekeep.bridge.posts.delivery import retry_delay
from beekeep.relay.errors import Refused
from tests.support.tools import eventually


async def test_the_answer_is_posted_when_the_agent_is_added_again(world, buzz):
    puppet = world.puppet([["wait_for", "go"], ["say", "Late."]])
    await world.start()
    question = await world.ask()
    await eventually(lambda: puppet.prompts)
    await world.me.remove(world.channel, world.pubkey())
    puppet.release()
    await eventually(lambda: world.sql("SELECT 1 FROM steps WHERE step = 'delayed'"))

    await world.me.add(world.channel, world.pubkey())

    assert (await world.ending(question)).content == "Late."


def test_only_a_post_that_stays_shut_out_is_tried_rarely():
    shut_out = Refused("restricted: not a channel member")
    timed_out = Refused("restricted: you are timed out until 2000000000")

    assert retry_delay(shut_out, 10) <= 15
    assert retry_delay(shut_out, 100) == 600
    assert retry_delay(timed_out, 100) <= 15
