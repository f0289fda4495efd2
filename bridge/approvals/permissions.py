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
from ...roster.loading import Agent
from ..posts.replier import Author, Replier
from ..runtime import AgentRuntime
from . import agent_questions
from .asker import NO_APPROVER, Asker
from .permission_text import action_of
from .votes import new_id


def handlers_for(
    runtime: AgentRuntime, replier: Replier, agent: Agent, chat_tools: Collection[str] = ()
) -> Handlers:
    """Return what answers the permission requests and questions of one turn of `agent`."""
    asker = Asker(runtime, replier, agent)
    return Handlers(partial(_permit, asker, chat_tools), partial(agent_questions.ask, asker))


async def _permit(asker: Asker, chat_tools: Collection[str], call: ToolCall) -> bool:
    if call.chat_tool in chat_tools:
        return True
    rule = asker.agent.rules.judge(call.rule_kind, call.command)
    allowed = rule == "allow"
    if rule == "ask" and await _ask(asker, call):
        # A reload may have added a rule that denies it while people were deciding.
        allowed = asker.agent.rules.judge(call.rule_kind, call.command) != "deny"
    log.info("permission.decided", agent=asker.agent.name, rule=rule, allowed=allowed)
    return allowed


async def _ask(asker: Asker, call: ToolCall) -> bool:
    runtime, action, thread = asker.runtime, action_of(call), asker.replier.thread
    title, scope = runtime.redact(action.title), digest(action.scope)
    async with asker.open_permissions:
        if await runtime.ledger.read(_is_granted, runtime.author, thread.key, scope):
            return True
        if not runtime.roster.team.approvers:
            await asker.refuse(title, NO_APPROVER)
            return False
        if call.command and len(action.shown) > MAX_COMMAND_CHARS:
            await asker.refuse(title, "it is too long to be shown here in full")
            return False
        subject = runtime.redact(action.shown)
        question = Question(new_id(), "permission", subject, title, asker.expiry(), scope)
        shown = f"🔒 {asker.agent.name} asks permission for:\n\n{fenced(subject)}"
        how = (
            f"An approver reacts {YES} to allow it once, {ALWAYS} to allow {action.scope_in_words} "
            f"for the rest of this thread, or {NO} to deny it. {HOW_TO_REPLY} It is denied after "
            f"{format_duration(asker.agent.limits.permission_timeout)}."
        )
        return await asker.ask(question, shown, how) is not None


def _is_granted(db: Connection, author: Author, thread: str, scope: str) -> bool:
    """Say whether an approver has allowed this for the rest of the thread."""
    return any(
        (each.state, each.question.scope) == ("used", scope)
        and each.reaction
        and vote_in(each.reaction, each.post, author.team) == "always"
        for each in approvals.in_thread(db, author.pubkey, thread, "permission")
    )
