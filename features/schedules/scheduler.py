"""Scheduled prompts and the daily digest, which the service posts. A time is run once at most."""

import time
from collections.abc import Iterable
from datetime import datetime
from typing import NoReturn

import anyio
from cronsim import CronSim
from sqlalchemy import Connection

from ...bridge.service import Service
from ...chat import marks
from ...chat.threads import Thread
from ...common.logs import log
from ...common.units import HOUR
from ...ledger import outbox, schedules
from ...ledger.outbox import Post
from ...relay.channels import Channel, discover, find_channel
from ...relay.dialects import Dialect
from ...relay.errors import Refused
from ...relay.events import Draft, Kind, Tag
from ...relay.link import Link
from ...roster.loading import Roster
from ...roster.schema import ScheduleTable, TimedTable
from ...runner import launcher
from . import digest

LATE_S = 12 * HOUR
"""Of the times missed while we were down, the latest is run, unless it is older than this."""

_LOOK_EVERY_S = 5  # by the wall clock, so that a machine that has slept finds out
_DIGEST = "@digest"


def entries_of(roster: Roster) -> dict[str, TimedTable]:
    file = roster.file
    return {**file.schedules, **({_DIGEST: file.digest} if file.digest else {})}


def last_due(entry: TimedTable, now: float) -> float:
    times = CronSim(entry.cron, datetime.fromtimestamp(int(now) + 1, entry.timezone), reverse=True)
    return next((each.timestamp() for each in times), 0)


async def keep_time(service: Service, link: Link) -> NoReturn:
    roster, channels = service.roster, dict[str, Channel]()
    while True:
        for name, entry in entries_of(roster).items():
            now, checked = time.time(), await service.ledger.read(schedules.checked_at, name)
            if checked is None:
                await service.ledger.write(schedules.note, name, now)
            elif checked < last_due(entry, now):
                try:
                    channels = await discover(link, roster.channels, channels.values())
                except Refused:
                    break
                await service.ledger.write(
                    _run, service, link.dialect, channels.values(), name, now
                )
                service.posts_waiting.ring()
        await anyio.sleep(_LOOK_EVERY_S)


def _run(
    db: Connection,
    service: Service,
    dialect: Dialect,
    channels: Iterable[Channel],
    name: str,
    now: float,
) -> None:
    roster = service.roster
    entry = entries_of(roster)[name]
    channel = find_channel(channels, entry.channel)
    agents = roster.team.named([entry.agent]) if isinstance(entry, ScheduleTable) else []
    problem = None
    if now - last_due(entry, now) > LATE_S:
        problem = "its time is long past"
    elif any(schedules.is_still_open(db, name, agent.pubkey) for agent in agents):
        problem = "its last run is still open"
    if problem or channel is None:
        log.warning(
            "schedule.skipped", name=name, problem=problem or "the service is not in its channel"
        )
        schedules.note(db, name, now)
        return
    tags: tuple[Tag, ...]
    if isinstance(entry, ScheduleTable):
        text = f"{dialect.mention(agents[0].display_name, agents[0].pubkey)} {entry.text}"
        tags = (("h", channel.id), ("p", agents[0].pubkey), marks.schedule(name))
    else:
        text, tags = digest.write(db, roster, now), (("h", channel.id), *marks.notice("digest"))
    event = Draft(Kind.MESSAGE, tags, launcher.redactor_of(roster)(text)).sign(service.key, now)
    (post,) = outbox.add(db, [Post(event, Thread(channel.id, name).key, "notice")], now)
    schedules.note(db, name, now, post)
