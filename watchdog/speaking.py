"""The watchdog's posts, which it signs only as the service."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from ..chat import marks, threads
from ..chat.posts import thread_tags
from ..common import clock
from ..relay import history
from ..relay.channels import Channel, find_channel
from ..relay.errors import RelayError
from ..relay.events import Draft, Event, Kind
from ..relay.link import Link
from ..roster.loading import Roster
from ..roster.team import Member
from . import words
from .case import Owed
from .store import Letter


@dataclass(frozen=True)
class Speaker:
    roster: Roster
    link: Link
    channels: dict[str, Channel]

    async def nudge(self, agent: Member, owed: Owed, request: Event, now: float) -> bool:
        """Return False where the service is no member, as in a DM."""
        channel, dialect = self.channels.get(owed.channel), self.link.dialect
        if channel is None:
            return False
        thread, _ = await threads.find_thread(self.link, channel, request)
        tags = (*thread_tags(dialect, thread, request), ("p", agent.pubkey), *marks.nudge(owed.id))
        text = words.nudge(dialect.mention(agent.display_name, agent.pubkey), owed, now)
        await self.link.publish(Draft(request.reply_kind, tags, text).sign(self.link.identity.key))
        return True

    async def send(self, letter: Letter, save: Callable[[], Awaitable[None]]) -> None:
        """Return once the relay has it. It is stored signed first, so that it appears only once."""
        name, dialect = self.roster.file.watchdog.channel, self.link.dialect
        channel = find_channel(self.channels.values(), name)
        if channel is None:
            raise RelayError(f"the service is not in the channel {name!r} (`watchdog.channel`)")
        if letter.signed is None:
            if await self._was_said(letter, channel):
                return
            owners = self.roster.team.owners if letter.reason == "escalation" else []
            tags = (
                ("h", channel.id),
                *(("p", o.pubkey) for o in owners),
                *marks.notice(letter.reason),
            )
            text = " ".join(
                [*(dialect.mention(o.display_name, o.pubkey) for o in owners), letter.text]
            )
            letter.signed = Draft(Kind.MESSAGE, tags, text).sign(self.link.identity.key).to_json()
            await save()
        refusal = await history.publish_once(
            self.link, channel.id, Event.from_stored(letter.signed)
        )
        if refusal:
            letter.signed = None  # it never landed, so the next round may sign it anew
            raise refusal

    async def _was_said(self, letter: Letter, channel: Channel) -> bool:
        """Our store may be a backup, or new. If the relay's answer is in doubt, we speak."""
        if not letter.agent:
            return False
        ours = {"kinds": [Kind.MESSAGE], "authors": [self.link.identity.key.pubkey]}
        page = await history.read(
            self.link, channel.id, {**ours, "limit": self.link.dialect.page_size}
        )
        said = [event for event in page.events if marks.marks_of(event, self.roster.team).notice]
        if letter.reason == marks.NoticeReason.ESCALATION:
            return any(words.is_call(e.content, letter.agent, letter.requests) for e in said)
        about_it = [
            event.content
            for event in said
            if event.created_at <= clock.now() + history.CLOCK_TOLERANCE_S
            and (event.content == letter.text or words.is_call(event.content, letter.agent))
        ]
        return about_it[-1:] == [letter.text]
