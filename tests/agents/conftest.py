import asyncio
import json
import tomllib

import psutil
import pytest

from beekeep.relay.detection import Relay
from beekeep.relay.keys import SecretKey
from tests.support.network import OTHER_RELAY
from tests.support.real_agents import PROGRAMS, point_at_model
from tests.support.tools import beekeep, clean_env, eventually, free_port, program, toml
from tests.support.world import World


class StarterTeam(World):
    """What `beekeep init` writes for the one agent on PATH, run by `beekeep up`. We talk to `lead`.

    The only change to its roster is `env`, for the variables that point at the scripted model.
    Without a `relay_url`, it uses the embedded relay.
    """

    usual_agent = "lead"

    def __init__(self, folder, agent, model_url, relay_url=OTHER_RELAY):
        program("bwrap")
        super().__init__(folder, "", "bare")
        self.label, self.work = agent, folder / "work"
        (programs := folder / "bin").mkdir()
        for name in (PROGRAMS[agent], "node"):
            (programs / name).symlink_to(program(name))
        variables = point_at_model(agent, self.home, model_url)
        in_shell = ("_API_KEY", "_HOST", "_BASE_URL")
        keys = {name: value for name, value in variables.items() if name.endswith(in_shell)}
        self.env = clean_env(self.home, PATH=f"{programs}:/usr/bin:/bin", **keys)
        init = ["init", "--relay", relay_url] if relay_url else ["init"]
        beekeep(self.home, "--roster", self.path, *init, env=self.env).check_returncode()
        self.table = tomllib.loads(self.path.read_text())
        for name, table in self.table["agents"].items():
            table["env"] = {key: value for key, value in variables.items() if key not in keys}
            self.keys[name] = SecretKey.parse((folder / table["key_file"]).read_text().strip())
        self.lead = self.table["agents"]["lead"]

    async def join(self):
        """Find the team's channel, or make one on the relay that the roster names."""
        if not (url := self.table.get("relay")):
            self.me.url = f"ws://{self.table['relay_listen']}"
            self.channel = self.table["channels"]["general"]
            return
        self.table["service"]["listen"] = f"127.0.0.1:{free_port()}"  # tests share its namespace
        self.me.url, self.me.style = url, (await Relay(url).detect()).name
        self.channel = await self.me.create_channel("general", map(self.pubkey, self.keys))
        if self.me.style == "bare":
            self.table["channels"] = {"general": self.channel}

    async def prepare(self):
        self.path.write_text(toml(self.table))

    async def up(self):
        await self.prepare()
        starts, self.process = self.log.count("Ready on"), self.spawn("up", **self.env)
        await eventually(lambda: self.log.count("Ready on") > starts)

    async def down(self):
        self.process.terminate()
        await eventually(lambda: self.process.poll() is not None)

    async def command(self, *arguments, **options):
        return await super().command(*arguments, env=self.env, **options)

    async def allow(self, number=1):
        """Wait for the `number`th request for permission, approve it and return it."""
        await self.me.react(asking := await self.notice("approval", number))
        return asking

    async def assert_no_more_model_calls(self, within=3):
        before = len(self.model_calls)
        await asyncio.sleep(within)
        assert len(self.model_calls) == before

    async def status(self):
        return next(a for a in (await self.report("status"))["agents"] if a["name"] == "lead")

    def script(self, plays):
        """Tell the model what to do. If a conversation holds several phrases, the first wins."""
        (self.folder / "plays.json").write_text(json.dumps(plays))

    @property
    def model_calls(self):
        """Every request that would have been billed."""
        log = self.folder / "model.jsonl"
        lines = log.read_text().split("\n")[:-1] if log.exists() else []
        return [entry for entry in map(json.loads, lines) if entry.get("plan") is not None]

    @property
    def main_calls(self):
        """Those of the conversation itself."""
        return [entry for entry in self.model_calls if not entry["plan"].get("side")]

    def shell(self, command, **more):
        """A step of a play. In its read-only sandbox, Codex's model asks to leave it."""
        leave = {"sandbox_permissions": "require_escalated", "justification": "May I?"}
        return ["shell", command, leave | more if self.label == "Codex" else more]

    @property
    def agent_processes(self):
        below = psutil.Process(self.process.pid).children(recursive=True)
        return [each for each in below if _name_of(each) == "bwrap"]


def _name_of(process):
    try:
        return process.name()
    except psutil.NoSuchProcess:
        return None


@pytest.fixture(params=list(PROGRAMS))
async def team(request, tmp_path, model_url):
    starter = StarterTeam(tmp_path, request.param, model_url)
    await starter.join()
    yield starter
    await starter.close()


def only(*agents):
    return pytest.mark.parametrize("team", agents, indirect=True)
