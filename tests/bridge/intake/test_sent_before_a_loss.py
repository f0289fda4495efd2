"""A turn runs again on a ledger that does not know what the turn had sent."""

import shutil

import pytest

from beekeep.common import clock
from tests.support.restoring import backup, copy_back
from tests.support.tools import eventually
from tests.support.world import texts

pytestmark = pytest.mark.sqlite_only


@pytest.mark.parametrize("from_backup", [True, False])
async def test_its_message_is_not_sent_again(world, from_backup):
    slow = [["send", "On it."], ["wait_for", "go"], ["tool", "work"], ["say", "42"]]
    puppet = world.puppet(when={"slow": slow})
    await world.start()
    await world.answer()
    backup(world)
    clock.advance(5)
    question = await world.ask("slow")
    await eventually(lambda: puppet.tool_texts)
    await world.stop(drain=False)
    shutil.rmtree(world.folder / "state")
    if from_backup:
        (world.folder / "state").mkdir()
        copy_back(world)
    clock.advance(5)
    puppet.release()

    await world.start()

    assert (await world.ending(question)).content == "42"
    assert texts(await world.posts()).count("On it.") == 1
