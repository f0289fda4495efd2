"""What reaches the thread, given what the agent said and did."""

import pytest

from tests.support.tools import eventually
from tests.support.world import marks, notice_reason, texts

LONG = "The cache key leaves out the locale, so the first language to ask wins. I have added it."


@pytest.mark.parametrize(
    ("play", "posted"),
    [
        pytest.param(
            [["think", "Hm."], ["say", "Let me look."], ["tool", "ls"], ["say", "Found ", "it."]],
            ["Found it."],
            id="thoughts and narration stay out",
        ),
        pytest.param(
            [["send", LONG], ["say", "That is all."]], [LONG], id="a short closing after a send"
        ),
        pytest.param(
            [["send", LONG], ["say", f"**{LONG}**"]], [LONG], id="a closing that repeats it"
        ),
        pytest.param([["send", LONG]], [LONG], id="no closing after a send"),
        pytest.param(
            [["send", "On it."], ["tool", "pytest"], ["say", "Done."]],
            ["On it.", "Done."],
            id="a closing after real work",
        ),
        pytest.param([["send", "On it."], ["say", LONG]], ["On it.", LONG], id="news after a send"),
        pytest.param(
            [["send", "On it."], ["say", "42"]], ["On it.", "42"], id="a short answer after it"
        ),
        pytest.param(
            [["send", LONG], ["say", "Not done yet."]], [LONG, "Not done yet."], id="short news"
        ),
        pytest.param([["send", "\x1c"], ["say", "a\0b"]], ["a\ufffdb"], id="control characters"),
        pytest.param([["send", LONG], ["send", LONG]], [LONG], id="the same send twice"),
        pytest.param([["chat", "stay_silent", {}], ["say", "Okay."]], [], id="stay_silent"),
        pytest.param([["say", "\n**NO_REPLY**"]], [], id="a dressed-up marker"),
        pytest.param(
            [["say", "Use 8443.\nNO_REPLY"]], ["Use 8443."], id="a marker after an answer"
        ),
        pytest.param(
            [["raw", "Loading…"], ["raw", "[1]"], ["shout", 2_000_000], ["say", "Fine."]],
            ["Fine."],
            id="noise on both streams",
        ),
        pytest.param(
            [["say", "\ud83d", "\udc1d and \ud83d"]], ["🐝 and \ufffd"], id="split surrogates"
        ),
    ],
)
async def test_what_is_posted(world, play, posted):
    puppet = world.puppet(play)
    await world.start()

    await world.answer()

    assert texts(await world.posts()) == posted
    assert len(puppet.prompts) == 1


async def test_work_after_on_it_with_no_closing_text_is_summarised(world):
    puppet = world.puppet([["send", "On it."], ["tool", "make"]], [["say", "It builds."]])
    await world.start()

    await world.answer("build it")

    assert texts(await world.posts()) == ["On it.", "It builds."]
    assert "build it" not in puppet.prompts[1]


async def test_an_answer_that_was_cut_off_is_posted_and_says_so(world):
    world.puppet([["say", "The first of three"], ["stop", "max_tokens"]])
    await world.start()

    answer = await world.answer()

    assert answer.content.startswith("The first of three\n\n*(Cut off")


@pytest.mark.parametrize(
    ("play", "says"),
    [
        ([["stop", "refusal"]], "declined"),
        ([["stop", "max_tokens"]], "length limit"),
        ([["stop", "cancelled"]], "cancelled"),
        ([["error", -32603, "API Error: 503 at /srv/private/path"]], "provider returned an error"),
    ],
)
async def test_a_failed_turn_ends_in_one_notice_without_the_raw_error(world, play, says):
    world.puppet(play)
    await world.start()

    question = await world.ask()
    ending = await world.ending(question)

    assert marks(ending, "notice") == [("failed", question.id)]
    assert says in ending.content
    assert "/srv" not in ending.content


async def test_the_whole_error_is_kept_for_why(world):
    world.puppet([["error", -32603, "Internal error", {"details": "upstream said 502"}]])
    await world.start()
    question = await world.ask()
    await world.ending(question)

    told = await world.command("why", question.id[:8])

    assert "upstream said 502" in told.stdout


async def test_a_frame_of_many_megabytes_is_fine_and_one_past_the_limit_is_skipped(world):
    world.puppet(
        [["tool", "cat", "x" * 12_000_000], ["raw", "y", 68_000_000], ["say", "Still here."]]
    )
    await world.start()

    assert (await world.answer()).content == "Still here."


async def test_secrets_are_masked_in_posts(world, monkeypatch):
    monkeypatch.setenv("MODEL_API_KEY", "sk-CANARY-0123456789")
    puppet = world.puppet(settings={"pass_env": ["MODEL_API_KEY"]})
    nsec, digits = world.keys["scout"].reveal()
    puppet.script([["send", f"key {digits}"], ["shell", f"echo $MODEL_API_KEY {nsec}"]])
    await world.start()

    await world.answer()

    assert texts(await world.posts()) == ["key [redacted]", "[redacted] [redacted]"]


async def test_follow_ups_during_a_turn_share_the_next_one_and_its_answer(world):
    puppet = world.puppet([["wait_for", "go"], ["say", "First."]], [["say", "Both."]])
    await world.start()
    question = await world.ask("one")
    await eventually(lambda: puppet.prompts)
    later = [await world.ask(text, reply_to=question) for text in ("two", "three")]
    await world.verdicts(later[1])
    puppet.release()
    answer = await world.ending(later[1])

    assert marks(answer, "answer") == [(later[0].id,), (later[1].id,)]
    assert texts(await world.posts()) == ["First.", "Both."]
    assert puppet.calls("session/cancel") == []


async def test_two_threads_run_at_once_and_each_gets_its_own_answer(world):
    when = {"slow": [["wait_for", "go"], ["send", "Slow one."]], "quick": [["send", "Quick one."]]}
    puppet = world.puppet(when=when)
    await world.start()

    slow, quick = await world.ask("slow"), await world.ask("quick")
    await world.ending(quick)
    puppet.release()
    await world.ending(slow)

    placed = [(post.content, post.values("e")) for post in await world.posts()]
    assert placed == [("Quick one.", [quick.id]), ("Slow one.", [slow.id])]
    assert len(puppet.pids) == 2


async def test_an_agent_that_crashes_is_run_again(world):
    puppet = world.puppet(
        [["say", "Half"], ["exit", 3]], [["say", "Whole."]], capabilities={"loadSession": True}
    )
    await world.start()

    await world.answer()

    assert texts(await world.posts()) == ["Whole."]
    assert len(puppet.pids) == 2


async def test_a_request_that_keeps_crashing_its_agent_is_set_aside_and_the_next_is_served(world):
    world.limits(crashes=2)
    puppet = world.puppet(when={"poison": [["exit", 1]]}, capabilities={"loadSession": True})
    await world.start()

    poison = await world.ask("poison")
    await eventually(lambda: puppet.prompts)
    follow_up = await world.ask("and this?", reply_to=poison)

    assert notice_reason(await world.ending(poison)) == "failed"
    assert (await world.ending(follow_up)).content == "Hello."
    assert len(puppet.prompts) == 3


@pytest.mark.parametrize(
    ("plan", "why"),
    [
        ({"version": 2}, "ACP version 2"),
        ({"fail": {"session/new": {"code": -32603, "message": "no config"}}}, "no config"),
        ({"fail": {"initialize": "hang"}}, "did not start within"),
    ],
)
async def test_an_agent_that_will_not_start_ends_in_a_notice(world, plan, why):
    world.limits(crashes=1, start_timeout="3s")
    puppet = world.puppet(**plan)
    await world.start()

    question = await world.ask()

    assert notice_reason(await world.ending(question)) == "failed"
    assert why in (await world.command("why", question.id)).stdout
    assert not puppet.alive


@pytest.mark.parametrize(
    ("rerun", "more"),
    [([["say", "Done: all 12 pass."]], ["Done: all 12 pass."]), ([["say", "Sent."]], []), ([], [])],
)
async def test_after_a_crash_a_rerun_adds_what_is_new_and_nothing_else(world, rerun, more):
    world.puppet([["send", LONG], ["exit", 1]], rerun)
    await world.start()

    await world.answer()

    assert texts(await world.posts()) == [LONG, *more]


async def test_a_hand_off_to_a_teammate_who_is_not_in_the_channel_says_so(world):
    world.puppet([["say", "Yours, @builder."]])
    await world.prepare()
    world.puppet(name="builder")
    await world.start()

    await world.answer()

    (notice,) = await eventually(lambda: world.notices("absent"))
    assert "builder" in notice.content


@pytest.mark.parametrize(
    "where", ["bridge.prompt_writer.PromptWriter.turn", "proxy.guards.record.Record.take_chunk"]
)
async def test_a_fault_of_our_own_costs_one_request_and_not_the_bridge(world, monkeypatch, where):
    world.limits(crashes=1)
    world.puppet()
    await world.start()

    with monkeypatch.context() as broken:
        broken.setattr(f"beekeep.{where}", lambda *arguments: 1 / 0)
        ending = await world.answer("one")

    assert notice_reason(ending) == "failed"
    assert (await world.answer("two")).content == "Hello."
