"""What an agent is shown: its briefing, and messages labelled by author and trust."""

import html
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from functools import lru_cache

import anyio

from .. import prompts
from ..chat import threads
from ..chat.marks import is_alarm, is_scheduled, marks_of
from ..chat.mentions import readable
from ..chat.threads import Thread, Transcript
from ..common import clock
from ..common.text import one_line
from ..ledger import notes, sightings
from ..ledger.database import Ledger
from ..relay.connection import Connection
from ..relay.errors import RelayError
from ..relay.events import Event
from ..relay.keys import npub
from ..roster.loading import Agent
from ..roster.team import Team
from .posts.replier import Author

REQUEST_CHARS = 300_000
HISTORY_CHARS = 60_000
"""For all of a thread's history in one prompt. One message may take a third."""

_READ_TRIES = 3
_RELAY_WAIT_S = 30
_ELEMENTS = "thread|history|requests|message|sent|persona|team|system|jira|file|notes"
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

    def __init__(self, author: Author, agent: Agent) -> None:
        self._reader = author
        self._agent = agent
        self._team = author.team
        self._hides_strangers = agent.table.hide_strangers and agent.table.respond_to != "anyone"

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

    def _author(self, message: Event) -> tuple[str, str]:
        """Return a name, and how far to trust it."""
        author, dialect = self._team.get(message.pubkey), self._reader.dialect
        if (workflow := dialect.workflow(message)) and self._team.get(workflow.owner):
            return f"a workflow of {self._team.name_of(workflow.owner)}", "automatic"
        if author is None:
            # A stranger is shown by key, because they could put an owner's name in their profile.
            return npub(message.pubkey), "untrusted"
        if is_alarm(message, self._team):
            return author.name, "untrusted"
        if is_scheduled(message, self._team):
            return "a schedule", "automatic"
        if author.kind == "person":
            return author.name, "owner" if "owner" in author.roles else "member"
        is_notice = author.kind == "service" or marks_of(message, self._team).notice
        return author.name, "notice" if is_notice else "agent"

    def _message(self, message: Event, limit: int) -> str:
        name, trust = self._author(message)
        if trust == "untrusted" and not self._team.get(message.pubkey) and self._hides_strangers:
            message = replace(message, content=prompts.text("notes/stranger"))
        at = datetime.fromtimestamp(message.created_at, UTC).strftime("%Y-%m-%d %H:%M UTC")
        text = self._reader.redact(readable(message.content, self._team))
        if len(text) > limit:
            text = f"{text[:limit]}\n{prompts.render('notes/shortened', count=len(text) - limit)}"
        attributes = f"from={_quoted(name)} trust={_quoted(trust)} at={_quoted(at)}"
        return f"<message {attributes}>\n{escape_elements(text)}\n</message>"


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


def _quoted(value: str) -> str:
    return f'"{html.escape(value)}"'
