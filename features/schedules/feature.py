"""The hooks of schedules and the digest."""

from collections.abc import Iterable

from ...bridge.feature_hooks import Feature, RequiredChannel
from ...ledger.database import Ledger
from ...relay.connection import Connection
from ...roster.handle import RosterHandle
from ...roster.loading import Agent, Roster
from ...roster.schema import ScheduleTable
from . import scheduler


class Schedules(Feature):
    async def posting_task(
        self, handle: RosterHandle, ledger: Ledger, connection: Connection
    ) -> None:
        await scheduler.keep_time(handle, ledger, connection)

    def required_channels(self, roster: Roster, agent: Agent | None) -> Iterable[RequiredChannel]:
        for entry in scheduler.entries_of(roster).values():
            is_for = isinstance(entry, ScheduleTable) and agent in roster.select([entry.agent])
            if agent is None or is_for:
                yield RequiredChannel(entry.channel, "where a schedule posts")


FEATURE = Schedules()
