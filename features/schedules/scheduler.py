"""Scheduled prompts and the daily digest, which the service posts. A time is run once at most."""

from datetime import datetime
from typing import NoReturn

from cronsim import CronSim
from sqlalchemy import Connection as Transaction

from ...chat import marks
from ...chat.threads import Thread
from ...common import clock, steady_clock
from ...common.logs import log
from ...common.redaction import Redactor
from ...common.units import HOUR
from ...ledger import outbox, schedules
from ...ledger.database import Ledger
from ...ledger.outbox import Post
from ...relay.channels import Channel, discover, find_channel
from ...relay.connection import Connection
from ...relay.errors import RelayError
from ...relay.events import Draft, Kind, Tag
from ...relay.link import Link
from ...roster.handle import RosterHandle
from ...roster.loading import Roster
from ...roster.schema import ScheduleTable, TimedTable
from . import digest

LATE_S = 12 * HOUR
"""Of the times missed while we were down, the latest is run, unless it is older than this."""

_LOOK_EVERY_S = 5  # rather than one long sleep, which a suspended machine would overrun
_ABSENT_RETRY_S = 60
_DIGEST = "@digest"


def entries_of(roster: Roster) -> dict[str, TimedTable]:
    file = roster.file
    return {**file.schedules, **({_DIGEST: file.digest} if file.digest else {})}


def last_due(entry: TimedTable, now: float) -> float:
    times = CronSim(entry.cron, datetime.fromtimestamp(int(now) + 1, entry.timezone), reverse=True)
    return next((each.timestamp() for each in times), 0)


async def keep_time(handle: RosterHandle, ledger: Ledger, connection: Connection) -> NoReturn:
    channels: dict[str, Channel] = {}
    retry_at: dict[str, float] = {}
    while True:
        link, roster = await connection.link(), handle.current
        for name, entry in entries_of(roster).items():
            checked = await ledger.read(schedules.checked_at, name)
            now = steady_clock.earliest()
            if checked is None:
                await ledger.write(schedules.note, name, steady_clock.latest())
            elif checked > steady_clock.latest() + _LOOK_EVERY_S:
                # The clock has gone back. A time that the relay shows as run is not posted again.
                await ledger.write(schedules.note, name, now - steady_clock.SETTLE_S)
            elif checked < last_due(entry, now) and clock.monotonic() >= retry_at.get(name, 0):
                try:
                    channels = await discover(link, roster.channels, channels.values())
                except RelayError:
                    break
                if channel := find_channel(channels.values(), entry.channel):
                    await ledger.write(_run, roster, link, handle.redact, channel, name, now)
                else:
                    problem = "the service is not in its channel"
                    log.warning("schedule.delayed", name=name, problem=problem)
                    retry_at[name] = clock.monotonic() + _ABSENT_RETRY_S
        await clock.sleep(_LOOK_EVERY_S)


def _run(
    db: Transaction,
    roster: Roster,
    link: Link,
    redact: Redactor,
    channel: Channel,
    name: str,
    now: float,
) -> None:
    entry, dialect = entries_of(roster)[name], link.dialect
    agents = roster.team.named([entry.agent]) if isinstance(entry, ScheduleTable) else []
    due = last_due(entry, now)
    problem = None
    if now - due > LATE_S:
        problem = "its time is long past"
    elif any(schedules.is_still_open(db, name, agent.pubkey) for agent in agents):
        problem = "its last run is still open"
    if problem:
        log.warning("schedule.skipped", name=name, problem=problem)
        schedules.note(db, name, now)
        return
    tags: tuple[Tag, ...]
    if isinstance(entry, ScheduleTable):
        text = f"{dialect.mention(agents[0].display_name, agents[0].pubkey)} {entry.text}"
        tags = (("h", channel.id), ("p", agents[0].pubkey), marks.schedule(name))
    else:
        text, tags = (
            digest.write(db, roster, now),
            (("h", channel.id), *marks.notice(digest.NOTICE_REASON)),
        )
    tags += (marks.once(f"schedule/{name}/{int(due)}", due),)
    event = Draft(Kind.MESSAGE, tags, redact(text)).sign(link.identity.key, clock.now())
    (post,) = outbox.add(db, [Post(event, Thread(channel.id, name).key, "notice")], now)
    schedules.note(db, name, now, post)
