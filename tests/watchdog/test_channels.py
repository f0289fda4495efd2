"""One channel that is closed to the agent, fails or is slow spoils none of the others."""

import pytest

from beekeep.relay import link
from beekeep.watchdog import heartbeat


class Trouble:
    """Makes the relay treat the agent's queries of messages in one channel badly."""

    def __init__(self, buzz, agent, channel):
        self.how = None
        answer = buzz._on_req

        async def on_req(client, name, *filters):
            is_struck = client.pubkey == agent and filters[0].get("#h") == [channel]
            if not (is_struck and self.how):
                await answer(client, name, *filters)
            elif self.how == "empty":
                await buzz._send(client, "EOSE", name)
            elif self.how == "error":
                await buzz._send(client, "CLOSED", name, "error: database error")

        buzz._on_req = on_req


@pytest.fixture
async def private(world, watch):
    await watch.with_a_dead_bridge()
    return await world.me.create_channel("private", [world.pubkey(), watch.service.pubkey])


@pytest.fixture
def trouble(world, buzz, private):
    return Trouble(buzz, world.pubkey(), private)


async def test_leaving_a_private_channel_drops_its_requests_and_no_others(world, watch, private):
    left_behind = await world.ask(channel=private)
    assert (await watch.after(1)).open == [left_behind.id]
    await world.me.remove(private, world.pubkey())
    question = await world.ask()

    finding = await watch.after(6)

    assert (finding.blind, finding.open, finding.unreadable) == (None, [question.id], {})
    assert await watch.nudges() == [question.id]


@pytest.mark.parametrize("how", ["empty", "error", "silent"])
async def test_a_failing_channel_is_reported_alone(
    world, watch, private, trouble, how, monkeypatch
):
    if how == "silent":
        monkeypatch.setattr(link, "REPLY_TIMEOUT_S", 3)
    trouble.how = how
    question = await world.ask()

    finding = await watch.after(6)

    assert (finding.blind, list(finding.unreadable)) == (None, [private])
    assert await watch.nudges() == [question.id]


async def test_requests_in_a_failing_channel_wait_for_it_and_none_is_lost(
    world, watch, private, trouble
):
    before = await world.ask("before", channel=private)
    await watch.after(1)
    trouble.how = "empty"
    during = await world.ask("during", channel=private)
    for _ in range(3):
        finding = await watch.after(20)
    assert finding.steps.held_back == {before.id: "its channel cannot be read"}
    assert (await watch.posts(private), watch.restarts) == ([], [])

    trouble.how = None
    finding = await watch.after(6)

    assert finding.unreadable == {}
    assert {post.value("e") for post in await watch.posts(private)} == {before.id, during.id}


async def test_the_heartbeat_names_a_channel_that_stays_unreadable(
    world, watch, private, trouble, monkeypatch
):
    problems = []

    async def beat(url, problem):
        problems.append(problem)

    monkeypatch.setattr(heartbeat, "beat", beat)
    (world.folder / "push").write_text("http://127.0.0.1:9/api/push/token\n")
    world.table["watchdog"] = {"heartbeat_url_file": "push"}
    await world.prepare()
    trouble.how = "error"

    await watch.after(1)
    await watch.after(6)

    assert problems == [None, f"cannot read the channel {private} as scout"]


async def test_a_single_look_names_the_channel_that_it_cannot_read(world, private, trouble):
    trouble.how = "error"

    done = await world.command("watch", "--once", "--dry-run")

    assert f"cannot read the channel {private}: error: database error" in done.stdout
