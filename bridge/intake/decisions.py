"""Decides once whether each message is a request, and stores that before anything else."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from sqlalchemy import Connection

from ...chat import marks, threads
from ...chat.addressing import Addressee, Verdict
from ...chat.commands import command_in
from ...chat.follow_ups import NOBODY, meant_for, partners_after
from ...chat.marks import NoticeReason
from ...chat.threads import Thread
from ...common import clock
from ...common.logs import log
from ...common.text import digest
from ...common.units import DAY
from ...ledger import agents, outbox, requests, sightings
from ...ledger.sightings import Sighting
from ...relay.channels import Channel
from ...relay.events import CHANGE_KINDS, Event, Kind, is_hex
from ...relay.link import Link
from ...roster.loading import Roster
from .. import handoffs
from ..approvals import agent_questions
from ..control import chat_commands
from ..posts import notices
from ..posts.replier import Author
from ..runtime import AgentRuntime
from . import edits

REFUSALS_PER_DAY = 20
"""Anyone can make new keys. Without a cap, refusing each would use up the agent's relay quota."""


@dataclass(frozen=True)
class _Found:
    event: Event
    thread: Thread | None
    """None for an edit or a deletion."""
    original: Event | None = None


class Intake:
    """Finds the thread of each event that the listener brings, and stores the decision on it."""

    def __init__(
        self, runtime: AgentRuntime, first_start: int, on_nudge: Callable[[], None]
    ) -> None:
        self._on_nudge = on_nudge
        self._runtime = runtime
        self._first_start = first_start

    async def take(
        self, link: Link, channel: Channel, events: Sequence[Event], flags: Sequence[Event] = ()
    ) -> None:
        """Store the events. One that was seen before changes nothing.

        `flags` are the agent's own reactions. A 🏁 among them shows that a request has ended.
        """
        runtime, table = self._runtime, self._runtime.agent.table
        found: dict[str, _Found] = {}
        for event in events:
            await self._locate(link, channel, event, found)
        me = Addressee(
            runtime.pubkey,
            table.respond_to,
            table.listen,
            self._first_start,
            runtime.roster.team,
            link.dialect,
        )
        author, everything = runtime.author, list(found.values())
        fresh = await runtime.ledger.write(
            _store, author, runtime.roster, me, channel, everything, flags, clock.now()
        )
        for seen in fresh:
            fields = {"agent": author.name, "event_id": seen.event.id, "verdict": str(seen.verdict)}
            if seen.verdict.is_request:
                log.info("request.stored", **fields)
                eyes = link.dialect.reaction(channel.id, seen.event, marks.SEEN)
                runtime.connection.decorate(eyes)
            elif _nudged(author, seen.event):
                log.warning("request.nudged", **fields)
                self._on_nudge()
            elif seen.verdict is Verdict.AUTHOR_NOT_ALLOWED:
                log.warning("request.refused", **fields, author=seen.event.pubkey)

    async def _locate(
        self, link: Link, channel: Channel, event: Event, found: dict[str, _Found]
    ) -> None:
        """Add an event to `found`, after any message that it refers to and we have not seen."""
        runtime = self._runtime

        async def known(event_id: str) -> str | None:
            if earlier := found.get(event_id):
                return earlier.thread.key if earlier.thread else None
            return await runtime.ledger.read(sightings.thread_of, runtime.pubkey, event_id)

        original, nudged = None, _nudged(runtime.author, event)
        wanted = event.value("e") if event.kind == Kind.EDIT else nudged
        if is_hex(wanted) and not (nudged and await known(nudged)):
            original = await threads.fetch(link, channel.id, wanted)
            if original and original.id not in found:
                await self._locate(link, channel, original, found)
        if event.kind in CHANGE_KINDS:
            found[event.id] = _Found(event, None, original)
            return
        thread, ancestors = await threads.find_thread(link, channel, event, known)
        for each in (*reversed(ancestors), event):
            found[each.id] = _Found(each, thread)


def _store(
    db: Connection,
    author: Author,
    roster: Roster,
    me: Addressee,
    channel: Channel,
    found: Sequence[_Found],
    flags: Sequence[Event],
    now: float,
) -> list[Sighting]:
    """Return the sightings that are new."""
    # A pruned request can be fetched again as the parent of a reply. It must count as history.
    if standing := agents.standing(db, me.pubkey):
        me = replace(me, first_start=standing.history_start)
    fresh = []
    for each in found:
        seen = _decide(db, me, channel, each, now)
        if not sightings.record(db, me.pubkey, seen, now):
            continue
        fresh.append(seen)
        if each.thread:
            _act_on(db, author, roster, me, seen, each.thread, now)
        elif each.original:
            fresh += edits.apply_edit(db, author, me, channel, each.original, each.event, now)
        else:
            edits.apply_deletion(db, author, me, each.event, now)
    own = [e for e in (*flags, *(seen.event for seen in fresh)) if e.pubkey == me.pubkey]
    # The relay may show endings that the ledger lacks, as after restoring a backup.
    if closed := {id_ for event in own for id_ in marks.marks_of(event, me.team).closes}:
        requests.close_unposted(
            db, me.pubkey, closed, "found", "the relay already shows its ending", now
        )
    return fresh


def _decide(db: Connection, me: Addressee, channel: Channel, found: _Found, now: float) -> Sighting:
    event, thread = found.event, found.thread
    if thread is None:
        place = sightings.thread_of(db, me.pubkey, event.value("e") or "")
        return Sighting(event, place or "", Verdict.CHANGE, from_person=False)
    command = command_in(event, me.team, me.dialect)
    if earlier := sightings.by_anyone(db, event.id):
        whom = earlier[1]
    else:
        whom = _meant_for(db, me, event, thread)
        if command and command.verb == "continue":
            whom = requests.last_halted(db, thread.key) or whom
        if not command:
            sightings.set_partners(db, thread.key, partners_after(event, me.team, me.dialect), now)
    # A person's message resets the count of agent hops, but a command such as `!stop` must not.
    from_person = me.team.is_a("person", event.pubkey) and not command
    return Sighting(event, thread.key, me.judge(event, channel, whom), from_person, whom)


def _meant_for(db: Connection, me: Addressee, event: Event, thread: Thread) -> str:
    if thread.root in (None, event.id) or not me.team.is_a("person", event.pubkey):
        return NOBODY
    parent = me.dialect.lineage(event).parent
    above = sightings.by_anyone(db, parent) if parent and parent != thread.root else None
    partner = sightings.partner(db, thread.key, event.pubkey)
    return meant_for(event, above[0] if above else None, partner, me.team, me.dialect)


def _act_on(
    db: Connection,
    author: Author,
    roster: Roster,
    me: Addressee,
    seen: Sighting,
    thread: Thread,
    now: float,
) -> None:
    event = seen.event
    is_recent = now - event.created_at <= roster.agents[author.name].limits.catch_up
    if event.created_at >= me.first_start:
        handoffs.observe(db, author, roster, event, thread, now)
    if seen.verdict.is_request:
        requests.add(db, me.pubkey, seen, now)
        agent_questions.take_reply(db, author.replying(thread, [event]), now)
    elif nudged := _nudged(author, event):
        requests.revive(db, me.pubkey, nudged, now)
    elif seen.verdict is Verdict.COMMAND and is_recent:
        chat_commands.carry_out(db, roster, author.replying(thread, [event]), now)
    elif seen.verdict is Verdict.AUTHOR_NOT_ALLOWED and not me.team.is_ours(event.pubkey):
        prefix = f"refused/{me.pubkey}/"
        if is_recent and outbox.count_once(db, prefix, now - DAY) < REFUSALS_PER_DAY:
            text, workflow = (
                notices.refused(author.name, me.respond_to),
                me.dialect.workflow(event),
            )
            once = prefix + (digest(workflow.owner) if workflow else event.pubkey)
            outbox.add(
                db,
                author.replying(thread, [event]).notice(NoticeReason.REFUSED, text, once=once),
                now,
            )


def _nudged(author: Author, event: Event) -> str | None:
    """If this is the watchdog's nudge for the agent, return the request that it is about."""
    for_us = author.pubkey in event.values("p")
    return marks.marks_of(event, author.team).nudges if for_us else None
