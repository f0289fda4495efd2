"""`beekeep proxy` as a process, between a real client and a real child."""

import asyncio
import json
import subprocess
import sys

import acp
import pytest
from acp.schema import AllowedOutcome, RequestPermissionResponse, TextContentBlock

from tests.support import real_agents
from tests.support.tools import BEEKEEP, Puppet, beekeep, clean_env, eventually


class Editor:
    """A client built on the official ACP SDK."""

    def __init__(self):
        self.text = ""

    async def session_update(self, session_id, update, **_):
        if update.session_update == "agent_message_chunk":
            self.text += update.content.text

    async def request_permission(self, options, **_):
        allow = next(option for option in options if option.kind == "allow_once")
        return RequestPermissionResponse(
            outcome=AllowedOutcome(outcome="selected", option_id=allow.option_id)
        )

    async def converse(self, command, env, cwd, *prompts, login=None):
        """Return each prompt's stop reason and text."""
        heard = []
        async with acp.spawn_agent_process(self, *command, env=env) as (agent, process):
            assert (await agent.initialize(protocol_version=1)).protocol_version == 1
            if login:
                await agent.authenticate(method_id=login)
            session = (await agent.new_session(cwd=str(cwd), mcp_servers=[])).session_id
            for prompt in prompts:
                self.text = ""
                blocks = [TextContentBlock(type="text", text=prompt)]
                response = await agent.prompt(session_id=session, prompt=blocks)
                heard.append((response.stop_reason, self.text.strip()))
        await process.communicate()
        return heard


async def test_the_official_sdk_drives_the_proxy_through_each_guard(tmp_path):
    puppet = Puppet(
        tmp_path / "puppet",
        [["raw", "not json"], ["shout", 3_000_000]],  # the SDK never reads stderr
        [["say", "Second try."]],
        [["ask", "rm x"]],
        [["tool", "ls"]] * 3 + [["sleep", 600]],
    )
    flags = ["--repeated-tool-calls", "3", "--day-turns", "4"]
    command = [*BEEKEEP, "proxy", *flags, "--", *puppet.command]

    retried, asked, looped, spent = await Editor().converse(
        command, clean_env(tmp_path / "home"), tmp_path, "empty", "ask", "loop", "more"
    )

    assert (retried, asked) == (("end_turn", "Second try."), ("end_turn", "permission: yes"))
    assert looped[0] == spent[0] == "max_turn_requests"
    assert "the same tool call 3 times" in looped[1]
    assert "--day-turns" in spent[1]
    await eventually(lambda: not puppet.alive)


async def test_the_official_sdk_gets_real_codex_past_an_empty_turn(tmp_path, model_url):
    agent, env = real_agents.set_up("Codex", tmp_path / "agent-home", model_url)

    command = [*BEEKEEP, "proxy", "--", *agent]

    heard = await Editor().converse(command, env, tmp_path, "@@emptyonce", login="api-key")

    assert [(reason, text.endswith("Second try.")) for reason, text in heard] == [
        ("end_turn", True)
    ]


class RawClient:
    def __init__(self, tmp_path, agent, *flags):
        command = [*BEEKEEP, "proxy", *flags, "--", *agent]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self.process = subprocess.Popen(command, env=clean_env(tmp_path / "home"), **pipes)

    def send(self, request_id, method, **params):
        self.write(json.dumps({"id": request_id, "method": method, "params": params}).encode())

    def write(self, line):
        self.process.stdin.write(line + b"\n")
        self.process.stdin.flush()

    def response(self):
        while "method" in (message := json.loads(self.process.stdout.readline())):
            pass
        return message

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.__exit__(*error)


def test_a_frame_of_sixty_megabytes_passes_both_ways_unchanged(tmp_path):
    frame = b'{"method":"x/unknown", "params":"' + b"x" * 60_000_000 + b'"}'

    with RawClient(tmp_path, ["cat"]) as client:
        client.write(frame)
        echoed = client.process.stdout.readline()

    assert echoed == frame + b"\n"


def test_pending_requests_fail_when_the_agent_dies_even_if_a_child_holds_its_pipes(tmp_path):
    puppet = Puppet(tmp_path / "puppet", [["detach"], ["exit", 3]], fail={"x/slow": "hang"})

    with RawClient(tmp_path, puppet.command) as client:
        client.send("slow", "x/slow")
        client.send(1, "session/prompt", sessionId="s", prompt=[])
        errors = {r["id"]: r["error"]["message"] for r in (client.response(), client.response())}
        status = client.process.wait()

    assert errors.keys() == {"slow", 1}
    assert all("exited with status 3" in message for message in errors.values())
    assert (status, puppet.alive) == (3, set())


def test_an_agent_that_ignores_cancel_and_term_is_killed(tmp_path):
    puppet = Puppet(tmp_path / "puppet", [["hang"]])
    flags = ["--silence-timeout", "1s", "--cancel-timeout", "0.2s"]

    with RawClient(tmp_path, puppet.command, *flags) as client:
        client.send(1, "session/prompt", sessionId="s", prompt=[])
        response = client.response()
        client.process.wait()

    assert response["error"]["data"] == {"beekeep": {"outcome": "stalled"}}
    assert puppet.alive == set()


@pytest.mark.parametrize("how", ["end of input", "SIGTERM"])
async def test_the_agents_whole_tree_ends_with_the_proxy(tmp_path, how):
    puppet = Puppet(tmp_path / "puppet", [["detach"], ["say", "Done."]])

    with RawClient(tmp_path, puppet.command) as client:
        client.send(1, "session/prompt", sessionId="s", prompt=[])
        client.response()
        assert len(puppet.alive) == 2
        client.process.terminate() if how == "SIGTERM" else client.process.stdin.close()
        await asyncio.to_thread(client.process.wait)

    assert puppet.alive == set()


def test_requests_piped_in_all_at_once_are_answered(tmp_path):
    lines = "".join(
        json.dumps({"id": n, "method": "initialize", "params": {}}) + "\n" for n in range(3)
    )

    done = beekeep(tmp_path / "home", "proxy", "--", *BEEKEEP, "scripted-agent", input=lines)

    assert [json.loads(line)["id"] for line in done.stdout.splitlines()] == [0, 1, 2]
    assert done.returncode == 0


@pytest.mark.parametrize(
    ("arguments", "status", "says"),
    [
        (["--", "no-such-agent"], 78, "no-such-agent"),
        (["--thread-time", "soon", "--", "cat"], 2, '"90s"'),
        (["--send-pattern", "(", "--", "cat"], 2, "--send-pattern"),
        (["--state", "/dev/null/x", "--", "cat"], 78, "--state"),
    ],
)
def test_a_mistake_on_the_command_line_gets_its_remedy(tmp_path, arguments, status, says):
    done = beekeep(tmp_path / "home", "proxy", *arguments, input="")

    assert (done.returncode, done.stdout) == (status, "")
    assert says in done.stderr
    assert "Traceback" not in done.stderr


def test_the_proxy_loads_none_of_the_heavy_libraries(tmp_path):
    command = [sys.executable, "-X", "importtime", *BEEKEEP[1:], "proxy", "--", "cat"]

    done = subprocess.run(
        command, input="", capture_output=True, text=True, env=clean_env(tmp_path / "h")
    )

    loaded = {
        line.rpartition("|")[2].strip().partition(".")[0] for line in done.stderr.splitlines()
    }
    assert "anyio" in loaded
    assert not loaded & {"pydantic", "rich", "sqlalchemy", "structlog", "pynostr", "httpx"}
