"""Has the agent `coder` open pull requests, and then fails a check, comments and merges on each."""

import asyncio
import itertools
import sys
import time

from tests.support.pull_requests import ON_CHECK, ON_COMMENT, commits

from .judge.pull_requests import TITLE
from .team import CODER

EVERY_S = 40
PATIENCE_S = 30
"""While there are faults, it goes on after this long even if the agent has not responded."""


class Maintainer:
    def __init__(self, team, owner):
        self._team, self._owner, self._forge = team, owner, team.forge
        self._numbers = itertools.count()
        self._merging = asyncio.Lock()  # Gitea refuses one of two merges at once
        # Each worktree writes files of its own, so that no two pull requests conflict.
        self._plays = {
            ON_COMMENT: [commits("${PWD##*/}.name", "renamed"), ["say", "Renamed."]],
            ON_CHECK: [commits("${PWD##*/}.check", "mended"), ["say", "Mended."]],
        }

    async def keep_working(self):
        async with asyncio.TaskGroup() as tasks:
            while True:
                tasks.create_task(self._see_through(PATIENCE_S))
                await asyncio.sleep(EVERY_S)

    async def see_one_through(self):
        """Once the faults are over, every step must work."""
        await self._see_through(None)

    def pull_requests(self):
        """Return each as the forge holds it, with beekeep's comments."""
        forge = self._forge
        return [
            {
                **pull,
                "ours": [c for c in forge.comments(pull["number"]) if c["author"] == forge.bot],
            }
            for pull in forge.pulls()
        ]

    async def _see_through(self, patience):
        forge, number = self._forge, next(self._numbers)
        title = f"{TITLE} {number}."
        opening = ["chat", "open_pull_request", {"title": title, "body": "x"}]
        work = [commits(f"change{number}.txt", "x"), opening, ["say", "Offered."]]
        self._plays[f"propose {number} "] = work
        self._team.coder.script(when=self._plays)
        await self._owner.mention(CODER, f"propose {number} please", self._team.coders_channel)

        pull = await _until(lambda: next((p for p in forge.pulls() if p["title"] == title), None))
        await asyncio.to_thread(forge.set_status, pull["commit"], "ci", "failure", "It is red.")
        await _until(lambda: forge.tip(pull["branch"]) != pull["commit"], patience)
        await asyncio.to_thread(forge.comment, pull["number"], "Rename it.")
        await _until(lambda: len(forge.comments(pull["number"])) > 1, patience)
        async with self._merging:
            try:
                await asyncio.to_thread(forge.merge, pull["number"])
            except AssertionError as refusal:
                if patience is None:
                    raise
                # A busy Gitea can answer "try again later" for over a minute, with no conflict.
                print(f"{title} stays open: {refusal}", file=sys.stderr)


async def _until(look, patience=None):
    began = time.monotonic()
    while not (found := await asyncio.to_thread(look)):
        if patience and time.monotonic() - began > patience:
            return None
        await asyncio.sleep(2)
    return found
