"""An ACP agent that answers at once. Asked to "make N calls", it first reports that many."""

import json
import re
import sys


def report(update, **fields):
    params = {"sessionId": "s", "update": {"sessionUpdate": update, **fields}}
    print(json.dumps({"method": "session/update", "params": params}))


def run_command(call):
    command = {"command": f"pytest tests/test_{call}.py"}
    report("tool_call", toolCallId=call, title="Run", kind="execute", rawInput=command)
    report("tool_call_update", toolCallId=call, status="completed", rawOutput=f"{call} ok\n" * 150)


for line in sys.stdin:
    request = json.loads(line)
    if request["method"] == "session/prompt":
        asked = re.search(r"make (\d+) calls", line.rpartition("<requests>")[2])
        for number in range(int(asked[1]) if asked else 0):
            run_command(f"{request['id']}-{number}")
        report("agent_message_chunk", content={"type": "text", "text": "Done."})
    result = {"protocolVersion": 1, "sessionId": "s", "stopReason": "end_turn"}
    print(json.dumps({"id": request.get("id"), "result": result}), flush=True)
