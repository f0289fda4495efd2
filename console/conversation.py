"""A channel's events as the threads that the page shows. Pure."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from markdown_it import MarkdownIt

from ..chat.changes import as_they_stand
from ..chat.marks import marks_of
from ..chat.mentions import readable
from ..common.text import one_line
from ..relay.channels import Channel
from ..relay.dialects import Dialect
from ..relay.events import CHANGE_KINDS, MESSAGE_KINDS, Event, Kind
from ..relay.keys import npub
from ..relay.media import attachments_of
from ..roster.team import Team

Json = dict[str, object]

# HTML stays text, and an image would tell its host who reads the message.
_MARKDOWN = MarkdownIt("js-default", {"breaks": True}).disable("image")
_RENDERED_CHARS = 100_000


class Conversation:
    def __init__(
        self, events: Sequence[Event], channel: Channel, dialect: Dialect, team: Team
    ) -> None:
        self._team = team
        changes = [event for event in events if event.kind in CHANGE_KINDS]
        standing = as_they_stand(
            (e for e in events if e.kind not in CHANGE_KINDS), changes, dialect
        )
        self._reactions: dict[str, Counter[str]] = {}
        self._threads: dict[str, list[Event]] = {}
        messages = {event.id: event for event in standing if event.kind in MESSAGE_KINDS}
        for event in standing:
            if event.kind == Kind.REACTION and (targets := event.values("e")):
                self._reactions.setdefault(targets[-1], Counter())[
                    one_line(event.content, 24) or "+"
                ] += 1
        for message in messages.values():
            root = "dm" if channel.direct else _root(message, messages, dialect)
            self._threads.setdefault(root, []).append(message)
        for root, thread in self._threads.items():
            thread.sort(key=lambda message: message.id != root)

    def threads(self) -> list[Json]:
        """List them, the latest first."""
        latest = sorted(self._threads.items(), key=lambda each: -each[1][-1].created_at)
        return [
            {
                "id": root,
                "author": name_of(thread[0].pubkey, self._team),
                "text": one_line(
                    re.sub(r"`|\*\*", "", readable(thread[0].content[:1000], self._team)), 160
                ),
                "replies": len(thread) - 1,
                "at": thread[-1].created_at,
            }
            for root, thread in latest
        ]

    def messages(self, root: str) -> list[Json]:
        return [
            {**describe(message, self._team), "reactions": self._reactions.get(message.id, {})}
            for message in self._threads.get(root, ())
        ]


def describe(message: Event, team: Team) -> Json:
    author = team.get(message.pubkey)
    return {
        "id": message.id,
        "author": name_of(message.pubkey, team),
        "role": author.kind if author else "guest",
        "notice": marks_of(message, team).notice,
        "at": message.created_at,
        "images": [
            {"sha256": each.sha256, "name": each.name}
            for each in attachments_of(message)
            if "#/file/" in each.url and each.type.startswith("image/")
        ],
        "html": _html(readable(message.content[:_RENDERED_CHARS], team)),
    }


def name_of(pubkey: str, team: Team) -> str:
    """A stranger goes by key: a profile's name is theirs to choose."""
    member = team.get(pubkey)
    return member.name if member else f"{npub(pubkey)[:16]}…"


def _root(message: Event, messages: dict[str, Event], dialect: Dialect) -> str:
    while True:  # it ends, since an id is a hash of the parent's
        root, parent = dialect.lineage(message)
        if root or parent not in messages:
            return root or parent or message.id
        message = messages[parent or ""]


@lru_cache(maxsize=2000)
def _html(text: str) -> str:
    return str(_MARKDOWN.render(text))
