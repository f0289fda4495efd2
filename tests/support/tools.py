"""Small helpers for tests."""

import asyncio
import inspect
import itertools
import json
import os
import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

ROOT = Path(__file__).parents[2]
BEEKEEP = [sys.executable, "-P", "-m", "beekeep"]
PATIENCE_S = 60


def _own_ports():
    """Yield from a block that is this process's for as long as it holds the block's first port.

    Blocks lie below the range that the kernel hands out, so that nothing takes a port between our
    choosing it and a relay's binding it.
    """
    for first in range(32_000, 20_000, -500):
        with suppress(OSError), socket.create_server(("127.0.0.1", first)):
            yield from itertools.cycle(range(first + 1, first + 500))


_ports = _own_ports()


def free_port():
    for port in _ports:
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise AssertionError("too many test runs at once")


async def eventually(look, patience=PATIENCE_S):
    """Return the first true value of `look`. The wait only bounds a failure.

    It looks less often as it waits, to leave the processor to what it waits for.
    """
    began = time.monotonic()
    while True:
        value = look()
        value = await value if inspect.isawaitable(value) else value
        if value:
            return value
        waited = time.monotonic() - began
        assert waited < patience, f"never happened: {inspect.getsource(look).strip()}"
        await asyncio.sleep(min(0.05 + waited / 8, 0.3))


def program(name):
    """Return a program's path, or skip the test. `scripts/install-test-programs` gets them all."""
    places = os.pathsep.join([str(ROOT / ".tools/bin"), os.environ.get("PATH", "")])
    return shutil.which(name, path=places) or pytest.skip(f"needs the program `{name}`")


def clean_env(home, **more):
    """Return an environment with none of this machine's own settings or logins."""
    home.mkdir(exist_ok=True)
    return {"HOME": str(home), "PATH": "/usr/bin:/bin", "LANG": "C.UTF-8", **more}


def beekeep(home, *arguments, **options):
    options = {"cwd": home, "env": clean_env(home), "timeout": PATIENCE_S, **options}
    command = [*BEEKEEP, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False, **options)


def is_alive(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def toml(table, path=()):
    """Write nested dictionaries as TOML."""
    plain = {key: value for key, value in table.items() if not isinstance(value, dict)}
    names = (name if re.fullmatch(r"[\w-]+", name, re.ASCII) else f'"{name}"' for name in path)
    lines = [f"[{'.'.join(names)}]"] if path else []
    lines += [f"{key} = {_inline(value)}" for key, value in plain.items() if value is not None]
    lines += [toml(table[key], (*path, key)) for key in table if key not in plain]
    return "\n".join(lines) + "\n"


def _inline(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {_inline(each)}" for key, each in value.items()) + "}"
    return f"[{', '.join(map(_inline, value))}]" if isinstance(value, list) else json.dumps(value)


class Puppet:
    """The test's side of tests/support/puppet.py."""

    def __init__(self, folder, *plays, **plan):
        self.folder = folder
        self.command = [sys.executable, "-S", str(ROOT / "tests/support/puppet.py"), str(folder)]
        folder.mkdir(parents=True, exist_ok=True)
        self.script(*plays, **plan)

    def script(self, *plays, **plan):
        draft = self.folder / "script.new"
        draft.write_text(json.dumps({"plays": plays or [[["say", "Hello."]]], **plan}))
        draft.replace(self.folder / "script.json")
        (self.folder / "count").unlink(missing_ok=True)

    def release(self, name="go"):
        (self.folder / name).touch()

    @property
    def heard(self):
        path = self.folder / "heard.jsonl"
        whole_lines = path.read_text().split("\n")[:-1] if path.exists() else []
        return [json.loads(line) for line in whole_lines]

    def calls(self, method):
        return [entry for entry in self.heard if entry.get("method") == method]

    @property
    def prompts(self):
        return [call["params"]["prompt"][0]["text"] for call in self.calls("session/prompt")]

    @property
    def tool_results(self):
        return [entry["result"] for entry in self.heard if "tool" in entry]

    @property
    def tool_texts(self):
        return [result["content"][0]["text"] for result in self.tool_results]

    @property
    def pids(self):
        return {entry[key] for entry in self.heard for key in ("pid", "child") if key in entry}

    @property
    def alive(self):
        return set(filter(is_alive, self.pids))
