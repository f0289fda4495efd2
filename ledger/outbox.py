"""Signed events on their way to the relay. Stored first: an id covers its event's timestamp, so
signing again after a crash would post a second copy, where the relay discards a repeat."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from sqlalchemy import Connection, func, select

from ..chat.marks import TAG
from ..relay.events import Event
from . import requests
from .rows import change, find, first, insert_new
from .schema import outbox
from .sightings import add_step
from .wakeups import Topic, announce

Purpose = Literal["answer", "message", "notice", "finished", "summary"]
PostState = Literal["pending", "delivered", "refused"]

_MOST_RECENT = 200


@dataclass(frozen=True)
class Post:
    event: Event
    thread: str
    purpose: Purpose
    closes: tuple[str, ...] = ()
    once: str | None = None


@dataclass(frozen=True)
class Pending:
    seq: int
    event: Event
    thread: str
    purpose: Purpose


def add(db: Connection, posts: Iterable[Post], now: float) -> list[int]:
    """Return the numbers of the posts that were stored."""
    stored = []
    for post in posts:
        row = {
            "agent": post.event.pubkey,
            "thread": post.thread,
            "event": post.event.to_json(),
            "purpose": post.purpose,
            "once": post.once,
            "state": "pending",
            "stored_at": now,
        }
        seq = insert_new(db, outbox, row)
        if seq is not None:
            requests.close_with(db, post.event.pubkey, post.closes, seq)
            stored.append(seq)
            announce(db, Topic.POSTS, post.event.pubkey)
    return stored


def add_delivered(db: Connection, post: Post) -> int:
    """Store a post that the relay already has, and return its number."""
    (number,) = add(db, [post], post.event.created_at)
    change(db, outbox, {"seq": number}, state="delivered", settled_at=post.event.created_at)
    return number


def events_in(db: Connection, thread: str) -> list[Event]:
    return [Event.from_stored(row.event) for row in find(db, outbox, thread=thread)]


def was_posted(db: Connection, once: str) -> bool:
    return first(db, outbox, once=once) is not None


def count_once(db: Connection, prefix: str, since: float) -> int:
    named = outbox.c.once.between(prefix, f"{prefix}z")
    query = select(func.count()).where(named, outbox.c.stored_at >= since)
    return db.execute(query).scalar_one()


def once_keys(db: Connection, thread: str, prefix: str) -> list[str]:
    """Return the ends of the thread's `once` keys that start with `prefix`."""
    query = select(outbox.c.once).filter_by(thread=thread).where(outbox.c.once.startswith(prefix))
    return [once.removeprefix(prefix) for once in db.scalars(query)]


def any_refused(db: Connection, numbers: Sequence[int]) -> bool:
    """Say whether any of these messages was refused, or gave way to a notice that says so."""
    lost = (outbox.c.state == "refused") | (outbox.c.purpose == "notice")
    return db.scalar(select(outbox.c.seq).where(outbox.c.seq.in_(numbers), lost)) is not None


def pending(db: Connection, agent: str) -> list[Pending]:
    found = find(db, outbox, agent=agent, state="pending")
    return [_as_pending(row) for row in sorted(found, key=lambda row: row.seq)]


def if_pending(db: Connection, seq: int) -> Pending | None:
    row = first(db, outbox, seq=seq, state="pending")
    return _as_pending(row) if row else None


def _as_pending(row: Any) -> Pending:
    return Pending(row.seq, Event.from_stored(row.event), row.thread, row.purpose)


def messages_since(db: Connection, agent: str, thread: str, since: float) -> list[Event]:
    """Return what the agent has sent with `send_message`, delivered yet or not."""
    found = find(db, outbox, thread=thread, purpose="message")
    return [
        Event.from_stored(row.event)
        for row in sorted(found, key=lambda row: row.seq)
        if row.agent == agent and row.stored_at >= since and row.state != "refused"
    ]


def recent(db: Connection, agent: str, since: float) -> list[tuple[str, Event]]:
    """Return the agent's latest messages, each with its thread."""
    found: list[Any] = []
    for state in ("pending", "delivered"):  # each is a range of the index, in order
        query = select(outbox).filter_by(agent=agent, state=state).order_by(outbox.c.seq.desc())
        found += db.execute(query.limit(_MOST_RECENT)).all()
    return [
        (row.thread, Event.from_stored(row.event))
        for row in found
        if row.stored_at >= since and row.purpose not in ("finished", "summary")
    ]


def replace(
    db: Connection, post: Pending, event: Event, purpose: Purpose, why: str, now: float
) -> None:
    """Put another event in a post's place. The caller knows that the first never landed."""
    change(db, outbox, {"seq": post.seq}, event=event.to_json(), purpose=purpose)
    add_step(db, event.pubkey, requests.closed_by(db, post.seq), "reposted", why, now)


def settle_as(db: Connection, post: Pending, found: Event, now: float) -> None:
    """The relay already has a post that says the same, so that one takes this one's place."""
    change(db, outbox, {"seq": post.seq}, event=found.to_json())
    settle(db, post, "delivered", f"{post.purpose} {found.id}", now)


def delay(db: Connection, post: Pending, why: str, now: float) -> None:
    add_step(db, post.event.pubkey, requests.closed_by(db, post.seq), "delayed", why, now)


def settle(db: Connection, post: Pending, state: PostState, detail: str, now: float) -> None:
    change(db, outbox, {"seq": post.seq}, state=state, settled_at=now)
    agent, closed = post.event.pubkey, requests.closed_by(db, post.seq)
    requests.settle(db, agent, closed, delivered=state == "delivered", now=now)
    add_step(db, agent, closed, "delivered" if state == "delivered" else "undelivered", detail, now)
    announce(db, Topic.DELIVERIES, agent)
    if "approval" in post.event.values(TAG):  # people can vote on it from now on
        announce(db, Topic.APPROVALS, agent)
