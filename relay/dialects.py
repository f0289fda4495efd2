"""What differs between Buzz, a plain NIP-29 relay and a bare relay that only stores events."""

from dataclasses import dataclass
from typing import ClassVar, Literal, NamedTuple

from .events import DELETION_KINDS, Draft, Event, Filter, Kind, Tag, is_hex
from .keys import npub

DialectName = Literal["buzz", "nip29", "bare"]


class Lineage(NamedTuple):
    """What a message's tags say about its place. With neither, it is top-level."""

    root: str | None = None
    parent: str | None = None


class Workflow(NamedTuple):
    """What the relay says of a message that it posted for someone's workflow."""

    owner: str
    mentions: list[str]


@dataclass(frozen=True)
class Dialect:
    """A bare relay: NIP-10 threads, `p` tags, and channels that exist only as an `h` tag."""

    name: ClassVar[DialectName] = "bare"
    events_per_minute: ClassVar[int] = 600
    shows_activity: ClassVar[bool] = False
    """Clients show presence and typing."""
    has_edits: ClassVar[bool] = False
    """Clients show a message as its author last edited it."""
    has_uploads: ClassVar[bool] = False
    moderates: ClassVar[bool] = False
    """It takes a change to another's message only from someone with the right to make it."""

    url: str
    relay_key: str | None = None
    max_frame: int = 65_536
    max_content: int = 65_536
    page_size: int = 500

    def lineage(self, message: Event) -> Lineage:
        marked = _marked(message)
        if marked != Lineage():
            return marked
        unmarked = [t[1] for t in message.tags_named("e") if is_hex(t[1]) and not _marker(t)]
        if unmarked:
            return Lineage(unmarked[0] if len(unmarked) > 1 else None, unmarked[-1])
        return Lineage(parent=next(filter(is_hex, message.values("q")), None))

    def reply_tags(self, root: str, parent: Event) -> tuple[Tag, ...]:
        if parent.id == root:
            return (("e", root, "", "root"),)
        return (("e", root, "", "root"), ("e", parent.id, "", "reply"))

    def mention(self, name: str, pubkey: str) -> str:
        """Return the text that clients show as a mention."""
        return f"@{name}"

    def reaction(self, channel: str, target: Event, emoji: str) -> Draft:
        # No `p` tag: it would notify the author of every 👀.
        tags = (("h", channel), ("e", target.id), ("k", str(target.kind)))
        return Draft(Kind.REACTION, tags, emoji)

    def deletes(self, event: Event, target: str, author: str) -> bool:
        """Say whether `event` deletes the event `target`, which `author` wrote."""
        by_moderator = event.kind == Kind.DELETE_EVENT and self.moderates
        rightful = event.kind in DELETION_KINDS and (event.pubkey == author or by_moderator)
        return rightful and target in event.values("e")

    def witness(self, channel: str) -> Filter | None:
        """Return a filter that always matches in `channel`, if failed queries can look empty."""
        return None

    def membership_feeds(self, pubkey: str) -> list[Filter]:
        """Return filters, one for each subscription, that fire when our channels change."""
        return [{"kinds": [Kind.MEMBERS], "#p": [pubkey], "limit": 1}]

    def is_direct(self, metadata: Event) -> bool:
        return False

    def workflow(self, message: Event) -> Workflow | None:
        return None

    def is_moderation_notice(self, message: Event) -> bool:
        """Say whether this is the relay's own word to a key that it has timed out or banned."""
        return False


class Nip29(Dialect):
    """Chat clients follow the `q` tag of NIP-C7 and find mentions in the text."""

    name = "nip29"
    moderates = True

    def reply_tags(self, root: str, parent: Event) -> tuple[Tag, ...]:
        return (("q", parent.id, self.url, parent.pubkey), *super().reply_tags(root, parent))

    def mention(self, name: str, pubkey: str) -> str:
        return f"nostr:{npub(pubkey)}"

    def membership_feeds(self, pubkey: str) -> list[Filter]:
        changes = {"kinds": [Kind.PUT_USER, Kind.REMOVE_USER], "#p": [pubkey], "limit": 1}
        return [*super().membership_feeds(pubkey), changes]


class Buzz(Dialect):
    """Marks a direct reply `reply`, where NIP-10 says `root`, and checks every reply's ancestry."""

    name = "buzz"
    events_per_minute = 60
    shows_activity = True
    has_edits = True
    has_uploads = True
    moderates = True

    def lineage(self, message: Event) -> Lineage:
        root, parent = _marked(message)
        return Lineage(root or parent, parent) if parent else Lineage()

    def reply_tags(self, root: str, parent: Event) -> tuple[Tag, ...]:
        # Always under the root: a long exchange of nested replies would pass the depth limit.
        return (("e", root, "", "reply"),)

    def witness(self, channel: str) -> Filter | None:
        return {"kinds": [Kind.CHANNEL, Kind.MEMBERS], "#d": [channel]}

    def membership_feeds(self, pubkey: str) -> list[Filter]:
        return [{"kinds": [Kind.MEMBER_ADDED, Kind.MEMBER_REMOVED], "#p": [pubkey], "limit": 1}]

    def is_direct(self, metadata: Event) -> bool:
        return metadata.value("t") == "dm"

    def workflow(self, message: Event) -> Workflow | None:
        if message.pubkey != self.relay_key or message.value("buzz:workflow") != "true":
            return None
        if owner := message.value("buzz:workflow-owner"):
            # Its `p` tags also cover names that came in through the workflow's input.
            return Workflow(owner, message.values("buzz:workflow-mention"))
        owner, *mentions = message.values("p") or [message.pubkey]
        return Workflow(owner, mentions)

    def is_moderation_notice(self, message: Event) -> bool:
        return message.pubkey == self.relay_key and bool(message.value("moderation_source"))


DIALECTS: dict[DialectName, type[Dialect]] = {d.name: d for d in (Dialect, Nip29, Buzz)}


def _marker(tag: Tag) -> str:
    return tag[3] if len(tag) > 3 else ""


def _marked(message: Event) -> Lineage:
    ids = {_marker(tag): tag[1] for tag in message.tags_named("e") if is_hex(tag[1])}
    return Lineage(ids.get("root"), ids.get("reply"))
