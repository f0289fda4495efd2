"""Runs the alarms: the webhook's route, and the rounds of posting."""

import time
from contextlib import suppress
from typing import NoReturn

import anyio

from ...bridge.service import Service
from ...common.logs import log
from ...common.waiting import Bell
from ...ledger import incidents
from ...ledger.database import Ledger
from ...ledger.incidents import Incident
from ...relay import history
from ...relay.channels import discover
from ...relay.errors import RelayError
from ...relay.events import MESSAGE_KINDS, Event, Kind
from ...relay.link import Link
from ...roster.schema import AlarmsTable
from ...runner import launcher
from . import fallback, webhook
from .posting import IncidentPoster, thread_key

GATHER_S = 2.5
"""How long a first alarm waits for others to join it, and the least time between two rounds."""

_IDLE_S = 5  # between looks at flaps and reminders


class Alarms:
    def __init__(self, service: Service, rules: AlarmsTable) -> None:
        roster, ledger = service.roster, service.ledger
        assert roster.alarm_token is not None
        self._roster = roster
        self._rules = rules
        self._service = service
        self._connection = service.connection
        self._posts_waiting = service.posts_waiting
        self._poster = IncidentPoster(rules, roster.team, service.key)
        self._fallback_url = roster.fallback.read_url() if roster.fallback else None
        self._arrived, self._for_fallback = Bell(), Bell()
        token, redact = roster.alarm_token.read_token(), launcher.redactor_of(roster)
        self.route = webhook.route(
            rules, token, ledger, redact, [self._arrived, self._for_fallback]
        )

    @property
    def _ledger(self) -> Ledger:
        """The webhook stores alarms on a standby too. All else goes through the service's lease."""
        return self._service.ledger

    async def keep_falling_back(self) -> None:
        if url := self._fallback_url:
            await fallback.keep_telling(
                url, self._ledger, lambda: bool(self._connection.current), self._for_fallback
            )

    async def keep_posting(self, link: Link) -> NoReturn:
        is_shared = bool(self._roster.file.database)  # so a standby may have stored one
        await self._ledger.read(self._poster.resume, time.time())
        while True:
            unfinished = await self._ledger.read(incidents.unfinished)
            if opened := [each.opened_at for each in unfinished if each.root_post is None]:
                # One that came just before this round has its full time too.
                await anyio.sleep(max(0, GATHER_S - abs(time.time() - max(opened))))
                known = self._poster.channels.values()
                self._poster.channels = await discover(link, self._roster.channels, known)
            if has_news := any(incident.has_news for incident in unfinished):
                for channel in await self._ledger.write(
                    self._poster.announce, link.dialect, time.time()
                ):
                    log.error(
                        "alarm.waiting",
                        problem="the service is not in its channel",
                        channel=channel,
                    )
                self._posts_waiting.ring()
            for incident in unfinished:
                with suppress(RelayError):  # the next round asks again
                    await self._remind_if_due(link, incident)
            await self._arrived.wait(
                0 if has_news else _IDLE_S if unfinished or is_shared else None
            )
            await anyio.sleep(GATHER_S)

    async def _remind_if_due(self, link: Link, incident: Incident) -> None:
        waited = time.time() - (incident.announced_at or time.time())
        if not incident.needs_reminder or waited < self._rules.remind_after:
            return
        state, root = await self._ledger.read(incidents.root_of, incident) or ("pending", None)
        if root is None or state == "pending":
            return
        taken_up = await self._is_taken_up(link, incident, root)
        if taken_up or state == "refused":
            await self._ledger.write(incidents.change_incident, incident.id, needs_reminder=False)
        elif taken_up is not None:
            await self._ledger.write(self._poster.remind, link.dialect, incident, root, time.time())
            self._posts_waiting.ring()

    async def _is_taken_up(self, link: Link, incident: Incident, root: Event) -> bool | None:
        """Say whether someone on call has reacted or replied, or None if there is no telling."""
        channel, on_call = root.values("h")[0], [person.pubkey for person in self._poster.on_call]
        posts = await self._ledger.read(incidents.posts_in, thread_key(incident, channel))
        theirs = {"kinds": [*MESSAGE_KINDS, Kind.REACTION], "authors": on_call}
        page = await history.read(link, channel, {**theirs, "#e": posts}, {**theirs, "#q": posts})
        if any(event.pubkey in on_call for event in page.events):
            return True
        return False if page.certain else None
