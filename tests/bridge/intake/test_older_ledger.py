"""The ledger is restored or lost, and the relay shows what has ended and what is open."""

import shutil
import time

import pytest

from beekeep.common import clock
from tests.support.people import Person
from tests.support.tools import eventually
from tests.support.world import texts

pytestmark = pytest.mark.sqlite_only


async def back_up(world):
    assert (await world.command("backup", world.folder / "copy")).returncode == 0


async def restart(world, *, from_backup):
    await world.stop(drain=False)
    shutil.rmtree(world.folder / "state")
    if from_backup:
        shutil.copytree(world.folder / "copy", world.folder / "state")
    clock.advance(2)
    await world.start()


async def test_a_turn_that_ended_in_a_flag_after_the_backup_does_not_run_again(world):
    puppet = world.puppet(when={"thanks": [["wait_for", "go"], ["say", "NO_REPLY"]]})
    await world.start()
    thanks = await world.ask("thanks")
    await eventually(lambda: puppet.prompts)
    await back_up(world)
    puppet.release()
    await world.ending(thanks)

    await restart(world, from_backup=True)
    await world.answer("new")

    assert len(puppet.prompts) == 2


@pytest.mark.parametrize("from_backup", [True, False])
async def test_a_command_that_was_answered_is_not_carried_out_again(world, from_backup):
    world.puppet()
    await world.start()
    await back_up(world)
    await world.ask("!pause")
    await world.notice("command")
    await world.command("resume")

    await restart(world, from_backup=from_backup)

    assert (await world.answer()).content == "Hello."
    assert len(await world.notices("command")) == 1


async def test_after_a_loss_open_requests_end_and_ended_ones_stay_so(world):
    puppet = world.puppet(
        when={"slow": [["wait_for", "go"], ["say", "Slow."]], "thanks": [["say", "NO_REPLY"]]}
    )
    await world.prepare()
    await world.ask("from before the first start", at=time.time() - 60)
    await world.start()
    for text in ("first", "thanks"):
        await world.answer(text)
    running = await world.ask("slow")
    await eventually(lambda: len(puppet.prompts) == 3)
    await world.stop(drain=False)
    while_down = await world.ask("while it was down")
    puppet.release()

    await restart(world, from_backup=False)

    assert texts([await world.ending(each) for each in (running, while_down)]) == [
        "Slow.",
        "Hello.",
    ]
    await world.answer("new")
    assert len(puppet.prompts) == 6


async def test_the_only_request_is_found_by_its_reaction(world):
    puppet = world.puppet([["wait_for", "go"], ["say", "Slow."]])
    await world.start()
    await world.stop()
    running = await world.ask()
    clock.advance(5)
    await world.start()
    await eventually(lambda: puppet.prompts)
    await world.stop(drain=False)
    puppet.release()

    await restart(world, from_backup=False)

    assert (await world.ending(running)).content == "Slow."

    async def has_no_reaction():
        return not await world.events(kinds=[7])

    await eventually(has_no_reaction)


async def test_what_another_program_answered_with_this_key_is_left_alone(world):
    puppet = world.puppet()
    await world.start()
    await world.answer("first")
    await world.stop()
    clock.advance(5)
    question = await world.ask("for the other program")
    await Person(world.relay.url, "buzz", world.keys["scout"]).post(
        world.channel, "Done.", reply_to=question
    )

    await restart(world, from_backup=False)
    await world.answer("new")

    assert len(puppet.prompts) == 2


async def test_a_nudge_brings_back_a_request_of_which_the_relay_shows_no_other_sign(world):
    world.puppet()
    watchdog = Person(world.relay.url, "buzz", world.service_key())
    await world.prepare()
    await world.me.add(world.channel, watchdog.pubkey)
    question = await world.ask(at=time.time() - 60)
    await world.start()

    nudge = [("beekeep", "nudge", question.id)]
    await watchdog.post(world.channel, "?", to=[world.pubkey()], reply_to=question, tags=nudge)

    assert (await world.ending(question)).content == "Hello."


async def test_a_turn_that_was_killed_with_its_ledger_ends_once_under_a_watchdog(world):
    puppet = world.puppet([["wait_for", "go"], ["say", "Slow."]])
    service = world.service_key()
    world.table["watchdog"] = {"interval": "1s"}
    bridge = await world.run_process()
    await world.me.add(world.channel, service.pubkey)
    watchdog = world.spawn("watch")
    await eventually(lambda: world.sql("SELECT 1 FROM channels"))
    question = await world.ask()
    await eventually(lambda: puppet.prompts and world.events(kinds=[7]))
    bridge.kill()
    bridge.wait()
    for file in (world.folder / "state").glob("ledger.db*"):
        file.unlink()
    puppet.release()

    await world.run_process()

    assert (await world.ending(question)).content == "Slow."
    assert watchdog.poll() is None
