"""A team on a relay: a roster on disk, its bridge, and a person who talks to it."""

import asyncio
import json
import signal
import sqlite3
import subprocess
from contextlib import closing, suppress

from beekeep.app import serve
from beekeep.app.features import used_by
from beekeep.app.reload_process import Reloader
from beekeep.bridge import bridges
from beekeep.bridge.feature_hooks import Features
from beekeep.relay.keys import SecretKey
from beekeep.roster.environment import Environment
from beekeep.roster.handle import RosterHandle
from beekeep.roster.loading import Roster
from beekeep.runner.launcher import redactor_of
from tests.support import postgres
from tests.support.people import Person
from tests.support.tools import (
    BEEKEEP,
    Puppet,
    beekeep,
    clean_env,
    eventually,
    free_port,
    is_listening,
    toml,
)


def marks(event, what):
    """Return the values of an event's `beekeep` tags of one sort."""
    return [tag[2:] for tag in event.tags if tag[:2] == ("beekeep", what)]


def notice_reason(event):
    return next((values[0] for values in marks(event, "notice")), None)


def ends(event, request):
    if event.kind == 7:
        return event.content == "🏁" and event.values("e")[-1] == request.id
    named = [values[0] for values in marks(event, "answer")]
    return request.id in named + [values[-1] for values in marks(event, "notice")]


def texts(events):
    return [event.content for event in events]


class World:
    usual_agent = "scout"
    has_spares = False

    def __init__(self, folder, url, style, relay=None):
        self.folder = folder
        self.home = folder / "home"
        self.relay = relay
        self.path = folder / "roster.toml"
        self.keys = {}
        self.channel = None
        self.bridges = None
        self.table = {"relay": url, "state_dir": "state", "sandbox": "off", "limits": {}}
        self.table |= {"people": {}, "agents": {}, "channels": {}}
        self.table["service"] = {"listen": f"127.0.0.1:{free_port()}"}
        self._url, self._style = url, style
        self._task = None
        self._serving = None
        self._reloaders = {}
        self._processes = []
        (folder / "keys").mkdir(mode=0o700)
        self.me = self.person("me", roles=["owner", "approver"], key_file="keys/me")
        self._write_key("me", self.me.key)

    def stranger(self):
        person = Person(self._url, self._style)
        if self.relay:
            self.relay.spared.add(person.pubkey)
        return person

    def person(self, name, **settings):
        person = self.stranger()
        self.table["people"][name] = {"pubkey": person.pubkey, **settings}
        return person

    def agent(self, name="scout", **settings):
        self.keys[name] = SecretKey.generate()
        self._write_key(name, self.keys[name])
        self.table["agents"][name] = settings

    def puppet(self, *plays, name="scout", settings=None, **plan):
        """Tests count a puppet's processes and change its script, so it usually has no spare."""
        if not self.has_spares:
            self.table["limits"].setdefault("spare_sessions", 0)
        puppet = Puppet(self.folder / f"puppet-{name}", *plays, **plan)
        self.agent(name, command=puppet.command, **settings or {})
        return puppet

    def service_key(self):
        self._write_key("beekeep", key := SecretKey.generate())
        return key

    def limits(self, **limits):
        self.table["limits"] |= limits

    def pubkey(self, name=None):
        return self.keys[name or self.usual_agent].pubkey

    async def prepare(self):
        """Make the channel if there is none yet, and write the roster."""
        if self.channel is None:
            people = [each["pubkey"] for name, each in self.table["people"].items() if name != "me"]
            members = [*people, *(key.pubkey for key in self.keys.values())]
            self.channel = await self.me.create_channel("general", members)
            if self._style == "bare":
                self.table["channels"]["general"] = self.channel
        self.path.write_text(toml(self.table))

    def roster(self):
        return Roster(self.path, Environment())

    async def start(self, *names, listening=True):
        """Run the bridges of these agents, or of all, in this process."""
        await self.prepare()
        opened = asyncio.Event()
        handle, features = self._as_a_process("run", lambda roster: bridges.check(roster, []))

        async def run():
            async with bridges.open_bridges(handle, features, names) as self.bridges:
                self._reloaders["run"].steps.append(self.bridges.follow_roster)
                opened.set()
                await self.bridges.run()

        async def ready():
            await opened.wait()
            await (self.bridges.listening() if listening else self.bridges.started())

        self._task = asyncio.create_task(run())
        await self._unless_it_dies(ready())

    async def stop(self, *, drain=True):
        if self._task:
            if self.bridges:
                self.bridges.stop(drain=drain)
            task, self._task = self._task, None
            await task

    async def serve(self):
        """Run `serve` in this process."""
        await self.prepare()
        self._serving = asyncio.create_task(
            serve.serve_forever(*self._as_a_process("serve", serve.check))
        )
        port = int(self.table["service"]["listen"].partition(":")[2])
        await eventually(lambda: is_listening(port) or self._serving.done())

    async def reload(self):
        """Write the roster, and reload the bridges and the service that run in this process."""
        await self.prepare()
        return [await reloader.reload() for reloader in self._reloaders.values()]

    def _as_a_process(self, command, check):
        handle = RosterHandle(roster := self.roster(), redactor_of(roster))
        self._reloaders[command] = Reloader(handle, [check])
        return handle, Features(handle, used_by)

    async def stop_serving(self):
        if task := self._serving:
            self._serving = None
            task.cancel()
            with suppress(asyncio.CancelledError):
                await task

    def spawn(self, *arguments, command=BEEKEEP, **env):
        """Run a command of beekeep's as a process of its own, logging to a file."""
        with (self.folder / "processes.log").open("ab") as log:
            process = subprocess.Popen(
                [*command, "--roster", self.path, *arguments],
                env=clean_env(self.home, **env),
                cwd=self.home,
                stdout=log,
                stderr=log,
            )
        self._processes.append(process)
        return process

    async def run_process(self, *arguments, command=BEEKEEP, **env):
        """Start `beekeep run` and wait until each agent that it names is connected."""
        await self.prepare()
        wanted = self.log.count("relay.connected") + max(1, len(self.keys.keys() & set(arguments)))
        process = self.spawn(*arguments or ["run"], command=command, **env)
        await eventually(
            lambda: self.log.count("relay.connected") >= wanted or process.poll() is not None
        )
        return process

    @property
    def log(self):
        path = self.folder / "processes.log"
        return path.read_text() if path.exists() else ""

    async def command(self, *arguments, **options):
        return await asyncio.to_thread(
            beekeep, self.home, "--roster", self.path, *arguments, **options
        )

    async def report(self, *arguments):
        done = await self.command(*arguments, "--json")
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    async def close(self):
        await self.stop(drain=False)
        await self.stop_serving()
        for process in self._processes:
            for number in (signal.SIGCONT, signal.SIGTERM, signal.SIGINT):
                process.send_signal(number)
            with suppress(subprocess.TimeoutExpired):
                await asyncio.to_thread(process.wait, 20)
            process.kill()
        print(self.log)

    async def ask(self, text="Hello?", name=None, *, by=None, channel=None, **options):
        names = [name] if name is None or isinstance(name, str) else name
        to = [self.pubkey(each) for each in names]
        return await (by or self.me).post(channel or self.channel, text, to=to, **options)

    async def events(self, channel=None, kinds=(9, 45003, 7)):
        return await self.me.query({"kinds": list(kinds), "#h": [channel or self.channel]})

    async def posts(self, name=None, channel=None, *, with_progress=False):
        """Return what one agent, or all, have written. Any turn may be slow and show progress."""
        authors = {self.pubkey(each) for each in ([name] if name else self.keys)}
        posts = [e for e in await self.events(channel, [9, 45003]) if e.pubkey in authors]
        return [post for post in posts if with_progress or notice_reason(post) != "working"]

    async def notices(self, reason=None):
        posts = await self.posts(with_progress=reason == "working")
        return [
            post for post in posts if notice_reason(post) and reason in (None, notice_reason(post))
        ]

    async def notice(self, reason, number=1):
        """Wait for the `number`th notice with this reason."""

        async def look():
            return (await self.notices(reason))[number - 1 :]

        return (await self._unless_it_dies(eventually(look)))[0]

    async def edits(self, post):
        """Return the texts that a post was edited to, in order."""
        events = await self.events(post.value("h"), [40003])
        return [event.content for event in events if event.value("e") == post.id]

    async def endings(self, request, name=None):
        events = await self.events(request.value("h"))
        return [e for e in events if e.pubkey == self.pubkey(name) and ends(e, request)]

    async def ending(self, request, name=None):
        """Wait for the event that ends a request, and insist that it is the only one."""
        (only,) = await self._unless_it_dies(eventually(lambda: self.endings(request, name)))
        return only

    def use_database(self, url):
        (self.folder / "database-password").touch(mode=0o600)
        (self.folder / "database-password").write_text(postgres.PASSWORD)
        self.table |= {"database": url, "database_password_file": "database-password", "lease": 6}

    def sql(self, query, *values):
        if "database" in self.table:
            return postgres.execute(self.table["database"], query, values)
        with closing(sqlite3.connect(self.folder / "state/ledger.db")) as ledger, ledger:
            return ledger.execute(query, values).fetchall()

    async def verdicts(self, message, agents=1):
        """Wait until that many agents have judged a message, and return what each made of it."""
        query = (
            "SELECT name, verdict FROM sightings JOIN agents ON agent = pubkey WHERE event_id = ?"
        )
        await eventually(lambda: len(self.sql(query, message.id)) == agents)
        return dict(self.sql(query, message.id))

    def is_done(self, request):
        """Say whether the bridge itself has nothing more to do for a request."""
        return self.sql("SELECT state FROM requests WHERE event_id = ?", request.id) == [("done",)]

    async def answer(self, text="Hello?", name=None, **options):
        return await self.ending(await self.ask(text, name, **options), name)

    async def _unless_it_dies(self, work):
        task = asyncio.ensure_future(work)
        await asyncio.wait(filter(None, [task, self._task]), return_when=asyncio.FIRST_COMPLETED)
        if not task.done() and self._task and self._task.exception():
            task.cancel()
            dead, self._task = self._task, None
            await dead
        return await task

    def _write_key(self, name, key):
        path = self.folder / "keys" / name
        path.touch(mode=0o600)
        path.write_text(key.reveal()[0] + "\n")
