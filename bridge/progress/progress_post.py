"""Shows a long turn in its thread: one post that is edited in place, or else sparse notices."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from sqlalchemy import Connection

from ...chat.marks import NoticeReason
from ...common import clock
from ...common.spend import Spend
from ...ledger import outbox, progress_posts, transcripts
from ...ledger.outbox import Post
from ...ledger.progress_posts import Unfinished
from ...proxy.guards.turn import Turn
from ...relay.errors import Refused, RelayError
from ...relay.events import Draft, Event, Kind
from ...relay.link import Link
from ...runner import git_changes
from ...runner.charging import Charge
from ...runner.transcript import item_of
from ...runner.work_summary import WorkSummary
from ..posts import notices
from ..posts.replier import Author, Replier
from ..runtime import AgentRuntime
from . import wording

POST_AFTER_S = 30
EDIT_EVERY_S = 10
"""At first. As a turn goes on, this grows to a minute, since the relay stores every edit."""

_SLOWEST_EDIT_S = 60
_LOOK_AGAIN_S = 2


class ProgressPost:
    """Run `keep_showing` during the turn, and call `finish` once the turn's ending is stored."""

    def __init__(
        self,
        runtime: AgentRuntime,
        replier: Replier,
        charge: Charge,
        work: WorkSummary,
        turn: Callable[[], Turn | None],
    ) -> None:
        self._runtime = runtime
        self._replier = replier
        self._charge = charge
        self._work = work
        self._turn = turn
        self._began = clock.monotonic()
        self._may_be_posted = False
        self._edited_at = 0

    async def keep_showing(self) -> None:
        if not (after := self._runtime.limits.progress_after):
            return
        while not self._replier.author.dialect.has_edits:
            await self._until_due(after)
            while (turn := self._turn()) and turn.is_asking:  # that post says all there is to say
                await clock.sleep(_LOOK_AGAIN_S)
            await self._runtime.post(self._notice(notices.working(*self._facts())))
            after = 3 * self._elapsed
        await self._until_due(min(after, POST_AFTER_S))
        self._may_be_posted, text = True, self._text()
        await self._runtime.ledger.write(self._store, self._notice(text))
        with suppress(Refused):  # someone has deleted the post, or we have left the channel
            while True:
                await clock.sleep(min(max(EDIT_EVERY_S, self._elapsed / 20), _SLOWEST_EDIT_S))
                if (news := self._text()) != text and await self._edit(news):
                    text = news

    async def finish(self, outcome: str, spend: Spend, folder: Path | None) -> None:
        if not self._may_be_posted:
            return
        runtime, charge, seconds = self._runtime, self._charge, self._elapsed
        agent, since = charge.payer.agent, charge.started_at
        git = (
            await git_changes.state_since(runtime.roster, agent, folder, since) if folder else None
        )
        facts = (self._work, spend, seconds, folder or Path(), git, self._replier.ids[-1])
        text = wording.summary(runtime.name, outcome, *facts)
        await runtime.ledger.write(
            _store_summary, runtime.author, charge.turn, text, self._edited_at
        )

    @property
    def _elapsed(self) -> float:
        return clock.monotonic() - self._began

    async def _until_due(self, seconds: float) -> None:
        await clock.sleep(seconds - self._elapsed)
        while not self._spare_link():
            await clock.sleep(_LOOK_AGAIN_S)

    def _spare_link(self) -> Link | None:
        link = self._runtime.connection.current
        return link if link and link.quota.has_spare_event(clock.monotonic()) else None

    def _facts(self) -> tuple[str, Spend, float]:
        turn = self._turn()
        return self._runtime.name, turn.spend if turn else Spend(turns=1), self._elapsed

    def _text(self) -> str:
        name, spend, seconds = self._facts()
        return wording.progress(name, self._work, spend, seconds)

    def _notice(self, text: str) -> list[Post]:
        """It mentions nobody, so that it causes no notification."""
        return self._replier.quietly().notice(NoticeReason.WORKING, text)

    def _store(self, db: Connection, posts: list[Post]) -> None:
        (number,) = outbox.add(db, posts, clock.now())
        progress_posts.add(db, self._runtime.pubkey, self._charge.turn, number)

    async def _edit(self, text: str) -> bool:
        """An edit that is lost is not sent again, since the next one replaces it."""
        runtime = self._runtime
        post = await runtime.ledger.read(progress_posts.of_turn, runtime.pubkey, self._charge.turn)
        if not (post and post.state == "delivered" and (link := self._spare_link())):
            return False
        edit = _edit_of(runtime.author, post, text, self._edited_at)
        self._edited_at = edit.created_at
        try:
            await link.publish(edit)
        except RelayError as error:
            if isinstance(error, Refused) and not error.passing:
                raise
            return False
        return True


def finish_interrupted(db: Connection, author: Author, turn_ids: list[int]) -> None:
    """Sum up turns that an earlier process left unfinished, from what it had stored of them."""
    for turn in filter(None, (transcripts.turn(db, each) for each in turn_ids)):
        work = WorkSummary()
        for entry in transcripts.entries(db, turn.id):
            work.add(item_of(entry))
        request = next(iter(transcripts.subjects_of(db, turn.id)), turn.thread)
        facts = (work, turn.spend, turn.alive_at - turn.started_at, Path(), None, request)
        text = wording.summary(author.name, turn.outcome or "interrupted", *facts)
        _store_summary(db, author, turn.id, text, int(clock.now()))


def _store_summary(db: Connection, author: Author, turn: int, text: str, edited_at: int) -> None:
    if post := progress_posts.of_turn(db, author.pubkey, turn):
        edit = _edit_of(author, post, text, edited_at)
        outbox.add(db, [Post(edit, post.thread, "summary")], clock.now())
    progress_posts.remove(db, turn)


def _edit_of(author: Author, post: Unfinished, text: str, after: int) -> Event:
    """Clients show the edit with the latest date, so no two may share a second."""
    tags = (*post.event.tags_named("h"), ("e", post.event.id))
    at = max(clock.now(), max(after, post.event.created_at) + 1)
    return Draft(Kind.EDIT, tags, author.redact(text)).sign(author.key, at)
