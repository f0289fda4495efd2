"""The `beekeep` tags, which say what a post is. They count only when the team signed them."""

import hashlib
from collections.abc import Iterable, Set
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from ..common.text import digest
from ..relay.events import Draft, Event, Kind, Tag, is_hex
from ..roster.team import Team

TAG = "beekeep"
SEEN = "👀"
FINISHED = "🏁"
ROUTED: Tag = (TAG, "routed")


class NoticeReason(StrEnum):
    """Why the bridge or the watchdog posted a notice. Features have reasons of their own."""

    ABSENT = "absent"
    AGENT = "agent"
    APPROVAL = "approval"
    ATTACHED = "attached"
    BUDGET = "budget"
    COMMAND = "command"
    DENIED = "denied"
    DETAILS = "details"
    ESCALATION = "escalation"
    EXPIRED = "expired"
    FAILED = "failed"
    FALLBACK = "fallback"
    FILE = "file"
    FINISHED = "finished"
    HANDED_OFF = "handed_off"
    HINT = "hint"
    LOOP = "loop"
    PAUSED = "paused"
    RECOVERED = "recovered"
    REFUSED = "refused"
    REJECTED = "rejected"
    REMINDER = "reminder"
    RESET = "reset"
    RESTARTED = "restarted"
    STOPPED = "stopped"
    TOO_OLD = "too_old"
    UNDELIVERABLE = "undeliverable"
    UNENTITLED = "unentitled"
    WARNING = "warning"
    WITHDRAWN = "withdrawn"
    WORKING = "working"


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


def hook(name: str) -> Tag:
    return (TAG, "hook", name)


def draft(draft_id: str) -> Tag:
    return (TAG, "draft", draft_id)


def approval(approval_id: str, subject: str) -> Tag:
    """Bind a post to exactly what it asks approval for."""
    return (TAG, "approval", approval_id, hashlib.sha256(subject.encode()).hexdigest())


def whole_text(sha256: str) -> Tag:
    """Say that the post is only the opening of the text in the attachment with this hash."""
    return (TAG, "whole", sha256)


def wake(cause: str) -> Tag:
    """On a post by which a bridge or the service wakes an agent, for something outside the chat."""
    return (TAG, "wake", cause)


def schedule(name: str) -> Tag:
    return (TAG, "schedule", name)


def sent(key: str) -> Tag:
    """On a person's message from the console. A second try with the same key posts nothing."""
    return (TAG, "sent", key)


def sent_key(event: Event) -> str:
    return next((tag[2] for tag in event.tags_named(TAG) if len(tag) > 2 and tag[1] == "sent"), "")


class Once(NamedTuple):
    """Names something that is to be said once, so that the relay shows whether it has been."""

    name: str
    since: int
    """The date of its cause. An earlier post need not be looked for before then."""


def once_name(key: str) -> str:
    return digest(key)


def once(key: str, since: float) -> Tag:
    return (TAG, "once", once_name(key), str(int(since)))


def once_of(event: Event) -> Once | None:
    for tag in event.tags_named(TAG):
        match tag[1:]:
            case ("once", name, since) if since.isdecimal():
                return Once(name, int(since))
    return None


def is_scheduled(event: Event, team: Team) -> bool:
    return team.is_a("service", event.pubkey) and "schedule" in event.values(TAG)


def is_alarm(event: Event, team: Team) -> bool:
    return team.is_a("service", event.pubkey) and "alarm" in event.values(TAG)


def hook_of(event: Event, team: Team) -> str | None:
    """Return the name of the `[hooks.NAME]` whose delivery this post tells of."""
    names = (tag[2] for tag in event.tags_named(TAG) if len(tag) > 2 and tag[1] == "hook")
    return next(names, None) if team.is_a("service", event.pubkey) else None


@dataclass(frozen=True)
class Chain:
    """The person's message that a turn descends from, and the agent turns on the way."""

    origin: str
    hops: int

    @property
    def tag(self) -> Tag:
        return (TAG, "chain", self.origin, str(self.hops))


@dataclass(frozen=True)
class Return:
    """Ends the hand-off that the message `event` made."""

    event: str
    giver: str
    taker: str

    @property
    def tag(self) -> Tag:
        return (TAG, "return", self.event, self.giver, self.taker)


@dataclass(frozen=True)
class Linked:
    """On a hand-off that opens a thread elsewhere: where, and for which request, it was made."""

    thread: str
    request: str

    @property
    def tag(self) -> Tag:
        return (TAG, "linked", self.thread, self.request)


@dataclass(frozen=True)
class Marks:
    closes: frozenset[str] = frozenset()
    """The requests that this event ends, for its author."""
    sent_during: frozenset[str] = frozenset()
    notice: str | None = None
    nudges: str | None = None
    chain: Chain | None = None
    returns: tuple[Return, ...] = ()
    linked: Linked | None = None
    routed: bool = False
    """It passes a request on for good, so nothing is to come back."""
    wakes: frozenset[str] = frozenset()
    """The causes for which it wakes an agent. Its text comes from outside the team."""


def marks_of(event: Event, team: Team) -> Marks:
    author = team.get(event.pubkey)
    return Marks() if author is None or author.kind == "person" else own_marks(event)


def own_marks(event: Event) -> Marks:
    """Read the marks of an event that is known to have been signed by beekeep."""
    if event.kind == Kind.REACTION:
        finished = event.content.rstrip("\ufe0f") == FINISHED
        return Marks(closes=frozenset(event.values("e")[-1:] if finished else ()))
    found = Marks()
    for tag in event.tags_named(TAG):
        found = _with(found, tag[1:])
    return found


def without(post: Draft, endings: Set[str], returns: Set[Return]) -> Draft:
    """Return the post without the tags that end these requests, and without these returns."""

    def is_left_out(tag: Tag) -> bool:
        found = _with(Marks(), tag[1:]) if tag[0] == TAG else Marks()
        return bool(endings & found.closes or returns & set(found.returns))

    return Draft(post.kind, tuple(tag for tag in post.tags if not is_left_out(tag)), post.content)


def _with(marks: Marks, values: Tag) -> Marks:
    match values:
        case ("answer", request):
            return replace(marks, closes=marks.closes | {request})
        case ("message", request):
            return replace(marks, sent_during=marks.sent_during | {request})
        case ("notice", reason, *requests):
            return replace(marks, notice=reason, closes=marks.closes.union(requests[:1]))
        case ("nudge", request) if is_hex(request):
            return replace(marks, nudges=request)
        case ("chain", origin, hops) if is_hex(origin) and hops.isdecimal() and len(hops) < 9:
            return replace(marks, chain=Chain(origin, int(hops)))
        case ("return", event, giver, taker):
            return replace(marks, returns=(*marks.returns, Return(event, giver, taker)))
        case ("linked", thread, request):
            return replace(marks, linked=Linked(thread, request))
        case ("wake", cause):
            return replace(marks, wakes=marks.wakes | {cause})
        case ("routed",):
            return replace(marks, routed=True)
    return marks
