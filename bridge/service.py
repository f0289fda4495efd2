"""beekeep's own identity on the relay, which alarms, schedules and the digest post as."""

import time
from collections.abc import Sequence
from typing import NoReturn

import anyio

from ..common.units import HOUR
from ..common.waiting import Bell
from ..ledger import incidents
from ..ledger.database import Ledger
from ..relay.connection import Connection, Job
from ..relay.detection import Relay
from ..relay.link import Link
from ..roster.loading import Roster
from . import claims
from .outbox import Outbox


class Service:
    def __init__(self, roster: Roster, ledger: Ledger) -> None:
        self.roster = roster
        self.ledger = ledger
        relay = Relay(roster.relay_url, roster.file.relay_dialect)
        self.connection = Connection(relay, roster.service.identity(), roster.file.relay_quota)
        self.key = self.connection.identity.key
        self.posts_waiting = Bell()

    async def run(self, jobs: Sequence[Job]) -> NoReturn:
        """Run each job afresh on each new link."""

        async def while_up(link: Link) -> None:
            async with anyio.create_task_group() as running:
                for job in jobs:
                    running.start_soon(job, link)

        me = self.key.pubkey
        async with (
            claims.serving(self.roster, "the service", me),
            anyio.create_task_group() as tasks,
        ):
            tasks.start_soon(self.connection.run, while_up)
            tasks.start_soon(Outbox(self.ledger, self.connection, self.posts_waiting).run)
            while True:
                await self.ledger.write(
                    incidents.prune, me, time.time() - self.roster.file.retention
                )
                await anyio.sleep(HOUR)
        raise AssertionError("unreachable")
