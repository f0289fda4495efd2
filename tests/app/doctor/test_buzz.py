"""What `beekeep doctor` finds on Buzz: Desktop's records, bans, timeouts and the quota."""

import json
from datetime import UTC, datetime

import pytest

from beekeep.app.doctor.relay import check_identity
from beekeep.relay.detection import Relay
from beekeep.relay.events import Draft
from tests.support.people import attest
from tests.support.tools import eventually


async def attested(world):
    world.puppet()
    world.table["agents"]["scout"]["auth_tag"] = list(attest(world.me.key, world.pubkey()))
    await world.start()
    await eventually(lambda: any(event["kind"] == 10100 for event in world.relay.events))
    await world.stop()


async def findings(world):
    """Return, by name, the checks of scout that did not pass."""
    roster = world.roster()
    agent = roster.agents["scout"]
    results = await check_identity(roster, Relay(roster.relay_url), agent.slot.identity(), agent)
    return {result.check: result for result in results if result.status != "ok"}


async def test_a_missing_record_and_role_are_found_until_attest_mends_them(world):
    await attested(world)

    before = await findings(world)
    await world.command("agent", "attest", "scout")

    assert before.keys() == {"owner's record", "bot role"}
    assert "agent attest scout" in before["owner's record"].fix
    assert f"--channel {world.channel} " in before["bot role"].fix
    assert await findings(world) == {}


@pytest.mark.parametrize("change", ["added", "removed", "malformed"])
async def test_a_record_that_no_longer_matches_the_people_fails(world, change):
    world.person("ana")
    await attested(world)
    await world.command("agent", "attest", "scout")
    if change == "added":
        world.person("bo")
    elif change == "removed":
        del world.table["people"]["ana"]
    else:
        (old,) = await world.me.query({"kinds": [30177]})
        content = json.dumps(json.loads(old.content) | {"parallelism": "1"})
        await world.me.publish(
            Draft(30177, old.tags, content).sign(world.me.key, old.created_at + 1)
        )
    await world.prepare()

    found = (await findings(world))["owner's record"]

    assert found.status == "fail"
    assert ("malformed" if change == "malformed" else "people") in found.detail


async def test_an_attestation_that_the_profile_lacks_is_found(world):
    world.puppet()
    await world.start()
    await eventually(lambda: any(event["kind"] == 10100 for event in world.relay.events))

    unattested = (await findings(world))["owner's record"]
    await world.command("agent", "attest", "scout")

    assert "nobody has attested it" in unattested.detail
    assert "reload" in (await findings(world))["owner's record"].fix


@pytest.mark.parametrize("whose", ["agent", "owner"])
async def test_a_ban_is_named_as_a_ban(world, whose):
    await attested(world)
    await world.relay.ban(world.pubkey() if whose == "agent" else world.me.pubkey)

    (found,) = (await findings(world)).values()

    assert (found.check, found.status) == ("ban", "fail")
    assert "moderation unban" in found.fix


async def test_a_timeout_is_named_with_its_end_and_looking_stores_nothing(world):
    await attested(world)
    stored = list(world.relay.events)
    assert "timeout" not in await findings(world)
    end = datetime.fromtimestamp(world.relay.time_out(world.pubkey(), 3600), UTC)

    found = (await findings(world))["timeout"]

    assert found.status == "fail"
    assert f"until {end:%Y-%m-%d %H:%M} UTC" in found.detail
    assert world.relay.events == stored


@pytest.mark.parametrize("admitted", ["by an open relay", "through its owner", "as a member"])
async def test_the_lower_quota_is_named_exactly_when_the_relay_records_no_owner(world, admitted):
    await attested(world)
    members = {"through its owner": set(), "as a member": {world.pubkey()}}
    world.relay.members, world.relay.owners = members.get(admitted), {}

    found = (await findings(world)).get("relay quota")

    assert bool(found) == (admitted == "as a member") == (world.pubkey() not in world.relay.owners)
    assert not found or "60 events a minute, not 120" in found.detail
