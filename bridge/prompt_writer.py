"""What an agent is shown: its briefing, and messages labelled by author and trust."""

import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime
from functools import lru_cache

import anyio

from .. import prompts
from ..chat import threads
from ..chat.finding import Found
from ..chat.marks import hook_of, is_alarm, is_scheduled, marks_of
from ..chat.mentions import readable
from ..chat.message_links import MessageLink
from ..chat.names import shown_name
from ..chat.threads import Thread, Transcript
from ..common import clock
from ..common.text import one_line
from ..ledger import notes, sightings
from ..ledger.database import Ledger
from ..relay import profiles
from ..relay.connection import Connection
from ..relay.errors import RelayError
from ..relay.events import Event, Kind
from ..relay.keys import npub
from ..relay.link import Link
from ..roster.loading import Agent
from ..roster.team import Team
from .posts.replier import Author

REQUEST_CHARS = 300_000
HISTORY_CHARS = 60_000
"""For all of a thread's history in one prompt. One message may take a third."""
CANVAS_CHARS = 16_000

_READ_TRIES = 3
_RELAY_WAIT_S = 30
_ELEMENTS = (
    "thread|history|requests|message|sent|persona|team|system|jira|file|notes|canvas|elsewhere"
)
_DIFF_TAGS = ("description", "repo", "commit", "branch", "file", "pr", "truncated")
_DELIMITER = re.compile(rf"<(?=[\s/]*(?:{_ELEMENTS})\b)", re.IGNORECASE)


async def read_thread(
    ledger: Ledger, connection: Connection, thread: Thread, limit: int
) -> Transcript:
    """Read a thread. If the relay fails or is slow, the transcript is marked incomplete."""
    pubkey = connection.identity.key.pubkey
    also = await ledger.read(sightings.latest_in, pubkey, thread.key, limit + 1)
    transcript = Transcript([], complete=False)
    with anyio.move_on_after(_RELAY_WAIT_S):
        for attempt in range(_READ_TRIES):
            await clock.sleep(attempt / 2)
            try:
                transcript = await threads.read_thread(await connection.link(), thread, limit, also)
            except RelayError:
                continue
            if transcript.complete:
                break
    return transcript


class PromptWriter:
    """Writes the parts of an agent's prompts. People's text is masked and escaped."""

    def __init__(self, author: Author, agent: Agent, names: Mapping[str, str] = {}) -> None:
        self._names = names
        self._reader = author
        self._agent = agent
        self._team = author.team
        self._hides_strangers = agent.table.hide_strangers and agent.table.respond_to != "anyone"

    async def with_names(self, link: Link | None, posts: Iterable[Event]) -> "PromptWriter":
        """Return a writer that also shows what the strangers among the authors call themselves."""
        strangers = {post.pubkey for post in posts if not self._team.get(post.pubkey)}
        if link is None or self._hides_strangers:
            return self
        return PromptWriter(self._reader, self._agent, await profiles.names_of(link, strangers))

    async def briefing(self, ledger: Ledger) -> str:
        agent, pubkey = self._agent, self._reader.pubkey
        text = prompts.render(
            "briefing",
            name=agent.name,
            persona=agent.persona or prompts.text("personas/default"),
            team=_teammates(self._team, pubkey),
        )
        kept = await ledger.glance(notes.load, pubkey) if agent.table.notes else {}
        listed = escape_elements("\n".join(f"- {name}: {note}" for name, note in kept.items()))
        return f"{text}\n\n{prompts.render('notes/own_notes', notes=listed)}" if kept else text

    def turn(
        self, thread: Thread, earlier: Transcript, requests: Sequence[Event], added: Iterable[str]
    ) -> str:
        channel = self._reader.channels.get(thread.channel)
        shown = self.transcript(earlier)
        return prompts.render(
            "turn",
            channel=_quoted(
                "direct message" if thread.root is None else channel.name if channel else ""
            ),
            history=f"<history>\n{shown}\n</history>\n" if shown else "",
            requests=self.messages(requests, REQUEST_CHARS // len(requests)),
            notes="\n\n".join(added),
        ).strip()

    def transcript(self, transcript: Transcript, *, in_full: bool = False) -> str:
        """Keep the first message, which says what the thread is about, and the latest that fit."""
        room = REQUEST_CHARS if in_full else HISTORY_CHARS
        blocks = [self._message(message, room // 3) for message in transcript.messages]
        first, rest = blocks[:1], blocks[1:]
        omitted = transcript.omitted
        while sum(map(len, first + rest)) > room and len(rest) > 1:
            rest, omitted = rest[1:], True
        gap = [prompts.text("notes/omitted")] if omitted else []
        doubt = [] if transcript.complete else [prompts.text("notes/incomplete")]
        return "\n".join(first + gap + rest + doubt)

    def messages(self, messages: Iterable[Event], each_chars: int = 4000) -> str:
        return "\n".join(self._message(message, each_chars) for message in messages)

    def found(self, found: Found, each_chars: int = 4000) -> str:
        """Show posts from outside the thread, each with its place."""
        blocks = []
        for post in found.posts:
            channel, place = post.value("h") or "", {}
            if channel in found.channels:
                place["channel"] = one_line(found.channels[channel], 80)
            if self._reader.dialect.name == "buzz":
                place["link"] = str(MessageLink(channel, post.id))
            blocks.append(self._message(post, each_chars, place))
        return "\n".join(blocks)

    def canvas(self, canvas: Event) -> str:
        """A page has many authors, so it is untrusted whoever saved it last."""
        attributes = _attributes({"trust": "untrusted", "at": _time_of(canvas)})
        text = self._text(canvas, CANVAS_CHARS)
        return prompts.render("notes/canvas", attributes=attributes, text=text)

    def _author(self, message: Event) -> tuple[str, str]:
        """Return a name, and how far to trust it."""
        author, dialect = self._team.get(message.pubkey), self._reader.dialect
        if (workflow := dialect.workflow(message)) and self._team.get(workflow.owner):
            return f"a workflow of {self._team.name_of(workflow.owner)}", "automatic"
        if author is None:
            # A stranger is shown by key, because they could put an owner's name in their profile.
            return npub(message.pubkey), "untrusted"
        if is_alarm(message, self._team) or hook_of(message, self._team):
            return author.name, "untrusted"
        if marks_of(message, self._team).wakes:
            return "beekeep", "untrusted"
        if is_scheduled(message, self._team):
            return "a schedule", "automatic"
        if author.kind == "person":
            return author.name, "owner" if "owner" in author.roles else "member"
        is_notice = author.kind == "service" or marks_of(message, self._team).notice
        return author.name, "notice" if is_notice else "agent"

    def _message(self, message: Event, limit: int, place: Mapping[str, str] = {}) -> str:
        name, trust = self._author(message)
        about = {"from": name, "trust": trust, "at": _time_of(message), **place}
        claimed = self._names.get(message.pubkey, "") if trust == "untrusted" else ""
        if calls_self := shown_name(self._reader.redact(claimed), self._team):
            about["calls_self"] = calls_self
        if message.kind == Kind.DIFF:
            about["kind"] = "diff"
        return f"<message {_attributes(about)}>\n{self._text(message, limit)}\n</message>"

    def _text(self, post: Event, limit: int) -> str:
        is_stranger = self._author(post)[1] == "untrusted" and not self._team.get(post.pubkey)
        if is_stranger and self._hides_strangers:
            return prompts.text("notes/stranger")
        is_diff = post.kind == Kind.DIFF
        text = self._reader.redact(post.content if is_diff else readable(post.content, self._team))
        if len(text) > limit:
            text = f"{text[:limit]}\n{prompts.render('notes/shortened', count=len(text) - limit)}"
        return escape_elements(self._diff_heading(post) + text if is_diff else text)

    def _diff_heading(self, diff: Event) -> str:
        """Its tags are its author's words, so they go with the text and not in the attributes."""
        tags = (next(diff.tags_named(name), None) for name in _DIFF_TAGS)
        lines = (self._reader.redact(f"{tag[0]}: {' '.join(tag[1:])}") for tag in tags if tag)
        return "".join(f"{one_line(line, 300)}\n" for line in lines)


@lru_cache(maxsize=256)
def _teammates(team: Team, me: str) -> str:
    lines = []
    for member in team.members:
        if member.kind != "service" and member.pubkey != me:
            what = ", ".join([member.kind, *member.roles])
            lines.append(f"- @{member.name} ({what}) {one_line(member.about, 300)}".rstrip())
    return "\n".join(lines)


def escape_elements(text: str) -> str:
    """Keep someone's text from closing or opening one of a prompt's elements."""
    return _DELIMITER.sub("&lt;", text)


def _time_of(post: Event) -> str:
    return datetime.fromtimestamp(post.created_at, UTC).strftime("%Y-%m-%d %H:%M UTC")


_ESCAPES = str.maketrans({"<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#x27;"})
"""`&` stays as it is, so that a link can be copied."""


def _attributes(values: Mapping[str, str]) -> str:
    return " ".join(f"{name}={_quoted(value)}" for name, value in values.items())


def _quoted(value: str) -> str:
    return f'"{value.translate(_ESCAPES)}"'
