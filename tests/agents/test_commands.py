"""`!model` and slash commands, on real agents."""

import json

from tests.agents.conftest import only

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


@only("Codex", "OpenCode")
async def test_a_slash_command_is_run_by_the_agent(team):
    await team.up()

    await team.answer("/review the last commit")

    asked = json.dumps(team.main_calls[0]["body"])
    assert ("the last commit" in asked, "/review the last" in asked) == (True, False)
