"""What a client sees of the guards, when the proxy runs alone."""

import json
import re

import pytest

from beekeep.proxy.frames import Splitter
from beekeep.proxy.guards.delivery import BUZZ_SEND, SendRule

SEND = "buzz messages send --channel general --content 'It is 42.'"
ANSWER = "The build fails because the lock file pins a version of the parser that was withdrawn."
ROOT, FIRST, SECOND = "a" * 64, "b" * 64, "c" * 64


def buzz_prompt(event, root=None, content="hi"):
    scope = f"Scope: thread\nThread root: {root}" if root else "Scope: channel"
    return f"[Context]\n{scope}\n\n[Buzz event: @mention]\nEvent ID: {event}\nContent: {content}"


def test_an_empty_turn_is_retried_behind_one_response_with_the_clients_id(bench):
    proxy = bench()
    proxy.prompt("mine")
    proxy.end()
    assert proxy.responses == []

    proxy.say("Here.")
    proxy.end(extra="kept")

    result = {"stopReason": "end_turn", "extra": "kept"}
    assert proxy.responses == [{"jsonrpc": "2.0", "id": "mine", "result": result}]


def test_retries_are_bounded_and_end_in_a_notice(bench):
    proxy = bench(empty_retries=2)
    proxy.prompt(1)
    for _ in range(3):
        proxy.end()

    assert len(proxy.prompts) == 3
    assert "returned nothing" in proxy.text
    assert proxy.responses[0]["result"]["_meta"] == {"beekeep": {"outcome": "empty"}}


def test_after_tools_the_retry_asks_for_a_summary_and_not_for_the_task(bench):
    proxy = bench()
    proxy.prompt(1, "deploy it")
    proxy.tool("deploy")
    proxy.end()

    retry = proxy.prompts[1]["params"]["prompt"][0]["text"]
    assert "Do not run\nthe task again" in retry
    assert "deploy" not in retry


def test_a_slash_command_may_be_silent(bench):
    proxy = bench()
    proxy.prompt(1, "/compact")
    proxy.end()

    assert (len(proxy.prompts), proxy.text, len(proxy.responses)) == (1, "", 1)


def test_a_cancel_during_a_retry_ends_the_clients_prompt(bench):
    proxy = bench()
    proxy.prompt(1)
    proxy.end()
    proxy.client(method="$/cancel_request", params={"requestId": 1})
    proxy.end("cancelled")

    assert len(proxy.sent("session/cancel")) == 1
    assert proxy.responses == [{"jsonrpc": "2.0", "id": 1, "result": {"stopReason": "cancelled"}}]


@pytest.mark.parametrize(
    "command", [SEND, f'bash -lc "{SEND}"', f"cd /x && cat a.md | /opt/{SEND}", ["sh", "-c", SEND]]
)
def test_a_successful_send_delivers(bench, command):
    proxy = bench(BUZZ_SEND)
    proxy.prompt(1)
    proxy.tool(command, '{"accepted":true}')
    proxy.end()

    assert len(proxy.prompts) == 1
    assert proxy.responses[0]["result"] == {"stopReason": "end_turn"}


@pytest.mark.parametrize(
    "attempt",
    [
        None,
        (SEND, "no network", "failed"),
        (SEND, {"stdout": "", "exit_code": 2}),
        (SEND, '{"accepted":false}'),
        ('grep -rn "buzz messages send" docs/', "docs/a.md"),
        ("buzz messages send --help", "Usage"),
        ("buzz messages get --channel general", "[]"),
    ],
)
def test_without_one_the_agent_is_reminded_and_then_the_turn_fails_loudly(bench, attempt):
    proxy = bench(BUZZ_SEND, empty_retries=1)
    proxy.prompt(1)
    for _ in range(2):
        if attempt:
            proxy.tool(*attempt)
        proxy.say("It is 42.")
        proxy.end()

    assert "`buzz messages send`" in proxy.prompts[1]["params"]["prompt"][0]["text"]
    assert "never sent its answer" in proxy.responses[0]["error"]["message"]


@pytest.mark.parametrize("work", [[], ["pytest"]])
@pytest.mark.parametrize(
    ("after_the_reminder", "response"),
    [(ANSWER, "error"), ("Already sent.", "result"), ("NO_REPLY", "result")],
)
def test_on_it_does_not_pass_for_the_answer(bench, work, after_the_reminder, response):
    proxy = bench(SendRule(re.compile("^post ")), empty_retries=1)
    proxy.prompt(1)
    for command in ("post On it", *work):
        proxy.tool(command)
    for text in (ANSWER, after_the_reminder):
        proxy.say(text)
        proxy.end()

    assert len(proxy.prompts) == 2
    assert response in proxy.responses[0]


def test_a_turn_that_fails_after_its_send_keeps_its_own_response(bench):
    proxy = bench(BUZZ_SEND)
    proxy.prompt(1)
    proxy.tool(SEND)
    proxy.end("max_tokens")

    assert proxy.responses[0]["result"] == {"stopReason": "max_tokens"}


def test_a_second_prompt_that_the_agent_rejects_leaves_the_first_guarded(bench):
    proxy = bench()
    proxy.prompt(1, "/etc/hosts looks wrong")
    proxy.prompt(2)
    proxy.agent(id=2, error={"code": -32602, "message": "busy"})

    proxy.agent(id=1, result={"stopReason": "end_turn"})

    assert len(proxy.prompts) == 3


def test_the_warning_comes_during_a_turn(bench):
    proxy = bench(thread_tool_calls=5)
    proxy.prompt(1)

    for number in range(5):
        proxy.tool(f"step {number}")

    assert proxy.text.count("⚠️") == 1


def test_cost_that_is_reported_after_the_response_is_charged(bench):
    proxy = bench(day_cost=1)
    assert answered(proxy, 1)

    proxy.update("usage_update", cost={"amount": 5})

    assert not answered(proxy, 2, session="another")


def test_no_reply_needs_no_send(bench):
    proxy = bench(BUZZ_SEND)
    proxy.prompt(1)
    proxy.say("NO_REPLY")
    proxy.end()

    assert len(proxy.prompts) == 1
    assert "outcome=silent" in proxy.log[-1]


def test_for_a_client_that_shows_no_text_an_error_posing_as_text_becomes_an_error(bench):
    proxy = bench(BUZZ_SEND)
    proxy.prompt(1)
    proxy.say("You've hit your usage limit")
    proxy.end()

    assert proxy.responses[0]["error"]["data"] == {"beekeep": {"outcome": "out_of_quota"}}


def test_a_failed_request_that_buzz_acp_sends_again_is_not_run_again(bench):
    proxy = bench(BUZZ_SEND, empty_retries=0)
    proxy.prompt(1, buzz_prompt(FIRST))
    proxy.say("Deployed.")
    proxy.end()

    proxy.prompt(2, buzz_prompt(FIRST))

    assert len(proxy.prompts) == 1
    assert [response["id"] for response in proxy.responses if "error" in response] == [1, 2]


def test_a_guards_cancel_answers_open_permission_requests_once(bench):
    proxy = bench(thread_cost=1)
    proxy.prompt(1)
    params = {"sessionId": "s", "toolCall": {"toolCallId": "a"}, "options": []}
    proxy.agent(id=0, method="session/request_permission", params=params)
    proxy.update("usage_update", cost={"amount": 5})

    proxy.client(id=0, result={"outcome": {"outcome": "selected", "optionId": "yes"}})
    proxy.end("cancelled")

    answers = [m["result"] for m in map(json.loads, proxy.to_agent) if "result" in m]
    assert answers == [{"outcome": {"outcome": "cancelled"}}]
    assert proxy.responses[0]["result"]["stopReason"] == "max_turn_requests"


def test_a_stall_is_cancelled_and_then_the_agent_is_killed(bench):
    proxy = bench(silence_timeout=60, cancel_timeout=10)
    proxy.prompt(1)

    proxy.wait(60)
    assert (len(proxy.sent("session/cancel")), proxy.conduit.must_kill) == (1, False)
    proxy.wait(10)

    assert proxy.conduit.must_kill
    assert "silent for 1m" in proxy.responses[0]["error"]["message"]


def answered(proxy, request_id, text="Hello?", session="s"):
    """Return whether the prompt reached the agent."""
    before = len(proxy.prompts)
    proxy.prompt(request_id, text, session)
    if reached := len(proxy.prompts) > before:
        proxy.say("Yes.", session)
        proxy.end()
    return reached


def test_a_session_is_a_thread_whose_budget_warns_stops_and_outlives_the_proxy(bench):
    first = bench(thread_turns=5)
    assert [answered(first, number) for number in range(5)] == [True] * 5
    assert first.text.count("⚠️") == 1
    assert "80% of this thread's budget of 5 turns" in first.text

    second = bench(thread_turns=5)

    assert [answered(second, 1), answered(second, 2, session="another")] == [False, True]
    assert "spent: 5 turns, 0 tool calls, 0s, tokens unknown" in second.text
    assert "raise --thread-turns" in second.text


def test_a_new_session_that_reuses_an_id_starts_with_nothing_spent(bench):
    assert answered(bench(thread_turns=1), 1)
    proxy = bench(thread_turns=1)
    proxy.client(id=1, method="session/new", params={})
    proxy.agent(id=1, result={"sessionId": "s"})

    assert answered(proxy, 2)


def test_a_prompt_that_names_its_buzz_thread_is_counted_there_by_all_agents(bench):
    scout, builder = bench(name="scout", thread_turns=2), bench(name="builder", thread_turns=2)
    assert answered(scout, 1, buzz_prompt(ROOT))
    assert answered(builder, 1, buzz_prompt(FIRST, ROOT), session="other")

    assert not answered(scout, 2, buzz_prompt(SECOND, ROOT, content=f"\nThread root: {FIRST}"))
    assert answered(scout, 3, buzz_prompt(SECOND, content=f"\nThread root: {ROOT}"))


def test_a_days_budget_covers_all_of_one_agents_sessions(bench):
    scout, builder = bench(name="scout", day_turns=1), bench(name="builder", day_turns=1)

    assert [answered(scout, 1), answered(scout, 2, session="b"), answered(builder, 1)] == [
        True,
        False,
        True,
    ]


@pytest.mark.parametrize("side", ["client", "agent"])
def test_a_frame_past_the_limit_fails_only_the_request_that_it_belongs_to(bench, side):
    proxy, filler = bench(), "x" * 3000
    request = {"jsonrpc": "2.0", "id": 7, "method": "big/thing", "params": {"text": filler}}
    if side == "client":
        (frame,) = Splitter(limit=2000).feed(json.dumps(request).encode()[:2500])
        proxy.conduit.from_client(frame, 0)
    else:
        proxy.client(**request)
        (frame,) = Splitter(limit=2000).feed(json.dumps({"id": 7, "result": filler}).encode())
        proxy.conduit.from_agent(frame, 0)

    assert [(r["id"], "larger than" in r["error"]["message"]) for r in proxy.responses] == [
        (7, True)
    ]
    assert answered(proxy, 8)
