"""Each real agent, from `beekeep init` in an empty home. The model's own log counts its calls."""

import json

import pytest

from tests.agents.conftest import only
from tests.support.tools import eventually
from tests.support.world import marks, notice_reason, texts


async def test_an_answer_takes_one_call_and_the_thread_resumes_after_a_restart(team):
    await team.up()
    question = await team.ask("@@text")
    await team.ending(question)
    await team.assert_no_more_model_calls()
    assert len(team.main_calls) == 1
    assert len(team.model_calls) <= 2  # Claude names the session, and Gemini chooses a model
    assert "You lead a small software team" in json.dumps(team.main_calls[0]["body"])

    await team.down()
    await team.up()
    await team.answer("@@recall", reply_to=question)

    assert texts(await team.posts()) == ["Hello from the mock.", "Seen: text,recall"]
    assert len(team.main_calls) == 2


async def test_a_chat_tool_needs_no_approval_and_its_message_is_posted_once(team):
    await team.up()

    question = await team.ask("@@mcp")
    ending = await team.ending(question)

    (sent,) = await team.posts()
    assert (sent.content, marks(sent, "message")) == ("hello", [(question.id,)])
    assert (ending.content, len(team.main_calls)) == ("🏁", 2)


@pytest.mark.parametrize("permissions", ["ask", "allow"])
async def test_a_denied_command_does_not_run(team, permissions):
    (team.work / "sub").mkdir()
    team.lead |= {"deny_commands": ["rm -r"], "permissions": permissions}
    team.script({"@@tidy": [team.shell("rm -r sub"), ["say", "I may not."]]})
    await team.up()

    ending = await team.answer("@@tidy")
    await team.assert_no_more_model_calls()

    assert (team.work / "sub").exists()
    assert texts(await team.posts()) == [ending.content] == ["I may not."]
    assert len(team.main_calls) == 2


async def test_an_edit_shows_its_path_and_diff_and_is_made_once_approved(team):
    path = team.work / "honey.txt"
    team.script({"@@jot": [["write", str(path), "clover\n"], ["say", "Written."]]})
    await team.up()
    question = await team.ask("@@jot")
    asking = await team.notice("approval")
    assert (str(path) in asking.content, "\n+clover" in asking.content) == (True, True)
    assert (path.exists(), len(team.main_calls)) == (False, 1)

    await team.me.post(team.channel, "!approve", reply_to=question)

    assert (await team.ending(question)).content == "Written."
    assert (path.read_text(), len(team.main_calls)) == ("clover\n", 2)


async def test_no_call_follows_a_stop_and_the_thread_goes_on(team):
    team.lead["permissions"] = "allow"
    team.script({"@@again": [["say", "Back."]], "@@churn": [team.shell("echo {n} >> log.txt")]})
    await team.up()
    question = await team.ask("@@churn")
    await eventually(lambda: len(team.main_calls) >= 3)

    await team.me.post(team.channel, "!stop", reply_to=question)

    assert notice_reason(await team.ending(question)) == "stopped"
    await team.assert_no_more_model_calls()
    assert (await team.answer("@@again", reply_to=question)).content == "Back."


async def test_no_call_follows_a_spent_budget(team):
    team.limits(thread_tokens=1000)
    team.script({"@@churn": [team.shell("echo {n} >> log.txt")]})
    team.lead["allow_kinds"] = ["execute"]
    await team.up()

    question = await team.ask("@@churn")
    ending = await team.ending(question)
    await team.assert_no_more_model_calls()
    calls = len(team.main_calls)
    refusal = await team.answer("@@text", reply_to=question)

    assert (notice_reason(ending), notice_reason(refusal)) == ("budget", "budget")
    # Each call uses 110 tokens. OpenCode says so only afterwards, so its calls count as 5,000.
    assert calls in (range(1, 3) if team.label == "OpenCode" else range(9, 13))
    assert len(team.main_calls) == calls


@only("Codex", "Gemini", "goose")
async def test_a_price_gives_a_cost_to_an_agent_that_reports_only_tokens(team):
    team.table["prices"] = {"*": {"input": 1000, "output": 20_000}}
    await team.up()

    await team.answer("@@text")

    total = (await team.report("spend"))["total"]
    assert len(team.main_calls) == 1, "it reads 100 tokens and writes 10"
    assert (total["cost"], total["estimated"]) == (pytest.approx(0.1 + 0.2), True)


@only("Codex")
async def test_a_thread_is_told_once_that_its_model_has_no_price(team):
    team.limits(month_cost=5)
    team.lead["model"] = "gpt-5.5"
    team.table["prices"] = {"gpt-5": {"input": 1, "output": 10}}
    await team.up()

    await team.ending(question := await team.ask("@@text"))
    await team.answer("@@text again", reply_to=question)

    (warning,) = await team.notices("warning")
    assert "no entry for `gpt-5.5`" in warning.content


@only("Claude")
async def test_a_price_does_not_stop_an_agent_that_will_report_its_cost(team):
    team.limits(thread_cost=1)
    team.table["prices"] = {"*": {"input": 10**6, "output": 10**6}}
    team.script({"@@once": [team.shell("echo 1 >> log.txt"), ["say", "Ran."]]})
    team.lead["allow_kinds"] = ["execute"]
    await team.up()

    assert (await team.answer("@@once")).content == "Ran."


@only("Codex")
async def test_an_estimated_cost_stops_a_turn_while_it_runs(team):
    team.limits(person_day_cost=1)
    team.lead["model"] = "gpt-5.5"
    team.table["prices"] = {"gpt-5.5": {"input": 1000, "output": 1000}}
    team.script({"@@churn": [team.shell("echo {n} >> log.txt")]})
    team.lead["allow_kinds"] = ["execute"]
    await team.up()

    ending = await team.answer("@@churn")
    await team.assert_no_more_model_calls()

    assert "(estimated)" in ending.content
    assert len(team.main_calls) in range(9, 13), "each costs $0.11"


async def test_a_paused_agent_calls_its_model_only_once_it_is_resumed(team):
    await team.up()
    (await team.command("pause")).check_returncode()
    question = await team.ask("@@text")
    await team.notice("paused")
    assert team.model_calls == []

    (await team.command("resume")).check_returncode()

    assert (await team.ending(question)).content == "Hello from the mock."


async def test_a_providers_error_is_a_notice_and_never_an_answer(team):
    await team.up()

    ending = await team.answer("@@400")

    assert notice_reason(ending) == "failed"
    assert all(map(notice_reason, await team.posts()))
    assert not any("mock 400" in text for text in texts(await team.posts()))
