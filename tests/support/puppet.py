"""An ACP agent that follows a script, for the faults that real agents will not show on demand.

Usage: puppet.py FOLDER. It reads FOLDER/script.json and logs all that it receives to heard.jsonl.

    {"plays": [PLAY, …], "when": {"word": PLAY}, "capabilities": {…}, "name": …, "fail": {…}}

Each prompt gets the play of a `when` word in its requests or else the next of `plays`, counting
across processes; the last one repeats. A play is a list of steps, each `[verb, *arguments]`, where
the verb is a method of `Play`. Unless a step says otherwise, the prompt ends with `end_turn`.

Other keys: "offers" goes into the result of `session/new`; "commands" names its slash commands;
"logins" lists methods, one of which must be used before a session; "replay_after" delays the replay
of `session/load` by that many seconds.
"""

import fcntl
import itertools
import json
import os
import queue
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

FOLDER = Path(sys.argv[1])
replies = queue.Queue()
cancelled = threading.Event()
serial = itertools.count(1)
output_lock = threading.Lock()
servers = {}
logged_in = threading.Event()


def script():
    return json.loads((FOLDER / "script.json").read_text())


def unique():
    """Return an id that no other puppet makes, even one that is later given this process id."""
    return f"{os.getpid()}-{time.monotonic_ns()}"


def write(line):
    with output_lock:
        sys.stdout.write(line + "\n")
        sys.stdout.flush()


def emit(**message):
    write(json.dumps({"jsonrpc": "2.0", **message}))


def next_number():
    with (FOLDER / "count").open("a") as tally:
        fcntl.flock(tally, fcntl.LOCK_EX)
        tally.write("x")
        tally.flush()
        return os.fstat(tally.fileno()).st_size - 1


def call_chat(server, tool, arguments):
    request = {"jsonrpc": "2.0", "id": 1, "method": "tools/call"}
    body = json.dumps({**request, "params": {"name": tool, "arguments": arguments}}).encode()
    if server.get("type") == "http":
        import urllib.request

        headers = {header["name"]: header["value"] for header in server["headers"]}
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        reply = opener.open(urllib.request.Request(server["url"], body, headers)).read()
    else:
        env = {variable["name"]: variable["value"] for variable in server["env"]}
        command = [server["command"], *server["args"]]
        reply = subprocess.run(command, input=body + b"\n", env=env, capture_output=True).stdout
    return json.loads(reply)["result"]


class Over(Exception):
    pass


class Play:
    def __init__(self, request):
        self.id = request["id"]
        self.session = request["params"]["sessionId"]
        self.text = "".join(block.get("text", "") for block in request["params"]["prompt"])

    @classmethod
    def outside_prompts(cls, session):
        return cls({"id": None, "params": {"sessionId": session, "prompt": []}})

    def run(self):
        plan, asked = script(), self.text.rpartition("<requests>")[2]
        steps = next((play for word, play in plan.get("when", {}).items() if word in asked), None)
        if steps is None:
            steps = plan["plays"][min(next_number(), len(plan["plays"]) - 1)]
        with suppress(Over):
            self.follow(steps)
            self.stop("end_turn")

    def follow(self, steps):
        """Stop at a cancel, except between a `cost` and the `say` or `stop` steps right after it.

        A cost over budget brings a cancel, and the answer must not depend on how soon that comes.
        """
        after_cost = False
        for verb, *arguments in steps:
            finishes_answer = after_cost and verb in ("say", "stop")
            if cancelled.is_set() and not finishes_answer:
                self.stop("cancelled")
            after_cost = finishes_answer or verb == "cost"
            getattr(self, verb)(*arguments)

    def repeat(self, times, steps):
        for _ in range(times):
            self.follow(steps)

    def background(self, name, steps):
        """Once the file `name` exists, follow the steps outside any prompt. A cancel ends them."""

        def work():
            while not (FOLDER / name).exists():
                time.sleep(0.02)
            with suppress(Over):
                Play.outside_prompts(self.session).follow(steps)

        threading.Thread(target=work, daemon=True).start()

    def afterwards(self, seconds, text):
        """Use a tool that long from now, outside any prompt, and say `text` with a new number."""
        steps = [["tool", "job {n}"], ["say", f"{text} {unique()}"]]

        def work():
            with suppress(Over):
                Play.outside_prompts(self.session).follow(steps)

        threading.Timer(seconds, work).start()

    def notify(self, method, params):
        emit(method=method, params={"sessionId": self.session, **params})

    def request(self, method, params):
        """Send any request, and say what its response held."""
        emit(id=f"ask-{next(serial)}", method=method, params={"sessionId": self.session, **params})
        response = replies.get()
        self.say(json.dumps(response.get("result") or response["error"]))

    def update(self, kind, fields):
        update = {"sessionUpdate": kind, **fields}
        emit(method="session/update", params={"sessionId": self.session, "update": update})

    def say(self, *chunks):
        for chunk in chunks:
            self.update("agent_message_chunk", {"content": {"type": "text", "text": chunk}})

    def say_many(self, text, times):
        self.say(text * times)

    def think(self, text):
        self.update("agent_thought_chunk", {"content": {"type": "text", "text": text}})

    def open_tool(self, title, arguments=None, kind="execute"):
        call = {"toolCallId": f"call-{unique()}", "title": title, "kind": kind}
        self.update("tool_call", {**call, "status": "in_progress", "rawInput": arguments or {}})
        return call["toolCallId"]

    def close_tool(self, call, result, status="completed"):
        content = [{"type": "content", "content": {"type": "text", "text": result}}]
        self.update("tool_call_update", {"toolCallId": call, "status": status, "content": content})

    def tool(self, title, result="ok", status="completed"):
        title = title.replace("{n}", str(next(serial)))
        self.close_tool(self.open_tool(title, {"command": title}), result, status)

    def chat(self, tool, arguments):
        call = self.open_tool(f"mcp__chat__{tool}", arguments, "other")
        result = call_chat(servers[self.session][0], tool, arguments)
        log({"tool": tool, "result": result})
        self.close_tool(call, json.dumps(result), "failed" if result["isError"] else "completed")

    def send(self, text):
        self.chat("send_message", {"text": text})

    def ask(self, title, kind="execute", arguments=None):
        """Ask permission, and say what the answer was."""
        call = {"toolCallId": self.open_tool(title, arguments, kind)}
        options = [
            {"optionId": "always", "name": "Always", "kind": "allow_always"},
            {"optionId": "no", "name": "No", "kind": "reject_once"},
            {"optionId": "yes", "name": "Yes", "kind": "allow_once"},
        ]
        params = {"sessionId": self.session, "toolCall": call, "options": options}
        emit(id=f"ask-{next(serial)}", method="session/request_permission", params=params)
        outcome = replies.get()["result"]["outcome"]
        self.close_tool(call["toolCallId"], "")
        self.say(f"permission: {outcome.get('optionId', 'cancelled')}")

    def shell(self, command):
        """Run a command, and say what it printed."""
        call = self.open_tool("shell", {"command": command})
        done = subprocess.run(command, shell=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        self.close_tool(call, "")
        self.say(done.stdout.decode(errors="replace") or "(no output)")

    def detach(self):
        """Leave a child in a session of its own that ignores TERM."""
        child = subprocess.Popen(
            ["sleep", "3600"],
            start_new_session=True,
            preexec_fn=lambda: signal.signal(signal.SIGTERM, signal.SIG_IGN),
        )
        log({"child": child.pid})

    def cost(self, total):
        self.update("usage_update", {"used": 0, "size": 1000, "cost": {"amount": total}})

    def raw(self, line, times=1):
        write(line * times)

    def shout(self, size):
        sys.stderr.write("x" * size)
        sys.stderr.flush()

    def sleep(self, seconds):
        if cancelled.wait(seconds):
            self.stop("cancelled")

    def wait_for(self, name):
        while not (FOLDER / name).exists():
            self.sleep(0.02)

    def hang(self):
        """Ignore cancel, TERM and the end of input."""
        (FOLDER / "stubborn").touch()
        time.sleep(600)

    def exit(self, status):
        os._exit(status)

    def stop(self, reason, tokens=None):
        """`tokens` is a total, or the whole of ACP's `usage`."""
        counts = tokens if isinstance(tokens, dict) else {"totalTokens": tokens}
        usage = {"usage": counts} if tokens else {}
        cancelled.clear()
        if self.id is not None:
            emit(id=self.id, result={"stopReason": reason, **usage})
        raise Over

    def error(self, code, message, data=None):
        emit(id=self.id, error={"code": code, "message": message, "data": data})
        raise Over


def log(entry):
    with (FOLDER / "heard.jsonl").open("a") as file:
        file.write(json.dumps({**entry, "pid": os.getpid(), "at": time.monotonic()}) + "\n")


def handle(request):
    method, params, plan = request["method"], request.get("params", {}), script()
    failure = plan.get("fail", {}).get(method)
    if failure == "exit":
        os._exit(1)
    if not failure:
        obey(request, method, params, plan)
    elif failure != "hang":
        emit(id=request["id"], error=failure)


def obey(request, method, params, plan):
    if method == "initialize":
        info = {"name": plan.get("name", "puppet"), "version": "1"}
        described = {"agentInfo": info, "agentCapabilities": plan.get("capabilities", {})}
        described["authMethods"] = plan.get("logins", [])
        described["_meta"] = {"steering": {"supported": "steering" in plan}}
        emit(id=request["id"], result={"protocolVersion": plan.get("version", 1), **described})
    elif method == "authenticate":
        logged_in.set()
        emit(id=request["id"], result={})
    elif method in ("session/new", "session/load", "session/resume"):
        open_session(request, params, plan)
    elif method == "_session/steering" or method.startswith("session/set_"):
        emit(id=request["id"], result={"outcome": plan.get("steering")})
    elif method == "session/prompt":
        cancelled.clear()
        threading.Thread(target=Play(request).run, daemon=True).start()
    elif method == "session/cancel":
        cancelled.set()
    elif "id" in request:
        emit(id=request["id"], error={"code": -32601, "message": "Method not found"})


def open_session(request, params, plan):
    if plan.get("logins") and not logged_in.is_set():
        emit(id=request["id"], error={"code": -32000, "message": "Authentication required"})
        return
    session = params.get("sessionId", f"session-{unique()}")
    servers[session], play = params["mcpServers"], Play.outside_prompts(session)
    if request["method"] == "session/load" and "replay_after" in plan:
        threading.Timer(plan["replay_after"], play.say, ["Replayed."]).start()
    elif request["method"] == "session/load":
        play.say("Replayed.")
    emit(id=request["id"], result={"sessionId": session, **plan.get("offers", {})})
    if "commands" in plan:
        listed = [{"name": name, "description": name} for name in plan["commands"]]
        play.update("available_commands_update", {"availableCommands": listed})


def main():
    stubborn = FOLDER / "stubborn"
    signal.signal(signal.SIGTERM, lambda *_: stubborn.exists() or os._exit(143))
    for line in sys.stdin:
        message = json.loads(line)
        log(message)
        handle(message) if "method" in message else replies.put(message)
    if stubborn.exists():
        time.sleep(600)
    os._exit(0)


if __name__ == "__main__":
    main()
