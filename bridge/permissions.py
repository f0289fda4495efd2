"""Answers an agent's permission requests: by the roster's rules, or by asking in the thread."""

import json
import time
from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

import anyio
from sqlalchemy import Connection

from ..chat.approving import ALWAYS, NO, YES, vote_of
from ..chat.markup import code, fenced
from ..common.logs import log
from ..common.permissions import MAX_COMMAND_CHARS
from ..common.text import digest, one_line, visible
from ..common.units import format_duration
from ..ledger import approvals, outbox
from ..ledger.approvals import Approval, Question
from ..proxy.guards.record import ToolCall
from .approvals import CONFIRM_EVERY_S, TooLong, ask, new_id
from .seat import Seat
from .voice import Voice

_SHOWN_CHARS = 6000  # of a tool's input, unless that is a command
_WHOLE_KINDS = ("read", "search", "edit", "fetch", "think")


class Action(NamedTuple):
    title: str
    shown: str
    scope: str
    """What 🔓 allows."""
    scope_in_words: str


def action_of(call: ToolCall) -> Action:
    title = one_line(call.title or call.mcp_tool, 200) or "a tool call"
    given = call.arguments if isinstance(call.arguments, dict) else {"input": call.arguments}
    if command := call.command:
        rest = {k: v for k, v in given.items() if k not in ("command", "description")}
        shown = command + (f"\n\n# with {json.dumps(rest, ensure_ascii=False)}" if rest else "")
        return Action(one_line(command, 80), shown, f"command {shown}", "this command")
    whole = json.dumps(given, ensure_ascii=False, indent=1) if call.arguments else ""
    shown = f"{call.title or title}\n{whole[:_SHOWN_CHARS]}".strip()
    if len(whole) > _SHOWN_CHARS:
        shown += f"\n[{len(whole) - _SHOWN_CHARS:,} more characters are not shown]"
    if call.mcp_tool:
        return Action(
            title, shown, f"tool {call.mcp_tool}", f"the tool {code(one_line(call.mcp_tool, 80))}"
        )
    if call.kind in _WHOLE_KINDS:
        return Action(title, shown, f"kind {call.kind}", f"every `{call.kind}`")
    return Action(title, shown, f"call {call.title} {whole}", "this call")


async def permit(seat: Seat, voice: Voice, chat_tools: Collection[str], call: ToolCall) -> bool:
    if call.chat_tool in chat_tools:
        return True
    verdict = seat.agent.rules.judge("execute" if call.command else call.kind, call.command)
    allowed = await _ask(seat, voice, action_of(call)) if verdict == "ask" else verdict == "allow"
    log.info("permission.decided", agent=seat.name, rule=verdict, allowed=allowed)
    return allowed


def withdraw_all(db: Connection, seat: Seat, now: float) -> None:
    """No turn waits for these any more."""
    for approval in approvals.live(db, seat.pubkey):
        if approval.question.kind == "permission":
            approvals.decide(db, approval.id, "withdrawn", None, now)


async def _ask(seat: Seat, voice: Voice, action: Action) -> bool:
    question = Question(
        new_id(),
        "permission",
        seat.redact(visible(action.shown)),
        seat.redact(action.title),
        time.time() + seat.limits.permission_timeout,
        digest(action.scope),
    )
    try:
        settled = await seat.ledger.write(_open, seat, voice, question, action, time.time())
        seat.posts_waiting.ring()
        seat.approvals_waiting.ring()
        # While the relay is away nothing can be ruled, and the turn must not wait for ever.
        with anyio.move_on_after(2 * seat.limits.permission_timeout + CONFIRM_EVERY_S):
            while settled is None:
                ruled = seat.ruled.next
                if (settled := await seat.ledger.write(_take, question.id)) is None:
                    await ruled.wait()
        return bool(settled)
    finally:
        with anyio.CancelScope(shield=True):
            await seat.ledger.write(approvals.decide, question.id, "withdrawn", None, time.time())


def _open(
    db: Connection, seat: Seat, voice: Voice, question: Question, action: Action, now: float
) -> bool | None:
    """Return the answer, if there is one without asking."""
    earlier = approvals.in_thread(db, seat.pubkey, voice.composer.thread.key, "permission")
    if any(_grants(approval, question) for approval in earlier):
        return True
    why = 'nobody under [people] has the role "approver"'
    if seat.roster.team.approvers:
        why = "it is too long to be shown here in full"
        with suppress(TooLong):
            if len(question.subject) <= MAX_COMMAND_CHARS:
                ask(db, voice, question, _post(seat, question, action), now)
                return None
    text = f"🔒 {seat.name} was denied {code(question.title)}, as {why}."
    outbox.add(db, voice.remark("denied", text, once=f"denied/{seat.pubkey}/{voice.ids[0]}"), now)
    return False


def _grants(approval: Approval, question: Question) -> bool:
    vote = approval.reaction and vote_of(approval.reaction, approval.post)
    return (approval.state, vote, approval.question.scope) == ("used", "always", question.scope)


def _take(db: Connection, approval_id: str) -> bool | None:
    approval = approvals.get(db, approval_id)
    return None if approval.state == "open" else approvals.use(db, approval)


def _post(seat: Seat, question: Question, action: Action) -> str:
    return (
        f"🔒 {seat.name} asks permission for:\n\n{fenced(question.subject)}\n\n"
        f"An approver reacts {YES} to allow it once, {ALWAYS} to allow {action.scope_in_words} for "
        f"the rest of this thread, or {NO} to deny it. It is denied after "
        f"{format_duration(seat.limits.permission_timeout)}."
    )
