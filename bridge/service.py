"""beekeep's own identity on the relay, which alarms, schedules and the digest post as."""

import time
from collections.abc import Callable, Coroutine, Sequence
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
from .lease import Lease
from .posts.delivery import Outbox


class Service:
    def __init__(self, roster: Roster, ledger: Ledger) -> None:
        self.roster = roster
        self.ledger = ledger
        relay = Relay(roster.relay_url, roster.file.relay_dialect)
        self.connection = Connection(relay, roster.service.identity(), roster.file.relay_quota)
        self.key = self.connection.identity.key
        self.posts_waiting = Bell()

    async def run(
        self, jobs: Sequence[Job], beside: Sequence[Callable[[], Coroutine[None, None, None]]]
    ) -> NoReturn:
        """Run each job afresh on each new link, and those `beside` with a link or without."""

        async def while_up(link: Link) -> None:
            async with anyio.create_task_group() as running:
                for job in jobs:
                    running.start_soon(job, link)

        async def serve(ledger: Ledger) -> None:
            self.ledger = ledger
            async with anyio.create_task_group() as tasks:
                tasks.start_soon(self.connection.run, while_up)
                tasks.start_soon(Outbox(ledger, self.connection, self.posts_waiting).run)
                for job in beside:
                    tasks.start_soon(job)
                while True:
                    before = time.time() - self.roster.file.retention
                    await ledger.write(incidents.prune, self.key.pubkey, before)
                    await anyio.sleep(HOUR)

        await Lease.of_key(self.roster, self.ledger, "the service", self.key.pubkey).keep(serve)
