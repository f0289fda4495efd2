import json

import pytest

from beekeep.common.limits import Limits
from beekeep.proxy.alone.books import Books
from beekeep.proxy.alone.conduit import Conduit, Ports

CODEX = {"protocolVersion": 1, "agentInfo": {"name": "@agentclientprotocol/codex-acp"}}


class Bench:
    """A conduit with lists for its pipes, and a clock that the test moves."""

    def __init__(self, books, rule=None, **limits):
        self.to_client, self.to_agent, self.log = [], [], []
        self.now = 0.0
        ports = Ports(self.to_client.append, self.to_agent.append, self.log.append)
        self.conduit = Conduit(Limits(**limits), books, ports, rule)

    def client(self, **message):
        self.conduit.from_client(json.dumps({"jsonrpc": "2.0", **message}).encode(), self.now)

    def agent(self, **message):
        self.conduit.from_agent(json.dumps({"jsonrpc": "2.0", **message}).encode(), self.now)

    def prompt(self, request_id, text="Hello?", session="s"):
        params = {"sessionId": session, "prompt": [{"type": "text", "text": text}]}
        self.client(id=request_id, method="session/prompt", params=params)

    def update(self, kind, session="s", **fields):
        params = {"sessionId": session, "update": {"sessionUpdate": kind, **fields}}
        self.agent(method="session/update", params=params)

    def say(self, text, session="s"):
        self.update("agent_message_chunk", session, content={"type": "text", "text": text})

    def tool(self, command, result="", status="completed", session="s"):
        call = f"call-{len(self.to_client)}"
        self.update(
            "tool_call", session, toolCallId=call, title="shell", rawInput={"command": command}
        )
        self.update("tool_call_update", session, toolCallId=call, status=status, rawOutput=result)

    def end(self, reason="end_turn", **more):
        """Answer the latest prompt that reached the agent."""
        self.agent(id=self.prompts[-1]["id"], result={"stopReason": reason, **more})

    def wait(self, seconds):
        self.now += seconds
        self.conduit.on_time(self.now)

    def sent(self, method):
        return [m for m in map(json.loads, self.to_agent) if m.get("method") == method]

    @property
    def prompts(self):
        return self.sent("session/prompt")

    @property
    def responses(self):
        return [m for m in map(json.loads, self.to_client) if "method" not in m]

    @property
    def text(self):
        updates = [
            m["params"]["update"]
            for m in map(json.loads, self.to_client)
            if m.get("method") == "session/update"
        ]
        return "".join(
            update["content"]["text"]
            for update in updates
            if update["sessionUpdate"] == "agent_message_chunk"
        )


@pytest.fixture
def bench(tmp_path):
    """Make benches that keep their books in one file, as proxies on one host do."""
    opened = []

    def make(rule=None, name="agent", **limits):
        opened.append(Books(tmp_path / "proxy.db", name))
        return Bench(opened[-1], rule, **limits)

    yield make
    for books in opened:
        books.close()
