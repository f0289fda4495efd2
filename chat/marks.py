"""The `beekeep` tags, which say what a post is. They count only when the team signed them."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass

from ..relay.events import Event, Kind, Tag, is_hex
from ..roster.team import Team

TAG = "beekeep"
SEEN = "👀"
FINISHED = "🏁"


def answer(requests: Iterable[str]) -> tuple[Tag, ...]:
    return tuple((TAG, "answer", request) for request in requests)


def message(requests: Iterable[str]) -> tuple[Tag, ...]:
    return tuple((TAG, "message", request) for request in requests)


def notice(reason: str, ends: Iterable[str] = ()) -> tuple[Tag, ...]:
    return tuple((TAG, "notice", reason, request) for request in ends) or ((TAG, "notice", reason),)


def part(number: int, total: int) -> Tag:
    return ("part", str(number), str(total))


def nudge(request: str) -> tuple[Tag, ...]:
    return ((TAG, "nudge", request),)


def alarm(incident: str) -> tuple[Tag, ...]:
    return ((TAG, "alarm", incident),)


def draft(draft_id: str) -> Tag:
    return (TAG, "draft", draft_id)


def approval(approval_id: str, subject: str) -> Tag:
    """Bind a post to exactly what it asks approval for."""
    return (TAG, "approval", approval_id, hashlib.sha256(subject.encode()).hexdigest())


def is_alarm(event: Event, team: Team) -> bool:
    return team.is_a("service", event.pubkey) and "alarm" in event.values(TAG)


@dataclass(frozen=True)
class Chain:
    """The person's message that a turn descends from, and the agent turns on the way."""

    origin: str
    hops: int

    @property
    def tag(self) -> Tag:
        return (TAG, "chain", self.origin, str(self.hops))


@dataclass(frozen=True)
class Marks:
    closes: frozenset[str] = frozenset()
    """The requests that this event ends, for its author."""
    sent_during: frozenset[str] = frozenset()
    notice: str | None = None
    nudges: str | None = None
    chain: Chain | None = None


def marks_of(event: Event, team: Team) -> Marks:
    author = team.get(event.pubkey)
    if author is None or author.kind == "person":
        return Marks()
    if event.kind == Kind.REACTION:
        finished = event.content.rstrip("\ufe0f") == FINISHED
        return Marks(closes=frozenset(event.values("e")[-1:] if finished else ()))
    closes, sent_during = set(), set()
    reason: str | None = None
    nudged = chain = None
    for tag in event.tags_named(TAG):
        match tag[1:]:
            case ("answer", request):
                closes.add(request)
            case ("message", request):
                sent_during.add(request)
            case ("notice", reason, *requests):
                closes.update(requests[:1])
            case ("nudge", request) if is_hex(request):
                nudged = request
            case ("chain", origin, hops) if is_hex(origin) and hops.isdecimal() and len(hops) < 9:
                chain = Chain(origin, int(hops))
    return Marks(frozenset(closes), frozenset(sent_during), reason, nudged, chain)
