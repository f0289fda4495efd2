"""Asks people for approval in a thread, and follows their votes. Jira drafts and permission
requests both go through here."""

import secrets
import time
from collections.abc import Sequence
from contextlib import suppress
from itertools import chain
from typing import NoReturn

import anyio
from sqlalchemy import Connection

from ...chat import marks
from ...chat.approving import Ruling, rule
from ...chat.threads import Thread
from ...common.logs import log
from ...ledger import approvals, outbox
from ...ledger.approvals import Approval, Question
from ...relay import history
from ...relay.dialects import Dialect
from ...relay.errors import Refused
from ...relay.events import CHANGE_KINDS, MESSAGE_KINDS, Event, Filter, Kind, Tag
from ...relay.link import Link
from ...relay.wire import Subscription
from ...roster.team import Member
from ..posts import notices
from ..posts.replier import Replier
from ..runtime import AgentRuntime

CONFIRM_EVERY_S = 10
"""How often an approval that has yet to be used is checked against the relay."""

_TOLD_AT_MOST = 5  # people who may not approve, for each post
_LEAST_PAUSE_S = 0.3


class TooLong(Exception):
    """People must see all that they approve, in the one post that they react to."""


def new_id() -> str:
    return secrets.token_hex(6)


def ask(
    db: Connection,
    replier: Replier,
    question: Question,
    text: str,
    now: float,
    *also: Tag,
    call: Sequence[Member] | None = None,
) -> None:
    """Store the question with its post. Ring `posts_waiting` and `approvals_waiting` after it.

    Without `call`, it notifies the approvers, unless one of them made the request.
    """
    composer, approvers = replier.composer, replier.composer.team.approvers
    askers = {request.pubkey for request in composer.requests}
    if call is None:
        call = [] if any(person.pubkey in askers for person in approvers) else approvers
    tags = (*also, marks.approval(question.id, question.subject))
    posts = replier.notice("approval", text, call=call, also=tags)
    if not composer.fits(posts[0].event.draft):
        raise TooLong
    approvals.add(db, question, outbox.add(db, posts, now)[0], replier.ids[-1], now)


def replier_under(runtime: AgentRuntime, dialect: Dialect, approval: Approval) -> Replier:
    return runtime.replier(dialect, Thread.from_key(approval.thread), [approval.post])


class ApprovalWatch:
    """Lasts as long as one link. With nothing to approve it asks the relay nothing."""

    def __init__(self, runtime: AgentRuntime, link: Link) -> None:
        self._runtime = runtime
        self._link = link
        self._feeds: dict[str, Subscription] = {}

    async def run(self) -> NoReturn:
        runtime = self._runtime
        while True:
            live = await runtime.ledger.read(approvals.live, runtime.pubkey)
            by_channel: dict[str, list[Approval]] = {}
            for approval in live:
                by_channel.setdefault(Thread.from_key(approval.thread).channel, []).append(approval)
            for channel in self._feeds.keys() - by_channel.keys():
                await self._link.wire.unsubscribe(self._feeds.pop(channel))
            for channel, waiting in by_channel.items():
                await self._look(channel, waiting)
            await anyio.sleep(_LEAST_PAUSE_S)
            await runtime.approvals_waiting.wait(min(map(self._next_look, live), default=None))

    def _next_look(self, approval: Approval) -> float:
        if approval.post_state == "pending":
            return _LEAST_PAUSE_S
        left = approval.question.expires_at - time.time()
        every = self._runtime.limits.reconcile_every
        return min(every, CONFIRM_EVERY_S if approval.state == "approved" or left < 0 else left)

    async def _look(self, channel: str, waiting: list[Approval]) -> None:
        runtime, dialect, now = self._runtime, self._link.dialect, time.time()
        posts = [each.post.id for each in waiting if each.post_state == "delivered"]
        replies = await runtime.ledger.read(_replies, waiting)
        seen: list[Event] | None = None
        try:
            await self._listen(channel)
            seen = await self._read(channel, posts, list(chain(*replies.values()))) if posts else []
        except Refused as refusal:
            seen = [] if refusal.prefix == "restricted" else None
        for approval in waiting if seen is not None else ():
            if approval.post_state != "pending":
                question = approval.question
                ruling = rule(
                    approval.post,
                    seen or [],
                    dialect,
                    runtime.roster.team,
                    grants=question.scope is not None,
                    expires_at=question.expires_at,
                    now=now,
                    replies=replies[approval.id],
                    needs_words=question.kind == "question",
                )
                await runtime.ledger.write(_record, runtime, dialect, approval, ruling, now)
                runtime.posts_waiting.ring()
                runtime.ruled.strike()
                if ruling.state != approval.state:
                    log.info(
                        "approval.ruled", agent=runtime.name, id=approval.id, state=ruling.state
                    )
                    runtime.approvals_waiting.ring()

    async def _listen(self, channel: str) -> None:
        def deliver(event: Event) -> None:
            if not self._runtime.roster.team.is_ours(event.pubkey):
                self._runtime.approvals_waiting.ring()

        if channel not in self._feeds or not self._link.wire.is_open(self._feeds[channel]):
            wanted = {"kinds": [Kind.REACTION, *CHANGE_KINDS], "#h": [channel]}
            with suppress(Refused):  # it is only a hint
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
            # Asked for apart, so that no flood of other reactions can push theirs off the page.
            *([{**reactions, "authors": approvers}] if approvers else []),
        )
        targets = [e.id for e in first.events if e.id in posts or e.pubkey in approvers]
        changes = {"kinds": CHANGE_KINDS, "#e": targets or posts, "limit": size}
        second = await history.read(link, channel, changes)
        return first.events + second.events if first.certain and second.certain else None


def _replies(db: Connection, waiting: Sequence[Approval]) -> dict[str, list[str]]:
    return {approval.id: approvals.replies(db, approval.id) for approval in waiting}


def _record(
    db: Connection,
    runtime: AgentRuntime,
    dialect: Dialect,
    approval: Approval,
    ruling: Ruling,
    now: float,
) -> None:
    if not approvals.decide(db, approval.id, ruling.state, ruling.reaction, now):
        return
    team, replier = runtime.roster.team, replier_under(runtime, dialect, approval)
    if ruling.state not in approvals.LIVE:
        by = team.name_of(ruling.reaction.pubkey) if ruling.reaction else ""
        outbox.add(
            db, replier.notice(ruling.state, notices.closed(approval, ruling.state, by)), now
        )
    if ruling.was_ticked and ruling.state == "open":
        outbox.add(db, replier.notice("hint", notices.NEEDS_WORDS, once=f"hint/{approval.id}"), now)
    for pubkey in _untold(db, approval, ruling.unentitled):
        person = team.get(pubkey)
        text = notices.may_not_approve([member.name for member in team.approvers])
        once = f"unentitled/{approval.id}/{pubkey}"
        outbox.add(
            db, replier.notice("unentitled", text, once=once, call=[person] if person else []), now
        )


def _untold(db: Connection, approval: Approval, pubkeys: Sequence[str]) -> list[str]:
    told = outbox.once_keys(db, approval.thread, f"unentitled/{approval.id}/")
    fresh = [pubkey for pubkey in dict.fromkeys(pubkeys) if pubkey not in told]
    return fresh[: max(0, _TOLD_AT_MOST - len(told))]
