"""What to post instead, when the relay has refused a post for good. Pure."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from ...chat import marks
from ...chat.marks import NoticeReason
from ...ledger.outbox import Pending, Purpose
from ...relay.errors import Refused
from ...relay.events import MESSAGE_KINDS, Draft, Event, Kind, Tag
from ...relay.keys import SecretKey

STALE_S = 30
"""The strictest relay that we know refuses what is a minute old."""

_ABOUT_TIME = re.compile(r"timestamp|created_at|too (old|far)|in the (past|future)", re.IGNORECASE)
_ABOUT_THREAD = re.compile(r"parent|ancestry|root tag|depth", re.IGNORECASE)
_ABOUT_TARGET = re.compile(r"target.*not found", re.IGNORECASE)


class Replace(NamedTuple):
    event: Event
    purpose: Purpose
    why: str


@dataclass(frozen=True)
class GiveUp:
    why: str


def next_attempt(
    post: Pending, refusal: Refused, key: SecretKey, now: float
) -> Replace | GiveUp | None:
    """Return None to send the same event again later.

    Each replacement has fewer alternatives than the post that it replaces, so retrying ends.
    """
    event, reason = post.event, str(refusal)
    why = f"the relay said: {reason}"
    if refusal.prefix in ("restricted", "blocked") and "kind" not in reason:
        return GiveUp(why)
    if abs(now - event.created_at) > STALE_S:
        return Replace(event.draft.sign(key, now), post.purpose, why)
    if _ABOUT_TIME.search(reason):
        return None  # it is recent by our clock, so one clock is wrong and may be corrected
    if _ABOUT_THREAD.search(reason) and event.kind in MESSAGE_KINDS and event.value("e"):
        tags = tuple(tag for tag in event.tags if tag[0] not in ("e", "q"))
        kind = Kind.FORUM_POST if event.kind == Kind.FORUM_COMMENT else event.kind
        return Replace(Draft(kind, tags, event.content).sign(key, now), post.purpose, why)
    if post.purpose in ("notice", "summary") or _ABOUT_TARGET.search(reason):
        return GiveUp(why)
    return Replace(_notice_for(post, reason).sign(key, now), "notice", why)


def _notice_for(post: Pending, reason: str) -> Draft:
    event = post.event
    if post.purpose == "finished":
        request = event.values("e")[-1]
        place: tuple[Tag, ...] = (*event.tags_named("h"), ("e", request, "", "reply"))
        return Draft(
            Kind.MESSAGE, (*place, *marks.notice(NoticeReason.FINISHED, [request])), marks.FINISHED
        )
    place = tuple(tag for tag in event.tags if tag[0] in ("h", "e", "q"))
    closes = [tag[2] for tag in event.tags_named(marks.TAG) if tag[1] == "answer"]
    text = f"⚠️ The relay refused a message of mine ({reason}). Ask again, perhaps for less."
    return Draft(event.kind, (*place, *marks.notice(NoticeReason.UNDELIVERABLE, closes)), text)
