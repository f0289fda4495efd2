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

from ..chat import marks
from ..chat.approving import Ruling, rule
from ..chat.threads import Thread
from ..common.logs import log
from ..ledger import approvals, outbox
from ..ledger.approvals import Approval, Question
from ..relay import history
from ..relay.dialects import Dialect
from ..relay.errors import Refused
from ..relay.events import CHANGE_KINDS, MESSAGE_KINDS, Event, Filter, Kind, Tag
from ..relay.link import Link
from ..relay.wire import Subscription
from ..roster.team import Member
from . import notices
from .seat import Seat
from .voice import Voice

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
    voice: Voice,
    question: Question,
    text: str,
    now: float,
    *also: Tag,
    call: Sequence[Member] | None = None,
) -> None:
    """Store the question with its post. Ring `posts_waiting` and `approvals_waiting` after it.

    Without `call`, it notifies the approvers, unless one of them made the request.
    """
    composer, approvers = voice.composer, voice.composer.team.approvers
    askers = {request.pubkey for request in composer.requests}
    if call is None:
        call = [] if any(person.pubkey in askers for person in approvers) else approvers
    tags = (*also, marks.approval(question.id, question.subject))
    posts = voice.remark("approval", text, call=call, also=tags)
    if not composer.fits(posts[0].event.draft):
        raise TooLong
    approvals.add(db, question, outbox.add(db, posts, now)[0], voice.ids[-1], now)


def voice_under(seat: Seat, dialect: Dialect, approval: Approval) -> Voice:
    return seat.voice(dialect, Thread.from_key(approval.thread), [approval.post])


class ApprovalWatch:
    """Lasts as long as one link. With nothing to approve it asks the relay nothing."""

    def __init__(self, seat: Seat, link: Link) -> None:
        self._seat = seat
        self._link = link
        self._feeds: dict[str, Subscription] = {}

    async def run(self) -> NoReturn:
        seat = self._seat
        while True:
            live = await seat.ledger.read(approvals.live, seat.pubkey)
            by_channel: dict[str, list[Approval]] = {}
            for approval in live:
                by_channel.setdefault(Thread.from_key(approval.thread).channel, []).append(approval)
            for channel in self._feeds.keys() - by_channel.keys():
                await self._link.wire.unsubscribe(self._feeds.pop(channel))
            for channel, waiting in by_channel.items():
                await self._look(channel, waiting)
            await anyio.sleep(_LEAST_PAUSE_S)
            await seat.approvals_waiting.wait(min(map(self._next_look, live), default=None))

    def _next_look(self, approval: Approval) -> float:
        if approval.post_state == "pending":
            return _LEAST_PAUSE_S
        left = approval.question.expires_at - time.time()
        every = self._seat.limits.reconcile_every
        return min(every, CONFIRM_EVERY_S if approval.state == "approved" or left < 0 else left)

    async def _look(self, channel: str, waiting: list[Approval]) -> None:
        seat, dialect, now = self._seat, self._link.dialect, time.time()
        posts = [each.post.id for each in waiting if each.post_state == "delivered"]
        replies = await seat.ledger.read(_replies, waiting)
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
                    seat.roster.team,
                    grants=question.scope is not None,
                    expires_at=question.expires_at,
                    now=now,
                    replies=replies[approval.id],
                    needs_words=question.kind == "question",
                )
                await seat.ledger.write(_record, seat, dialect, approval, ruling, now)
                seat.posts_waiting.ring()
                seat.ruled.strike()
                if ruling.state != approval.state:
                    log.info("approval.ruled", agent=seat.name, id=approval.id, state=ruling.state)
                    seat.approvals_waiting.ring()

    async def _listen(self, channel: str) -> None:
        def deliver(event: Event) -> None:
            if not self._seat.roster.team.is_ours(event.pubkey):
                self._seat.approvals_waiting.ring()

        if channel not in self._feeds or not self._link.wire.is_open(self._feeds[channel]):
            wanted = {"kinds": [Kind.REACTION, *CHANGE_KINDS], "#h": [channel]}
            with suppress(Refused):  # it is only a hint
                feed = await self._link.subscribe({**wanted, "limit": 1}, deliver=lambda old: None)
                feed.deliver, self._feeds[channel] = deliver, feed

    async def _read(self, channel: str, posts: list[str], replies: list[str]) -> list[Event] | None:
        """Return the posts, their votes and any changes to either, or None if in doubt."""
        link, size = self._link, self._link.dialect.page_size
        approvers = [member.pubkey for member in self._seat.roster.team.approvers]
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
    db: Connection, seat: Seat, dialect: Dialect, approval: Approval, ruling: Ruling, now: float
) -> None:
    if not approvals.decide(db, approval.id, ruling.state, ruling.reaction, now):
        return
    team, voice = seat.roster.team, voice_under(seat, dialect, approval)
    if ruling.state not in approvals.LIVE:
        by = team.name_of(ruling.reaction.pubkey) if ruling.reaction else ""
        outbox.add(db, voice.remark(ruling.state, notices.closed(approval, ruling.state, by)), now)
    if ruling.was_ticked and ruling.state == "open":
        outbox.add(db, voice.remark("hint", notices.NEEDS_WORDS, once=f"hint/{approval.id}"), now)
    for pubkey in _untold(db, approval, ruling.unentitled):
        person = team.get(pubkey)
        text = notices.may_not_approve([member.name for member in team.approvers])
        once = f"unentitled/{approval.id}/{pubkey}"
        outbox.add(
            db, voice.remark("unentitled", text, once=once, call=[person] if person else []), now
        )


def _untold(db: Connection, approval: Approval, pubkeys: Sequence[str]) -> list[str]:
    told = outbox.once_keys(db, approval.thread, f"unentitled/{approval.id}/")
    fresh = [pubkey for pubkey in dict.fromkeys(pubkeys) if pubkey not in told]
    return fresh[: max(0, _TOLD_AT_MOST - len(told))]
