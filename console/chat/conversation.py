"""What is known of one channel, kept by thread. Events may come in any order. Pure."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from ...chat.changes import as_they_stand
from ...chat.threads import POST_KINDS
from ...common.text import one_line
from ...relay.channels import Channel
from ...relay.dialects import Dialect
from ...relay.events import CHANGE_KINDS, Event, Kind
from .ordering import in_order

ABOUT_KINDS = (*CHANGE_KINDS, Kind.REACTION)
DM = "dm"
"""Stands for the root of a DM, which is all one thread."""


class Conversation:
    def __init__(self, channel: Channel, dialect: Dialect) -> None:
        self.channel = channel
        self.events: dict[str, Event] = {}
        self._dialect = dialect
        self._about = defaultdict[str, list[Event]](list)
        """The reactions, edits and deletions, by the id of their target."""
        self._threads: dict[str, list[Event]] = {}
        self._root_of: dict[str, str] = {}
        self._standing: dict[str, list[Event]] = {}
        """A cache of `messages`."""

    def add(self, event: Event) -> bool:
        """Return whether the event was new."""
        if event.id in self.events:
            return False
        self.events[event.id] = event
        if event.kind in POST_KINDS:
            self._add_post(event)
        else:
            targets = event.values("e")
            for target in targets[-1:] if event.kind == Kind.REACTION else targets:
                self._about[target].append(event)
                self._standing.pop(self._root_of.get(target, ""), None)
        return True

    def root_of(self, message_id: str) -> str:
        """An unknown id may be that of a root which has not been read, or has been deleted."""
        return DM if self.channel.direct else self._root_of.get(message_id, message_id)

    def ids_in(self, roots: Iterable[str]) -> set[str]:
        return {post.id for root in roots for post in self._threads.get(root, ())}

    def roots_active(self, since: float, until: float) -> list[str]:
        """List the threads that have a message between those dates, the latest first."""
        latest = {
            root: max((p.created_at for p in posts if p.created_at <= until), default=-1)
            for root, posts in self._threads.items()
        }
        active = (root for root, date in latest.items() if date >= max(0, since))
        return sorted(active, key=lambda root: (-latest[root], root))

    def messages(self, root: str) -> list[Event]:
        """Return a thread's messages in order, as edited, and without the deleted ones."""
        if root not in self._standing:
            ordered = in_order(self._threads.get(root, ()), self._dialect)
            self._standing[root] = [each for post in ordered for each in self._as_it_stands(post)]
        return self._standing[root]

    def reactions(self, message_id: str) -> dict[str, int]:
        given = (each for each in self._about.get(message_id, ()) if each.kind == Kind.REACTION)
        standing = sorted(
            {(e.content, e.pubkey) for each in given for e in self._as_it_stands(each)}
        )
        return Counter(one_line(emoji, 24) or "+" for emoji, _ in standing)

    def _as_it_stands(self, event: Event) -> list[Event]:
        changes = sorted(self._about.get(event.id, ()), key=lambda change: change.created_at)
        return as_they_stand([event], changes, self._dialect)

    def _add_post(self, post: Event) -> None:
        """Replies that name only a parent form a thread of their own until that parent comes."""
        named_root, parent = self._dialect.lineage(post)
        root = self.root_of(named_root or parent or post.id)
        moved = [post, *(self._threads.pop(post.id, ()) if root != post.id else ())]
        self._threads.setdefault(root, []).extend(moved)
        self._root_of |= dict.fromkeys((each.id for each in moved), root)
        for changed in (root, post.id):
            self._standing.pop(changed, None)
