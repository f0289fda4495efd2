"""The questions that real agents put to people."""

import json

from tests.agents.conftest import only

OPTIONS = [{"label": name, "description": f"Plant {name}."} for name in ("Clover", "Heather")]
QUESTION = {"question": "Which flower?", "header": "Flower", "options": OPTIONS}


@only("Claude")
async def test_claudes_question_is_answered_by_a_reply(team):
    asks = ["tool", "AskUserQuestion", {"questions": [QUESTION | {"multiSelect": False}]}]
    team.script({"@@plant": [asks, ["say", "Planted."]]})
    await team.up()

    request = await team.ask("@@plant")

    await assert_the_reply_reaches_the_model(team, request, root=request)


@only("Codex")
async def test_codexs_question_while_it_plans_is_answered_by_a_reply(team):
    asks = ["tool", "request_user_input", {"questions": [QUESTION | {"id": "flower"}]}]
    team.script({"@@plant": [asks, ["say", "Planted."]]})
    await team.up()
    root = await team.ask("/plan")
    await team.ending(root)

    await assert_the_reply_reaches_the_model(team, await team.ask("@@plant", reply_to=root), root)


async def assert_the_reply_reaches_the_model(team, request, root):
    asking = await team.notice("approval")
    assert ("Which flower?" in asking.content, "2. `Heather`" in asking.content) == (True, True)
    assert len(team.main_calls) == 1

    await team.me.post(team.channel, "2", reply_to=asking, root=root)

    assert (await team.ending(request)).content == "Planted."
    before, after = (json.dumps(call["body"]) for call in team.main_calls)
    assert after.count("Heather") - after.count("Clover") > before.count("Heather")
