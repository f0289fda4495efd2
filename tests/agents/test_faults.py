"""What goes wrong in a turn, with two real agents on a real relay, in the sandbox."""

import json

import pytest

from tests.support import real_agents
from tests.support.network import OTHER_RELAY
from tests.support.tools import eventually, program
from tests.support.world import marks, notice_reason, texts

pytestmark = pytest.mark.parametrize(
    "anywhere", ["other" if OTHER_RELAY else "nip29"], indirect=True
)


@pytest.fixture(params=["goose", "Codex"])
def team(request, anywhere, tmp_path, model_url):
    program("bwrap")
    command, env = real_agents.set_up(request.param, tmp_path / "agent-home", model_url)
    anywhere.agent(command=command, env=env, sandbox="required")
    return anywhere


def model_requests(team):
    lines = (team.folder / "model.jsonl").read_text().splitlines()
    return [entry["body"] for entry in map(json.loads, lines) if "body" in entry]


async def test_silence_after_the_chat_tool_is_no_empty_turn(team):
    await team.start()

    question = await team.ask("@@mcpquiet")
    ending = await team.ending(question)

    (sent,) = await team.posts()
    assert (sent.content, marks(sent, "message")) == ("hello", [(question.id,)])
    assert ending.content == "🏁"


async def test_an_empty_turn_is_asked_again(team):
    await team.start()

    answer = await team.answer("@@emptyonce")

    assert texts(await team.posts()) == [answer.content] == ["Second try."]


async def test_a_turn_that_stays_empty_ends_in_a_notice(team):
    await team.start()

    ending = await team.answer("@@empty")

    assert await team.posts() == [ending]
    assert notice_reason(ending) == "failed"
    assert "returned nothing" in ending.content
    assert (await team.report("status"))["agents"][0]["today"]["turns"] == 3


async def test_tools_without_text_bring_a_summary_and_no_second_run(team):
    team.table["agents"]["scout"]["permissions"] = "allow"
    await team.start()

    answer = await team.answer("@@shellquiet")

    assert answer.content == "I wrote the marker."
    assert (team.folder / "work/marker.txt").read_text() == "hi\n"


@pytest.mark.parametrize("emoji", ["✅", "❌"])
async def test_a_command_runs_only_if_an_approver_allows_it(team, emoji):
    await team.start()
    question = await team.ask("@@escalate")
    asking = await team.notice("approval")
    assert "echo hi > marker.txt" in asking.content
    assert not (team.folder / "work/marker.txt").exists()

    await team.me.react(asking, emoji)
    await team.ending(question)

    assert (team.folder / "work/marker.txt").exists() == (emoji == "✅")


async def test_a_loop_of_sends_is_stopped_and_posts_its_message_once(team):
    await team.start()

    ending = await team.answer("@@loop")

    assert notice_reason(ending) == "loop"
    assert texts(await team.posts()) == ["hello", ending.content]
    assert (await team.report("status"))["agents"][0]["today"]["tool_calls"] < 12


@pytest.mark.parametrize(("word", "told"), [("@@401", "logged out"), ("@@429", "out of quota")])
async def test_a_failing_account_holds_the_request_and_resumes_unaided(team, word, told):
    team.limits(pause_retry="1s")
    await team.start()

    question = await team.ask(word)
    (notice,) = await eventually(lambda: team.notices("paused"))
    (team.folder / "healthy").touch()
    answer = await team.ending(question)

    assert told in notice.content
    assert texts(await team.posts()) == [notice.content, answer.content]
    assert answer.content == "Hello from the mock."


async def test_a_provider_error_is_a_notice_and_never_an_answer(team):
    await team.start()

    ending = await team.answer("@@500")

    assert "provider returned an error" in ending.content
    assert await team.posts() == [ending]


async def test_a_turn_past_its_time_is_cancelled_and_the_thread_goes_on(team):
    team.limits(turn_timeout="12s")
    await team.start()

    question = await team.ask("@@slow")
    stopped = await team.ending(question)
    answer = await team.answer("@@text", reply_to=question)

    assert "turn_timeout" in stopped.content
    assert texts(await team.posts()) == [stopped.content, answer.content]
    assert answer.content == "Hello from the mock."


async def test_a_follow_up_during_a_turn_is_answered_whether_or_not_the_agent_steers(team):
    await team.start()
    root = await team.ask("@@escalate")
    asking = await team.notice("approval")

    follow_up = await team.ask("@@text", reply_to=root)
    await team.verdicts(follow_up)
    await team.me.react(asking)

    endings = {await team.ending(root), await team.ending(follow_up)}
    steers = "codex" in team.table["agents"]["scout"]["command"][0]
    assert not any(map(notice_reason, endings))
    assert len(endings) == 1 or not steers
    assert "@@text" in json.dumps(model_requests(team))


async def test_its_mode_is_set_from_the_roster(team):
    modes = {"goose": "auto", "codex-acp": "agent-full-access"}
    scout = team.table["agents"]["scout"]
    scout["mode"] = modes[scout["command"][0].rpartition("/")[2]]
    await team.start()

    await team.answer("@@shell")

    assert (team.folder / "work/marker.txt").exists()
    assert await team.notices("approval") == []
