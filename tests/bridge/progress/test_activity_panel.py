"""The frames for Buzz's activity panel, decrypted with the owner's key."""

import json

import pytest

from beekeep.common import clock
from tests.support.activity_panel import panel_of
from tests.support.people import attest
from tests.support.steps import plan
from tests.support.tools import eventually

WORK = [plan(("pending", "Test")), ["tool", "make test", "2 failed", "failed"], ["say", "Red."]]


async def start(world, *plays, **settings):
    world.puppet(*plays or [WORK], settings={"activity_frames": True, **settings})
    world.table["agents"]["scout"]["auth_tag"] = list(attest(world.me.key, world.pubkey()))
    await world.start()


async def finished_panel(world, last="turn_completed"):
    def look():
        items = panel_of(world.relay, world.me.key)
        return items if items and items[-1]["kind"] == last else clock.advance(2)

    return await eventually(look)


async def test_the_owner_reads_a_turn_from_its_start_to_its_end(world):
    await start(world)
    question = await world.ask("Run the tests")

    began, prompt, *updates, _ = items = await finished_panel(world)

    steps, call, said = (each["payload"]["params"]["update"] for each in updates)
    assert (began["kind"], began["payload"]["triggeringEventIds"]) == (
        "turn_started",
        [question.id],
    )
    assert "Run the tests" in prompt["payload"]["params"]["prompt"][0]["text"]
    assert steps["entries"] == [{"status": "pending", "content": "Test"}]
    assert (call["rawInput"], call["status"]) == ({"command": "make test"}, "failed")
    assert (call["content"][0]["content"]["text"], said["content"]["text"]) == ("2 failed", "Red.")
    assert [item["seq"] for item in items] == list(range(1, 7))
    assert {item["channelId"] for item in items} == {world.channel}


async def test_a_turn_that_fails_ends_as_an_error(world):
    await start(world, [["stop", "refusal"]])
    await world.ask()

    assert (await finished_panel(world, "turn_error"))[-1]["payload"]["outcome"] == "refused"


@pytest.mark.parametrize("place", ["dm", "private channel"])
async def test_what_the_owner_cannot_read_in_the_chat_is_left_out(world, place):
    other = world.person("other")
    await start(world)
    theirs = await (
        other.open_dm(world.pubkey())
        if place == "dm"
        else other.create_channel("theirs", [world.pubkey()])
    )
    private = await world.ask("my salary", by=other, channel=theirs)
    await eventually(lambda: world.is_done(private))
    await world.ask("in my own DM", channel=await world.me.open_dm(world.pubkey()))

    seen = json.dumps(await finished_panel(world))

    assert ("in my own DM" in seen, "my salary" in seen, theirs in seen) == (True, False, False)


async def test_no_frame_is_sent_unless_the_roster_asks_for_them(world, buzz):
    await start(world, activity_frames=None)
    await world.answer()
    clock.advance(20)
    await world.answer("again")

    assert 24200 not in {event["kind"] for event in [*buzz.ephemeral, *buzz.refused]}


async def test_a_flood_of_calls_takes_few_frames_and_still_ends_the_turn(world, buzz):
    await start(world, [["repeat", 1000, [["tool", "step {n}", "x" * 3000]]], ["say", "Done."]])

    await world.answer()
    await finished_panel(world)

    assert sum(event["kind"] == 24200 for event in buzz.ephemeral) < 40
    assert buzz.refused == []


async def test_check_says_that_frames_need_an_attested_owner(world):
    world.puppet(settings={"activity_frames": True})
    await world.prepare()

    assert "beekeep agent attest scout" in (await world.command("check")).stdout
