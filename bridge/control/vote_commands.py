"""`!approve` and `!reject`, for clients that have no reactions.

This module only links the message to its approval. approvals/votes.py counts it, as it counts a
reaction: while the relay shows it. Deleting the message takes the vote back.
"""

import re

from sqlalchemy import Connection

from ...chat.approving import vote_in
from ...chat.commands import Command
from ...chat.markup import code
from ...ledger import approvals
from ...ledger.approvals import LIVE, Approval
from ..approvals import agent_questions
from ..approvals.asker import was_surely_meant
from ..posts import notices
from ..posts.replier import Replier

_ID = re.compile(r"\b(?:[0-9a-f]{8,}|(?=[a-f]*\d)[0-9a-f]{4,})\b")
"""An approval's id, or the start of one."""
_LISTED = 10


def vote(db: Connection, replier: Replier, command: Command, now: float) -> str | None:
    """Link the message to its approval. Return a reply if it cannot count as a vote."""
    (message,), team = replier.requests, replier.author.team
    if approvals.is_reply(db, message.id):
        return None
    target = _target(db, replier, command, now)
    if isinstance(target, str):
        return target
    what = code(target.question.title)
    if target.state not in LIVE:
        state = "decided" if target.state == "used" else target.state
        return f"ℹ️ {what} is no longer open: it is {state}."
    if target.question.kind == "question" and message.pubkey in agent_questions.answerers_of(
        target
    ):
        if command.verb == "approve":
            return notices.NEEDS_WORDS
        approvals.decide(db, target.id, "rejected", message, now)
        by, consequence = team.name_of(message.pubkey), notices.IF_NOT_APPROVED["question"]
        return notices.closed(target, "rejected", by, consequence)
    if message.pubkey not in {approver.pubkey for approver in team.approvers}:
        return notices.may_not_approve([approver.name for approver in team.approvers], "reply")
    if vote_in(message, target.post, team) == "always" and target.question.scope is None:
        return f"ℹ️ {what} can be approved only once. Reply with `!approve` alone."
    approvals.add_reply(db, target.id, message.id)
    return None


def _target(db: Connection, replier: Replier, command: Command, now: float) -> Approval | str:
    """Find the approval by its id, by the post replied to, or as the only one that it can mean."""
    (message,), thread = replier.requests, replier.thread
    here = approvals.all_in_thread(db, thread.key)
    words = command.argument.casefold().removeprefix("always").strip()
    if given := _ID.search(words):
        nearby = (each for each in approvals.live(db) if each.post.value("h") == thread.channel)
        named = (each for each in (*here, *nearby) if each.id == given[0])
        return next(named, f"ℹ️ Nothing with the id {code(given[0])} waits in this channel.")
    parent = replier.author.dialect.lineage(message).parent
    if above := next((each for each in here if each.post.id == parent), None):
        return above
    states = ("open",) if command.verb == "approve" else LIVE
    agents = command.agents or {each.agent for each in here}
    waiting = [each for each in here if each.state in states and each.agent in agents]
    if not waiting:
        return "ℹ️ Nothing waits for approval in this thread."
    names_nothing = command.verb == "reject" or not words  # a rejection may give its reason
    if len(waiting) == 1 and names_nothing and was_surely_meant(waiting[0], here, message, now):
        return waiting[0]
    listed = (f"- `!{command.verb} {a.id}` for {code(a.question.title)}" for a in waiting[:_LISTED])
    return "ℹ️ Say which one you mean:\n\n" + "\n".join(listed)
