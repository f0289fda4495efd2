"""The team under test: its roster, its channels, and what its agents do when asked."""

import time
from dataclasses import dataclass
from datetime import UTC, datetime

from tests.support import pull_requests
from tests.support.tools import free_port, toml
from tests.support.world import World

from .host import Part
from .judge.history import AFTERWORD

CODER = "coder"
"""The agent that opens pull requests. It has its own channel, and is asked for nothing else."""
THREAD_TURNS = 8
DAY_TURNS = 20
"""The last agent's budget, which is less than it is asked for."""

# What a request can ask of its agent, and how often in a hundred. Of requests that share a turn,
# the one that is lowest here is played.
PLAYS = {
    "plain": (68, [["say", "Done."]]),
    "midway": (10, [["send", "On it."], ["tool", "work"], ["say", "The result."]]),
    "quiet": (4, [["say", "NO_REPLY"]]),
    "delegate": (4, [["tool", "work"], ["say", "@bee0 over to you."]]),
    "linger": (6, [["afterwards", 1, AFTERWORD], ["say", "More to come."]]),
    "nothing": (2, []),
    "crash": (2, [["say", "Half of"], ["exit", 1]]),
    "hang": (1, [["sleep", 600]]),
    "detach": (1, [["detach"], ["say", "Started."]]),
    "ticket": (
        2,
        [
            ["chat", "draft_jira_issue", {"summary": "A fault", "description": "x"}],
            ["say", "Drafted."],
        ],
    ),
}
LIMITS = {
    "spare_sessions": 1,  # the default, which tests turn off for their scripted agents
    "thread_turns": THREAD_TURNS,
    "day_turns": "off",
    "reconcile_every": 5,
    "silence_timeout": 5,
    "cancel_timeout": 2,
    "start_timeout": 20,
    "drain_timeout": 5,
}
WATCHDOG = {"interval": 15, "nudge_after": 30, "restart_after": 60}
EVERY_MINUTE = "minutely"
# Each of these is a schedule that comes due once. Sleeps carry the team past the later ones.
DUE_AFTER_MINUTES = (2, 3, 4, 30, 60, 120, 180, 240, 360, 480)


@dataclass
class Team:
    world: World
    service: str
    puppets: dict
    channels: dict
    """The channel of each agent. bee0 and the service are in all of them."""
    day_turns: dict
    due: dict
    """When each schedule that runs only once comes due."""
    standby_listens: str | None
    """On PostgreSQL, the address of the second service."""
    forge: object
    coder: object
    coders_channel: str

    @property
    def rosters(self):
        """The arguments that choose each roster."""
        return [(), *([("--roster", str(self._standby))] if self.standby_listens else [])]

    def parts(self):
        bridges = [Part("run", name) for name in (*self.puppets, CODER) for _ in self.rosters]
        return [*bridges, *(Part(*roster, "serve") for roster in self.rosters), Part("watch")]

    def write_rosters(self):
        _replace(self.world.path, toml(self.world.table))
        if self.standby_listens:
            standby = {**self.world.table, "service": {"listen": self.standby_listens}}
            _replace(self._standby, toml(standby))

    def is_listening(self):
        relay, pubkey = self.world.relay, self.world.pubkey
        channels = {**self.channels, CODER: self.coders_channel}
        return all(pubkey(name) in relay.listeners(own) for name, own in channels.items())

    @property
    def _standby(self):
        return self.world.folder / "standby.toml"


async def set_up(world, agents, database_url, forge):
    service, names = world.service_key().pubkey, [f"bee{number}" for number in range(agents)]
    day_turns = {names[-1]: DAY_TURNS}
    restart = ["touch", f"{world.folder}/restart-{{agent}}"]
    world.table |= {"state_dir": "disk/state", "limits": dict(LIMITS), "relay_quota": 100_000}
    world.table["watchdog"] = {**WATCHDOG, "restart_command": restart}
    if database_url:
        world.use_database(database_url)
        del world.table["lease"]  # the default, since a frozen writer can outlast a short one
    puppets = {name: _puppet(world, name, day_turns.get(name, "off")) for name in names}
    pull_requests.connect(world, forge, poll_every=2)
    coder = world.puppet(name=CODER, settings={"workdir": "app", "worktrees": True})
    await world.prepare()
    coders_channel = await world.me.create_channel(CODER, [world.pubkey(CODER), service])
    await world.me.create_channel("ops", [service])
    channels = {
        name: await world.me.create_channel(
            name, {world.pubkey(name), world.pubkey("bee0"), service}
        )
        for name in names
    }
    due = {f"once{n}": (time.time() // 60 + n) * 60 for n in DUE_AFTER_MINUTES}
    crons = {name: f"{datetime.fromtimestamp(at, UTC):%M %H %d %m} *" for name, at in due.items()}
    world.table["schedules"] = {
        name: {"cron": cron, "agent": "bee0", "channel": "bee0", "text": "What is new?"}
        for name, cron in {**crons, EVERY_MINUTE: "* * * * *"}.items()
    }
    standby = f"127.0.0.1:{free_port()}" if database_url else None
    on_forge = (forge, coder, coders_channel)
    team = Team(world, service, puppets, channels, day_turns, due, standby, *on_forge)
    team.write_rosters()
    return team


def _puppet(world, name, day_turns):
    plays = {word: PLAYS[word][1] for word in reversed(PLAYS)}
    # One of them ignores a cancel and SIGTERM too.
    plays |= {"hang": [["hang"]]} if name == "bee1" else {}
    return world.puppet(name=name, when=plays, settings={"limits": {"day_turns": day_turns}})


def _replace(path, text):
    """A process that is starting must not read half a file."""
    (draft := path.with_suffix(".new")).write_text(text)
    draft.replace(path)
