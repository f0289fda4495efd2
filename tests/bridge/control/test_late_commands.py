"""Chat commands that the bridge meets late: out of order, after a restore, or after a loss."""

import shutil

import pytest

from beekeep.common import clock
from tests.support.restoring import backup, restore

pytestmark = pytest.mark.sqlite_only


async def test_a_backup_made_during_a_pause_does_not_undo_the_resume(world):
    world.puppet()
    await world.start()
    await world.ask("!pause")
    await world.notice("command")
    backup(world)
    clock.advance(2)
    await world.ask("!resume")
    await world.notice("command", 2)

    await restore(world)
    await world.start()

    assert (await world.answer()).content == "Hello."
    assert len(await world.notices("command")) == 2


async def test_a_pause_that_arrives_after_its_resume_pauses_nothing(world):
    world.puppet()
    await world.start()
    clock.advance(30)
    await world.ask("!resume")
    await world.notice("command")

    await world.ask("!pause", at=clock.now() - 10)

    assert "Nothing was paused" in (await world.notice("command", 2)).content
    assert (await world.answer()).content == "Hello."


async def answer_then_lose_the_ledger(world):
    await world.start()
    await world.answer()
    await world.stop()
    shutil.rmtree(world.folder / "state")


async def test_a_command_given_while_the_ledger_was_lost_is_carried_out(world):
    world.puppet()
    await answer_then_lose_the_ledger(world)
    clock.advance(30)
    await world.ask("!pause")
    clock.advance(2)

    await world.start()

    assert "Paused scout" in (await world.notice("command")).content


@pytest.mark.parametrize("in_the_roster", [False, True])
async def test_it_is_carried_out_in_a_channel_that_the_agent_was_out_of_as_it_started(
    world, in_the_roster
):
    world.puppet()
    await world.prepare()
    world.table["channels"] |= {"general": world.channel} if in_the_roster else {}
    await world.me.create_channel("quiet", [world.pubkey()])
    await answer_then_lose_the_ledger(world)
    clock.advance(5)
    await world.ask("!pause")
    await world.me.remove(world.channel, world.pubkey())
    clock.advance(30)
    await world.start()

    await world.me.add(world.channel, world.pubkey())

    assert "Paused scout" in (await world.notice("command")).content
