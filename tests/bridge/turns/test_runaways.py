"""Loops between agents, budgets, and pauses."""

import asyncio
import random

import pytest

from tests.support.tools import eventually
from tests.support.world import marks, notice_reason, texts

RESUMES = {"sessionCapabilities": {"resume": {}}}
QUOTA = ["error", -32603, "Internal error", {"errorKind": "rate_limit"}]


def prose(seed):
    """Return a paragraph that shares no phrase with any other."""
    chooser = random.Random(seed)
    return " ".join("".join(chooser.choices("abcdefghijk", k=6)) for _ in range(25))


async def loop_notice(world):
    (notice,) = await eventually(lambda: world.notices("loop"))
    return notice


async def test_an_exchange_of_thanks_is_stopped_with_one_notice_that_wakes_nobody(world):
    scout = world.puppet([["say", "Thanks, @builder!"]])
    builder = world.puppet([["say", "You are welcome, @scout."]], name="builder")
    await world.start()

    await world.ask()
    notice = await loop_notice(world)
    await world.stop()

    assert len(scout.prompts) + len(builder.prompts) == 1 + 4
    assert "idle_hops" in notice.content
    assert notice.values("p") == []


async def test_long_messages_that_only_repeat_the_chain_are_idle_too(world):
    world.limits(idle_hops=2)
    scout = world.puppet([["say", f"@builder {prose(1)}"]])
    builder = world.puppet([["say", f"@scout Agreed: {prose(1)}"]], name="builder")
    await world.start()

    await world.ask()
    await loop_notice(world)

    assert len(scout.prompts) + len(builder.prompts) == 1 + 2


async def test_a_review_of_twenty_messages_gets_through(world):
    fixes = [[["tool", f"edit {n}"], ["say", "Fixed, @reviewer."]] for n in range(10)]
    findings = [[["say", f"@scout {prose(n)}"]] for n in range(9)]
    world.puppet(*fixes, [["say", "Merged."]])
    world.puppet(*findings, [["say", "Pass."]], name="reviewer")
    await world.start()

    await world.ask()

    async def passed():
        return "Merged." in texts(await world.posts())

    await eventually(passed)
    assert len(await world.posts()) == 20 + 1
    assert await world.notices() == []


async def test_a_busy_ring_of_three_is_capped_across_processes_and_a_restart(world):
    world.limits(agent_hops=7)
    puppets = [
        world.puppet(
            [["tool", "work"], ["wait_for", "go"], ["say", f"Yours, @{after}."]],
            name=name,
            capabilities=RESUMES,
        )
        for name, after in (("scout", "builder"), ("builder", "reviewer"), ("reviewer", "scout"))
    ]
    first = await world.run_process("run", "scout", "builder")
    await world.run_process("run", "reviewer")
    for puppet in puppets[:2]:
        puppet.release()
    await world.ask()
    await eventually(lambda: puppets[2].prompts)

    first.terminate()
    await asyncio.to_thread(first.wait)
    puppets[2].release()
    await world.run_process("run", "scout", "builder")

    assert "agent_hops" in (await loop_notice(world)).content
    assert sum(len(puppet.prompts) for puppet in puppets) == 1 + 7


async def test_fan_out_counts_every_turn_and_brings_one_notice(world):
    world.limits(agent_hops=5)
    names = ("scout", "builder", "reviewer")
    puppets = [
        world.puppet([["tool", "x"], ["say", "@scout @builder @reviewer"]], name=n) for n in names
    ]
    await world.start()

    await world.ask()
    await loop_notice(world)
    for handoff in await world.posts():
        for name in names:
            if world.pubkey(name) in handoff.values("p"):
                await world.ending(handoff, name)

    assert sum(len(puppet.prompts) for puppet in puppets) == 1 + 5
    assert len(await world.notices("loop")) == 1


async def test_a_persons_message_gives_a_chain_a_fresh_count(world):
    world.limits(agent_hops=2)
    bystander = world.person("bystander")
    turns = [["tool", "x"], ["say", "@builder"]]
    scout = world.puppet(turns, [["wait_for", "go"], *turns])
    builder = world.puppet([["tool", "x"], ["say", "@scout"]], name="builder")
    await world.start()
    question = await world.ask()
    await eventually(lambda: len(scout.prompts) == 2)

    remark = await bystander.post(world.channel, "Carry on, you two.", reply_to=question)
    await world.verdicts(remark, agents=2)
    scout.release()
    await loop_notice(world)

    assert len(scout.prompts) + len(builder.prompts) == 1 + 2 + 2


async def test_a_threads_budget_covers_all_its_agents_warns_once_and_outlives_a_restart(world):
    world.limits(thread_turns=5)
    for name in ("scout", "builder"):
        world.puppet([["say", "Yes."], ["stop", "end_turn", 100]], name=name, capabilities=RESUMES)
    await world.start()
    root = await world.me.post(world.channel, "a thread")
    for number, name in enumerate(["scout", "builder", "scout", "builder", "scout"]):
        await world.answer(f"question {number}", name, reply_to=root)
    await world.stop()
    await world.start()

    over = await world.ask("one more", "builder", reply_to=root)
    notice = await world.ending(over, "builder")

    (warning,) = await world.notices("warning")
    assert "80% of this thread's budget of 5 turns" in warning.content
    assert marks(notice, "notice") == [("budget", over.id)]
    for fact in ("5 turns", "500 tokens", "cost unknown", "start a new thread", "`thread_turns`"):
        assert fact in notice.content
    assert (await world.answer("a new thread", "builder")).content == "Yes."


async def test_a_days_budget_is_each_agents_own_and_counts_retries(world):
    world.limits(day_turns=2)
    scout = world.puppet([])
    world.puppet(name="builder")
    await world.start()

    first, second = await world.answer("one"), await world.answer("two")

    assert [notice_reason(first), notice_reason(second)] == ["budget", "budget"]
    assert len(scout.prompts) == 2
    assert (await world.answer(name="builder")).content == "Hello."


@pytest.mark.parametrize(
    ("limit", "play", "spent"),
    [
        ({"thread_tool_calls": 2}, [["tool", f"step {n}"] for n in range(3)], "3 tool calls"),
        ({"day_cost": 1}, [["cost", 0.4], ["cost", 1.25]], "$1.25"),
        ({"thread_time": "1s"}, [], "budget of 1s"),
    ],
)
async def test_a_budget_stops_a_turn_while_it_runs(world, limit, play, spent):
    world.limits(**limit)
    world.puppet([*play, ["sleep", 600]])
    await world.start()

    ending = await world.answer()

    assert notice_reason(ending) == "budget"
    assert spent in ending.content


async def test_a_running_turn_counts_what_a_teammate_spends_in_its_thread(world):
    world.limits(thread_cost=1)
    scout = world.puppet([["cost", 0.6], ["sleep", 600]])
    world.puppet([["cost", 0.6], ["say", "Done."]], name="builder")
    await world.start()
    question = await world.ask()
    await eventually(lambda: scout.prompts)

    await world.answer(name="builder", reply_to=question)

    assert "$1.20" in (await world.ending(question)).content


async def test_a_sessions_running_cost_is_not_counted_twice_after_a_restart(world):
    world.puppet(
        [["cost", 1], ["say", "One."]], [["cost", 1.5], ["say", "Two."]], capabilities=RESUMES
    )
    await world.start()
    question = await world.ask()
    await world.ending(question)
    await world.stop()
    await world.start()

    await world.answer("again", reply_to=question)

    today = (await world.report("status"))["agents"][0]["today"]
    assert (today["cost"], today["tokens"]) == (1.5, None)


async def test_out_of_quota_holds_every_request_on_the_account_and_says_so_once_a_thread(world):
    world.limits(pause_retry="0.3s", thread_turns=2, crashes=1)
    scout = world.puppet([QUOTA], settings={"account": "shared"}, capabilities=RESUMES)
    builder = world.puppet(
        [QUOTA], name="builder", settings={"account": "shared"}, capabilities=RESUMES
    )
    world.puppet(name="other")
    await world.start()
    first = await world.ask("one")
    await eventually(lambda: len(scout.prompts) >= 3)
    follow_up, second = await world.ask("more", reply_to=first), await world.ask("two", "builder")

    async def both_told():
        return len(await world.notices("paused")) == 2

    await eventually(both_told)
    assert (await world.answer(name="other")).content == "Hello."
    assert [a["state"] for a in (await world.report("status"))["agents"][:2]] == ["paused"] * 2
    for puppet in (scout, builder):
        puppet.script([["say", "Back."]], capabilities=RESUMES)

    endings = [
        await world.ending(first),
        await world.ending(follow_up),
        await world.ending(second, "builder"),
    ]
    assert texts(endings) == ["Back."] * 3
    assert len(await world.notices("paused")) == 2


async def test_a_stated_reset_time_is_waited_for_even_across_a_restart(world):
    world.limits(pause_retry="0.1s")
    puppet = world.puppet([["error", -32603, "Usage limit reached. Try again in 2 hours."]])
    await world.start()
    await world.ask()
    await eventually(lambda: world.notices("paused"))

    await world.stop()
    await world.start()
    await asyncio.sleep(1)

    pause = (await world.report("status"))["agents"][0]["pause"]
    assert pause["until"] - (await world.notices())[0].created_at == pytest.approx(7200, abs=60)
    assert len(puppet.prompts) == 1


async def test_a_login_that_fails_at_the_start_calls_the_owner_once_with_the_remedy(world):
    world.limits(pause_retry="0.3s")
    refusal = {"session/new": {"code": -32000, "message": "Authentication required"}}
    puppet = world.puppet(fail=refusal)
    puppet.script(name="@agentclientprotocol/codex-acp", fail=refusal)
    colleague = world.person("colleague")
    await world.start()
    questions = [await world.ask(text, by=colleague) for text in ("one", "two")]

    async def both_told():
        return len(await world.notices("paused")) == 2

    await eventually(both_told)
    puppet.script()

    notices = await world.notices("paused")
    assert sorted(world.me.pubkey in notice.values("p") for notice in notices) == [False, True]
    assert "`codex login`" in notices[0].content
    assert [(await world.ending(each)).content for each in questions] == ["Hello."] * 2


@pytest.mark.postgres_too
async def test_one_request_that_always_hits_a_limit_does_not_block_the_others(world):
    world.limits(pause_retry="0.2s")
    world.puppet(when={"huge": [QUOTA]}, capabilities=RESUMES)
    await world.start()
    await world.ask("huge")
    await eventually(lambda: world.notices("paused"))

    assert (await world.answer("small")).content == "Hello."


async def test_an_agent_that_restores_no_session_is_not_remarked_on_at_each_try(world):
    world.limits(pause_retry="0.1s")
    puppet = world.puppet([QUOTA])
    await world.start()

    await world.ask()
    await eventually(lambda: len(puppet.prompts) >= 3)

    assert [notice_reason(post) for post in await world.posts()] == ["paused"]


async def test_a_request_that_works_and_then_hits_the_limit_every_time_is_set_aside(world):
    world.limits(pause_retry="0.001s")
    puppet = world.puppet([["tool", "./deploy.sh"], QUOTA])
    await world.start()

    assert notice_reason(await world.answer()) == "failed"
    assert len(puppet.prompts) == 10
