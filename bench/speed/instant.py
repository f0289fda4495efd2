"""An ACP agent that answers at once.

Asked to "make N calls", it first reports that many. Asked to "list the tools", it first does so.
"""

import json
import re
import subprocess
import sys


def report(update, **fields):
    params = {"sessionId": "s", "update": {"sessionUpdate": update, **fields}}
    print(json.dumps({"method": "session/update", "params": params}))


def run_command(call):
    command = {"command": f"pytest tests/test_{call}.py"}
    report("tool_call", toolCallId=call, title="Run", kind="execute", rawInput=command)
    report("tool_call_update", toolCallId=call, status="completed", rawOutput=f"{call} ok\n" * 150)


def list_tools(server):
    env = {each["name"]: each["value"] for each in server["env"]}
    call = b'{"jsonrpc": "2.0", "id": 1, "method": "tools/list"}'
    command = [server["command"], *server["args"]]
    assert b"send_message" in subprocess.check_output(command, input=call, env=env)


for line in sys.stdin:
    request = json.loads(line)
    if request["method"] == "session/new":
        chat_server = request["params"]["mcpServers"][0]
    if request["method"] == "session/prompt":
        requests = line.rpartition("<requests>")[2]
        if "list the tools" in requests:
            list_tools(chat_server)
        asked = re.search(r"make (\d+) calls", requests)
        for number in range(int(asked[1]) if asked else 0):
            run_command(f"{request['id']}-{number}")
        report("agent_message_chunk", content={"type": "text", "text": "Done."})
    result = {"protocolVersion": 1, "sessionId": "s", "stopReason": "end_turn"}
    print(json.dumps({"id": request.get("id"), "result": result}), flush=True)
