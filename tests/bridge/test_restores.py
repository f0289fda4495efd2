"""Posts, hand-offs, orders and deadlines, after a restore or under a wrong clock."""

import asyncio
import shutil
import time

import pytest

from beekeep.bridge.lease import Lease
from beekeep.chat import marks
from beekeep.chat.marks import Return
from beekeep.common import clock, steady_clock
from beekeep.common.units import DAY, HOUR
from beekeep.ledger import leases, outbox, pauses, retention
from beekeep.ledger.database import Ledger
from beekeep.ledger.outbox import Post
from beekeep.ledger.pauses import Pause
from beekeep.relay.events import Draft
from tests.bridge.test_handoffs import LEADS, finished
from tests.support.people import Person
from tests.support.restoring import all_sent, backup, restore, wrong_clock
from tests.support.tools import eventually
from tests.support.world import texts

pytestmark = pytest.mark.sqlite_only


async def test_a_waiting_post_that_was_signed_again_after_the_backup_appears_once(world):
    world.puppet()
    await world.prepare()
    draft = Draft(9, (("h", world.channel),), "Long delayed.")
    twice = [draft.sign(world.keys["scout"], clock.now() - age) for age in (600, 599)]
    async with Ledger.open(world.roster()) as ledger:
        thread = f"dm/{world.channel}"
        await ledger.write(outbox.add, [Post(twice[0], thread, "message")], clock.now())
    backup(world)
    await world.start()
    await all_sent(world)

    await restore(world)
    await world.start()
    await all_sent(world)
    assert texts(await world.posts()) == ["Long delayed."]

    clock.advance(5)
    await world.bridges.runtime("scout").post([Post(twice[1], thread, "message")])
    await all_sent(world)
    assert texts(await world.posts()) == ["Long delayed."] * 2


async def handed_off(world, leads=LEADS, **settings):
    world.scout = world.puppet(*leads, settings=settings)
    world.builder = world.puppet([["wait_for", "go"], ["say", "Built."]], name="builder")
    await world.prepare()
    await world.me.create_channel("backend", [world.pubkey(), world.pubkey("builder")])
    await world.start()
    root = await world.ask()
    await eventually(lambda: world.builder.prompts and world.is_done(root))
    return root


async def closed(world):
    await eventually(lambda: world.sql("SELECT state FROM handoffs") == [("closed",)])
    await all_sent(world)
    return [text for text in texts(await world.posts("scout")) if text.startswith("↩️")]


async def test_a_result_from_a_linked_thread_is_brought_home_once(world):
    task = ["chat", "hand_off", {"to": "builder", "channel": "backend", "text": "Build."}]
    await handed_off(world, ([task, ["say", "Asked."]], LEADS[1]), hand_off_channels="backend")
    backup(world)
    world.builder.release()
    await finished(world)

    await restore(world)
    await world.start()

    assert len(await closed(world)) == 1


async def test_a_hand_off_that_timed_out_after_the_backup_does_not_again(world):
    world.limits(handoff_timeout=100)
    await handed_off(world)
    backup(world)
    clock.advance(100)
    await eventually(lambda: len(world.scout.prompts) == 2)

    await restore(world)
    await world.start()

    assert len(await closed(world)) == 1


@pytest.mark.parametrize("ledger", ["kept", "lost"])
@pytest.mark.parametrize("ending", ["return", "stop"])
async def test_a_hand_off_is_closed_by_an_ending_that_has_an_earlier_date(world, ending, ledger):
    world.puppet()
    world.puppet(name="builder")
    await world.start("scout")  # builder's bridge would record the hand-off too
    await world.ending(root := await world.ask())
    await world.stop()
    scout, builder = (Person(world.me.url, "buzz", world.keys[n]) for n in ("scout", "builder"))
    task = await world.ask("Build.", "builder", by=scout, reply_to=root, at=clock.now() + 60)
    tags = {
        "return": [*marks.answer([task.id]), Return(task.id, scout.pubkey, builder.pubkey).tag],
        "stop": marks.notice("stopped", [task.id]),
    }
    result = await world.ask("Over.", by=builder, reply_to=root, tags=tags[ending])
    clock.advance(5)  # a new ledger starts between the two dates
    if ledger == "lost":
        shutil.rmtree(world.folder / "state")

    await world.start("scout")
    await world.verdicts(task)

    assert await world.verdicts(result) == {"scout": "returned" if ending == "return" else "notice"}
    assert world.sql("SELECT state FROM handoffs") == [("closed",)]


async def test_a_new_agent_is_woken_by_a_return_dated_before_its_first_start(world):
    giver = world.puppet(*LEADS)
    world.puppet(name="builder")
    await world.start("scout")
    task = await world.ending(root := await world.ask())
    builder = Person(world.me.url, "buzz", world.keys["builder"])
    tags = [*marks.answer([task.id]), Return(task.id, task.pubkey, builder.pubkey).tag]
    slow = {"by": builder, "reply_to": root, "tags": tags, "at": clock.now() - 120}

    result = await world.ask("Built.", **slow)
    assert await world.verdicts(result) == {"scout": "returned"}
    await finished(world)
    again = await world.ask("Built again.", **slow)

    assert await world.verdicts(again) == {"scout": "before_first_start"}
    assert len(giver.prompts) == 2
    assert world.sql("SELECT state FROM handoffs") == [("closed",)]


async def test_a_stop_notice_with_an_earlier_date_leaves_peoples_messages_in_order(world):
    world.puppet()
    world.puppet(name="builder")
    await world.start("scout")
    await world.ending(root := await world.ask())
    await world.stop()
    await world.ask("You.", reply_to=root, at=clock.now() + 50)
    last = await world.ask("No, you.", "builder", reply_to=root, at=clock.now() + 55)
    builder = Person(world.me.url, "buzz", world.keys["builder"])
    await world.ask("Over.", [], by=builder, reply_to=root, tags=marks.notice("stopped", [last.id]))
    await world.start("scout")
    await world.verdicts(last)

    follow_up = await world.ask("Go on.", [], reply_to=root, at=clock.now() + 60)

    assert await world.verdicts(follow_up) == {"scout": "not_addressed"}


async def test_a_hand_off_that_was_stopped_after_the_backup_wakes_nobody(world):
    root = await handed_off(world)
    backup(world)
    await world.command("stop", "scout")
    await world.notice("stopped")

    await restore(world)
    await world.start()

    assert (await closed(world), len(await world.endings(root))) == ([], 1)


async def test_a_stop_that_was_carried_out_after_the_backup_ends_its_request_once(world):
    puppet = world.puppet([["wait_for", "go"]])
    await world.start()
    request = await world.ask()
    await eventually(lambda: puppet.prompts)
    await world.stop(drain=False)
    await world.command("stop", "scout")
    backup(world)
    await world.start()
    await world.notice("stopped")

    await restore(world)
    await world.start()
    await eventually(lambda: world.sql("SELECT 1 FROM orders WHERE done"))
    await all_sent(world)

    assert len(await world.endings(request)) == 1


async def test_a_clock_that_is_briefly_fast_times_out_no_hand_off(world):
    await handed_off(world)

    with wrong_clock(30 * DAY):
        await world.reload()  # this wakes the dispatcher
        await asyncio.sleep(0.5)
    world.builder.release()
    await finished(world)

    assert await closed(world) == []


async def test_a_pause_that_began_while_the_clock_was_fast_ends(world):
    world.puppet([["say", "Back."]])
    await world.start()
    runtime, then = world.bridges.runtime("scout"), clock.now() + 5 * HOUR
    pause = Pause(runtime.agent.account, "out_of_quota", "", then, then + 60, 1)
    await runtime.ledger.write(pauses.put, pause)
    request = await world.ask()
    await world.notice("paused")

    clock.advance(steady_clock.SETTLE_S)
    await eventually(lambda: world.sql("SELECT 1 FROM pauses WHERE since < ?", then))
    clock.advance(60)

    assert (await world.ending(request)).content == "Back."


async def test_a_clock_that_is_years_fast_prunes_nothing_recent(world):
    world.puppet()
    await world.start()
    request = await world.ask()
    await eventually(lambda: world.is_done(request))
    await world.stop()
    world.sql("UPDATE channels SET read_from = ?", int(time.time() + 1000 * DAY))

    async with Ledger.open(world.roster()) as ledger:
        with wrong_clock(1000 * DAY):
            steady_clock.reset()  # as on a machine that boots with that clock
            await ledger.write(retention.prune, world.pubkey(), clock.now() - 30 * DAY)

    assert world.is_done(request)
    await world.start()
    assert await world.answer()


async def test_a_lease_from_when_the_databases_clock_was_fast_passes_to_a_standby(world, postgres):
    world.use_database(postgres.create())
    world.puppet()
    await world.prepare()
    taken = []

    async def work(ledger):
        taken.append(True)

    async with Ledger.open(roster := world.roster()) as ledger:
        await ledger.write(leases.take, "job", "a dead host", 5 * HOUR)
        standby = asyncio.create_task(Lease(roster, ledger, "job", "a job").hold(work))
        await eventually(lambda: clock.advance(1) or standby.done())

    assert taken == [True]


async def test_a_request_that_was_answered_after_the_backup_waits_out_failing_queries(world):
    puppet = world.puppet([["wait_for", "go"], ["say", "Done."]])
    await world.start()
    clock.advance(2 * DAY)  # a younger ledger would first wait to look for an earlier one
    request = await world.ask()
    await eventually(lambda: puppet.prompts)
    backup(world)
    puppet.release()
    await world.ending(request)
    await restore(world)
    world.relay.faults.failing_queries, earlier = True, len(world.relay.requests)

    def reads_of_history():
        asked = (filters[0] for _, filters in world.relay.requests[earlier:])
        return [each for each in asked if 40003 in each.get("kinds", ()) and "since" in each]

    await world.start(listening=False)
    await eventually(lambda: len(reads_of_history()) >= 2)
    world.relay.faults.failing_queries = False

    await eventually(lambda: world.is_done(request))
    assert (len(puppet.prompts), len(await world.endings(request))) == (1, 1)


async def test_a_request_from_before_a_lost_ledger_waits_out_failing_queries(world):
    world.puppet()
    await world.start()
    await world.answer()
    await world.stop()
    shutil.rmtree(world.folder / "state")
    request = await world.ask()
    clock.advance(30)
    world.relay.faults.failing_queries = True

    async def problem():
        return (await world.report("status"))["agents"][0]["problem"]

    await world.start(listening=False)
    assert "may be incomplete" in await eventually(problem)
    world.relay.faults.failing_queries = False

    assert (await world.ending(request)).content == "Hello."
