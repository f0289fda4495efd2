"""What to post instead, when the relay has refused a post for good. Pure."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from ...chat import marks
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


def second_try(
    post: Pending, refusal: Refused, key: SecretKey, now: float
) -> Replace | GiveUp | None:
    """Each step leaves fewer to try, so this ends. None means: send the same event again later."""
    event, reason = post.event, str(refusal)
    why = f"the relay said: {reason}"
    if refusal.prefix in ("restricted", "blocked") and "kind" not in reason:
        return GiveUp(why)
    if abs(now - event.created_at) > STALE_S:
        return Replace(event.draft.sign(key, now), post.purpose, why)
    if _ABOUT_TIME.search(reason):
        return None  # fresh by our clock, so one of the clocks is wrong and may be put right
    if _ABOUT_THREAD.search(reason) and event.kind in MESSAGE_KINDS and event.value("e"):
        tags = tuple(tag for tag in event.tags if tag[0] not in ("e", "q"))
        kind = Kind.FORUM_POST if event.kind == Kind.FORUM_COMMENT else event.kind
        return Replace(Draft(kind, tags, event.content).sign(key, now), post.purpose, why)
    if post.purpose == "notice" or _ABOUT_TARGET.search(reason):
        return GiveUp(why)
    return Replace(_notice_for(post, reason).sign(key, now), "notice", why)


def _notice_for(post: Pending, reason: str) -> Draft:
    event = post.event
    if post.purpose == "finished":
        request = event.values("e")[-1]
        place: tuple[Tag, ...] = (*event.tags_named("h"), ("e", request, "", "reply"))
        return Draft(Kind.MESSAGE, (*place, *marks.notice("finished", [request])), marks.FINISHED)
    place = tuple(tag for tag in event.tags if tag[0] in ("h", "e", "q"))
    closes = [tag[2] for tag in event.tags_named(marks.TAG) if tag[1] == "answer"]
    text = f"⚠️ The relay refused a message of mine ({reason}). Ask again, perhaps for less."
    return Draft(event.kind, (*place, *marks.notice("undeliverable", closes)), text)
