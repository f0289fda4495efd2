"""An agent that passes work on is woken exactly once."""

import pytest

from beekeep.ledger.status import team_status
from tests.support.tools import eventually
from tests.support.world import marks, texts

LEADS = ([["say", "@builder build it"]], [["say", "All done."]])


async def finished(world, name="scout"):
    """Wait for the lead's last word, and until nothing is left to do."""

    async def look():
        return [post for post in await world.posts(name) if post.content == "All done."]

    (last,) = await eventually(look)
    await eventually(lambda: not world.sql("SELECT 1 FROM requests WHERE state != 'done'"))
    return last


@pytest.mark.parametrize(
    ("builder", "told"),
    [
        ([["say", "Built."]], "Built."),
        ([["say", "Built, @scout."]], "Built, @scout."),
        ([["send", "On it, @scout."], ["tool", "x"], ["say", "Built, @scout."]], "Built, @scout."),
        ([["send", "Built."], ["say", "Sent."]], "is done"),
        ([["say", "NO_REPLY"]], "had nothing to say"),
        ([["stop", "refusal"]], "could not do this"),
        ([["exit", 1]], "could not do this"),
    ],
)
async def test_the_giver_is_woken_once_however_the_taker_ends(world, builder, told):
    world.limits(crashes=1)
    scout, taker = world.puppet(*LEADS), world.puppet(builder, name="builder")
    await world.start()

    await world.ask()
    last = await finished(world)

    assert (len(scout.prompts), len(taker.prompts)) == (2, 1)
    assert told in scout.prompts[1].rpartition("<requests>")[2]
    assert last.values("p") == [world.me.pubkey]
    assert world.sql("SELECT state FROM handoffs") == [("closed",)]


async def test_a_hand_off_shows_in_status_and_times_out_once(world):
    world.limits(handoff_timeout=6)
    scout = world.puppet(*LEADS)
    builder = world.puppet([["wait_for", "go"], ["say", "Late, @scout."]], name="builder")
    await world.start()
    handoff = await world.answer()
    await eventually(lambda: world.sql("SELECT 1 FROM handoffs"))
    status = await world.bridges.runtime("scout").ledger.read(
        team_status, world.roster(), lambda *_: None, 0
    )
    assert [(each.id, each.to) for each in status[0].handoffs] == [(handoff.id, "builder")]

    await eventually(lambda: len(scout.prompts) == 2)
    builder.release()
    await finished(world)

    assert "has given no result within 6s" in scout.prompts[1]
    assert (await world.ending(handoff, "builder")).values("p") == [world.me.pubkey]
    assert len(scout.prompts) == 2


async def test_a_taker_that_hands_work_on_returns_when_that_is_back(world):
    scout = world.puppet(*LEADS)
    builder = world.puppet(
        [["say", "@reviewer @tester check"]],
        [["tool", "x"], ["say", "One in."]],
        [["say", "Both pass."]],
        name="builder",
    )
    world.puppet([["tool", "x"], ["say", "Pass."]], name="reviewer")
    tester = world.puppet([["wait_for", "go"], ["tool", "x"], ["say", "Green."]], name="tester")
    await world.start()
    await world.ask()
    await eventually(lambda: len(builder.prompts) == 2)

    tester.release()
    await finished(world)

    assert len(scout.prompts) == 2
    assert "Both pass." in scout.prompts[1].rpartition("<requests>")[2]


async def test_naming_someone_further_up_returns_past_those_in_between(world):
    world.puppet(*LEADS)
    builder = world.puppet([["say", "@reviewer check"]], name="builder")
    world.puppet([["say", "Pass, @scout."]], name="reviewer")
    await world.start()

    await world.ask()
    await finished(world)

    assert len(builder.prompts) == 1
    await eventually(lambda: world.sql("SELECT state FROM handoffs") == [("closed",)] * 2)


async def test_a_taker_that_does_not_listen_to_the_giver_fails_at_once(world):
    scout = world.puppet(*LEADS)
    world.puppet(name="builder", settings={"respond_to": "owners"})
    await world.start()

    await world.ask()
    await finished(world)

    assert "takes no requests from scout" in scout.prompts[1]


async def test_it_works_between_hosts_that_share_no_ledger(world):
    scout = world.puppet(*LEADS)
    world.puppet([["say", "Built."]], name="builder")
    await world.run_process("run", "scout")
    world.path = world.folder / "other-host.toml"
    world.table["state_dir"] = "other-state"
    await world.run_process("run", "builder")

    await world.ask()
    await finished(world)

    assert len(scout.prompts) == 2


async def test_a_hand_off_opens_a_linked_thread_only_where_the_roster_allows(world):
    def handing(channel):
        return ["chat", "hand_off", {"to": "builder", "channel": channel, "text": "Add the field."}]

    first = [handing("secret"), handing("#backend"), handing("backend"), ["say", "Asked."]]
    scout = world.puppet(first, LEADS[1], settings={"hand_off_channels": "backend"})
    builder = world.puppet(
        [
            ["say", "Added, says @tester."],
        ],
        name="builder",
    )
    await world.prepare()
    members = [world.pubkey(), world.pubkey("builder")]
    backend, _ = [await world.me.create_channel(name, members) for name in ("backend", "secret")]
    await world.start()

    question = await world.ask("private words")
    last = await finished(world)

    (task,), (result,) = [await world.posts(name, backend) for name in ("scout", "builder")]
    assert [each["isError"] for each in scout.tool_results] == [True, False, False]
    assert texts([task, result]) == ["@builder Add the field.", "Added, says @tester."]
    assert marks(task, "chain") == [(question.id, "1")]
    assert "private words" not in builder.prompts[0]
    assert "Added, says" in scout.prompts[1].rpartition("<requests>")[2]
    assert (len(scout.prompts), last.values("e")) == (2, [question.id])


@pytest.mark.parametrize("is_linked", [False, True])
async def test_stopping_the_giver_stops_the_taker(world, is_linked):
    task = {"to": "builder", "channel": "backend", "text": "Build."}
    first = [["chat", "hand_off", task], ["say", "Asked."]] if is_linked else LEADS[0]
    scout = world.puppet(first, settings={"hand_off_channels": "backend"})
    builder = world.puppet([["sleep", 600]], name="builder")
    await world.prepare()
    await world.me.create_channel("backend", [world.pubkey(), world.pubkey("builder")])
    await world.start()
    root = await world.ask()
    await eventually(lambda: builder.prompts)

    await world.ask("!stop", reply_to=root)

    await eventually(lambda: world.sql("SELECT 1 FROM requests WHERE outcome = 'stopped'"))
    assert (len(scout.prompts), world.sql("SELECT state FROM handoffs")) == (1, [("closed",)])


async def test_stopping_one_taker_leaves_the_giver_waiting_for_the_other(world):
    world.puppet([["say", "@builder @tester go"]], LEADS[1])
    builder = world.puppet([["sleep", 600]], name="builder")
    tester = world.puppet([["wait_for", "go"], ["say", "Green."]], name="tester")
    await world.start()
    root = await world.ask()
    await eventually(lambda: builder.prompts and tester.prompts)
    await world.ask("!stop", "builder", reply_to=root)
    await world.notice("stopped")

    tester.release()

    assert (await finished(world)).values("p") == [world.me.pubkey]
