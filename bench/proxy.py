"""What `beekeep proxy` adds between an ACP client and its agent, beside the same agent alone.

Run: .venv/bin/python bench/proxy.py
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

STARTS, ROUND_TRIPS, FRAMES, ROUNDS = 15, 5000, 200_000, 5

# Answers at once. A prompt's text is the number of chunks to stream before its response.
AGENT = r"""
import json, sys
out = sys.stdout.buffer
update = {"sessionUpdate": "agent_message_chunk", "content": {"type": "text", "text": "word "}}
params = {"sessionId": "s", "update": update}
chunk = {"jsonrpc": "2.0", "method": "session/update", "params": params}
chunk = json.dumps(chunk).encode() + b"\n"
for line in sys.stdin.buffer:
    request = json.loads(line)
    if request["method"] == "session/prompt":
        out.write(chunk * int(request["params"]["prompt"][0]["text"]))
    result = {"protocolVersion": 1, "stopReason": "end_turn"}
    response = {"jsonrpc": "2.0", "id": request["id"], "result": result}
    out.write(json.dumps(response).encode() + b"\n")
    out.flush()
"""


class Client:
    def __init__(self, command):
        # As an installed program runs: with its bytecode cached.
        env = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        began = time.perf_counter()
        self.process = subprocess.Popen(command, env=env, **pipes)
        self.call("initialize", protocolVersion=1)
        self.start_s = time.perf_counter() - began
        self.rss_mb = psutil.Process(self.process.pid).memory_info().rss / 1e6

    def call(self, method, frames=0, **params):
        """Return the seconds until the response, which `frames` updates must precede."""
        line = json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params})
        began = time.perf_counter()
        self.process.stdin.write(line.encode() + b"\n")
        self.process.stdin.flush()
        for _ in range(frames + 1):
            last = self.process.stdout.readline()
        seconds = time.perf_counter() - began
        assert "result" in json.loads(last), last
        return seconds

    def prompt(self, frames):
        text = [{"type": "text", "text": str(frames)}]
        return self.call("session/prompt", frames, sessionId="s", prompt=text)

    def close(self):
        self.process.communicate()


def measure(command):
    starts = []
    for _ in range(STARTS):
        starts.append(client := Client(command))
        client.close()
    client = Client(command)
    trips = [client.call("x/ping") for _ in range(ROUND_TRIPS)]
    turns = [client.prompt(1) for _ in range(90)]
    streams = [client.prompt(FRAMES) for _ in range(ROUNDS)]
    client.close()
    return {
        "start to first response, s": statistics.median(each.start_s for each in starts),
        "memory after that, MB": statistics.median(each.rss_mb for each in starts),
        "round trip of two frames, ms": statistics.median(trips) * 1000,
        "whole one-chunk turn, ms": statistics.median(turns) * 1000,
        "streamed frames a second": FRAMES / statistics.median(streams),
    }


def main():
    agent = [sys.executable, "-S", "-c", AGENT]
    with tempfile.TemporaryDirectory() as folder:
        proxy = [
            Path(sys.executable).with_name("beekeep"),
            "proxy",
            "--state",
            f"{folder}/spend.db",
        ]
        alone, guarded = measure(agent), measure([*proxy, "--thread-turns", "1000", "--", *agent])
    print(f"{'median':<32}{'agent alone':>14}{'behind proxy':>14}")
    for name in alone:
        digits = 0 if alone[name] > 1000 else 3
        print(f"{name:<32}{alone[name]:>14,.{digits}f}{guarded[name]:>14,.{digits}f}")


if __name__ == "__main__":
    main()
