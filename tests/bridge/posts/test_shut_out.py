"""The agent is removed from a channel while it owes a post there."""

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
