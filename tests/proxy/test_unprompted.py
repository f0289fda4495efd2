"""`beekeep proxy` counts and stops work that no prompt accounts for."""

import json

import pytest

from beekeep.proxy.guards.unprompted import QUIET_S
from tests.proxy.conftest import CODEX


def answered(proxy):
    proxy.prompt(1)
    proxy.say("Started.")
    proxy.end()
    return proxy


def codex_is(proxy, status):
    proxy.update("session_info_update", _meta={"codex": {"threadStatus": {"type": status}}})


def codex(proxy):
    proxy.client(id="hello", method="initialize", params={"protocolVersion": 1})
    proxy.agent(id="hello", result=CODEX)
    return proxy


def test_it_is_relayed_and_charged_to_the_thread(bench):
    proxy = answered(bench(thread_cost=1))

    proxy.say("The build passed.")
    proxy.update("usage_update", cost={"amount": 1})
    proxy.wait(QUIET_S)
    proxy.prompt(2)

    assert "The build passed." in proxy.text
    assert [response["id"] for response in proxy.responses] == [1, 2]
    assert (len(proxy.prompts), "--thread-cost" in proxy.text) == (1, True)


def test_a_budget_cancels_it_and_the_client_is_told(bench):
    proxy = answered(bench(thread_tool_calls=2))

    for number in range(3):
        proxy.tool(f"step {number}")
    proxy.wait(QUIET_S)

    assert len(proxy.sent("session/cancel")) == 1
    assert "work that nobody prompted was stopped" in proxy.text
    assert (len(proxy.responses), proxy.conduit.must_kill) == (1, False)


def test_an_agent_that_starts_again_past_its_budget_is_killed(bench):
    proxy = answered(codex(bench(thread_turns=2)))
    killed = []

    for _ in range(3):
        codex_is(proxy, "active")
        codex_is(proxy, "idle")
        killed.append((len(proxy.sent("session/cancel")), proxy.conduit.must_kill))

    assert killed == [(0, False), (1, False), (2, True)]


def test_a_goal_that_resumes_before_any_prompt_is_counted(bench):
    proxy = codex(bench(thread_tokens=100))

    codex_is(proxy, "active")
    proxy.update("usage_update", used=110)

    assert len(proxy.sent("session/cancel")) == 1


@pytest.mark.parametrize("was_prompted", [False, True])
def test_replayed_history_is_not_work_even_if_it_comes_late(bench, was_prompted):
    proxy = bench(thread_turns=1 + was_prompted)
    if was_prompted:
        answered(proxy)

    proxy.client(id="load", method="session/load", params={"sessionId": "s"})
    proxy.tool("ls")
    proxy.agent(id="load", result={})
    proxy.say("An old answer.")
    proxy.prompt(2)

    assert proxy.prompts[-1]["id"] == 2


def test_a_prompt_during_it_is_guarded_as_usual(bench):
    proxy = answered(bench())
    proxy.say("Built.")

    proxy.prompt(2)
    proxy.end()

    assert len(proxy.prompts) == 3  # "Built." was not taken for its answer


def test_an_elicitation_holds_the_clocks_and_is_cancelled_with_its_turn(bench):
    proxy = bench(silence_timeout=60, thread_tool_calls=1)
    proxy.prompt(1)
    proxy.agent(id="q", method="elicitation/create", params={"sessionId": "s"})
    proxy.wait(600)
    assert proxy.sent("session/cancel") == []

    proxy.tool("one")
    proxy.tool("two")
    proxy.client(id="q", result={"action": "accept"})

    replies = [each for each in map(json.loads, proxy.to_agent) if each.get("id") == "q"]
    assert [reply["result"] for reply in replies] == [{"action": "cancel"}]
