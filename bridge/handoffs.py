"""Hand-offs: one agent (the giver) asks another (the taker), and is woken once with the result.

An agent that mentions a teammate hands work to it. If that teammate is already waiting for the
agent, the mention returns the result instead. A taker's answer also counts as the return, unless
the taker is itself waiting for another agent.

The giver's own bridge posts the return in two cases: the taker has been silent for too long, or it
works in a thread of another channel.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import Connection

from ..chat.addressing import Verdict, admitted
from ..chat.marks import Marks, NoticeReason, Return, marks_of
from ..chat.threads import Thread
from ..common import steady_clock
from ..common.units import format_duration
from ..ledger import handoffs, outbox, requests, sightings
from ..ledger.handoffs import HandOff
from ..ledger.outbox import Post
from ..ledger.requests import State
from ..relay.events import Event, Tag
from ..roster.loading import Roster
from ..roster.team import Team
from .posts.replier import Author, Replier

_RELAYED_CHARS = 8000


class Returns(NamedTuple):
    wake: list[str]
    tags: list[Tag]


def before_their_endings(events: Sequence[Event], team: Team) -> list[Event]:
    """Move each hand-off in front of what ends it, which another clock may have dated earlier."""
    unplaced, ordered = {event.id: event for event in events}, []

    def place(event: Event) -> None:
        if unplaced.pop(event.id, None):
            marks = marks_of(event, team)
            ended = {*(ending.event for ending in marks.returns), *_stopped(marks)}
            found = (unplaced[id_] for id_ in ended if id_ in unplaced)
            for request in sorted(found, key=lambda each: (each.created_at, each.id)):
                if team.is_a("agent", request.pubkey):
                    place(request)
            ordered.append(event)

    for event in events:
        place(event)
    return ordered


def is_awaited(db: Connection, author: Author, event: Event) -> bool:
    """Say whether the event returns a hand-off that this agent is still waiting for."""
    returns = marks_of(event, author.team).returns
    return any(each.giver == author.pubkey and handoffs.find(db, each) for each in returns)


def _stopped(marks: Marks) -> Collection[str]:
    """Return the requests whose work a notice says was stopped."""
    return marks.closes if marks.notice in (NoticeReason.STOPPED, NoticeReason.LOOP) else ()


def _is_agents_message(event: Event, marks: Marks, team: Team) -> bool:
    return team.is_a("agent", event.pubkey) and marks.notice is None and not marks.routed


def record_ended(db: Connection, author: Author, event: Event, now: float) -> None:
    """Record the end of each hand-off that a post on the relay returns or stops."""
    team, marks = author.team, marks_of(event, author.team)
    # A ledger that was restored, or is not the taker's, learns of a stop only from its notice.
    for request in _stopped(marks):
        stopped = handoffs.find(db, Return(request, author.pubkey, event.pubkey))
        if stopped and (stopped.giver, stopped.state) == (author.pubkey, "open"):
            handoffs.move(db, stopped.ending, "closed")
    if not _is_agents_message(event, marks, team):
        return
    for ending in marks.returns:
        is_mine, handoff = ending.giver == author.pubkey, handoffs.find(db, ending)
        if handoff and is_mine and handoff.home != handoff.thread:
            text = f"↩️ From {team.name_of(event.pubkey)}, in the linked thread:"
            text += _quoted(event.content)
            _wake_giver(db, author, handoff, text, now)
        handoffs.move(db, ending, "closed" if is_mine else "returning")


def record_made(db: Connection, roster: Roster, event: Event, thread: Thread, now: float) -> None:
    """Record the hand-offs that a message on the relay makes."""
    team, marks = roster.team, marks_of(event, roster.team)
    if not _is_agents_message(event, marks, team):
        return
    patience = roster.agents[team.name_of(event.pubkey)].limits.handoff_timeout
    for taker in set(event.values("p")) - {ending.giver for ending in marks.returns}:
        if team.is_a("agent", taker) and taker != event.pubkey:
            home = marks.linked.thread if marks.linked else thread.key
            origin = marks.chain.origin if marks.chain else event.id
            made = max(now, steady_clock.latest())
            due = made + (patience if _takes_from(team, taker, event.pubkey) else 0)
            handoffs.add(db, HandOff(event, taker, thread.key, home, origin, made, due))


def time_out(db: Connection, author: Author, now: float) -> None:
    team = author.team
    for handoff in handoffs.overdue(db, min(now, steady_clock.earliest())):
        if handoff.giver == author.pubkey:
            why = f"has given no result within {format_duration(handoff.due_at - handoff.made_at)}"
            if not _takes_from(team, handoff.taker, handoff.giver):
                why = f"takes no requests from {author.name} (`respond_to`)"
            _wake_giver(db, author, handoff, f"↩️ {team.name_of(handoff.taker)} {why}.", now)


def waiting_for(db: Connection, me: str, thread: Thread) -> dict[str, list[HandOff]]:
    """Return each agent that waits for `me` here, with the hand-offs that lead from it to `me`."""

    def is_taken(handoff: HandOff) -> bool:
        stored = requests.find(db, me, handoff.event.id)
        return handoff.taker != me or (stored is not None and stored[1] is not State.QUEUED)

    here = [
        h for h in handoffs.around(db, thread.key) if (h.state, h.thread) == ("open", thread.key)
    ]
    paths: dict[str, list[HandOff]] = {me: []}
    takers = [me]
    for taker in takers:
        into = [handoff for handoff in here if handoff.taker == taker and is_taken(handoff)]
        for giver in dict.fromkeys(h.giver for h in into if h.giver not in paths):
            paths[giver] = [*paths[taker], *(h for h in into if h.giver == giver)]
            takers.append(giver)
    del paths[me]
    return paths


def _is_waiting(db: Connection, me: str, thread: Thread) -> bool:
    """Say whether `me` is yet to hear of work that it passed on from here."""
    given = any((h.giver, h.home) == (me, thread.key) for h in handoffs.around(db, thread.key))
    queued = requests.queued(db, me, thread.key, None)
    return given or any(request.verdict is Verdict.RETURNED for request in queued)


def _give_back(
    db: Connection, paths: dict[str, list[HandOff]], named: Collection[str], *, is_done: bool
) -> Returns:
    """Return the work to the givers that the turn named and, once done, to its direct givers."""
    wake = [giver for giver in paths if giver in named]
    passed_over = {handoff.giver for giver in wake for handoff in paths[giver]}
    direct = [g for g, path in paths.items() if all(h.giver == g for h in path)]
    wake += [giver for giver in direct if is_done and giver not in passed_over]
    ended = {handoff.ending: None for giver in wake for handoff in paths[giver]}
    for ending in ended:
        handoffs.move(db, ending, "returning")
    here = [giver for giver in wake if paths[giver][-1].home == paths[giver][-1].thread]
    return Returns(here, [ending.tag for ending in ended])


def conclude(
    db: Connection,
    replier: Replier,
    text: str,
    sent: Sequence[str],
    *,
    handed_off: bool,
) -> list[Post]:
    """Return the posts that close a turn which went well, with or without a closing `text`."""
    composer, me = replier.composer, replier.author.pubkey
    paths = waiting_for(db, me, composer.thread)
    named = {agent for words in (*sent, text) for agent in composer.agents_in(words)}
    replier = replier.with_waiting(givers(db, replier, paths))
    origin = [] if paths else origin_of(db, replier)
    waits = handed_off or bool(named - replier.composer.waiting)
    waits = waits or (bool(paths or origin) and _is_waiting(db, me, composer.thread))
    wake, tags = _give_back(db, paths, named, is_done=not waits)
    if text:
        return replier.answer(text, [*wake, *([] if waits else origin)], tags)
    # A 🏁 cannot carry the return tags, so a message does. A giver in another channel sees only
    # that message, so it quotes the result.
    how = f"is done: {_quoted(sent[-1])}" if sent else "had nothing to say."
    how = "is done: see above." if sent and wake else how
    return [
        *(replier.message(f"↩️ {replier.author.name} {how}", wake, tags) if tags else ()),
        *replier.finished(),
    ]


def give_up(db: Connection, replier: Replier) -> list[Post]:
    """Return a message that tells the givers of the failure. A notice would not wake them."""
    paths = waiting_for(db, replier.author.pubkey, replier.thread)
    wake, tags = _give_back(db, paths, (), is_done=True)
    return (
        replier.message(f"↩️ {replier.author.name} could not do this.", wake, tags) if tags else []
    )


def abandon(db: Connection, me: str, thread: Thread) -> None:
    """Close the hand-offs to `me` without waking their givers: the work was stopped on purpose."""
    for path in waiting_for(db, me, thread).values():
        for handoff in (each for each in path if each.taker == me):
            handoffs.move(db, handoff.ending, "closed")


def givers(db: Connection, replier: Replier, paths: Collection[str]) -> frozenset[str]:
    """Return the agents that wait for this result, and those whose wait has timed out."""
    return frozenset([*paths, *(request.pubkey for request in _timed_out(db, replier))])


def origin_of(db: Connection, replier: Replier) -> list[str]:
    """Return the person who started the chain, if its work has come back or was routed here."""
    team, chain = replier.author.team, replier.composer.chain
    asked = (marks_of(request, team) for request in replier.requests)
    came_back = any(m.returns or m.routed or m.wakes for m in asked) or _timed_out(db, replier)
    origin = sightings.by_anyone(db, chain.origin) if chain and came_back else None
    return [origin[0]] if origin and team.is_a("person", origin[0]) else []


def _timed_out(db: Connection, replier: Replier) -> list[Event]:
    me, team = replier.composer.author, replier.author.team
    asked = (request for request in replier.requests if team.is_a("agent", request.pubkey))
    return [each for each in asked if handoffs.is_closed(db, Return(each.id, each.pubkey, me))]


def _quoted(text: str) -> str:
    """Quote the text, because a mention inside a quotation wakes no agent."""
    cut = "…" if len(text) > _RELAYED_CHARS else ""
    return "\n\n> " + "\n> ".join(text[:_RELAYED_CHARS].splitlines()) + cut


def _wake_giver(db: Connection, author: Author, handoff: HandOff, text: str, now: float) -> None:
    marks = marks_of(handoff.event, author.team)
    asked = marks.linked and requests.find(db, author.pubkey, marks.linked.request)
    under: Sequence[Event] = [asked[0] if asked else handoff.event]
    replier = author.replying(Thread.from_key(handoff.home), under, marks.chain)
    if asked or not marks.linked:
        once = f"return/{handoff.event.id}/{handoff.taker}"
        outbox.add(db, replier.message(text, [author.pubkey], [handoff.ending.tag], once=once), now)
    handoffs.move(db, handoff.ending, "closed")


def _takes_from(team: Team, taker: str, giver: str) -> bool:
    member = team.get(taker)
    allowed = admitted(member.respond_to or "people", team) if member else None
    return allowed is None or giver in allowed
