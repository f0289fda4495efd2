"""Judges each message once, and stores the verdict and any request before anything else happens."""

import time
from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import Connection

from ..chat import marks, threads
from ..chat.addressing import Addressee, Verdict, judge
from ..common.logs import log
from ..ledger import agents, requests, sightings
from ..ledger.sightings import Sighting
from ..relay.channels import Channel
from ..relay.events import Event
from ..relay.link import Link
from .seat import Seat


class Intake:
    def __init__(self, seat: Seat, first_start: int) -> None:
        self._seat = seat
        self._me = Addressee(seat.pubkey, seat.agent.table.respond_to, first_start)

    async def take(
        self, link: Link, channel: Channel, events: Sequence[Event], flags: Sequence[Event] = ()
    ) -> list[Sighting]:
        """Return the sightings that are new. Seeing an event again changes nothing.

        `flags` are the agent's own reactions, which may show that it has ended some of these.
        """
        seat = self._seat
        found: dict[str, Sighting] = {}
        for event in events:
            await self._sight(link, channel, event, found)
        fresh = await seat.ledger.write(_store, seat, list(found.values()), flags, time.time())
        for seen in fresh:
            fields = {"agent": seat.name, "event_id": seen.event.id, "verdict": str(seen.verdict)}
            if seen.verdict.is_request:
                log.info("request.stored", **fields)
                seat.connection.decorate(link.dialect.reaction(channel.id, seen.event, marks.SEEN))
                seat.work_waiting.ring()
            elif _nudged(seat, seen.event):
                log.warning("request.nudged", **fields)
                for bell in (seat.look_again, seat.work_waiting, seat.posts_waiting):
                    bell.ring()
            elif seen.verdict is Verdict.AUTHOR_NOT_ALLOWED:
                log.warning("request.refused", **fields, author=seen.event.pubkey)
        return fresh

    async def _sight(
        self, link: Link, channel: Channel, event: Event, found: dict[str, Sighting]
    ) -> None:
        seat, team = self._seat, self._seat.roster.team

        async def known(event_id: str) -> str | None:
            if event_id in found:
                return found[event_id].thread
            return await seat.ledger.read(sightings.thread_of, seat.pubkey, event_id)

        nudged = _nudged(seat, event)
        if nudged and not await known(nudged):
            missed = await threads.fetch(link, channel.id, nudged)
            if missed:
                await self._sight(link, channel, missed, found)
        thread, ancestors = await threads.find_thread(link, channel, event, known)
        for each in (*reversed(ancestors), event):
            verdict = judge(each, channel, self._me, team)
            found[each.id] = Sighting(each, thread.key, verdict, team.is_a("person", each.pubkey))


def _store(
    db: Connection, seat: Seat, found: Sequence[Sighting], flags: Sequence[Event], now: float
) -> list[Sighting]:
    me, team = seat.pubkey, seat.roster.team
    if any(seen.verdict.is_request for seen in found) and (standing := agents.standing(db, me)):
        # Pruning moves the start, and a forgotten request can come back as a reply's ancestor.
        found = [_within(seen, standing.history_start) for seen in found]
    fresh = [seen for seen in found if sightings.record(db, me, seen, now)]
    for seen in fresh:
        if seen.verdict.is_request:
            requests.add(db, me, seen, now)
        elif nudged := _nudged(seat, seen.event):
            requests.revive(db, me, nudged, now)
    own = [event for event in (*flags, *(seen.event for seen in fresh)) if event.pubkey == me]
    for event in own:
        if closes := marks.marks_of(event, team).closes:
            requests.found_closed(db, me, closes, now)
    return fresh


def _within(seen: Sighting, history_start: int) -> Sighting:
    is_early = seen.verdict.is_request and seen.event.created_at < history_start
    return replace(seen, verdict=Verdict.BEFORE_FIRST_START) if is_early else seen


def _nudged(seat: Seat, event: Event) -> str | None:
    for_us = seat.pubkey in event.values("p")
    return marks.marks_of(event, seat.roster.team).nudges if for_us else None
