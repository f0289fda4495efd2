"""Puts a running turn's permission requests and questions to people, and waits for them."""

from collections.abc import Collection, Sequence
from typing import Literal

import anyio
from sqlalchemy import Connection

from ...chat import marks
from ...chat.marks import NoticeReason
from ...chat.markup import code
from ...chat.splitting import split
from ...common import clock
from ...common.permissions import Decider
from ...common.units import format_count
from ...ledger import approvals, outbox, requests
from ...ledger.approvals import Approval, Question
from ...proxy.guards.classify import Outcome
from ...proxy.guards.turn import Ending
from ...proxy.running import StopTurn
from ...relay.events import Event, Kind
from ...roster.loading import Agent
from ...roster.team import Member
from ..posts import notices
from ..posts.replier import Replier
from ..runtime import AgentRuntime
from . import parking
from .votes import CONFIRM_EVERY_S, TooLong, ask, remind, wait_for_decision, withdraw

MAX_SHOWN_CHARS = 100_000
NO_APPROVER = 'nobody under [people] has the role "approver"'

_OPEN_AT_ONCE = 5
_JUST_CLOSED_S = 60
_TAG_ROOM_BYTES = 4000

IfUndecided = Literal["deny", "park", "wait"]
"""What happens at `permission_timeout`. Only a request's turn can be parked, and run again."""


class Asker:
    """Asks people on behalf of one turn, and keeps that turn within its limits on asking."""

    def __init__(
        self, runtime: AgentRuntime, replier: Replier, agent: Agent, if_undecided: IfUndecided
    ) -> None:
        self.runtime = runtime
        self.replier = replier
        self.open_permissions = anyio.Semaphore(_OPEN_AT_ONCE)
        self.one_form = anyio.Lock()
        self._agent = agent
        self._if_undecided = if_undecided
        self._asked = 0

    @property
    def agent(self) -> Agent:
        """Return the agent at work. In a review, that may not be the one that posts."""
        return self.runtime.up_to_date(self._agent)

    @property
    def patience(self) -> float:
        """Return how long people have to decide."""
        limits = self.agent.limits
        longer = limits.approval_wait if self._if_undecided != "deny" else None
        return max(limits.permission_timeout, longer or 0)

    def expiry(self) -> float:
        return clock.now() + self.patience

    async def ask(
        self,
        question: Question,
        shown: str,
        how: str,
        call: Sequence[Member] | None = None,
        *,
        is_exact: bool = True,
    ) -> Approval | None:
        """Post `shown` and how to answer. Return the approval once a person has decided on it.

        Its state is "used" if it was given or answered. Unless `is_exact`, the question's subject
        and scope could be those of a different call, so no earlier decision answers it.
        """
        runtime, ledger, limits = self.runtime, self.runtime.ledger, self.agent.limits
        place = (runtime.pubkey, self.replier.thread.key)
        if (
            self._if_undecided == "park"
            and is_exact
            and (earlier := await ledger.write(parking.earlier_decision, *place, question))
        ):
            return earlier
        if self._asked >= (most := limits.turn_questions):
            times = format_count(most, "time")
            detail = f"it asked people more than {times} in one turn (`turn_questions`)"
            raise StopTurn(Ending(Outcome.LOOP, detail=detail))
        self._asked += 1
        decided, is_parked = None, False
        try:
            await ledger.write(self._post, question, shown, how, call)
            if self.patience > limits.permission_timeout:
                decided = await self._decision(question, limits.permission_timeout)
                if decided is None:
                    with anyio.CancelScope(shield=True):
                        is_parked = await ledger.write(self._remind, question, call)
            if is_parked:
                raise StopTurn(Ending(Outcome.WAITING, detail=question.id))
            # While the relay is away no vote can be counted, and the turn must not wait for ever.
            at_most = self.patience + limits.permission_timeout + CONFIRM_EVERY_S
            decided = decided or await self._decision(question, at_most)
        except TooLong:
            await self.refuse(question.title, "it is too long to be shown here in full")
        finally:
            if decided is None and not is_parked:
                why = notices.may_ask_again(self.runtime.name, "nothing waits for it any more")
                with anyio.CancelScope(shield=True):
                    await ledger.write(withdraw, self.replier.author, [question.id], why)
        return decided if decided and decided.reaction else None

    def decider_of(self, decided: Approval | None) -> Decider:
        vote = decided and decided.reaction
        return Decider(person=self.runtime.roster.team.name_of(vote.pubkey) if vote else "")

    async def refuse(self, title: str, why: str) -> None:
        text = f"🔒 {self.agent.name} was denied {code(title)}, as {why}."
        once = f"denied/{self.runtime.pubkey}/{self.replier.ids[0]}"
        await self.runtime.post(self.replier.notice(NoticeReason.DENIED, text, once=once))

    async def _decision(self, question: Question, at_most: float) -> Approval | None:
        with clock.move_on_after(at_most):
            return await wait_for_decision(self.runtime, question.id)
        return None

    def _remind(self, db: Connection, question: Question, call: Sequence[Member] | None) -> bool:
        """Return whether the question is now parked."""
        if (approval := approvals.get(db, question.id)).state != "open":
            return False
        if parks := self._if_undecided == "park":
            approvals.set_parked(db, question.id, parked=True)
            queued = requests.queued(db, approval.agent, approval.thread, None)
            if not all(request.ran_before for request in queued):
                return True  # the turn for that follow-up is about to withdraw it
        remind(db, self.replier, approval, call, parked_by=self.agent.name if parks else None)
        return parks

    def _post(
        self,
        db: Connection,
        question: Question,
        shown: str,
        how: str,
        call: Sequence[Member] | None,
    ) -> None:
        """What does not fit one post goes in several, and the last is the one to answer."""
        replier, dialect, now = self.replier, self.replier.author.dialect, clock.now()
        if len(shown) > MAX_SHOWN_CHARS:
            raise TooLong
        room = min(dialect.max_frame, dialect.max_content) - _TAG_ROOM_BYTES
        *firsts, last = split(self.runtime.redact(shown), max(room, _TAG_ROOM_BYTES // 4))
        for number, part in enumerate(firsts, 1):
            numbered = [marks.part(number, len(firsts) + 1)]
            outbox.add(db, replier.quietly().notice(NoticeReason.DETAILS, part, also=numbered), now)
        if firsts:
            how = f"That is part {len(firsts) + 1} of {len(firsts) + 1}: read them all. {how}"
        ask(db, replier, question, f"{last}\n\n{how}", now, call=call)


def was_surely_meant(
    only: Approval, in_thread: Collection[Approval], message: Event, now: float
) -> bool:
    """Say whether a message that names no question can only be about the one that is open.

    It is not sure if another question has just been closed, since the author may have meant that
    one. That doubt does not apply if the author's own message closed it.
    """

    def may_be_meant(other: Approval) -> bool:
        closer = other.reaction
        by_author = closer and closer.pubkey == message.pubkey and closer.kind != Kind.REACTION
        return now - (other.decided_at or 0) < _JUST_CLOSED_S and not by_author

    others = (each for each in in_thread if each.id != only.id)
    return message.created_at >= int(only.asked_at) and not any(map(may_be_meant, others))


def left_open(db: Connection, agent: str) -> list[str]:
    """Return the ids of the permissions and questions that an earlier process left open."""
    live = approvals.live(db, agent)
    return [
        each.id for each in live if each.question.kind in approvals.OF_TURNS and not each.parked
    ]
