"""Signs an agent's replies to a batch of requests, as posts for the outbox."""

import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ...chat import marks
from ...chat.posts import Composer
from ...ledger.outbox import Post, Purpose
from ...relay.events import MESSAGE_KINDS, Draft, Event, Tag
from ...relay.keys import SecretKey
from ...roster.team import Member
from . import notices

MAX_LEAD_S = 20
RELOAD_DATES_S = MAX_LEAD_S + 1
"""For how long after it is signed a message can bear on the date of the next."""


class PostDates:
    """Dates an author's messages in a thread at least a second apart, while that is near the truth.

    Clients sort one second's events by id, which would shuffle the parts of a long answer.
    """

    def __init__(self) -> None:
        self._last: dict[str, int] = {}

    def resume(self, earlier: Iterable[tuple[str, Event]]) -> None:
        """Go on from the messages of the last process, which may be dated ahead of our clock."""
        for thread, event in earlier:
            self._last[thread] = max(self._last.get(thread, 0), event.created_at)

    def next(self, thread: str, now: float) -> int:
        at = min(max(int(now), self._last.get(thread, 0) + 1), int(now) + MAX_LEAD_S)
        self._last = {key: last for key, last in self._last.items() if last >= int(now)} | {
            thread: at
        }
        return at


@dataclass(frozen=True)
class Replier:
    composer: Composer
    key: SecretKey
    dates: PostDates
    members: frozenset[str] | None = None
    """The channel's, where the relay lists them all."""

    @property
    def ids(self) -> tuple[str, ...]:
        return tuple(request.id for request in self.composer.requests)

    def answer(self, text: str, notify: Sequence[str] = (), also: Sequence[Tag] = ()) -> list[Post]:
        *firsts, last = self.composer.answer(text, notify, also)
        parts = [self._post(part, "answer") for part in firsts]
        return [*parts, self._post(last, "answer", self.ids), *self._if_unheard(last)]

    def message(
        self, text: str, notify: Sequence[str] = (), also: Sequence[Tag] = ()
    ) -> list[Post]:
        return [self._post(part, "message") for part in self.composer.message(text, notify, also)]

    def but(self, **changes: Any) -> "Replier":
        """Return the same voice with some of the composer's fields changed."""
        return replace(self, composer=replace(self.composer, **changes))

    def unheard(self, text: str) -> list[Post]:
        return self._if_unheard(self.composer.message(text)[-1])

    def finished(self) -> list[Post]:
        flags = self.composer.reactions(marks.FINISHED)
        return [
            self._post(flag, "finished", (id_,)) for flag, id_ in zip(flags, self.ids, strict=True)
        ]

    def closing_notice(self, reason: str, text: str, *, once: str | None = None) -> list[Post]:
        return [self._post(self.composer.notice(reason, text, ends=True), "notice", self.ids, once)]

    def notice(
        self,
        reason: str,
        text: str,
        *,
        once: str | None = None,
        call: Sequence[Member] = (),
        also: Sequence[Tag] = (),
    ) -> list[Post]:
        """Return a notice that leaves the requests open."""
        draft = self.composer.notice(reason, text, ends=False, call=call, also=also)
        return [self._post(draft, "notice", (), once)]

    def _if_unheard(self, draft: Draft) -> list[Post]:
        """Say so if a hand-off names a teammate who is not in the channel."""
        named = {tag[1] for tag in draft.tags if tag[0] == "p"} - (self.members or set())
        absent = [a.name for a in self.composer.team.agents if self.members and a.pubkey in named]
        return self.notice("absent", notices.absent(absent)) if absent else []

    def _post(
        self, draft: Draft, purpose: Purpose, closes: tuple[str, ...] = (), once: str | None = None
    ) -> Post:
        thread = self.composer.thread.key
        at = self.dates.next(thread, time.time()) if draft.kind in MESSAGE_KINDS else None
        return Post(draft.sign(self.key, at), thread, purpose, closes, once)
