"""A bridge starts with an open request from a channel that the agent is out of."""

import pytest

from beekeep.common import clock
from beekeep.common.units import DAY
from tests.support.restoring import backup, restore
from tests.support.tools import eventually

pytestmark = pytest.mark.sqlite_only


@pytest.fixture
def puppet(world):
    return world.puppet(when={"slow": [["wait_for", "go"], ["say", "Done."]]})


@pytest.fixture
async def running(world, puppet):
    """A request whose turn has begun."""
    await world.start()
    request = await world.ask("slow")
    await eventually(lambda: puppet.prompts)
    return request


async def start_out_of_the_channel(world):
    """Return once a later request, from another channel, has had its turn."""
    await world.me.remove(world.channel, world.pubkey())
    other = await world.me.create_channel("other", [world.pubkey()])
    await world.start()
    await world.answer(channel=other)


@pytest.mark.parametrize("in_the_roster", [False, True])
async def test_it_gets_no_turn_if_it_was_answered_after_the_backup(
    world, puppet, running, in_the_roster
):
    backup(world)
    puppet.release()
    await world.ending(running)
    await restore(world)
    world.table["channels"] |= {"general": world.channel} if in_the_roster else {}
    await start_out_of_the_channel(world)

    await world.me.add(world.channel, world.pubkey())

    await eventually(lambda: world.is_done(running))
    assert (len(puppet.prompts), len(await world.endings(running))) == (2, 1)


async def test_it_is_answered_once_the_agent_is_back(world, puppet, running):
    await world.stop(drain=False)
    puppet.release()
    await start_out_of_the_channel(world)

    await world.me.add(world.channel, world.pubkey())

    assert (await world.ending(running)).content == "Done."


async def test_it_ends_with_no_turn_if_the_agent_stays_out(world, puppet, running):
    await world.stop(drain=False)
    await start_out_of_the_channel(world)

    clock.advance(DAY + 60)

    outcome = "SELECT outcome FROM requests WHERE event_id = ?"
    await eventually(lambda: world.sql(outcome, running.id) == [("too_old",)])
    assert len(puppet.prompts) == 2
