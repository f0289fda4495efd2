"""A backup holds unsent posts, and another ledger has ended their requests since."""

import shutil

import pytest

from beekeep.bridge.posts import delivery
from beekeep.bridge.tools import message_tools
from beekeep.common import clock
from tests.bridge.test_handoffs import LEADS
from tests.features.jira.test_drafts import drafting, statuses
from tests.support.restoring import all_sent, backup, restore
from tests.support.tools import eventually
from tests.support.world import notice_reason, texts

pytestmark = pytest.mark.sqlite_only

WORKS = [["send", "On it."], ["say", "First."]]


@pytest.fixture(autouse=True)
def tools_do_not_wait_for_the_relay(monkeypatch):
    monkeypatch.setattr(message_tools, "RELAY_WAIT_S", 0.1)


async def backed_up_unsent(world, *plays):
    """Leave a backup whose outbox holds all of a turn, none of which the relay has."""
    puppet = world.puppet([["say", "Hello."]], [["wait_for", "go"], *plays[0]], *plays[1:])
    await world.start()
    await world.answer()
    request = await world.ask("work")
    await eventually(lambda: len(puppet.prompts) == 2)
    world.relay.faults.refuse_messages = "error: busy"
    puppet.release()
    await eventually(lambda: world.sql("SELECT 1 FROM requests WHERE state = 'delivering'"))
    backup(world)
    return request


async def flagged_by_another_ledger(world, request, name):
    await world.stop(drain=False)
    world.relay.faults.refuse_messages = None
    agent = world.stranger()
    agent.key = world.keys[name]
    await agent.react(request, "🏁")


async def lose_the_ledger(world):
    await world.stop(drain=False)
    shutil.rmtree(world.folder / "state")
    world.relay.faults.refuse_messages = None
    clock.advance(5)
    await world.start()


@pytest.mark.parametrize(
    "again", [WORKS, [["say", "Second."]], [["tool", "work"], ["say", "NO_REPLY"]]]
)
async def test_the_request_keeps_the_ending_that_the_relay_has(world, again):
    request = await backed_up_unsent(world, WORKS, again)
    await lose_the_ledger(world)
    ending = await world.ending(request)
    before = await world.posts()

    await restore(world)
    await world.start()
    await all_sent(world)

    assert (await world.endings(request), await world.posts()) == ([ending], before)
    assert world.is_done(request)


async def test_a_draft_of_the_unsent_turn_is_not_shown(world, jira):
    request = await backed_up_unsent(world, drafting(), drafting())
    await lose_the_ledger(world)
    await world.ending(request)

    await restore(world)
    await world.start()
    await eventually(lambda: world.sql("SELECT 1 FROM drafts WHERE told"))
    await all_sent(world)

    assert [notice_reason(post) for post in await world.notices()] == ["approval"]
    assert await statuses(world) == ["withdrawn"]


async def test_a_draft_that_was_sent_after_the_backup_stays_open(world, jira):
    draft, answer = drafting()
    puppet = world.puppet([["wait_for", "go"], draft, ["wait_for", "end"], answer])
    await world.start()
    request = await world.ask()
    await eventually(lambda: puppet.prompts)
    world.relay.faults.refuse_messages = "error: busy"
    puppet.release()
    await eventually(lambda: world.sql("SELECT 1 FROM drafts"))
    backup(world)
    world.relay.faults.refuse_messages = None
    puppet.release("end")
    await world.ending(request)

    await restore(world)
    await world.start()
    await all_sent(world)

    assert (len(await world.notices("approval")), await statuses(world)) == (1, ["open"])


async def test_an_answer_to_two_requests_ends_only_the_one_that_is_still_open(world):
    plays = [["wait_for", "go"], ["say", "Hello."]], [["say", "Both."]]
    puppet = world.puppet(*plays)
    await world.start()
    root = await world.ask()
    await eventually(lambda: puppet.prompts)
    ended, still_open = [await world.ask(text, reply_to=root) for text in ("one", "two")]
    await world.verdicts(still_open)
    world.relay.faults.refuse_messages = "error: busy"
    puppet.release()
    await eventually(lambda: len(world.sql("SELECT 1 FROM outbox WHERE purpose = 'answer'")) == 2)
    await flagged_by_another_ledger(world, ended, "scout")

    await world.start()
    await all_sent(world)

    assert texts([await world.ending(each) for each in (ended, still_open)]) == ["🏁", "Both."]


async def test_it_waits_while_the_relays_queries_fail(world, monkeypatch):
    monkeypatch.setattr(delivery, "MOST_DOUBTS_AT_START", 1000)
    request = await backed_up_unsent(world, [["say", "First."]], [["say", "Second."]])
    await lose_the_ledger(world)
    await world.ending(request)
    await restore(world)
    world.relay.faults.failing_queries = True

    await world.start(listening=False)
    doubt = "the relay gave no certain answer"
    await eventually(lambda: world.sql("SELECT 1 FROM steps WHERE detail = ?", doubt))
    world.relay.faults.failing_queries = False
    await all_sent(world)

    assert texts(await world.posts()) == ["Hello.", "Second."]


async def test_a_hand_off_is_returned_though_another_ledger_ended_its_request(world):
    scout = world.puppet(*LEADS)
    builder = world.puppet([["wait_for", "go"], ["say", "Built."]], name="builder")
    await world.start()
    root = await world.ask()
    await eventually(lambda: builder.prompts and world.is_done(root))
    (hand_off,) = [
        each for each in await world.posts("scout") if world.pubkey("builder") in each.values("p")
    ]
    world.relay.faults.refuse_messages = "error: busy"
    builder.release()
    await eventually(lambda: world.sql("SELECT 1 FROM requests WHERE state = 'delivering'"))
    await flagged_by_another_ledger(world, hand_off, "builder")

    await world.start()
    await eventually(lambda: len(scout.prompts) == 2)

    assert "Built." in scout.prompts[1]
    assert texts(await world.endings(hand_off, "builder")) == ["🏁"]
