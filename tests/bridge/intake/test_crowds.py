"""No channel and no sender spoils the rest."""

import json
import time

import pytest

from beekeep.bridge.turns.fair_queue import FairQueue
from beekeep.ledger.requests import Waiting
from beekeep.relay import link
from beekeep.relay.events import Draft
from beekeep.relay.quota import Quota
from tests.support.buzz import Quotas
from tests.support.tools import eventually
from tests.support.world import notice_reason


def queries_by(buzz, pubkey, having):
    return [f for key, filters in buzz.requests if key == pubkey for f in filters if having in f]


async def many_channels(world, count):
    await world.prepare()
    return sorted([await world.me.create_channel(f"c{n}", [world.pubkey()]) for n in range(count)])


async def test_with_many_channels_those_where_someone_waits_are_served_first(
    world, buzz, monkeypatch
):
    world.puppet()
    await world.start()
    await world.stop()
    channels = await many_channels(world, 12)
    earlier = await world.ask(channel=channels[-1])
    monkeypatch.setattr(Quota, "wait_for_spare_read", lambda quota, now: 1000)  # others never load

    await world.start(listening=False)
    await world.ending(earlier)
    await world.answer(channel=channels[-2])
    direct = await world.me.open_dm(world.pubkey())
    await world.answer(channel=direct)

    read = {
        each["#h"][0] for each in queries_by(buzz, world.pubkey(), "#h") if len(each["#h"]) == 1
    }
    assert read == {world.channel, *channels[-2:], direct}


async def test_a_channel_that_the_relay_never_answers_for_is_reported_alone(
    world, buzz, monkeypatch
):
    monkeypatch.setattr(link, "REPLY_TIMEOUT_S", 1)
    world.puppet()
    stuck, healthy = await many_channels(world, 2)
    answer = buzz._on_req

    async def on_req(client, name, *filters):
        if client.pubkey != world.pubkey() or filters[0].get("#h") != [stuck]:
            await answer(client, name, *filters)

    monkeypatch.setattr(buzz, "_on_req", on_req)
    await world.start()

    assert (await world.answer(channel=healthy)).content == "Hello."
    problem = (await world.report("status"))["agents"][0]["problem"]
    assert problem.count("cannot read") == 1


@pytest.mark.parametrize("flaw", ["milliseconds", "signature", "second channel"])
async def test_a_page_of_useless_events_does_not_hide_an_older_mention(world, buzz, flaw):
    buzz.page_limit = 100
    world.puppet()
    await world.start()
    await world.stop()
    world.sql("UPDATE agents SET first_start = first_start - 600")
    world.sql("UPDATE channels SET read_from = read_from - 600")
    await world.ask(at=time.time() - 500)
    for number in range(230):
        at = (time.time() - number) * (1000 if flaw == "milliseconds" else 1)
        places = ["elsewhere"] * (flaw == "second channel") + [world.channel]
        junk = Draft(9, tuple(("h", each) for each in places), str(number)).sign(world.me.key, at)
        wrong = {"sig": "0" * 128} if flaw == "signature" else {}
        await buzz.plant(json.loads(junk.to_json()) | wrong, world.channel)

    await world.start()

    await eventually(lambda: any(event["content"] == "Hello." for event in buzz.events))


async def test_edits_that_cannot_make_a_request_cost_no_query(world, buzz):
    world.puppet()
    stranger = world.stranger()
    await world.start()
    await world.me.add(world.channel, stranger.pubkey)
    mine, theirs = [await each.post(world.channel, "draft") for each in (world.me, stranger)]
    asked = await world.ask()
    await world.ending(asked)
    before = len(queries_by(buzz, world.pubkey(), "ids"))

    for number in range(15):
        await world.me.edit(mine, f"draft {number}")
        await world.me.edit(asked, f"@scout {number}", to=[world.pubkey()])
        await stranger.edit(theirs, f"@scout {number}", to=[world.pubkey()])
        last = await stranger.edit(mine, f"@scout {number}", to=[world.pubkey()])
    await world.verdicts(last)

    assert len(queries_by(buzz, world.pubkey(), "ids")) == before


@pytest.mark.postgres_too
async def test_people_take_turns(world):
    world.limits(sessions=1)
    puppet = world.puppet([["wait_for", "go"], ["say", "Done."]])
    ana = world.person("ana")
    await world.start()
    flood = [await world.ask(f"flood {number}") for number in range(4)]
    await world.verdicts(await world.ask("just one", by=ana))

    puppet.release()
    await world.ending(flood[-1])

    assert ["just one" in prompt for prompt in puppet.prompts].index(True) == 1


def test_each_of_three_people_gets_every_third_turn():
    queue = FairQueue()
    waiting = [Waiting(f"{who}{n}", False, who) for who in "abc" for n in range(3)]

    order = []
    while waiting:
        (chosen,) = queue.take(waiting, 1)
        waiting.remove(chosen)
        order.append(chosen.thread)

    assert order == ["a0", "b0", "c0", "a1", "b1", "c1", "a2", "b2", "c2"]


async def test_fifty_answers_fit_in_a_quota_of_sixty(world, buzz):
    world.puppet()
    # A fast machine also reaches the limit of 50 frames in 5 s, which costs only a short wait.
    buzz.quotas = Quotas(frames=1000)
    await world.start()
    await world.answer()

    tags = (("h", world.channel), ("p", world.pubkey()))
    questions = [Draft(9, tags, f"question {number}").sign(world.me.key) for number in range(49)]
    await world.me.publish(*questions)
    await eventually(lambda: all(map(world.is_done, questions)), patience=120)

    assert buzz.rate_limited == []
    assert len(await world.posts()) == 50


async def test_a_spent_day_budget_calls_an_owner_once(world):
    world.limits(day_turns=1)
    world.puppet()
    ana = world.person("ana")
    await world.start()

    endings = [await world.answer(f"question {number}", by=ana) for number in range(3)]
    await eventually(lambda: not world.sql("SELECT 1 FROM outbox WHERE state = 'pending'"))

    assert [notice_reason(each) for each in endings] == [None, "budget", "budget"]
    (call,) = [post for post in await world.posts() if world.me.pubkey in post.values("p")]
    assert "`day_turns`" in call.content


@pytest.mark.parametrize("count", [2, 12])
async def test_a_pause_given_in_another_channel_during_a_restart_holds_a_waiting_request(
    world, count
):
    puppet = world.puppet([["wait_for", "go"], ["say", "Done."]])
    ops = (await many_channels(world, count))[-1]
    await world.start()
    await world.ask()
    await eventually(lambda: puppet.prompts)
    await world.stop(drain=False)
    await world.me.post(ops, "!pause")

    await world.start(listening=False)

    await world.notice("paused")
    assert len(puppet.prompts) == 1
