"""When each fault comes. Three lanes run side by side, so that their faults overlap.

A lane goes in rounds, and each of its faults comes once in each round.
"""

import asyncio
import math
from collections import Counter
from functools import partial

from tests.support.tools import eventually

from .choosing import branch, in_rounds
from .lost_ledger import LedgerFaults
from .processes import ProcessFaults
from .surroundings import SurroundingFaults
from .team_changes import TeamChanges
from .wrong_time import TimeFaults

# The whole team needs longer to recover from these, the more agents it has.
CLOCK_GAP_S_PER_AGENT, LEDGER_GAP_S_PER_AGENT = 3, 9
# On a slow machine the next fault would come before the recovery, and the run would never end.
# So a gap also lasts until this many requests have been asked for each of its seconds.
REQUESTS_PER_GAP_S = 3
WEDGE_AFTER_REQUESTS = 1000


class Faults:
    def __init__(self, chooser, host, team, owner, ledger, jira, disk, wrong_for):
        self.counts = Counter()
        self.ledger = LedgerFaults(branch(chooser), host, ledger)
        self._chooser, self._team, self._owner = chooser, team, owner
        self._processes = processes = ProcessFaults(branch(chooser), host, owner)
        self._time = TimeFaults(branch(chooser), host, wrong_for)
        around = SurroundingFaults(branch(chooser), team.world.relay, jira, team.forge, disk)
        changes = TeamChanges(branch(chooser), host, team, owner)
        self._frequent = [
            processes.kill,
            processes.kill,
            processes.freeze,
            processes.kill_an_agent,
            processes.freeze_an_agent,
            around.restart_the_relay,
            around.lose_oks,
            around.kill_subscriptions,
            around.limit_the_rate,
            around.fail_queries,
            around.lose_jiras_reply,
            around.lose_the_forges_reply,
            around.fill_the_disk,
            changes.remove_an_agent_for_a_while,
            changes.remove_the_service_for_a_while,
            changes.lend_an_agent_to_a_new_channel,
            changes.pause_an_agent,
            changes.reload_the_roster,
            self.ledger.back_up,
            *([ledger.crash_and_recover] if team.standby_listens else []),
        ]

    async def run(self, requests):
        """Go on until that many have been asked, and each lane has had a round."""
        await eventually(self.ledger.back_up)
        rare = asyncio.create_task(self._rare(requests))
        await asyncio.gather(rare, self._overlapping(self._frequent, rare.done))

    async def _rare(self, requests):
        if requests > WEDGE_AFTER_REQUESTS and not self._team.standby_listens:
            await self._clocks_and_ledger(WEDGE_AFTER_REQUESTS)
            # Alone, since a restore would restart the bridge before the watchdog could.
            await self._start(self._processes.wedge)
        await self._clocks_and_ledger(requests)

    async def _clocks_and_ledger(self, requests):
        time, ledger, agents = self._time, self.ledger, len(self._team.puppets)
        of_time = [
            time.clock_briefly_fast,
            time.clock_briefly_slow,
            time.clock_fast_for_longer,
            time.clock_slow_for_longer,
            time.suspend,
        ]
        of_ledger = [
            ledger.restore_a_backup,
            ledger.delete_the_ledger,
            ledger.delete_the_ledger_in_use,
        ]
        await asyncio.gather(
            self._one_by_one(of_time, agents * CLOCK_GAP_S_PER_AGENT, requests),
            self._one_by_one(of_ledger, agents * LEDGER_GAP_S_PER_AGENT, requests),
        )

    async def _one_by_one(self, kinds, gap, requests):
        chooser = branch(self._chooser)
        for number, kind in enumerate(in_rounds(chooser, kinds)):
            if number >= len(kinds) and self._owner.is_through(requests):
                return
            seconds = gap * chooser.uniform(0.5, 1.5)
            enough = min(requests, self._owner.asked + seconds * REQUESTS_PER_GAP_S)
            await asyncio.sleep(seconds)
            await eventually(partial(self._owner.is_through, enough), math.inf)
            await self._start(kind)

    async def _overlapping(self, kinds, is_over):
        """Start one every two seconds, on average, unless the last of its kind is still on."""
        running, chooser = {}, branch(self._chooser)
        async with asyncio.TaskGroup() as tasks:
            for number, kind in enumerate(in_rounds(chooser, kinds)):
                if number >= len(kinds) and is_over():
                    return
                if kind not in running or running[kind].done():
                    running[kind] = tasks.create_task(self._start(kind))
                await asyncio.sleep(chooser.uniform(1, 3))

    async def _start(self, kind):
        self.counts[kind.__name__] += 1
        self._note(f"{kind.__name__} begins")
        await kind()
        self._note(f"{kind.__name__} ends")

    def _note(self, text):
        """Write among the processes' own lines, whose dates cannot be trusted."""
        with (self._team.world.folder / "processes.log").open("a") as log:
            log.write(f"CHAOS {text}\n")
