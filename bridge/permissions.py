"""Answers an agent's permission requests: by the roster's rules, or by asking in the thread."""

from collections.abc import Collection
from functools import partial

from sqlalchemy import Connection

from ..chat.approving import ALWAYS, HOW_TO_REPLY, NO, YES, vote_in
from ..chat.markup import fenced
from ..common.logs import log
from ..common.permissions import MAX_COMMAND_CHARS
from ..common.text import digest
from ..common.units import format_duration
from ..ledger import approvals
from ..ledger.approvals import Question
from ..proxy.guards.record import ToolCall
from ..proxy.running import Handlers
from . import questions
from .approvals import new_id
from .asking import NO_APPROVER, Asker
from .permission_text import action_of
from .seat import Seat
from .voice import Voice


def handlers_for(seat: Seat, voice: Voice, chat_tools: Collection[str] = ()) -> Handlers:
    """Return what decides for one turn."""
    asker = Asker(seat, voice)
    return Handlers(partial(_permit, asker, chat_tools), partial(questions.ask, asker))


async def _permit(asker: Asker, chat_tools: Collection[str], call: ToolCall) -> bool:
    if call.chat_tool in chat_tools:
        return True
    verdict = asker.seat.agent.rules.judge(call.rule_kind, call.command)
    allowed = await _ask(asker, call) if verdict == "ask" else verdict == "allow"
    log.info("permission.decided", agent=asker.seat.name, rule=verdict, allowed=allowed)
    return allowed


async def _ask(asker: Asker, call: ToolCall) -> bool:
    seat, action, thread = asker.seat, action_of(call), asker.voice.composer.thread
    title, scope = seat.redact(action.title), digest(action.scope)
    async with asker.room:
        if await seat.ledger.read(_is_granted, seat, thread.key, scope):
            return True
        if not seat.roster.team.approvers:
            await asker.refuse(title, NO_APPROVER)
            return False
        if call.command and len(action.shown) > MAX_COMMAND_CHARS:
            await asker.refuse(title, "it is too long to be shown here in full")
            return False
        subject = seat.redact(action.shown)
        question = Question(new_id(), "permission", subject, title, asker.expiry(), scope)
        shown = f"🔒 {seat.name} asks permission for:\n\n{fenced(subject)}"
        how = (
            f"An approver reacts {YES} to allow it once, {ALWAYS} to allow {action.scope_in_words} "
            f"for the rest of this thread, or {NO} to deny it. {HOW_TO_REPLY} It is denied after "
            f"{format_duration(seat.limits.permission_timeout)}."
        )
        return await asker.put(question, shown, how) is not None


def _is_granted(db: Connection, seat: Seat, thread: str, scope: str) -> bool:
    return any(
        (each.state, each.question.scope) == ("used", scope)
        and each.reaction
        and vote_in(each.reaction, each.post, seat.roster.team) == "always"
        for each in approvals.in_thread(db, seat.pubkey, thread, "permission")
    )
