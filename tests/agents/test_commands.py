"""`!model` and slash commands, on real agents."""

import json

from tests.agents.conftest import only
from tests.support.world import notice_reason

OTHER_MODEL = {
    "Claude": "haiku",
    "Codex": "gpt-6.2-astra",
    "goose": "gpt-4o",
    "Gemini": "gemini-2.5-pro",
    "OpenCode": "mock/other",
}


async def test_the_model_command_changes_the_model_that_is_called(team):
    model = OTHER_MODEL[team.label]
    await team.up()
    root = await team.ask("@@text")
    await team.ending(root)

    await team.me.post(team.channel, f"!model {model}", reply_to=root)
    await team.notice("command")
    answer = await team.answer("@@text", reply_to=root)

    called = [call["body"].get("model") or call["path"] for call in team.main_calls]
    assert [model.removeprefix("mock/") in each for each in called] == [False, True]
    assert answer.content == "Hello from the mock."


@only("Codex")
async def test_a_slash_command_is_run_by_the_agent_within_the_budget(team):
    team.limits(thread_tokens=20_000)
    team.script({"the last commit": [["shell", "echo {n}"]]})
    await team.up()

    ending = await team.answer("/review the last commit")
    await team.assert_no_more_model_calls()

    assert "/review the last" not in json.dumps(team.main_calls[0]["body"])
    assert notice_reason(ending) == "budget"
    assert 4 <= len(team.main_calls) <= 6, "it reports none of them, so each counts as 5,000"


@only("OpenCode")
async def test_a_slash_command_that_starts_an_unreported_subagent_is_stopped(team):
    team.lead["permissions"] = "allow"
    team.script({"the last commit": [["shell", "echo {n}"]]})
    await team.up()

    ending = await team.answer("/review the last commit")
    await team.assert_no_more_model_calls()

    assert "subagent whose work cannot be counted" in ending.content
    assert len(team.model_calls) <= 2
