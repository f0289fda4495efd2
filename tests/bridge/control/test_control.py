"""Commands from the chat and the command line."""

import asyncio
import json
import time

import pytest

from beekeep.chat.commands import command_in
from beekeep.relay.dialects import Buzz
from beekeep.relay.events import Draft
from tests.support.tools import eventually
from tests.support.world import marks, notice_reason

FOR_EVER = [["sleep", 600]]
RESUMES = {"sessionCapabilities": {"resume": {}}}


async def command(world, text, by=None, **place):
    """Post a command, and return the one reply to it."""
    message = await (by or world.me).post(world.channel, text, **place)
    stored = "SELECT event FROM outbox WHERE once = ? AND state = 'delivered'"
    ((reply,),) = await eventually(lambda: world.sql(stored, f"command/{message.id}"))
    return json.loads(reply)["content"]


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("!stop", ("stop", 0, False)),
        ("@scout !cancel", ("stop", 1, False)),
        ("!Rotate @scout please", ("reset", 1, False)),
        ("@Scout Bee, ! Stop all", ("stop", 1, True)),
        ("@all !pause", ("pause", 0, True)),
        ("@scout what does !stop do?", None),
        ("`!stop`", None),
        ("!stopwatch", None),
        ("@me !stop", None),
    ],
)
async def test_a_command_is_the_first_word_that_is_no_mention(world, text, read):
    world.puppet(settings={"display_name": "Scout Bee"})
    author = world.person("other")
    await world.prepare()

    found = command_in(Draft(9, (), text).sign(author.key), world.roster().team, Buzz("ws://r"))

    assert (found and (found.verb, len(found.agents), found.everywhere)) == read


async def test_stop_ends_the_running_turn_and_the_queue_of_its_thread_only(anywhere):
    world, puppet = anywhere, anywhere.puppet([["wait_for", "go"], ["say", "Done."]])
    await world.start()
    running, elsewhere = await world.ask("one"), await world.ask("two")
    await eventually(lambda: len(puppet.prompts) == 2)
    queued = await world.ask("three", reply_to=running)

    await command(world, "@scout !stop", reply_to=running)

    for request in (running, queued):
        assert marks(await world.ending(request), "notice") == [("stopped", request.id)]
    later = await world.ask("four", reply_to=running)
    puppet.release()
    assert [(await world.ending(r)).content for r in (elsewhere, later)] == ["Done."] * 2
    assert not any("!stop" in prompt.rpartition("<requests>")[2] for prompt in puppet.prompts)


@pytest.mark.parametrize("doing", ["starting", "asking", "ignoring it"])
async def test_stop_works_whatever_the_agent_is_doing(world, doing):
    world.limits(cancel_timeout=1)
    plays = {"asking": [["ask", "deploy"], *FOR_EVER], "ignoring it": [["hang"]]}
    puppet = world.puppet(
        plays.get(doing, []), fail={"session/new": "hang"} if doing == "starting" else {}
    )
    await world.start()
    question = await world.ask()
    await eventually(
        lambda: puppet.calls("session/new" if doing == "starting" else "session/prompt")
    )

    await command(world, "!stop")

    assert notice_reason(await world.ending(question)) == "stopped"
    await eventually(lambda: not puppet.alive)
    assert world.sql("SELECT 1 FROM approvals WHERE state = 'open'") == []


async def test_others_may_stop_only_what_they_asked_for(world):
    member, puppet = world.person("member"), world.puppet([["wait_for", "go"], ["say", "Done."]])
    await world.start()
    mine, theirs = await world.ask("mine"), await world.ask("theirs", by=member)
    await eventually(lambda: len(puppet.prompts) == 2)

    assert "Only owners" in await command(world, "!pause", by=member)
    assert "`!stop`" in await command(world, "!help", by=member)
    await command(world, "!stop all", by=member)

    assert notice_reason(await world.ending(theirs)) == "stopped"
    puppet.release()
    assert (await world.ending(mine)).content == "Done."


async def test_stop_ends_a_chain_between_agents_for_good(world):
    world.limits(agent_hops=10_000, thread_turns="off", day_turns="off")
    scout = world.puppet([["tool", "x"], ["say", "@builder"]])
    builder = world.puppet([["tool", "x"], ["say", "@scout"]], name="builder")
    await world.start()
    root = await world.ask()
    await eventually(lambda: len(builder.prompts) > 2)

    await command(world, "!stop", reply_to=root)

    # A stop that falls between two turns closes the hand-off, and has no request to end.
    await eventually(lambda: not world.sql("SELECT 1 FROM orders WHERE NOT done"))
    await eventually(lambda: not world.sql("SELECT 1 FROM requests WHERE state != 'done'"))
    turns = len(scout.prompts + builder.prompts)
    await asyncio.sleep(1.5)
    await eventually(lambda: not world.sql("SELECT 1 FROM handoffs WHERE state = 'open'"))
    assert len(scout.prompts + builder.prompts) == turns


async def test_a_pause_of_the_team_reaches_other_processes_and_outlives_a_restart(world):
    world.puppet()
    builder = world.puppet(name="builder")
    await world.run_process("run", "scout")
    assert "Paused scout, builder" in await command(world, "!pause")
    question = await world.ask(name="builder", at=time.time() + 30)

    await world.run_process("run", "builder")

    assert "me has paused builder" in (await world.notice("paused")).content
    assert "**builder** is paused" in await command(world, "@builder !status")
    assert builder.heard == []
    assert "Resumed" in (await world.command("resume")).stdout
    assert (await world.ending(question, "builder")).content == "Hello."
    assert len(await world.notices("command")) == 2


async def test_reset_starts_a_fresh_session_that_is_shown_the_thread(world):
    puppet = world.puppet(capabilities=RESUMES)
    await world.start()
    root = await world.ask("the first words")
    await world.ending(root)

    await command(world, "!reset", reply_to=root)
    await world.answer("again", reply_to=root)

    assert (len(puppet.calls("session/new")), puppet.calls("session/resume")) == (2, [])
    assert "the first words" in puppet.prompts[1]


@pytest.mark.postgres_too
@pytest.mark.parametrize("budget", ["thread_turns", "day_turns"])
async def test_continue_allows_a_budget_once_more(world, budget):
    world.limits(**{budget: 2})
    member, puppet = world.person("member"), world.puppet()
    await world.start()
    root = await world.me.post(world.channel, "a thread")
    for text in ("one", "two", "three"):
        ending = await world.answer(text, reply_to=root)
    assert "`!continue`" in ending.content
    assert "Only owners" in await command(world, "!continue", by=member, reply_to=root)

    go_on = await world.me.post(world.channel, "!continue", reply_to=root)

    assert (await world.ending(go_on)).content == "Hello."
    assert "three" in puppet.prompts[2]
    assert (await world.answer("four", reply_to=root)).content == "Hello."
    assert notice_reason(await world.answer("five", reply_to=root)) == "budget"


@pytest.mark.postgres_too
async def test_continue_from_the_command_line_goes_past_a_loop_stop(world):
    world.limits(agent_hops=1)
    scout = world.puppet([["tool", "x"], ["say", "@builder"]], [["say", "Finished."]])
    world.puppet([["tool", "x"], ["say", "@scout"]], name="builder")
    await world.start()
    root = await world.ask()
    await world.notice("loop")

    assert (await world.command("continue", "--thread", root.id[:12])).returncode == 0

    await eventually(lambda: len(scout.prompts) == 2)
    assert "let you go on" in scout.prompts[1]


async def test_shutdown_stops_one_bridge_and_a_missed_one_does_not_stop_the_next(world):
    world.puppet()
    bridge = await world.run_process(NOTIFY_SOCKET=str(world.folder / "no-manager"))

    await world.ask("!shutdown")

    assert await asyncio.to_thread(bridge.wait, 60) == 79
    assert "Shutting down scout" in (await world.notice("command")).content
    assert (await world.report("status"))["agents"][0]["state"] == "stopped"
    await world.ask("!shutdown now", at=time.time() - 1)
    world.sql("UPDATE agents SET first_start = first_start - 10")
    await world.start()
    assert "Nothing was running" in (await world.notice("command", 2)).content
    assert (await world.answer()).content == "Hello."


async def test_the_command_line_stops_a_turn_and_approves_a_permission(world):
    puppet = world.puppet(FOR_EVER, [["ask", "deploy"]])
    await world.start()
    question = await world.ask()
    await eventually(lambda: puppet.prompts)
    await world.command("stop", "scout", "--thread", question.id[:8])
    assert notice_reason(await world.ending(question)) == "stopped"

    question = await world.ask("deploy")
    ((approval, _),) = marks(await world.notice("approval"), "approval")
    assert approval in (await world.command("approve")).stdout
    await world.command("approve", approval)

    assert (await world.ending(question)).content == "permission: yes"


async def test_stopping_ones_own_part_of_a_shared_turn_lets_the_rest_run_again(world):
    member = world.person("member")
    puppet = world.puppet([["wait_for", "go"], ["say", "First."]], FOR_EVER, [["say", "Yours."]])
    await world.start()
    root = await world.ask()
    await eventually(lambda: puppet.prompts)
    mine = await world.ask("mine", reply_to=root)
    await world.verdicts(theirs := await world.ask("theirs", by=member, reply_to=root))
    puppet.release()
    await eventually(lambda: len(puppet.prompts) == 2)

    await command(world, "!stop", by=member, reply_to=root)

    assert notice_reason(await world.ending(theirs)) == "stopped"
    assert (await world.ending(mine)).content == "Yours."


async def test_a_stop_that_tags_the_guest_it_replies_to_still_stops(world):
    guest, puppet = world.stranger(), world.puppet(FOR_EVER, settings={"respond_to": "anyone"})
    await world.start()
    await world.me.add(world.channel, guest.pubkey)
    question = await world.ask(by=guest)
    await eventually(lambda: puppet.prompts)
    for_another_bot = await world.me.post(world.channel, "!shutdown", to=[guest.pubkey])

    await command(world, "!stop", reply_to=question, to=[guest.pubkey])

    assert notice_reason(await world.ending(question)) == "stopped"
    assert await world.verdicts(for_another_bot) == {"scout": "not_addressed"}


@pytest.mark.postgres_too
async def test_a_reset_of_all_threads_does_not_wait_for_a_busy_one(world):
    puppet = world.puppet(when={"busy": FOR_EVER}, capabilities=RESUMES)
    await world.start()
    await world.ending(idle := await world.ask())
    await world.ask("busy")
    await eventually(lambda: len(puppet.prompts) == 2)

    await command(world, "!reset all")
    await world.answer("again", reply_to=idle)

    assert len(puppet.calls("session/new")) == 3


@pytest.mark.postgres_too
async def test_say_prints_the_reply_to_a_command_and_to_an_untagged_follow_up(world):
    world.puppet()
    await world.start()
    await world.ending(root := await world.ask())

    for arguments, reply in (
        (["@scout !resume"], "Resumed scout"),
        (["!status"], "is idle"),
        (["and then?", "--thread", root.id], "scout: Hello."),
    ):
        done = await world.command("say", "general", *arguments)
        assert (done.returncode, reply in done.stdout) == (0, True)
