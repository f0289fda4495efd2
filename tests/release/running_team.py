"""Runs a team that has every feature, and notes what its clients see."""

import asyncio
import json
import signal
from contextlib import closing

import httpx

from tests.release import observing, scenes
from tests.release.installation import run, stop
from tests.support.jira_double import connect
from tests.support.kuma import TOKEN, beat
from tests.support.tools import PATIENCE_S, eventually, is_listening
from tests.support.world import marks, notice_reason

PLAYS = {
    "Send a message": [["send", "Sent."], ["say", "Done."]],
    "Write at length": [["say_many", "A long answer. ", 6000]],
    "Fail now": [["error", -32602, "Invalid params"]],
    "Never finish": [["wait_for", "never"]],
    "Ask permission": [["ask", "make"]],
    "Draft an issue": scenes.DRAFTS,
    "Agree on fees": scenes.PROPOSES,
    "Get it reviewed": [scenes.asks_for_review(), *scenes.SILENT],
    "Ask your teammate": [["say", "@billing what is the fee?"]],
}


class Team:
    """Each step adds to `posts`, `routes` or `reports`. Later steps rely on earlier ones."""

    def __init__(self, world, installation):
        self.world, self.installation = world, installation
        self.posts, self.routes, self.reports = {}, {}, {}
        self.address = world.table["service"]["listen"]
        self.http = httpx.AsyncClient(
            base_url=f"http://{self.address}", trust_env=False, timeout=PATIENCE_S
        )

    async def start(self):
        world = self.world
        library = {"workdir": scenes.repository(world, "library"), "owns": "root"}
        library["hand_off_channels"] = ["general"]
        self.scout = world.puppet(when=PLAYS, settings=library)
        billing = {"workdir": scenes.repository(world, "billing")}
        when = {"Whole cents": scenes.ACCEPTS}
        world.puppet(scenes.SILENT, when=when, name="billing", settings=billing)
        frugal = {"limits": {"thread_turns": 1}}
        play = [["cost", 0.5], ["say", "Hello."], ["stop", "end_turn", 100]]
        world.puppet(play, name="frugal", settings=frugal)
        world.puppet(scenes.blocks("A defect"), name="reviewer")
        self.member = world.person("member")
        self.service = world.service_key().pubkey
        (world.folder / "kuma").write_text(TOKEN)
        world.table["relay_quota"] = 6000  # at Buzz's own, so many posts leave no room for a 👀
        world.table["alarms"] = {"token_file": "kuma", "channel": "general"}
        world.table["watchdog"] = {"nudge_after": "1s", "channel": "general"}
        world.table["watchdog"]["restart_command"] = ["false"]
        await world.prepare()
        await world.me.add(world.channel, self.service)
        self.agents = await self.installation.start_agents(world)
        self.installation.start(world, "serve")
        await eventually(lambda: is_listening(int(self.address.partition(":")[2])))

    async def note(self, name, found):
        """Wait for an event, and note its tags."""
        event = await found
        self.posts[name] = observing.tags_of(event)
        return event

    async def post_where(self, matches):
        async def look():
            return [event for event in await self.world.events() if matches(event)]

        return (await eventually(look))[0]

    def notice_in(self, thread, reason):
        return self.post_where(lambda e: notice_reason(e) == reason and thread.id in e.values("e"))

    async def report(self, name, *arguments):
        found, value = await observing.report(self.world, self.installation, name, *arguments)
        self.reports |= found
        return value

    async def request(self, route, *values, **options):
        method, path = route.split()[:2]
        response = await self.http.request(method, path.format(*values), **options)
        is_json = response.headers.get("content-type") == "application/json"
        value = response.json() if is_json else None
        name = route.replace("{}", "*")
        self.routes |= observing.with_status(name, f"status {response.status_code}", value)
        return value

    async def talk(self):
        world, note = self.world, self.note
        question = await world.ask(name="frugal")
        await note("an answer", world.ending(question, "frugal"))
        await note("a spent budget", world.answer(name="frugal", reply_to=question))
        await note("!continue", world.answer("!continue", "frugal", reply_to=question))
        await note("the end of a turn that sent its answer", world.answer("Send a message"))
        await note("a sent message", self.post_where(lambda e: e.content == "Sent."))
        await note("a failure", world.answer("Fail now"))
        await world.answer("Write at length")
        await note("the first part", self.post_where(lambda e: e.value("part") == "1"))
        await world.ask("Ask your teammate")
        await note("a hand-off", self.post_where(lambda e: "what is the fee?" in e.content))
        reviewed = await world.ask("Get it reviewed")
        await note("a review", self.notice_in(reviewed, "review"))
        await note("a contract", self.notice_in(await world.ask("Agree on fees"), "contract"))

    async def approve(self):
        world, note = self.world, self.note
        filed, rejected = await world.ask("Draft an issue"), await world.ask("Draft an issue too")
        draft = await note("a draft", self.notice_in(filed, "approval"))
        await self.member.react(draft)
        await note("a vote without the role", self.notice_in(filed, "unentitled"))
        await world.me.react(draft)
        await note("a filed draft", self.notice_in(filed, "filed"))
        await world.me.react(await self.notice_in(rejected, "approval"), "❌")
        await note("a rejected draft", self.notice_in(rejected, "rejected"))

    async def give_commands(self):
        world = self.world

        async def give(command, **options):
            said = await world.ask(command, **options)
            await self.note(command, self.post_where(lambda e: (said.id,) in marks(e, "message")))

        for command in ("!stop", "!cancel"):
            working = await world.ask(words := f"Never finish, until {command[1:]}")
            await eventually(lambda words=words: any(words in p for p in self.scout.prompts))
            await give(command, reply_to=working)
            await self.note("a stopped request", world.ending(working))
        await give("!pause")
        held = await world.ask()
        await self.note("a held request", self.notice_in(held, "paused"))
        await self.report("status (paused)")
        await give("!resume")
        await world.ending(held)
        for command in ("!help", "!status", "!reset", "!rotate"):
            await give(command)

    async def raise_an_alarm(self):
        hook = "POST /hooks/uptime-kuma"
        await self.request(f"{hook} (no token)", json=beat(1))
        await self.request(hook, json=beat(1), headers={"Authorization": f"Bearer {TOKEN}"})
        await self.note("an alarm", self.post_where(lambda event: marks(event, "alarm")))

    async def leave_a_request_open(self):
        """Reports list what is open, and show those keys only if something is."""
        self.open = await self.world.ask("Ask permission")
        asking = await self.note("a permission request", self.notice_in(self.open, "approval"))
        self.approval = marks(asking, "approval")[0][0]
        seen = self.post_where(lambda e: e.kind == 7 and self.open.id in e.values("e"))
        await self.note("a request that has been seen", seen)

        async def is_the_only_one():
            lines = (await self.http.get("/metrics")).text.splitlines()
            gauges = ("beekeep_open_requests{", "beekeep_unsent_posts{")
            return sum(float(x.split()[-1]) for x in lines if x.startswith(gauges)) == 1

        await eventually(is_the_only_one)

    async def list_tools(self):
        """Connect as the agent was told to, while its session is open."""
        (server,) = self.scout.calls("session/new")[-1]["params"]["mcpServers"]
        env = {each["name"]: each["value"] for each in server["env"]}
        asked = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "tools/list"}) + "\n"
        reply = await asyncio.to_thread(
            run, server["command"], *server["args"], input=asked, env=env
        )
        return {
            f"{server['name']} {tool['name']}": observing.arguments_of(tool)
            for tool in json.loads(reply)["result"]["tools"]
        }

    async def read_reports(self):
        await self.report("status")
        await self.report("why", self.open.id)
        await self.report("drafts")
        await self.report("say", "general", "@frugal hello")

    async def use_the_console(self):
        world, request = self.world, self.request
        for route in ("GET /", "GET /healthz", "GET /metrics", "GET /api/team (no token)"):
            await request(route)
        token = (await self.installation.output(world, "console")).strip().partition("#token=")[2]
        self.http.headers["Authorization"] = f"Bearer {token}"
        for name in ("team", "news/0", "spend", "drafts", "map/0", "channels"):
            await request(f"GET /api/{name}")
        await request("GET /api/timeline/{}", self.open.id)
        await request("GET /api/channels/{}", world.channel, params={"thread": self.open.id})
        review = ("review", world.folder / "library", "--base", "HEAD~", "--goal", scenes.GOAL)
        stored = json.loads((await self.installation.run(world, *review, "--json")).stdout)
        await request("GET /api/results/{}", stored["id"])
        await request("POST /api/channels/{}", world.channel, json={"text": "Good morning."})
        await request("POST /api/approvals/{}", self.approval, json={"vote": "yes"})
        await world.ending(self.open)
        await request("POST /api/agents/{}", "scout", json={"verb": "resume"})

    async def watch(self):
        await stop(self.agents, signal.SIGKILL)
        await self.world.ask()

        async def has_taken_a_step():
            found = await self.report("watch --once")
            return any(agent["steps"] for agent in found["agents"])

        await eventually(has_taken_a_step)
        await self.note("a nudge", self.post_where(lambda event: marks(event, "nudge")))
        await self.request("GET /healthz (an agent is down)")


async def from_a_running_team(world, installation):
    team = Team(world, installation)
    with closing(connect(world, cloud=False)):
        async with team.http:
            await team.start()
            await team.talk()
            await team.approve()
            await team.give_commands()
            await team.raise_an_alarm()
            await team.leave_a_request_open()
            tools = await team.list_tools()
            metrics = observing.series_in((await team.http.get("/metrics")).text)
            await team.read_reports()
            await team.use_the_console()
            await team.watch()
    return {
        "chat-tools": tools,
        "posts": team.posts,
        "routes": team.routes,
        "metrics": metrics,
        "reports-on-a-team": team.reports,
    }
