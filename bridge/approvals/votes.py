"""Posts a request for approval, and counts the votes on it. Features use this too."""

import secrets
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Literal, NoReturn

from sqlalchemy import Connection

from ...chat import marks
from ...chat.approving import Ruling, rule
from ...chat.marks import NoticeReason, marks_of
from ...chat.threads import Thread
from ...common import clock, steady_clock
from ...common.logs import log
from ...common.waiting import Bell
from ...ledger import approvals, outbox, requests
from ...ledger.approvals import Approval, Question, State
from ...ledger.wakeups import Topic
from ...relay import history
from ...relay.errors import Refused
from ...relay.events import CHANGE_KINDS, MESSAGE_KINDS, Event, Filter, Kind, Tag
from ...relay.link import Link
from ...relay.wire import Subscription
from ...roster.team import Member
from ..posts import earlier_posts, notices
from ..posts.earlier_posts import InDoubt
from ..posts.replier import Author, Replier
from ..runtime import AgentRuntime
from . import audit_trail

CONFIRM_EVERY_S = 10
"""How often an approval that has yet to be used is checked against the relay."""

_TOLD_AT_MOST = 5  # for each post, how many people are told that their vote does not count
_LEAST_PAUSE_S = 0.3
_CLOSED_AS: Mapping[str | None, State] = {
    NoticeReason.REJECTED: "rejected",
    NoticeReason.EXPIRED: "expired",
    NoticeReason.WITHDRAWN: "withdrawn",
}


class TooLong(Exception):
    """People must see all that they approve, in the one post that they react to."""


def new_id() -> str:
    return secrets.token_hex(6)


def outcome_key(approval_id: str, outcome: Literal["closed", "done", "failed"]) -> str:
    """Return the `once` of the post that says what came of an approval."""
    return f"{outcome}/{approval_id}"


def outcome_among(posts: Collection[Event], approval_id: str) -> Event | None:
    """Return the post that says what came of an approval. What was done counts above the rest."""
    keys = (outcome_key(approval_id, outcome) for outcome in ("done", "failed", "closed"))
    return next(filter(None, (earlier_posts.marked(posts, key) for key in keys)), None)


def ask(
    db: Connection,
    replier: Replier,
    question: Question,
    text: str,
    now: float,
    *also: Tag,
    call: Sequence[Member] | None = None,
    once: str | None = None,
) -> None:
    """Store the question with its post, or raise TooLong.

    Without `call`, it notifies the approvers, unless one of them made the request.
    """
    composer, approvers = replier.composer, replier.author.team.approvers
    askers = {request.pubkey for request in composer.requests}
    if call is None:
        call = [] if any(person.pubkey in askers for person in approvers) else approvers
    tags = (*also, marks.approval(question.id, question.subject))
    posts = replier.notice(NoticeReason.APPROVAL, text, once=once, call=call, also=tags)
    if not composer.fits(posts[0].event.draft):
        raise TooLong
    slow_by = steady_clock.slow_by()
    question = replace(question, expires_at=question.expires_at + slow_by)
    approvals.add(db, question, outbox.add(db, posts, now)[0], replier.ids[-1], now + slow_by)


def replier_under(author: Author, approval: Approval) -> Replier:
    return author.replying(Thread.from_key(approval.thread), [approval.post])


def withdraw(db: Connection, author: Author, ids: Collection[str], why: str) -> None:
    """Close those of these approvals that are still open, and tell their threads why."""
    now = clock.now()
    for approval in approvals.live(db, author.pubkey):
        if approval.id in ids and approvals.decide(db, approval.id, "withdrawn", None, now):
            replier, text = replier_under(author, approval), notices.withdrawn(approval, why)
            once = outcome_key(approval.id, "closed")
            outbox.add(db, replier.notice(NoticeReason.WITHDRAWN, text, once=once), now)


def remind(
    db: Connection,
    replier: Replier,
    approval: Approval,
    call: Sequence[Member] | None = None,
    *,
    parked_by: str | None = None,
) -> None:
    """Remind people once. Without `call`, it mentions the approvers."""
    now, once = clock.now(), f"reminder/{approval.id}"
    if not outbox.was_posted(db, once):
        text = notices.reminder(approval, now, parked_by)
        call = replier.author.team.approvers if call is None else call
        outbox.add(db, replier.notice(NoticeReason.REMINDER, text, once=once, call=call), now)


async def wait_for_decision(runtime: AgentRuntime, approval_id: str) -> Approval:
    """Return the approval once it is decided. Its state is "used" if the caller may act."""
    ledger = runtime.ledger
    with ledger.watch(Topic.APPROVALS, agent=runtime.pubkey) as changed:
        while (approval := await ledger.read(approvals.get, approval_id)).state in approvals.LIVE:
            if approval.state == "open" or not await ledger.write(approvals.use, approval):
                await changed.wait()
    return approval


class VoteCounter:
    """Reads the votes on an agent's approvals from the relay, for as long as one link lasts.

    While nothing waits for approval, it asks the relay nothing.
    """

    def __init__(
        self, runtime: AgentRuntime, link: Link, feature_kinds: Callable[[], Mapping[str, str]]
    ) -> None:
        self._runtime = runtime
        self._link = link
        self._feature_kinds = feature_kinds
        self._feeds: dict[str, Subscription] = {}
        self._counted: dict[str, tuple[object, float]] = {}
        """For each channel, what waited there at the last count, and when that was."""
        self._changed = Bell()
        self._inherited: set[str] | None = None
        """The approvals from before this link whose outcomes have yet to be looked for."""

    async def run(self) -> NoReturn:
        runtime = self._runtime
        with (
            runtime.ledger.watch(Topic.APPROVALS, agent=runtime.pubkey, bell=self._changed),
            runtime.handle.on_change(self._changed.ring),
        ):
            while True:
                live, replies = await runtime.ledger.read(_live_with_replies, runtime.pubkey)
                if self._inherited is None:
                    self._inherited = {each.id for each in live}
                known = {*notices.IF_NOT_APPROVED, *self._feature_kinds()}
                if orphans := [each.id for each in live if each.question.kind not in known]:
                    why = "the roster no longer has the feature that asked for it."
                    await runtime.ledger.write(withdraw, runtime.author, orphans, why)
                    continue
                if needless := await self._parked_for_nothing(live):
                    why = "its request has ended."
                    await runtime.ledger.write(withdraw, runtime.author, needless, why)
                    continue
                by_channel: dict[str, list[Approval]] = {}
                for approval in (each for each in live if each.post_state != "pending"):
                    channel = Thread.from_key(approval.thread).channel
                    by_channel.setdefault(channel, []).append(approval)
                for channel in self._feeds.keys() - by_channel.keys():
                    self._counted.pop(channel, None)
                    await self._link.wire.unsubscribe(self._feeds.pop(channel))
                waits = [await self._count_if_due(*each, replies) for each in by_channel.items()]
                await self._changed.wait(min(waits, default=None))

    async def _parked_for_nothing(self, live: list[Approval]) -> list[str]:
        """Return the parked approvals whose requests were deleted, or ended in another way."""
        if not (parked := [each for each in live if each.parked]):
            return []
        still_open = await self._runtime.ledger.read(requests.open_threads, self._runtime.pubkey)
        return [each.id for each in parked if each.request not in still_open]

    async def _count_if_due(
        self, channel: str, waiting: list[Approval], replies: Mapping[str, list[str]]
    ) -> float:
        """Count if something has changed or it is time to. Return the time until the next count."""
        now = steady_clock.earliest()
        state = (self._runtime.roster.team, [(a.id, a.post.id, replies[a.id]) for a in waiting])
        before, at = self._counted.get(channel, (None, 0))
        if before != state or not at <= now < self._next_count(waiting, at):
            self._counted[channel] = state, (at := now)
            await self._count(channel, waiting, replies)
            await clock.sleep(_LEAST_PAUSE_S)
        return self._next_count(waiting, at) - steady_clock.earliest()

    def _next_count(self, waiting: list[Approval], last: float) -> float:
        def due(approval: Approval) -> float:
            expires_at = approval.question.expires_at
            is_rechecked = approval.state == "approved" or expires_at <= last
            return last + CONFIRM_EVERY_S if is_rechecked else expires_at

        return min(last + self._runtime.limits.reconcile_every, *map(due, waiting))

    async def _count(
        self, channel: str, waiting: list[Approval], replies: Mapping[str, list[str]]
    ) -> None:
        runtime, now = self._runtime, clock.now()
        posts = [each.post.id for each in waiting if each.post_state == "delivered"]
        reply_ids = [reply for approval in waiting for reply in replies[approval.id]]
        finished: dict[str, State] = {}
        try:
            await self._listen(channel)
            finished = await self._finished_on_relay(channel, waiting)
            seen = await self._read(channel, posts, reply_ids) if posts else []
        except Refused as refusal:
            seen = [] if refusal.prefix == "restricted" else None
        except InDoubt:
            return
        if seen is None:
            return
        author, consequences = runtime.author, notices.IF_NOT_APPROVED | {**self._feature_kinds()}
        for approval in waiting:
            question = approval.question
            ruling = rule(
                approval.post,
                seen,
                author.dialect,
                author.team,
                grants=question.scope is not None,
                expires_at=question.expires_at,
                now=steady_clock.earliest(),
                replies=replies[approval.id],
                needs_words=question.kind == "question",
            )
            if self._inherited:
                self._inherited.discard(approval.id)
            if state := finished.get(approval.id):
                await runtime.ledger.write(_record_finished, approval, state, ruling, now)
                continue
            consequence = consequences.get(question.kind, "")
            await runtime.ledger.write(_record, author, approval, ruling, consequence, now)
            if ruling.state != approval.state:
                log.info("approval.ruled", agent=runtime.name, id=approval.id, state=ruling.state)

    async def _finished_on_relay(self, channel: str, waiting: list[Approval]) -> dict[str, State]:
        """Find those whose outcome the relay shows. A restored ledger has them as waiting."""
        finished, team = {}, self._runtime.roster.team
        for approval in (each for each in waiting if each.id in (self._inherited or ())):
            posts = await earlier_posts.after(self._link, channel, approval.post)
            if outcome := outcome_among(posts, approval.id):
                finished[approval.id] = _CLOSED_AS.get(marks_of(outcome, team).notice, "used")
        return finished

    async def _listen(self, channel: str) -> None:
        def deliver(event: Event) -> None:
            if not self._runtime.roster.team.is_ours(event.pubkey):
                self._counted.pop(channel, None)
                self._changed.ring()

        if channel not in self._feeds or not self._link.wire.is_open(self._feeds[channel]):
            wanted = {"kinds": [Kind.REACTION, *CHANGE_KINDS], "#h": [channel]}
            with suppress(Refused):  # the regular counts find the votes anyway
                feed = await self._link.subscribe({**wanted, "limit": 1}, deliver=lambda old: None)
                feed.deliver, self._feeds[channel] = deliver, feed

    async def _read(self, channel: str, posts: list[str], replies: list[str]) -> list[Event] | None:
        """Return the posts, their votes and any changes to either, or None if in doubt."""
        link, size = self._link, self._link.dialect.page_size
        approvers = [member.pubkey for member in self._runtime.roster.team.approvers]
        reactions: Filter = {"kinds": [Kind.REACTION], "#e": posts, "limit": size}
        first = await history.read(
            link,
            channel,
            {"kinds": MESSAGE_KINDS, "ids": posts + replies, "limit": size},
            reactions,
            # A filter of their own, so that others' reactions cannot push theirs off the page.
            *([{**reactions, "authors": approvers}] if approvers else []),
        )
        targets = [e.id for e in first.events if e.id in posts or e.pubkey in approvers]
        changes = {"kinds": CHANGE_KINDS, "#e": targets or posts, "limit": size}
        second = await history.read(link, channel, changes)
        return first.events + second.events if first.certain and second.certain else None


def _live_with_replies(db: Connection, agent: str) -> tuple[list[Approval], dict[str, list[str]]]:
    live = approvals.live(db, agent)
    return live, {approval.id: approvals.replies(db, approval.id) for approval in live}


def _record_finished(
    db: Connection, approval: Approval, state: State, ruling: Ruling, now: float
) -> None:
    """Keep who decided, if the vote that led to that outcome still stands."""
    stands = (state, ruling.state) in (("used", "approved"), ("rejected", "rejected"))
    approvals.decide(db, approval.id, state, ruling.reaction if stands else None, now)


def _record(
    db: Connection,
    author: Author,
    approval: Approval,
    ruling: Ruling,
    consequence: str,
    now: float,
) -> None:
    if not approvals.decide(db, approval.id, ruling.state, ruling.reaction, now):
        return
    team, replier = author.team, replier_under(author, approval)
    if ruling.state not in approvals.LIVE:
        by = team.name_of(ruling.reaction.pubkey) if ruling.reaction else ""
        text = notices.closed(approval, ruling.state, by, consequence)
        once = outcome_key(approval.id, "closed")
        outbox.add(db, replier.notice(NoticeReason(ruling.state), text, once=once), now)
    halfway = (approval.asked_at + approval.question.expires_at) / 2
    is_a_features = approval.question.kind not in approvals.OF_TURNS  # a turn reminds by itself
    if is_a_features and ruling.state == "open" and steady_clock.earliest() >= halfway:
        remind(db, replier, approval)
    if is_a_features and ruling.state not in approvals.LIVE:
        decided = replace(approval, reaction=ruling.reaction)
        audit_trail.record(db, author, decided, approval.question.title, ruling.state)
    if ruling.was_ticked and ruling.state == "open":
        outbox.add(
            db,
            replier.notice(NoticeReason.HINT, notices.NEEDS_WORDS, once=f"hint/{approval.id}"),
            now,
        )
    for pubkey in _not_yet_told(db, approval, ruling.unentitled):
        person = team.get(pubkey)
        text = notices.may_not_approve([member.name for member in team.approvers])
        once = f"unentitled/{approval.id}/{pubkey}"
        outbox.add(
            db,
            replier.notice(
                NoticeReason.UNENTITLED, text, once=once, call=[person] if person else []
            ),
            now,
        )


def _not_yet_told(db: Connection, approval: Approval, pubkeys: Sequence[str]) -> list[str]:
    told = outbox.once_keys(db, approval.thread, f"unentitled/{approval.id}/")
    fresh = [pubkey for pubkey in dict.fromkeys(pubkeys) if pubkey not in told]
    return fresh[: max(0, _TOLD_AT_MOST - len(told))]
