"""Answers an agent's permission requests: by the roster's rules, or by asking in the thread."""

from collections.abc import Collection
from functools import partial

from sqlalchemy import Connection

from ...chat.approving import ALWAYS, HOW_TO_REPLY, NO, YES, vote_in
from ...chat.markup import fenced
from ...common.logs import log
from ...common.permissions import MAX_COMMAND_CHARS
from ...common.text import digest
from ...common.units import format_duration
from ...ledger import approvals
from ...ledger.approvals import Question
from ...proxy.guards.record import ToolCall
from ...proxy.running import Handlers
from ..posts.replier import Replier
from ..runtime import AgentRuntime
from . import questions
from .asking import NO_APPROVER, Asker
from .permission_text import action_of
from .votes import new_id


def handlers_for(
    runtime: AgentRuntime, replier: Replier, chat_tools: Collection[str] = ()
) -> Handlers:
    """Return what decides for one turn."""
    asker = Asker(runtime, replier)
    return Handlers(partial(_permit, asker, chat_tools), partial(questions.ask, asker))


async def _permit(asker: Asker, chat_tools: Collection[str], call: ToolCall) -> bool:
    if call.chat_tool in chat_tools:
        return True
    verdict = asker.runtime.agent.rules.judge(call.rule_kind, call.command)
    allowed = await _ask(asker, call) if verdict == "ask" else verdict == "allow"
    log.info("permission.decided", agent=asker.runtime.name, rule=verdict, allowed=allowed)
    return allowed


async def _ask(asker: Asker, call: ToolCall) -> bool:
    runtime, action, thread = asker.runtime, action_of(call), asker.replier.composer.thread
    title, scope = runtime.redact(action.title), digest(action.scope)
    async with asker.room:
        if await runtime.ledger.read(_is_granted, runtime, thread.key, scope):
            return True
        if not runtime.roster.team.approvers:
            await asker.refuse(title, NO_APPROVER)
            return False
        if call.command and len(action.shown) > MAX_COMMAND_CHARS:
            await asker.refuse(title, "it is too long to be shown here in full")
            return False
        subject = runtime.redact(action.shown)
        question = Question(new_id(), "permission", subject, title, asker.expiry(), scope)
        shown = f"🔒 {runtime.name} asks permission for:\n\n{fenced(subject)}"
        how = (
            f"An approver reacts {YES} to allow it once, {ALWAYS} to allow {action.scope_in_words} "
            f"for the rest of this thread, or {NO} to deny it. {HOW_TO_REPLY} It is denied after "
            f"{format_duration(runtime.limits.permission_timeout)}."
        )
        return await asker.put(question, shown, how) is not None


def _is_granted(db: Connection, runtime: AgentRuntime, thread: str, scope: str) -> bool:
    return any(
        (each.state, each.question.scope) == ("used", scope)
        and each.reaction
        and vote_in(each.reaction, each.post, runtime.roster.team) == "always"
        for each in approvals.in_thread(db, runtime.pubkey, thread, "permission")
    )
