"""Answers an agent's permission requests: by the roster's rules, or by asking in the thread."""

from collections.abc import Collection
from functools import partial

from sqlalchemy import Connection

from ...chat.approving import ALWAYS, HOW_TO_REPLY, NO, YES, vote_in
from ...chat.markup import fenced
from ...common.logs import log
from ...common.permissions import MAX_COMMAND_CHARS, Decider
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
from .asker import NO_APPROVER, Asker, IfUndecided
from .permission_text import action_of
from .votes import new_id


def handlers_for(
    runtime: AgentRuntime,
    replier: Replier,
    agent: Agent,
    if_undecided: IfUndecided,
    chat_tools: Collection[str] = (),
) -> Handlers:
    """Return what answers the permission requests and questions of one turn of `agent`."""
    asker = Asker(runtime, replier, agent, if_undecided)
    return Handlers(partial(_permit, asker, chat_tools), partial(agent_questions.ask, asker))


async def _permit(asker: Asker, chat_tools: Collection[str], call: ToolCall) -> bool:
    if call.chat_tool in chat_tools:
        return True
    rule, key = asker.agent.rules.explain(call.rule_kind, call.command)
    allowed, decider = await _ask(asker, call) if rule == "ask" else (rule == "allow", Decider(key))
    if rule == "ask" and allowed:
        # A reload may have added a rule that denies it while people were deciding.
        latest, key = asker.agent.rules.explain(call.rule_kind, call.command)
        allowed, decider = (False, Decider(key)) if latest == "deny" else (True, decider)
    call.decided_by = decider
    log.info("permission.decided", agent=asker.agent.name, rule=rule, allowed=allowed)
    return allowed


async def _ask(asker: Asker, call: ToolCall) -> tuple[bool, Decider]:
    runtime, action, thread = asker.runtime, action_of(call), asker.replier.thread
    title, scope = runtime.redact(action.title), digest(action.scope)
    async with asker.open_permissions:
        if person := await runtime.ledger.read(_granted_by, runtime.author, thread.key, scope):
            return True, Decider("thread grant", person)
        if not runtime.roster.team.approvers:
            await asker.refuse(title, NO_APPROVER)
            return False, Decider("no approver")
        if call.command and len(action.shown) > MAX_COMMAND_CHARS:
            await asker.refuse(title, "it is too long to be shown here in full")
            return False, Decider("too long to show")
        subject = runtime.redact(action.shown)
        question = Question(new_id(), "permission", subject, title, asker.expiry(), scope)
        shown = f"🔒 {asker.agent.name} asks permission for:\n\n{fenced(subject)}"
        how = (
            f"An approver reacts {YES} to allow it once, {ALWAYS} to allow {action.scope_in_words} "
            f"for the rest of this thread, or {NO} to deny it. {HOW_TO_REPLY} It expires after "
            f"{format_duration(asker.patience)}."
        )
        # Masking makes different calls look alike. A command's scope still tells them apart.
        is_exact = bool(call.command) or subject == action.shown
        decided = await asker.ask(question, shown, how, is_exact=is_exact)
        return bool(decided and decided.state == "used"), asker.decider_of(decided)


def _granted_by(db: Connection, author: Author, thread: str, scope: str) -> str | None:
    """Name the approver who has allowed this for the rest of the thread, if one has."""
    grantors = (
        author.team.name_of(each.reaction.pubkey)
        for each in approvals.in_thread(db, author.pubkey, thread, "permission")
        if (each.state, each.question.scope) == ("used", scope)
        and each.reaction
        and vote_in(each.reaction, each.post, author.team) == "always"
    )
    return next(grantors, None)
