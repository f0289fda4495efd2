"""Files approved drafts, each at most once. The intent is on disk before any POST is made."""

import json
import time
from collections.abc import Callable
from functools import partial
from typing import NoReturn

import anyio
from sqlalchemy import Connection

from ...bridge.approvals.votes import CONFIRM_EVERY_S
from ...chat import marks
from ...chat.approving import could_be_about, vote_in
from ...chat.threads import Thread
from ...common.logs import log
from ...common.redaction import Redactor
from ...common.waiting import backoff
from ...ledger import agents, approvals, drafts
from ...ledger.approvals import Approval
from ...ledger.database import Ledger
from ...ledger.drafts import Draft
from ...relay.events import Event, InvalidEvent
from ...relay.keys import npub
from ...roster.loading import Roster
from ...roster.team import Team
from . import fields, lookups
from .client import Jira, JiraError, NotNow, Rejected, Unclear, in_thread
from .proposal import Proposal, marker, rich_text

FIRST_LOOK_S = 2
_LONGEST_WAIT_S = 60
_POLL_S = 0.5


def flaw_in(approval: Approval, team: Team) -> str | None:
    """Check the signed post and ✅ afresh. The ledger's word for them counts for nothing."""
    post, reaction, question = approval.post, approval.reaction, approval.question
    try:
        for event in filter(None, (post, reaction)):
            Event.parse(json.loads(event.to_json()))
        shown = Proposal.model_validate_json(question.subject).shown()
    except (InvalidEvent, ValueError):
        return "the draft or its approval is damaged"
    if not team.is_a("agent", post.pubkey):
        return "no agent of the roster signed the draft"
    if marks.approval(question.id, question.subject) not in post.tags or shown not in post.content:
        return "it is not what was shown for approval"
    approvers = [member.pubkey for member in team.approvers]
    is_signed = reaction and reaction.pubkey in approvers and vote_in(reaction, post, team) == "yes"
    if not (reaction and is_signed and could_be_about(reaction, post, question.id)):
        return "no approver has signed a ✅ for it"
    return None


class Filer:
    def __init__(self, roster: Roster, ledger: Ledger, jira: Jira, redact: Redactor) -> None:
        self._roster = roster
        self._ledger = ledger
        self._jira = jira
        self._redact = redact

    async def run(self) -> NoReturn:
        while True:
            for draft in await self._ledger.read(drafts.unfinished):
                if time.time() >= draft.not_before:
                    await self._advance(draft)
            await anyio.sleep(_POLL_S)

    async def _advance(self, draft: Draft) -> None:
        # The bridge sees whether a ✅ is taken back, so one that it has not seen lately must wait.
        is_fresh = time.time() - (draft.approval.confirmed_at or 0) < 3 * CONFIRM_EVERY_S
        if draft.state == "sending":  # and not by this process, which sends one at a time
            await self._note(draft, "unclear", problem="beekeep stopped while it was sending")
        elif draft.status == "approved" and is_fresh:
            await self._file(draft)
        elif draft.sent_at and draft.state not in ("filed", "failed"):
            await self._look(draft)

    async def _file(self, draft: Draft) -> None:
        try:
            send = await self._prepare(draft)
        except Rejected as error:
            await self._note(draft, "failed", problem=str(error))
            return
        except JiraError as error:
            await self._put_off(draft, error)
            return
        if send is None or not await self._ledger.write(_claim, draft, time.time()):
            return
        try:
            key = await in_thread(send)
        except Rejected as error:
            await self._note(draft, "failed", problem=str(error))
        except NotNow as error:
            await self._put_off(draft, error)
        except Unclear as error:
            await self._note(draft, "unclear", problem=str(error), wait=FIRST_LOOK_S)
        else:
            await self._filed(draft, key)

    async def _prepare(self, draft: Draft) -> Callable[[], str] | None:
        """Do all the reading, and return the one write. None if there is no more need of it."""
        jira, rules = self._jira, self._jira.rules
        if flaw := flaw_in(draft.approval, self._roster.team):
            raise Rejected(flaw)
        proposal = Proposal.model_validate_json(draft.approval.question.subject)
        if problems := proposal.problems(rules):
            raise Rejected("; ".join(problems))
        if draft.sent_at and await self._find(draft):
            return None
        footer = await self._ledger.read(_footer, self._roster, draft)
        if issue := proposal.issue:
            await in_thread(partial(fields.allowed_issue, jira, issue, "summary"))

            def comment() -> str:
                jira.comment(issue, rich_text(proposal.description, rules, footer))
                return issue

            return comment
        built = await in_thread(partial(fields.build, jira, proposal, marker(draft.id), footer))
        return partial(jira.create, built)

    async def _find(self, draft: Draft) -> bool:
        proposal = Proposal.model_validate_json(draft.approval.question.subject)
        if key := await in_thread(partial(lookups.find_marker, self._jira, proposal, draft.id)):
            await self._filed(draft, key)
        return bool(key)

    async def _look(self, draft: Draft) -> None:
        try:
            if await self._find(draft):
                return
        except JiraError as error:
            log.warning("jira.unsearched", draft=draft.id, problem=self._redact(str(error)))
        waited = time.time() - (draft.sent_at or 0)
        left = self._jira.rules.search_lag - waited
        if draft.state == "unclear" and left <= 0:
            await self._note(draft, "doubtful", problem=draft.problem or "", wait=FIRST_LOOK_S)
        else:
            wait = min(max(waited / 2, FIRST_LOOK_S), _LONGEST_WAIT_S, left if left > 0 else waited)
            await self._ledger.write(drafts.change, draft.id, not_before=time.time() + wait)

    async def _put_off(self, draft: Draft, error: JiraError) -> None:
        now, problem = time.time(), self._redact(str(error))
        log.warning("draft.delayed", draft=draft.id, problem=problem)
        wait = backoff(draft.tries + 1, first=1, longest=_LONGEST_WAIT_S)
        if now - (draft.approval.decided_at or now) > self._jira.rules.expire_after:
            await self._note(draft, "failed", problem=problem)
        else:
            await self._ledger.write(_wait, draft, problem, max(now + wait, self._jira.quiet_until))

    async def _filed(self, draft: Draft, key: str) -> None:
        values = {"state": "filed", "key": key, "problem": None, "told": False}
        await self._ledger.write(drafts.change, draft.id, **values)
        log.info("draft.filed", draft=draft.id, key=key)

    async def _note(
        self, draft: Draft, state: drafts.State, *, problem: str, wait: float = 0
    ) -> None:
        log.warning("draft.unfiled", draft=draft.id, state=state)
        if state == "failed" and draft.sent_at:
            problem += f" (an earlier try may have reached Jira: look for {marker(draft.id)})"
        values = {
            "state": state,
            "problem": self._redact(problem),
            "not_before": time.time() + wait,
        }
        await self._ledger.write(drafts.change, draft.id, **values)


def _claim(db: Connection, draft: Draft, now: float) -> bool:
    if claimed := approvals.use(db, draft.approval):
        drafts.change(db, draft.id, state="sending", sent_at=now, approver=draft.decided_by)
    return claimed


def _wait(db: Connection, draft: Draft, problem: str, until: float) -> None:
    approvals.give_back(db, draft.approval.id)
    values = {"not_before": until, "tries": draft.tries + 1, "sent_at": draft.sent_at}
    drafts.change(db, draft.id, state="waiting", problem=problem, **values)


def _footer(db: Connection, roster: Roster, draft: Draft) -> str:
    approval, team = draft.approval, roster.team
    channel_id = Thread.from_key(approval.thread).channel
    known = (c for c in agents.known_channels(db, approval.agent) if c.id == channel_id)
    place = next(("a direct message" if c.direct else f"#{c.name}" for c in known), channel_id)
    approver = draft.decided_by or ""
    return (
        f"Approved by {team.name_of(approver)} ({npub(approver)}). Drafted by the agent "
        f"{team.name_of(approval.agent)} in {place} on {roster.relay_url.partition('?')[0][:200]}, "
        f"in message {approval.post.id}. {marker(draft.id)}"
    )
