"""The team's owner, who asks, gives commands and approves drafts, whatever is going wrong."""

import asyncio
import itertools
import json
import math
import re
import time
from contextlib import suppress

from websockets.exceptions import WebSocketException

from beekeep.relay.events import Draft
from tests.support.buzz import values
from tests.support.tools import eventually

from .judge.history import AFTERWORD, ended_by, marks
from .team import CODER, PLAYS

MOST_OPEN = 150
WAIT_S = 600
COMMANDS = ("!status", "!help", "!model", "!reset", "!stop")
COMMAND_SHARE = 0.05
SKEWS_S = (0, 0, 0, -120, 120)


class Owner:
    def __init__(self, team, chooser):
        self.asked, self._asked_at = 0, time.monotonic()
        self._team, self._chooser, self._buzz = team, chooser, team.world.relay
        self._since, self._numbers = time.time(), itertools.count()
        self._threads = {name: [] for name in team.channels}
        self._open = set()

    def is_through(self, requests):
        """Say whether that many have been asked, or the team has long stopped ending any."""
        return self.asked >= requests or time.monotonic() - self._asked_at > WAIT_S

    def hear(self, event):
        self._open.difference_update(ended_by(event))

    async def meet_the_team(self):
        """Have each agent post once, and date no later request before that.

        With its ledger lost, only an agent's first post shows since when it has been at work.
        """
        for name in self._team.channels:
            self._open.add(await self.ask(name, "plain"))
        self._open.add(await self.mention(CODER, "Hello", self._team.coders_channel))
        await eventually(lambda: not self._open, WAIT_S)
        self._since = max(event["created_at"] for event in self._buzz.events)

    async def keep_asking(self):
        """Ask each agent about once a second. Now and then, give a command too."""
        chooser, names = self._chooser, list(self._team.channels)
        words, weights = list(PLAYS), [weight for weight, _ in PLAYS.values()]
        while True:
            await eventually(lambda: len(self._open) < MOST_OPEN, math.inf)
            name, (word,) = chooser.choice(names), chooser.choices(words, weights)
            threads = self._threads[name]
            root = chooser.choice(threads[-3:]) if threads and chooser.random() < 0.87 else None
            at = max(self._since, time.time() + chooser.choice(SKEWS_S))
            self._open.add(request := await self.ask(name, word, root=root, at=at))
            threads += [] if root else [request]
            self.asked, self._asked_at = self.asked + 1, time.monotonic()
            if chooser.random() < COMMAND_SHARE:
                await self.command(name, chooser.choice(COMMANDS), root or request)
            await asyncio.sleep(chooser.expovariate(len(names)))

    async def keep_approving(self):
        """Tick each draft and pull request, as one would who has looked in Jira if asked to."""
        seen = set()
        while True:
            new = [e for e in self._buzz.events if e["id"] not in seen and marks(e, "approval")]
            for post in new:
                seen.add(post["id"])
                await self._post(Draft(7, (("e", post["id"]),), "✅"), values(post, "h")[0])
            await asyncio.sleep(1)

    async def hear_an_afterword(self, name):
        """Ask, in new threads, until the agent has answered and then spoken after its turn."""

        def is_heard():
            later = (e for e in self._buzz.events if AFTERWORD in e["content"])
            return any([request] in marks(e, "message") for e in later for request in asked)

        asked = []
        while not is_heard():
            asked.append(await self.ask(name, "linger"))
            with suppress(AssertionError):
                await eventually(is_heard, 30)

    async def ask(self, name, word, *, channel=None, root=None, at=None):
        text = f"{word} {next(self._numbers)}"
        return await self.mention(name, text, channel or self._team.channels[name], root, at)

    async def command(self, name, text, root=None):
        return await self.mention(name, text, self._team.channels[name], root)

    async def manage(self, action, *arguments):
        """Call a method of `Person`, again and again while the relay is down."""
        while True:
            try:
                with suppress(OSError, WebSocketException):
                    return await getattr(self._team.world.me, action)(*arguments)
            except AssertionError as refusal:
                # Hours may have been skipped since the event, or the login, was signed.
                if not re.search("timestamp|auth-required", str(refusal)):
                    raise
            await asyncio.sleep(0.5)

    async def mention(self, name, text, channel, root=None, at=None):
        place = [("e", root, "", "reply")] if root else []
        # The nonce makes the same command, given twice in a second, two events.
        nonce = ("nonce", str(next(self._numbers)))
        tags = (("h", channel), ("p", self._team.world.pubkey(name)), *place, nonce)
        return await self._post(Draft(9, tags, text), channel, at)

    async def _post(self, draft, channel, at=None):
        event = draft.sign(self._team.world.me.key, at)
        await self._buzz.plant(json.loads(event.to_json()), channel)
        return event.id
