"""Sessions and the processes that hold them."""

import pytest

from tests.support.tools import eventually
from tests.support.world import notice_reason, texts

RESUMES = {"sessionCapabilities": {"resume": {}}}


async def asked_again_after_a_restart(world):
    await world.start()
    question = await world.ask("Call it Clover.")
    await world.ending(question)
    await world.stop()
    await world.start()
    await world.answer("What did we call it?", reply_to=question)


@pytest.mark.parametrize(
    ("capabilities", "method"),
    [(RESUMES, "session/resume"), ({"loadSession": True}, "session/load")],
)
async def test_a_session_is_restored_where_the_agent_can(world, capabilities, method):
    puppet = world.puppet(capabilities=capabilities)

    await asked_again_after_a_restart(world)

    (restored,) = puppet.calls(method)
    assert (
        restored["params"]["sessionId"] == puppet.calls("session/prompt")[0]["params"]["sessionId"]
    )
    assert "Clover" not in puppet.prompts[1]
    assert texts(await world.posts()) == ["Hello.", "Hello."]


@pytest.mark.parametrize(
    "plan",
    [
        {},
        {"capabilities": RESUMES, "fail": {"session/resume": {"code": -32002, "message": "gone"}}},
        {"capabilities": RESUMES, "fail": {"session/resume": "hang"}},
        {"capabilities": RESUMES, "fail": {"session/resume": "exit"}},
    ],
    ids=["cannot", "fails", "hangs", "dies"],
)
async def test_otherwise_it_is_rebuilt_from_the_thread_which_is_told(world, plan):
    world.limits(start_timeout="4s")
    puppet = world.puppet(**plan)

    await asked_again_after_a_restart(world)

    assert "Clover" in puppet.prompts[1].rpartition("<history>")[2]
    assert "<persona>" in puppet.prompts[1]
    assert len(await world.notices("reset")) == 1


@pytest.mark.parametrize(
    "error",
    [
        ["error", -32603, "Internal error", {"details": "prompt is too long"}],
        ["error", -32603, "Internal error"],
    ],
    ids=["overflowed", "broken"],
)
async def test_a_poisoned_session_is_replaced_by_one_seeded_from_the_thread(world, error):
    puppet = world.puppet([["say", "One."]], [error], [["say", "Two."]], capabilities=RESUMES)
    await world.start()
    question = await world.ask("Call it Clover.")
    await world.ending(question)

    await world.answer("Go on.", reply_to=question)

    first, told, second = await world.posts()
    assert (first.content, notice_reason(told), second.content) == ("One.", "reset", "Two.")
    assert len(puppet.calls("session/new")) == 2
    assert "Clover" in puppet.prompts[2]


@pytest.mark.postgres_too
async def test_a_fresh_session_is_tried_only_once(world):
    puppet = world.puppet([["error", -32603, "maximum context length exceeded"]])
    await world.start()

    ending = await world.answer()

    assert "does not fit" in ending.content
    assert len(puppet.prompts) == 2


async def test_no_more_sessions_than_the_cap_are_ever_live(world):
    world.limits(sessions=2)
    puppet = world.puppet([["sleep", 0.2], ["say", "Done."]])
    await world.start()
    most = 0

    questions = [await world.ask(f"thread {number}") for number in range(5)]

    async def all_answered():
        nonlocal most
        most = max(most, len(puppet.alive))
        return len(await world.posts()) == len(questions)

    await eventually(all_answered)
    assert most == 2


async def test_the_hosts_cap_makes_one_agents_idle_session_give_way_to_anothers(world):
    world.table["host_sessions"] = 1
    scout, builder = world.puppet(), world.puppet(name="builder")
    await world.start()

    await world.answer()
    await world.answer(name="builder")

    assert (len(scout.alive), len(builder.alive)) == (0, 1)


async def test_an_idle_session_is_closed_with_its_whole_tree(world):
    world.limits(session_idle="0.5s")
    puppet = world.puppet([["detach"], ["sleep", 1], ["say", "Done."]])
    await world.start()

    answer = await world.answer()

    assert answer.content == "Done."  # idleness counts from the end of the work
    assert len(puppet.pids) == 2
    await eventually(lambda: not puppet.alive)


async def test_a_silent_agent_that_ignores_cancel_and_term_is_killed(world):
    world.limits(silence_timeout="3s", cancel_timeout="0.5s")
    puppet = world.puppet([["detach"], ["hang"]], [["say", "Back."]], capabilities=RESUMES)
    await world.start()
    question = await world.ask()
    await eventually((puppet.folder / "stubborn").exists)
    stuck = puppet.pids

    follow_up = await world.ask("still there?", reply_to=question)

    assert "silent for 3s" in (await world.ending(question)).content
    assert (await world.ending(follow_up)).content == "Back."
    assert len(puppet.calls("session/cancel")) == 1
    assert not stuck & puppet.alive


async def test_a_long_quiet_tool_call_is_not_taken_for_silence(world):
    world.limits(silence_timeout="2s")
    world.puppet([["shell", "sleep 3; echo built"]])
    await world.start()

    assert (await world.answer()).content == "built"
