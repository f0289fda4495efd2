"""Recorded traffic of five real agents: each file tests the classifier and faithful relaying."""

import json

import pytest

from beekeep.common.budgets import Tally
from beekeep.common.limits import Limits
from beekeep.proxy.guards.classify import classify
from beekeep.proxy.guards.record import Record
from beekeep.proxy.guards.turn import Turn
from beekeep.proxy.guards.usage import Totals
from beekeep.proxy.quirks import quirks_of
from tests.support.tools import ROOT

FILES = {path.stem: path for path in sorted((ROOT / "tests/data/acp-transcripts").glob("*.jsonl"))}

HELLO, SENT, RAN = (("answered", text) for text in ("Hello from the mock.", "Sent.", "Ran it."))
CANCELLED, RECALLED = ("cancelled", ""), ("answered", "Seen: mcp,recall")
BY_CASE = {
    "401": [("logged_out", ""), HELLO],
    "429": [("out_of_quota", "")],
    "500": [("provider_error", "")],
    "cancel": [CANCELLED, HELLO],
    "cancel-at-permission": [CANCELLED],
    "empty": [("empty", ""), HELLO],
    "empty-no-notices": [("empty", ""), HELLO],
    "load": [SENT, RECALLED, SENT],
    "max-tokens": [("cut_off", "Cut off in the mid")],
    "mcp": [SENT],
    "mcp-then-empty": [("tools_only", "")],
    "overlap": [CANCELLED, CANCELLED],
    "reject": [RAN],
    "resume": [SENT, RECALLED, SENT],
    "shell": [RAN],
    "slow-mcp": [("answered", "No chat send_message tool was offered."), SENT],
    "text": [HELLO, HELLO],
    "v2": [HELLO],
}
EXCEPTIONS = {
    "codex-overlap": [CANCELLED, HELLO],
    "codex-reject": [CANCELLED],
    "goose-overlap": [("broken_session", ""), CANCELLED],
    "hermes-empty": [("empty", "")],
    "opencode-max-tokens": [("answered", "Cut off in the mid")],  # it gives no sign of the cut
    "opencode-reject": [("tools_only", "")],
}
SPEAK_V2 = ("claude-v2", "codex-v2")


def traffic(name):
    return [
        (entry["dir"], entry["msg"])
        for entry in map(json.loads, FILES[name].read_text().splitlines())
    ]


def update_in(message):
    return message["params"]["update"] if message.get("method") == "session/update" else None


def findings(name):
    """Classify each prompt, in the order of their ends."""
    quirks, records, found = None, {}, []
    for direction, message in traffic(name):
        update, result = update_in(message), message.get("result") or {}
        if "protocolVersion" in result:
            quirks = quirks_of(result)
        elif message.get("method") == "session/prompt":
            records[message["id"]] = Record(quirks)
        elif update and update.get("state") == "idle":  # how version 2 ends a turn
            found.append(classify(records.popitem()[1], {"result": update}))
        elif update and records:
            next(iter(records.values())).take(update)
        elif direction == "from_agent" and "method" not in message and "messageId" not in result:
            found += (
                [classify(records.pop(message["id"]), message)] if message["id"] in records else []
            )
    return found


def test_all_the_transcripts_are_here():
    assert len(FILES) == 73


@pytest.mark.parametrize("name", FILES)
def test_each_prompt_is_classified(name):
    expected = EXCEPTIONS.get(name) or BY_CASE[name.partition("-")[2]]

    assert [(found.outcome, found.text) for found in findings(name)] == expected


@pytest.mark.parametrize("name", FILES)
def test_each_line_is_relayed_byte_for_byte_and_in_order(name, bench):
    proxy = bench(empty_retries=0)
    sent = {"to_agent": [], "from_agent": []}
    for direction, message in traffic(name):
        line = json.dumps(message, ensure_ascii=False, separators=(" , ", " : ")).encode()
        sent[direction].append(line)
        (proxy.conduit.from_client if direction == "to_agent" else proxy.conduit.from_agent)(
            line, 0
        )

    to_agent, to_client = proxy.to_agent, proxy.to_client
    if name.endswith("v2"):
        # The one change: the agent is asked for version 1. These recordings still answer with 2.
        asked, refusal = json.loads(to_agent.pop(0)), json.loads(to_client.pop(0))
        original = json.loads(sent["to_agent"].pop(0))
        assert asked == {**original, "params": {**original["params"], "protocolVersion": 1}}
        assert "version 2" in refusal["error"]["message"]
        sent["from_agent"].pop(0)
    if name in SPEAK_V2 or any(
        found.outcome in ("empty", "tools_only") for found in findings(name)
    ):
        # With no retry left, the proxy adds a notice and marks the response that follows it.
        (at,) = [
            index for index, line in enumerate(to_client) if b"beekeep: the agent gave" in line
        ]
        marked, original = json.loads(to_client[at + 1]), json.loads(sent["from_agent"].pop(at))
        assert marked["id"] == original["id"]
        assert marked["result"].get("usage") == original["result"].get("usage")
        del to_client[at : at + 2]
    assert to_agent == sent["to_agent"]
    assert to_client == sent["from_agent"]


def first_turn(name):
    turn = quirks = None
    for direction, message in traffic(name):
        if "protocolVersion" in (message.get("result") or {}):
            quirks = quirks_of(message["result"])
        elif message.get("method") == "session/prompt":
            turn = Turn(Limits(empty_retries=0), quirks, Totals(), Tally(), 0)
        elif turn and (update := update_in(message)):
            turn.on_update(update, 0)
        elif turn and direction == "from_agent" and "method" not in message:
            turn.on_response(message, 0)
            break
    return turn


@pytest.mark.parametrize("agent", ["claude", "codex", "goose", "hermes", "opencode"])
def test_two_model_calls_count_as_two_whatever_the_agent_reports(agent):
    spend = first_turn(f"{agent}-mcp").spend

    assert (spend.tokens, spend.tool_calls) == (220, 1)
    assert spend.cost == {"claude": pytest.approx(0.0012), "opencode": 0.0004}.get(agent)


@pytest.mark.parametrize("agent", ["claude", "codex", "goose", "hermes", "opencode"])
def test_a_cancelled_turns_tokens_are_unknown_and_never_zero(agent):
    assert first_turn(f"{agent}-cancel").spend.tokens is None


@pytest.mark.parametrize("agent", ["claude", "codex", "goose", "hermes", "opencode"])
def test_our_chat_tool_is_told_from_a_shell_call(agent):
    chat, shell = (first_turn(f"{agent}-{case}").record.last_call for case in ("mcp", "shell"))

    assert (chat.chat_tool, shell.chat_tool) == ("send_message", None)
