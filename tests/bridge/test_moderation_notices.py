import pytest

from beekeep.relay.events import Event


@pytest.mark.parametrize("respond_to", ["people", "anyone"])
async def test_the_relays_word_of_a_timeout_is_no_request(world, buzz, respond_to):
    world.puppet(settings={"respond_to": respond_to})
    await world.start()

    told = await buzz.tell_of_moderation(world.pubkey(), "You have been timed out.")

    assert await world.verdicts(Event.parse(told)) == {"scout": "notice"}
