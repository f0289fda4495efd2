"""The pure guards, one decision at a time."""

from datetime import UTC, datetime

import pytest

from beekeep.common.budgets import Tally
from beekeep.common.limits import Limits
from beekeep.proxy.guards.classify import classify, classify_error
from beekeep.proxy.guards.loops import chain_stop, cycle_length, is_idle
from beekeep.proxy.guards.record import Record
from beekeep.proxy.guards.resets import reset_time
from beekeep.proxy.guards.turn import Cancel, Ending, Reprompt, Turn
from beekeep.proxy.guards.usage import Totals
from beekeep.proxy.quirks import KNOWN, Quirks

CODEX = "@agentclientprotocol/codex-acp"


def chunk(text):
    return {"sessionUpdate": "agent_message_chunk", "content": {"type": "text", "text": text}}


def ended(tokens=None, reason="end_turn"):
    return {"result": {"stopReason": reason, "usage": tokens and {"totalTokens": tokens}}}


def turn_of(agent=None, totals=None, **limits):
    return Turn(Limits(**limits), KNOWN.get(agent, Quirks()), totals or Totals(), Tally(), 0)


def outcome_of(agent, text, tokens):
    record = Record(KNOWN.get(agent, Quirks()))
    for start in range(0, len(text), 7):
        record.take(chunk(text[start : start + 7]))
    return classify(record, ended(tokens)).outcome


@pytest.mark.parametrize("agent", [None, *KNOWN])
@pytest.mark.parametrize(
    "text",
    [
        "HTTP 429: Too Many Requests is what a server says when you pass its rate limit.",
        "Ran into this error: 429 from the payments API. I added a backoff.",
        "You've hit your rate limit because the client retries in a tight loop.",
        "The log shows `API call failed after 3 retries: HTTP 401`, so the token has expired.",
    ],
)
def test_an_answer_that_discusses_an_error_is_an_answer(agent, text):
    assert outcome_of(agent, text, tokens=110) == "answered"


@pytest.mark.parametrize("agent", [None, "goose", CODEX])
def test_so_is_one_from_an_agent_that_reports_no_usage(agent):
    for text in ("HTTP 429: that means too many.", "You've hit your GitHub API rate limit: wait."):
        assert outcome_of(agent, text, tokens=None) == "answered"


def test_text_that_cost_something_came_from_the_model():
    turn = turn_of()
    turn.on_update(chunk("Credit balance is too low."), 0)
    turn.on_update({"sessionUpdate": "usage_update", "cost": {"amount": 0.6}}, 0)

    assert turn.on_response(ended(), 0).outcome == "answered"


def test_news_of_an_earlier_turns_call_does_not_cut_the_answer():
    turn = turn_of()
    late = {"sessionUpdate": "tool_call_update", "toolCallId": "old", "status": "completed"}
    for update in (chunk("Do not "), late, chunk("deploy.")):
        turn.on_update(update, 0)

    assert turn.on_response(ended(), 0).text == "Do not deploy."


@pytest.mark.parametrize(("more", "stops"), [({}, False), ({"command": "ls"}, True)])
def test_a_description_tells_calls_apart_unless_it_only_captions_a_command(more, stops):
    turn = turn_of()
    for number in range(6):
        call = {"toolCallId": number, "rawInput": {"description": f"task {number}", **more}}
        turn.on_update({"sessionUpdate": "tool_call", "status": "completed", **call}, 0)

    assert turn.stopping is stops


def test_input_of_any_depth_is_taken():
    nested, turn = ["x"], turn_of()
    for _ in range(5000):
        nested = [nested]

    turn.on_update({"sessionUpdate": "tool_call", "toolCallId": "a", "rawInput": nested}, 0)

    assert turn.record.last_call.input == "x"


@pytest.mark.parametrize(
    ("text", "outcome"),
    [
        ("You've hit your usage limit · resets 3pm (Europe/London)", "out_of_quota"),
        ("Claude AI usage limit reached|1798200000", "out_of_quota"),
        ("Credit balance is too low", "out_of_quota"),
        ("Invalid API key · Please run /login", "logged_out"),
    ],
)
def test_a_limit_notice_that_poses_as_an_answer_is_not_one(text, outcome):
    assert outcome_of(None, text, tokens=None) == outcome


@pytest.mark.parametrize(
    ("error", "outcome"),
    [
        (
            {"code": -32603, "message": "Internal error", "data": "context_length_exceeded"},
            "context_overflow",
        ),
        ({"code": -32603, "message": "400 prompt is too long: 210429 tokens"}, "context_overflow"),
        ({"code": -32603, "message": "OAuth token has expired"}, "logged_out"),
        ({"code": -32603, "message": "529 Overloaded"}, "provider_error"),
        ({"code": -32603, "message": "cannot reach 127.0.0.1:429 after 1.401 s"}, "broken_session"),
        ({"code": -32603, "data": 'File "api.py", line 401, in run KeyError'}, "broken_session"),
        ({"code": -32603, "message": "EDQUOT: disk quota exceeded"}, "broken_session"),
        ({"code": -32603, "message": "API Error: 400 tool_use without result"}, "broken_session"),
        ({"code": -32603, "message": "400 The input token count (9) exceeds"}, "context_overflow"),
        ({"code": -32800, "message": "Request cancelled"}, "cancelled"),
        ("not even an object", "broken_session"),
    ],
)
def test_an_error_is_read_whole(error, outcome):
    assert classify_error(error).outcome == outcome


@pytest.mark.parametrize(
    ("calls", "length"),
    [
        ("aaa", 1),
        ("xaa", None),
        ("xababab", 2),
        ("abcabcabc", 3),
        ("ababac", None),
        ("sasbscsd", None),
    ],
)
def test_cycles_of_calls(calls, length):
    assert cycle_length(list(map(ord, calls)), repeats=3) == length


def codex_command(number, output):
    """Codex names the call in its content, and streams the output apart from its result."""
    call = {"toolCallId": f"call_{number}"}
    content = [{"type": "terminal", "terminalId": f"call_{number}"}]
    yield {"sessionUpdate": "tool_call", **call, "title": "ci", "content": content}
    meta = {"terminal_output_delta": {"data": output}}
    yield {"sessionUpdate": "tool_call_update", **call, "status": "completed", "_meta": meta}


@pytest.mark.parametrize(("output", "stops"), [("pending", True), ("{}% done", False)])
def test_the_same_command_is_a_loop_only_with_the_same_result(output, stops):
    turn = turn_of(CODEX)

    actions = [turn.on_update(u, 0) for n in range(6) for u in codex_command(n, output.format(n))]

    assert actions == [None] * 11 + [Cancel("loop") if stops else None]


def test_calls_that_reuse_one_id_are_counted_apart():
    turn = turn_of()
    call = {"sessionUpdate": "tool_call", "toolCallId": "0", "title": "ls", "status": "completed"}

    assert [turn.on_update(call, 0) for _ in range(6)][-1] == Cancel("loop")


def test_an_agent_that_reports_its_running_total_is_charged_the_difference():
    totals, tokens = Totals(), []
    for total in (220, 330, 110):  # the last after its process restarted
        turn = turn_of("hermes-agent", totals)
        turn.on_update(chunk("Yes."), 0)
        turn.on_response(ended(total), 0)
        tokens.append(turn.spend.tokens)

    assert tokens == [220, 110, 110]


def test_a_token_budget_stops_a_turn_before_the_agent_reports_any():
    turn, actions = turn_of("goose", thread_tokens=2500), []
    for number in range(3):
        turn.on_update({"sessionUpdate": "usage_update", "used": 1000, "size": 9000}, 0)
        call = {"toolCallId": number, "title": f"step {number}", "status": "completed"}
        actions.append(turn.on_update({"sessionUpdate": "tool_call", **call}, 0))

    assert actions == [None, None, Cancel("budget")]


def test_calls_count_before_opencode_has_said_how_large_its_context_is():
    turn = turn_of("OpenCode", thread_tokens=12_000)
    done = {"sessionUpdate": "tool_call", "status": "completed"}

    actions = [turn.on_update({**done, "toolCallId": n, "title": str(n)}, 0) for n in range(3)]
    turn.on_exit("killed", 0)

    assert (actions, turn.spend.tokens) == ([None, None, Cancel("budget")], 15_000)


def test_a_subagents_model_calls_count_while_the_call_that_started_it_is_open():
    turn = turn_of()
    turn.on_update({"sessionUpdate": "usage_update", "used": 1000, "size": 9000}, 0)
    turn.on_update({"sessionUpdate": "tool_call", "toolCallId": "subagent"}, 0)
    done = {"sessionUpdate": "tool_call", "status": "completed"}

    for number in range(4):
        turn.on_update({**done, "toolCallId": number, "title": str(number)}, 0)

    assert turn.spend.tokens == 4000


def test_an_answer_finished_as_the_budget_ran_out_is_kept():
    turn = turn_of(thread_cost=1)
    turn.on_update(chunk("Paid for."), 0)
    assert turn.on_update({"sessionUpdate": "usage_update", "cost": {"amount": 2}}, 0) == Cancel(
        "budget"
    )

    assert turn.on_response(ended(), 0) == Ending("answered", "Paid for.")


def test_the_clocks_of_silence_of_an_open_call_and_of_the_whole_turn_are_separate():
    turn = turn_of(silence_timeout=10, tool_timeout=100, turn_timeout=150)
    deadlines = [turn.deadline]
    for now, update in (
        (5, {"sessionUpdate": "usage_update", "used": 1}),  # no sign of life
        (8, {"sessionUpdate": "tool_call", "toolCallId": "a"}),
        (90, {"sessionUpdate": "tool_call_update", "toolCallId": "a", "status": "completed"}),
        (95, {"sessionUpdate": "tool_call", "toolCallId": "b"}),
    ):
        turn.on_update(update, now)
        deadlines.append(turn.deadline)

    assert deadlines == [10, 10, 108, 100, 150]


def test_the_clocks_wait_while_a_person_decides():
    turn = turn_of(tool_timeout=10, turn_timeout=20)
    turn.on_question({"toolCallId": "a"}, 5)

    assert turn.on_time(1000) is None
    turn.on_reply(1005)
    assert (turn.deadline, turn.spend.time) == (1015, 5)


def test_codex_taking_our_refusal_for_a_cancel_is_asked_for_its_answer():
    turn = turn_of(CODEX)
    turn.on_question({"toolCallId": "a"}, 0)
    turn.on_reply(0, denied_by_policy=True)

    assert isinstance(turn.on_response(ended(reason="cancelled"), 0), Reprompt)


@pytest.mark.parametrize(
    ("did_work", "said", "idle"),
    [
        (False, "Thanks, @builder, much appreciated!", True),
        (True, "Fixed.", False),
        (
            False,
            "The lock is released before the write, so two threads can both see an empty cache.",
            False,
        ),
    ],
)
def test_a_turn_is_idle_if_it_does_no_work_and_says_little(did_work, said, idle):
    assert is_idle(did_work, said, "Please review the cache.") is idle


def test_one_useful_turn_restarts_the_count_of_idle_ones():
    limits = Limits(idle_hops=2, agent_hops=9)

    assert chain_stop([True, True], 2, limits) == "idle_hops"
    assert chain_stop([True, False, True], 3, limits) is None
    assert chain_stop([], 9, limits) == "agent_hops"


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("You've hit your limit · resets 3pm (America/New_York)", "2026-12-25T20:00"),
        ("limit reached, resets 1:30am (Asia/Tokyo)", "2026-12-25T16:30"),
        ("Weekly limit reached · resets Jan 1, 9am (Europe/Paris)", "2027-01-01T08:00"),
        ("usage limit. Try again at 3:45 PM.", "2026-12-25T15:45"),
        ("Please try again in 1 day, 2 hours 5 minutes.", "2026-12-26T14:05"),
        ("Rate limit reached. Please retry after 120 seconds", "2026-12-25T12:02"),
        ("usage limit reached|1798203600", "2026-12-25T13:00"),
        ("quota resets at 2026-12-26T00:00:00Z", "2026-12-26T00:00"),
        ("resets 11:55am (UTC)", None),
        ("resets 3pm (Nowhere/Land)", None),
        ("resets 99:00", None),
        ("try again in 400 days", None),
        ("429 Too Many Requests", None),
    ],
)
def test_when_a_quota_comes_back(message, expected):
    found = reset_time(message, datetime(2026, 12, 25, 12, tzinfo=UTC))

    assert found == (expected and datetime.fromisoformat(f"{expected}Z"))
