"""An ACP agent that answers at once."""

import json
import sys

for line in sys.stdin:
    request = json.loads(line)
    if request["method"] == "session/prompt":
        update = {
            "sessionUpdate": "agent_message_chunk",
            "content": {"type": "text", "text": "Done."},
        }
        print(
            json.dumps({"method": "session/update", "params": {"sessionId": "s", "update": update}})
        )
    result = {"protocolVersion": 1, "sessionId": "s", "stopReason": "end_turn"}
    print(json.dumps({"id": request.get("id"), "result": result}), flush=True)
