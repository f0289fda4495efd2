"""What an owner does to a working team: changes its channels and its roster, and pauses it."""

import itertools

from .choosing import a_while, in_rounds

RELOADED = (0, 1)
"""1 says that some process did not answer, which is to be expected here."""


class TeamChanges:
    def __init__(self, chooser, host, team, owner):
        self._chooser, self._host, self._team, self._owner = chooser, host, team, owner
        self._world, self._names = team.world, in_rounds(chooser, list(team.channels))
        self._numbers = itertools.count()

    async def remove_an_agent_for_a_while(self):
        name = next(self._names)
        await self._remove_for_a_while(self._team.channels[name], self._world.pubkey(name))

    async def remove_the_service_for_a_while(self):
        await self._remove_for_a_while(self._team.channels[next(self._names)], self._team.service)

    async def lend_an_agent_to_a_new_channel(self):
        """It is asked there, and then removed for good, perhaps before it has answered."""
        pubkey = self._world.pubkey(name := next(self._names))
        channel = await self._owner.manage("create_channel", f"side{next(self._numbers)}")
        await self._owner.manage("add", channel, pubkey)
        for word in ("plain", "midway", "plain"):
            await a_while(self._chooser, 3)
            await self._owner.ask(name, word, channel=channel)
        await self._owner.manage("remove", channel, pubkey)

    async def pause_an_agent(self):
        await self._owner.command(name := next(self._names), "!pause")
        await a_while(self._chooser, 8)
        await self._owner.command(name, "!resume")

    async def reload_the_roster(self):
        """Add a person, change a limit, and give one agent settings that need new sessions."""
        table, number = self._world.table, next(self._numbers)
        self._world.person(f"guest{number}")
        table["limits"]["sessions"] = self._chooser.randint(3, 5)
        table["agents"][next(self._names)]["env"] = {"EDITION": str(number)}
        self._team.write_rosters()
        for roster in self._team.rosters:
            if (status := await self._host.command(*roster, "reload")) not in RELOADED:
                self._host.problems.append(f"`reload` exited with {status}")

    async def _remove_for_a_while(self, channel, pubkey):
        await self._owner.manage("remove", channel, pubkey)
        await a_while(self._chooser, 12)
        await self._owner.manage("add", channel, pubkey)
