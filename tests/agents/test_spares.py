"""A real agent's spare session."""

from tests.support.tools import eventually


async def test_a_spare_calls_no_model_and_then_serves_a_new_thread(team):
    await team.up()
    first = await team.answer("@@text about Clover")
    await eventually(lambda: team.log.count("session.started") == 2)
    calls = len(team.model_calls)
    await team.assert_no_more_model_calls(within=1.5)
    assert all("Clover" in str(call["body"]) for call in team.model_calls)

    second = await team.answer("@@text about Heather")

    assert (second.content, "session.spare_taken" in team.log) == (first.content, True)
    sent = str([call["body"] for call in team.main_calls if call in team.model_calls[calls:]])
    assert [word for word in ("Heather", "Clover", "'/clear'") if word in sent] == ["Heather"]
    assert await team.notices() == []
