"""`beekeep agent attest` has Buzz Desktop offer the agent's name."""

import json

from beekeep.relay.events import Draft


async def attest(world):
    done = await world.command("agent", "attest", "scout")
    assert (done.returncode, done.stderr) == (0, "")
    assert world.roster().agents["scout"].slot.identity().attestation[1] == world.me.pubkey
    return done.stdout


async def owners_record(world):
    wanted = {"kinds": [30177], "authors": [world.me.pubkey], "#d": [world.pubkey()]}
    (record,) = await world.me.query(wanted)
    return json.loads(record.content)


async def test_it_publishes_who_may_ask_and_does_so_again_after_people_change(world):
    world.puppet(settings={"display_name": "Scout Bee"})
    service, ana = world.service_key(), world.stranger()
    await world.prepare()

    await attest(world)
    first, tag = await owners_record(world), world.roster().agents["scout"].slot.auth_tag
    await world.command("person", "add", "ana", ana.pubkey)
    await attest(world)

    team = {world.me.pubkey, world.pubkey(), service.pubkey}
    assert (first["name"], first["respond_to"]) == ("Scout Bee", "allowlist")
    assert first["parallelism"] == world.roster().agents["scout"].limits.sessions
    assert set(first["respond_to_allowlist"]) == team
    assert set((await owners_record(world))["respond_to_allowlist"]) == team | {ana.pubkey}
    assert world.roster().agents["scout"].slot.auth_tag == tag


async def test_it_keeps_the_other_fields_of_desktops_record(world):
    world.puppet(settings={"respond_to": "anyone"})
    await world.prepare()
    old = '{"name":"scout","persona_id":"p1","parallelism":1,"respond_to":"owner-only"}'
    await world.me.publish(Draft(30177, (("d", world.pubkey()),), old).sign(world.me.key))

    await attest(world)

    assert {"persona_id": "p1", "respond_to": "anyone"}.items() <= (
        await owners_record(world)
    ).items()


async def test_it_makes_a_member_a_bot_where_it_may_and_says_how_elsewhere(world):
    world.puppet()
    await world.prepare()
    scout = world.pubkey()
    theirs = await world.stranger().create_channel("theirs", [world.me.pubkey, scout])
    dm, led = await world.me.open_dm(scout), await world.me.create_channel("led")
    await world.me.add(led, scout, role="admin")

    printed = await attest(world)

    roles = [world.relay.roles(each)[scout] for each in (world.channel, theirs, led, dm)]
    assert roles == ["bot", "member", "admin", "member"]
    for channel in (theirs, led):
        assert f"--channel {channel} --pubkey {scout} --role bot" in printed
    assert dm not in printed


async def test_it_sets_the_tag_when_the_relay_is_down_and_says_to_run_it_again(world):
    world.puppet()
    await world.prepare()
    await world.relay.stop()

    printed = await attest(world)

    await world.relay.start()
    assert "run this command again" in printed
