"""The two programs behind one interface. Each has its own keys, channel, person and model."""

import asyncio
import json
import shlex
import subprocess
import sys
import tempfile
import time
from argparse import Namespace
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import psutil

from tests.agents.conftest import StarterTeam
from tests.support import real_agents
from tests.support.people import Person
from tests.support.tools import ROOT, Puppet, clean_env, eventually, free_port
from tests.support.world import World

from .client import PRESENCE, connected
from .relay import Relay, server

AS_VERSION_1 = """#!/bin/sh
{ head -n 1 | sed 's/"protocolVersion":2/"protocolVersion":1/'; exec cat; } | %s "$@"
"""
"""buzz-acp announces version 2 of ACP but speaks version 1, and codex-acp 2 refuses that."""


@dataclass(frozen=True)
class Arena:
    folder: Path
    relay: Relay
    options: Namespace


class Side:
    """Runs `lead`, and `builder` if it is given a script, each in a process of its own."""

    def __init__(self, arena, folder, agent, model_url):
        self.arena, self.folder, self.agent, self.model_url = arena, folder, agent, model_url
        self.world = self.client = None
        self.puppets, self._processes = {}, {}

    def script(self, *plays, name="lead"):
        """Give an agent a script, in place of a real agent's program."""
        puppet = self.puppets[name] = Puppet(self.folder / "work" / name, *plays)
        agent = Path(__file__).with_name("agent.py")
        puppet.command = [sys.executable, "-S", str(agent), str(puppet.folder)]

    async def start(self):
        """Return the seconds until the person sees `lead` online."""
        await self.configure()
        began = time.time()
        self._processes = {name: self.spawn(name) for name in self.puppets or ["lead"]}
        online = partial(self.client.arrivals, PRESENCE, "online", began)
        await eventually(lambda: online() or self._processes["lead"].poll() is not None)
        assert online(), f"it exited. Read {self.folder / 'processes.log'}"
        return online()[0] - began

    async def stop(self):
        family = self._family()
        for process in self._processes.values():
            process.terminate()
        for process in self._processes.values():
            with suppress(subprocess.TimeoutExpired):
                await asyncio.to_thread(process.wait, 20)
        self._kill(family)

    def kill(self):
        """Kill the program and its agents, as systemd does with a unit."""
        self._kill(self._family())

    @property
    def megabytes(self):
        return psutil.Process(self._processes["lead"].pid).memory_info().rss / 1e6

    def model_call(self, text):
        """Return the time of the first call that had this text, other than for a title."""
        log = self.folder / "model.jsonl"
        for line in log.read_text().split("\n")[:-1] if log.exists() else []:
            if text in line and (plan := (call := json.loads(line))["plan"]) and "side" not in plan:
                return call["t"]
        return None

    def _family(self):
        family = []
        for process in (each for each in self._processes.values() if each.poll() is None):
            with suppress(psutil.NoSuchProcess):
                family += [parent := psutil.Process(process.pid), *parent.children(recursive=True)]
        return family

    def _kill(self, family):
        for process in family:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        while self._processes:
            self._processes.popitem()[1].wait()


class Beekeep(Side):
    """The roster that `beekeep init` writes. A script replaces only an agent's `command`."""

    async def join(self):
        (self.folder / "home").mkdir()
        places = (self.folder, self.agent, self.model_url, self.arena.relay.url)
        self.world = await asyncio.to_thread(StarterTeam, *places)
        await self.world.join()

    async def configure(self):
        for name, puppet in self.puppets.items():
            self.world.table["agents"][name]["command"] = puppet.command
        await self.world.prepare()

    def spawn(self, name):
        return self.world.spawn("run", name, **self.world.env)


class BuzzAcp(Side):
    """Its default settings, with the person as owner. Two agents are on each other's allowlist."""

    async def join(self):
        world = self.world = World(self.folder, self.arena.relay.url, "buzz")
        for name in ("lead", "builder"):
            world.agent(name)
            # `buzz` finds whom "@name" means by this, and buzz-acp publishes no profile.
            await Person(world.me.url, "buzz", world.keys[name]).set_profile(display_name=name)
        world.channel = await world.me.create_channel("general", map(world.pubkey, world.keys))
        self._command, self._env = real_agents.set_up(self.agent, world.home, self.model_url)
        if self.agent == "Codex":
            wrapper = self.folder / "codex-acp"  # buzz-acp knows Codex by this name
            wrapper.write_text(AS_VERSION_1 % shlex.quote(self._command[0]))
            wrapper.chmod(0o755)
            self._command[0] = str(wrapper)
            self._env["DEFAULT_AUTH_REQUEST"] = '{"methodId": "api-key"}'  # buzz-acp sends none

    async def configure(self):
        (self.folder / "work").mkdir(exist_ok=True)

    def spawn(self, name):
        world, options = self.world, self.arena.options
        command = self.puppets[name].command if self.puppets else self._command
        env = clean_env(world.home, **self._env) | {
            "BUZZ_RELAY_URL": self.arena.relay.url,
            "BUZZ_PRIVATE_KEY": world.keys[name].reveal()[1],
            "BUZZ_ACP_AGENT_OWNER": world.me.pubkey,
            "BUZZ_ACP_AGENT_COMMAND": command[0],
            "BUZZ_ACP_AGENT_ARGS": ",".join(command[1:]),
            "BUZZ_COMMAND": str(options.buzz),  # for agent.py
        }
        if others := [world.pubkey(other) for other in self.puppets if other != name]:
            env["BUZZ_ACP_RESPOND_TO"] = "allowlist"
            env["BUZZ_ACP_RESPOND_TO_ALLOWLIST"] = ",".join(others)
        with (self.folder / "processes.log").open("ab") as log:
            places = {"cwd": self.folder / "work", "stdout": log, "stderr": log}
            return subprocess.Popen([options.buzz_acp], env=env, **places)


@asynccontextmanager
async def both(arena, agent=None):
    """Yield beekeep and buzz-acp, not yet started. Without a real `agent`, each needs a script."""
    async with AsyncExitStack() as stack:
        sides = []
        for kind in (Beekeep, BuzzAcp):
            folder = Path(tempfile.mkdtemp(prefix=f"{kind.__name__}-", dir=arena.folder))
            port = free_port()
            if agent:
                stack.enter_context(_scripted_model(folder, port))
            # `init` wants an agent on PATH, even if a script then takes its place.
            sides.append(side := kind(arena, folder, agent or "goose", f"http://127.0.0.1:{port}"))
            await side.join()
            side.client = await stack.enter_async_context(connected(side.world))
            stack.callback(side.kill)
        yield sides


def _scripted_model(folder, port):
    files = ["--healthy", folder / "healthy", "--log", folder / "model.jsonl"]
    command = [sys.executable, ROOT / "tests/support/mock_model.py", "--port", str(port), *files]
    return server(command, port, folder / "model.log", {})
