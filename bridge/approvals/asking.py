"""Puts a running turn's permission requests and questions to people, and waits for them."""

import time
from collections.abc import Collection, Sequence

import anyio
from sqlalchemy import Connection

from ...chat import marks
from ...chat.markup import code
from ...chat.splitting import split
from ...ledger import approvals, outbox
from ...ledger.approvals import Approval, Question
from ...proxy.guards.classify import Outcome
from ...proxy.guards.turn import Ending
from ...proxy.running import StopTurn
from ...relay.dialects import Dialect
from ...relay.events import Event, Kind
from ...roster.team import Member
from ..posts import notices
from ..posts.replier import Replier
from ..runtime import AgentRuntime
from .votes import CONFIRM_EVERY_S, TooLong, ask, replier_under

MAX_SHOWN_CHARS = 100_000
NO_APPROVER = 'nobody under [people] has the role "approver"'

_OPEN_AT_ONCE = 5
_JUST_CLOSED_S = 60
_TAG_ROOM_BYTES = 4000


class Asker:
    """One turn's."""

    def __init__(self, runtime: AgentRuntime, replier: Replier) -> None:
        self.runtime = runtime
        self.replier = replier
        self.room = anyio.Semaphore(_OPEN_AT_ONCE)
        self.one_form = anyio.Lock()
        self._asked = 0

    def expiry(self) -> float:
        return time.time() + self.runtime.limits.permission_timeout

    async def put(
        self, question: Question, shown: str, how: str, call: Sequence[Member] | None = None
    ) -> Approval | None:
        """Post `shown` and how to answer. Return the approval if it was given or answered."""
        runtime, limit = self.runtime, self.runtime.limits.turn_questions
        if self._asked >= limit:
            detail = f"it asked people more than {limit} times in one turn (`turn_questions`)"
            raise StopTurn(Ending(Outcome.LOOP, detail=detail))
        self._asked += 1
        settled = None
        try:
            await runtime.ledger.write(self._post, question, shown, how, call)
            runtime.approvals_waiting.ring()
            # While the relay is away nothing can be ruled, and the turn must not wait for ever.
            with anyio.move_on_after(2 * runtime.limits.permission_timeout + CONFIRM_EVERY_S):
                while settled is None:
                    runtime.posts_waiting.ring()
                    ruled = runtime.ruled.next
                    if (settled := await runtime.ledger.write(_take, question.id)) is None:
                        await ruled.wait()
        except TooLong:
            await self.refuse(question.title, "it is too long to be shown here in full")
        finally:
            if settled is None:
                dialect, why = self.replier.composer.dialect, "nothing waits for it any more"
                with anyio.CancelScope(shield=True):
                    await runtime.ledger.write(withdraw, runtime, dialect, [question.id], why)
            runtime.posts_waiting.ring()
        return settled if settled and settled.state == "used" else None

    async def refuse(self, title: str, why: str) -> None:
        runtime, replier = self.runtime, self.replier
        text = f"🔒 {runtime.name} was denied {code(title)}, as {why}."
        posts = replier.notice("denied", text, once=f"denied/{runtime.pubkey}/{replier.ids[0]}")
        await runtime.ledger.write(outbox.add, posts, time.time())
        runtime.posts_waiting.ring()

    def _post(
        self,
        db: Connection,
        question: Question,
        shown: str,
        how: str,
        call: Sequence[Member] | None,
    ) -> None:
        """What does not fit one post goes in several, and the last is the one to answer."""
        replier, dialect, now = self.replier, self.replier.composer.dialect, time.time()
        if len(shown) > MAX_SHOWN_CHARS:
            raise TooLong
        room = min(dialect.max_frame, dialect.max_content) - _TAG_ROOM_BYTES
        *firsts, last = split(self.runtime.redact(shown), max(room, _TAG_ROOM_BYTES // 4))
        for number, part in enumerate(firsts, 1):
            numbered = [marks.part(number, len(firsts) + 1)]
            outbox.add(db, replier.but(quiet=True).notice("details", part, also=numbered), now)
        if firsts:
            how = f"That is part {len(firsts) + 1} of {len(firsts) + 1}: read them all. {how}"
        ask(db, replier, question, f"{last}\n\n{how}", now, call=call)


def was_surely_meant(
    only: Approval, in_thread: Collection[Approval], message: Event, now: float
) -> bool:
    """Say whether a message that names no question can only be about the one that is open.

    Not if another has just been closed, which its author may still have been looking at, unless
    their own earlier message closed it.
    """

    def may_be_meant(other: Approval) -> bool:
        closer = other.reaction
        by_author = closer and closer.pubkey == message.pubkey and closer.kind != Kind.REACTION
        return now - (other.decided_at or 0) < _JUST_CLOSED_S and not by_author

    others = (each for each in in_thread if each.id != only.id)
    return message.created_at >= int(only.asked_at) and not any(map(may_be_meant, others))


def left_open(db: Connection, agent: str) -> list[str]:
    """Return what the turns of an earlier process were waiting for."""
    live = approvals.live(db, agent)
    return [each.id for each in live if each.question.kind in ("permission", "question")]


def withdraw(
    db: Connection, runtime: AgentRuntime, dialect: Dialect, ids: Collection[str], why: str
) -> None:
    now = time.time()
    for approval in approvals.live(db, runtime.pubkey):
        if approval.id in ids and approvals.decide(db, approval.id, "withdrawn", None, now):
            text = notices.withdrawn(runtime.name, approval, why)
            outbox.add(db, replier_under(runtime, dialect, approval).notice("withdrawn", text), now)


def _take(db: Connection, approval_id: str) -> Approval | None:
    """Return None while it is open."""
    approvals.use(db, approvals.get(db, approval_id))
    approval = approvals.get(db, approval_id)
    return None if approval.state == "open" else approval
