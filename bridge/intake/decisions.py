"""Decides once whether each message is a request, and stores that before anything else."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from sqlalchemy import Connection

from ...chat import marks, threads
from ...chat.addressing import Addressee, Verdict
from ...chat.commands import command_in
from ...chat.follow_ups import NOBODY, meant_for, partners_after
from ...chat.group_dms import as_addressed, follow_up_thread
from ...chat.marks import NoticeReason
from ...chat.threads import Thread
from ...common import clock, steady_clock
from ...common.logs import log
from ...common.text import digest
from ...common.units import DAY
from ...ledger import agents, outbox, requests, sightings
from ...ledger.agents import Standing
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
from . import cursors, edits
from .lost_ledger import EarlierService, Search

REFUSALS_PER_DAY = 20
"""Anyone can make new keys. Without a cap, refusing each would use up the agent's relay quota."""


@dataclass(frozen=True)
class _Found:
    event: Event
    thread: Thread | None
    """None for an edit or a deletion."""
    original: Event | None = None
    """The message that it edits or nudges about, if that matters."""


@dataclass(frozen=True)
class _Batch:
    """Events of one channel that are decided together."""

    channel: Channel
    found: Sequence[_Found]
    own: Sequence[Event]
    earlier: EarlierService | None
    latest_now: float
    """The present, or later if the clock has just jumped back."""


class Intake:
    """Finds the thread of each event that the listener brings, and stores the decision on it."""

    def __init__(
        self,
        runtime: AgentRuntime,
        link: Link,
        earlier: Search,
        on_requests: Callable[[str, list[Event]], None],
        on_nudge: Callable[[], None],
    ) -> None:
        self._earlier = earlier
        self._runtime = runtime
        self._link = link
        self._on_requests = on_requests
        self._on_nudge = on_nudge

    async def take(
        self, channel: Channel, events: Sequence[Event], own: Sequence[Event] = ()
    ) -> None:
        """Store the events. One that was seen before changes nothing.

        `own` are events of the agent's that are not stored, but may show that a request has ended.
        """
        runtime, author = self._runtime, self._runtime.author
        found: dict[str, _Found] = {}
        for event in handoffs.before_their_endings(events, author.team):
            await self._locate(channel, event, found)
        earlier = self._earlier.found
        batch = _Batch(channel, list(found.values()), own, earlier, steady_clock.latest())
        write = runtime.ledger.write_quickly if len(found) == 1 else runtime.ledger.write
        fresh, opened = await write(
            _store, author, runtime.roster, self._addressee, batch, clock.now()
        )
        for seen in fresh:
            fields = {"agent": author.name, "event_id": seen.event.id, "verdict": str(seen.verdict)}
            if seen.verdict.is_request:
                log.info("request.stored", **fields)
            elif _nudged(author, seen.event):
                log.warning("request.nudged", **fields)
                self._on_nudge()
            elif seen.verdict is Verdict.AUTHOR_NOT_ALLOWED:
                log.warning("request.refused", **fields, author=seen.event.pubkey)
        self._on_requests(channel.id, opened)

    @property
    def _addressee(self) -> Addressee:
        """Its history has no start yet: the transaction reads that from the ledger."""
        runtime, table = self._runtime, self._runtime.agent.table
        team, dialect = runtime.roster.team, self._link.dialect
        return Addressee(runtime.pubkey, table.respond_to, table.listen, 0, team, dialect)

    async def _locate(self, channel: Channel, event: Event, found: dict[str, _Found]) -> None:
        """Add an event to `found`, after any message that it refers to and we have not seen."""
        runtime = self._runtime

        async def known(event_id: str) -> str | None:
            if earlier := found.get(event_id):
                return earlier.thread.key if earlier.thread else None
            return await runtime.ledger.glance(sightings.thread_of, runtime.pubkey, event_id)

        original = await self._original_of(channel, event, found)
        if original and not await known(original.id):
            await self._locate(channel, original, found)
        if event.kind in CHANGE_KINDS:
            found[event.id] = _Found(event, None, original)
            return
        thread, ancestors = await threads.find_thread(self._link, channel, event, known)
        team, dialect = runtime.roster.team, self._link.dialect
        for ancestor in reversed(ancestors):
            found[ancestor.id] = _Found(ancestor, thread)
        found[event.id] = _Found(as_addressed(event, channel, team, dialect), thread, original)

    async def _original_of(
        self, channel: Channel, event: Event, found: dict[str, _Found]
    ) -> Event | None:
        """Ask the relay only where the answer could make a request, since anyone can edit."""
        runtime, nudged = self._runtime, _nudged(self._runtime.author, event)
        target = event.value("e") if event.kind == Kind.EDIT else nudged
        if not is_hex(target):
            return None
        if target in found:
            return found[target].event
        if stored := await runtime.ledger.read(requests.find, runtime.pubkey, target):
            return stored[0]
        me = self._addressee
        may_ask = await runtime.ledger.read(edits.may_add_mention, me, channel, event)
        return await threads.fetch(self._link, channel.id, target) if nudged or may_ask else None


def _store(
    db: Connection, author: Author, roster: Roster, me: Addressee, batch: _Batch, now: float
) -> tuple[list[Sighting], list[Event]]:
    """Return the sightings that are new, and the requests among them that are still open."""
    standing = agents.standing(db, me.pubkey)
    assert standing is not None
    # The relay may show what the ledger lacks, as after restoring a backup.
    events = [*batch.own, *(each.event for each in batch.found)]
    answered = _commands_answered(events, roster)
    fresh = []
    for each in batch.found:
        # A pruned request can be fetched again as the parent of a reply. It must count as history.
        date = each.event.created_at
        start = cursors.history_start(standing.history_start, date, batch.latest_now)
        me = replace(me, first_start=start)
        seen = _decide(db, me, batch.channel, each, now)
        if seen.verdict is Verdict.BEFORE_FIRST_START and _is_owed_an_answer(
            db, author, roster, batch.earlier, each.event
        ):
            seen = _whatever_its_date(me, batch.channel, seen) or seen
        if not sightings.record(db, me.pubkey, seen, now):
            continue
        fresh.append(seen)
        if each.thread and each.original:
            fresh += _take_up(db, me, batch.channel, each.original, standing, now)
        if each.thread and each.event.id not in answered:
            _act_on(db, author, roster, me, seen, each.thread, now)
        elif seen.verdict is Verdict.COMMAND:
            chat_commands.recall(db, author, each.event)
        elif each.original and not each.thread:
            fresh += edits.apply_edit(db, author, me, batch.channel, each.original, each.event, now)
        elif not each.thread:
            edits.apply_deletion(db, author, me, each.event, now)
    own = (event for event in events if event.pubkey == me.pubkey)
    ended = {id_ for event in own for id_ in marks.marks_of(event, me.team).closes}
    requests.close_unposted(
        db, me.pubkey, ended, "found", "the relay already shows its ending", now
    )
    for seen in (each for each in fresh if each.verdict is Verdict.OWN_MESSAGE):
        _note_as_sent(db, author, seen)
    return fresh, [s.event for s in fresh if s.verdict.is_request and s.event.id not in ended]


def _note_as_sent(db: Connection, author: Author, seen: Sighting) -> None:
    """Store a message of an unfinished turn that the ledger lacks, so that it is not sent again."""
    during = marks.marks_of(seen.event, author.team).sent_during
    stored = filter(None, (requests.find(db, author.pubkey, id_) for id_ in during))
    if any(state in requests.OPEN for _, state in stored) and not any(
        known.draft == seen.event.draft for known in outbox.events_in(db, seen.thread)
    ):
        outbox.add_delivered(db, outbox.Post(seen.event, seen.thread, "message"))


def _commands_answered(events: Sequence[Event], roster: Roster) -> set[str]:
    """Return the chat commands to which an agent on this ledger has replied among these events."""
    replies = (e for e in events if (marks.TAG, "notice", NoticeReason.COMMAND) in e.tags)
    return {
        command
        for reply in replies
        if any(
            a.slot.is_here and roster.pubkey_of(a) == reply.pubkey for a in roster.agents.values()
        )
        for command in marks.marks_of(reply, roster.team).sent_during
    }


def _is_owed_an_answer(
    db: Connection, author: Author, roster: Roster, earlier: EarlierService | None, event: Event
) -> bool:
    """Say whether a message counts, although it is dated before the agent's first start."""
    if earlier and earlier.covers(event) and _is_recent(author, roster, event):
        return True
    return handoffs.is_awaited(db, author, event)  # the taker's clock may be slow


def _whatever_its_date(me: Addressee, channel: Channel, seen: Sighting) -> Sighting | None:
    """If only its date kept a message from being a request or a command, return it as one."""
    if seen.verdict is not Verdict.BEFORE_FIRST_START:
        return None
    verdict = replace(me, first_start=0).judge(seen.event, channel, seen.meant_for)
    counts = verdict.is_request or verdict is Verdict.COMMAND
    return replace(seen, verdict=verdict) if counts else None


def _take_up(
    db: Connection, me: Addressee, channel: Channel, nudged: Event, standing: Standing, now: float
) -> list[Sighting]:
    """Accept a request from before the ledger began, since the watchdog finds no ending for it."""
    verdict = sightings.verdict_on(db, me.pubkey, nudged.id)
    thread, by_anyone = (
        sightings.thread_of(db, me.pubkey, nudged.id),
        sightings.by_anyone(db, nudged.id),
    )
    if not (verdict and thread and by_anyone) or nudged.created_at < (standing.pruned_before or 0):
        return []
    from_person = me.team.is_a("person", nudged.pubkey)
    passed_over = Sighting(nudged, thread, verdict, from_person, by_anyone[1])
    seen = _whatever_its_date(me, channel, passed_over)
    if not (seen and seen.verdict.is_request):
        return []
    sightings.overrule(db, me.pubkey, seen)
    requests.add(db, me.pubkey, seen, now)
    return [seen]


def _decide(db: Connection, me: Addressee, channel: Channel, found: _Found, now: float) -> Sighting:
    event, thread = found.event, found.thread
    if thread is None:
        place = sightings.thread_of(db, me.pubkey, event.value("e") or "")
        return Sighting(event, place or "", Verdict.CHANGE, from_person=False)
    command = command_in(event, me.team, me.dialect)
    if earlier := sightings.by_anyone(db, event.id):
        whom = earlier[1]
    else:
        talk = follow_up_thread(event, thread, channel, me.team, me.dialect)
        whom = _meant_for(db, me, event, talk)
        if command and command.verb == "continue":
            whom = requests.last_halted(db, thread.key) or whom
        if not command:
            sightings.set_partners(db, talk.key, partners_after(event, me.team, me.dialect), now)
    # A person's message resets the count of agent hops, but a command such as `!stop` must not.
    from_person = me.team.is_a("person", event.pubkey) and not command
    return Sighting(event, thread.key, me.judge(event, channel, whom), from_person, whom)


def _meant_for(db: Connection, me: Addressee, event: Event, thread: Thread) -> str:
    if thread.root == event.id or not me.team.is_a("person", event.pubkey):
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
    is_recent = _is_recent(author, roster, event)
    handoffs.record_ended(db, author, event, now)  # it may have an earlier date than its hand-off
    if event.created_at >= me.first_start:
        handoffs.record_made(db, roster, event, thread, now)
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


def _is_recent(author: Author, roster: Roster, event: Event) -> bool:
    """A clock that has just jumped forward makes nothing old."""
    return steady_clock.earliest() - event.created_at <= roster.agents[author.name].limits.catch_up


def _nudged(author: Author, event: Event) -> str | None:
    """If this is the watchdog's nudge for the agent, return the request that it is about."""
    for_us = author.pubkey in event.values("p")
    return marks.marks_of(event, author.team).nudges if for_us else None
