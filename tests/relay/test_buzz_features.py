"""What only Buzz has. With BEEKEEP_TEST_RELAY naming a Buzz relay, this file runs against it."""

import asyncio
import json

import pytest

from beekeep.relay.detection import Relay
from beekeep.relay.events import Draft
from beekeep.relay.link import open_link
from beekeep.relay.wire import Identity
from tests.support.network import OTHER_RELAY
from tests.support.people import Person, attest
from tests.support.tools import eventually

pytestmark = pytest.mark.parametrize(
    "anywhere", ["other" if OTHER_RELAY else "buzz"], indirect=True
)


async def record_of(world, kind, having=""):
    async def look():
        records = await world.me.query({"kinds": [kind], "authors": [world.pubkey()]})
        return [record for record in records if having in record.content]

    return (await eventually(look))[-1]


async def test_profile_and_directory_entry_let_clients_offer_the_name(anywhere):
    anywhere.puppet(settings={"display_name": "Scout Bee", "about": "Finds things"})
    attestation = attest(anywhere.me.key, anywhere.pubkey())
    anywhere.table["agents"]["scout"]["auth_tag"] = json.dumps(attestation)
    await anywhere.start()

    profile, entry = (
        await record_of(anywhere, 0),
        json.loads((await record_of(anywhere, 10100)).content),
    )

    named = {"name": "scout", "display_name": "Scout Bee", "about": "Finds things", "bot": True}
    assert json.loads(profile.content) == named
    assert profile.tags == (attestation,)
    assert (entry["name"], entry["channel_ids"]) == ("Scout Bee", [anywhere.channel])
    assert anywhere.me.pubkey in entry["respond_to_allowlist"]


async def test_what_others_set_in_those_records_is_kept(anywhere):
    anywhere.puppet()
    await anywhere.prepare()
    key = anywhere.keys["scout"]
    await Person(anywhere.me.url, "buzz", key).publish(
        Draft(0, (), '{"picture":"https://example.com/bee.png"}').sign(key),
        Draft(10100, (), '{"channel_add_policy":"owner_only"}').sign(key),
    )

    await anywhere.start()

    assert "bee.png" in (await record_of(anywhere, 0, having="scout")).content
    assert "owner_only" in (await record_of(anywhere, 10100, having="scout")).content


async def test_a_dm_is_one_conversation_and_needs_no_tag(anywhere):
    puppet = anywhere.puppet()
    await anywhere.start()
    dm = await anywhere.me.open_dm(anywhere.pubkey())

    answers = [await anywhere.ending(await anywhere.me.post(dm, text)) for text in ("one", "two")]

    assert [answer.values("e") for answer in answers] == [[], []]
    assert len(puppet.calls("session/new")) == 1
    assert dm not in (await record_of(anywhere, 10100)).content


async def test_an_agent_that_is_removed_leaves_and_comes_back_when_added(anywhere):
    anywhere.puppet()
    await anywhere.start()
    channels = anywhere.bridges.runtime("scout").channels

    await anywhere.me.remove(anywhere.channel, anywhere.pubkey())
    await eventually(lambda: anywhere.channel not in channels, patience=40)
    await anywhere.me.add(anywhere.channel, anywhere.pubkey())

    assert (await anywhere.answer()).content == "Hello."


async def test_people_see_it_online_and_typing_in_the_channel(anywhere):
    puppet = anywhere.puppet([["wait_for", "go"], ["say", "Done."]])
    await anywhere.prepare()
    seen = asyncio.Queue()

    async with open_link(Relay(anywhere.me.url), Identity("me", anywhere.me.key)) as link:
        await link.subscribe(
            {"kinds": [20001], "authors": [anywhere.pubkey()]}, deliver=seen.put_nowait
        )
        await link.subscribe({"kinds": [20002], "#h": [anywhere.channel]}, deliver=seen.put_nowait)
        await anywhere.start()
        presence = await asyncio.wait_for(seen.get(), 60)
        await anywhere.ask()
        typing = await asyncio.wait_for(seen.get(), 60)
        puppet.release()

    assert (presence.kind, presence.content) == (20001, "online")
    assert (typing.kind, typing.values("e")) == (20002, [])
