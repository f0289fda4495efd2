"""Contracts in chat: two agents agree on one, and each then has it in its prompt and its code."""

from collections.abc import Sequence
from dataclasses import replace

from pydantic import BaseModel
from sqlalchemy import Connection

from ... import prompts
from ...bridge.runtime import AgentRuntime
from ...bridge.tools.message_tools import MAX_SENDS
from ...bridge.tools.tool import AnyTool, Result, Tool, ToolContext, tool_result
from ...bridge.workdirs import thread_workdir
from ...chat.marks import marks_of
from ...chat.markup import fenced
from ...chat.threads import Thread
from ...common import clock
from ...common.logs import log
from ...common.text import visible
from ...common.units import MINUTE
from ...ledger import contracts, outbox
from ...ledger.contracts import Contract, Name, Terms
from ...proxy import process
from ...relay.events import Event
from ...roster.loading import Agent
from ...runner import launcher
from . import contracts as notes
from .notice_reasons import ReviewNotice

# Run with the agent's rights, since the agent may have made the path a symlink.
_SAVE = 'mkdir -p "${1%/*}" && printf %s "$2" > "$1"'


class Proposal(BaseModel):
    name: Name
    partner: str
    terms: Terms


class Acceptance(BaseModel):
    name: Name
    version: int


def work_apart(one: Agent, other: Agent) -> bool:
    """Say whether they work in different repositories, or own different zones of one."""
    if one.workdir != other.workdir:
        return one.has_repository and other.has_repository
    return bool(one.table.owns and other.table.owns) and one.table.owns != other.table.owns


async def prompt_notes(
    runtime: AgentRuntime, thread: Thread, requests: Sequence[Event]
) -> list[str]:
    """Save the thread's contracts in the agent's folder, and return the notes for its prompt."""
    others = runtime.roster.agents.values() if runtime.agent.has_repository else ()
    partners = [agent.name for agent in others if work_apart(runtime.agent, agent)]
    if not partners:
        return []
    mine = await runtime.ledger.read(contracts.in_force, runtime.name)
    here = await runtime.ledger.read(contracts.in_force, runtime.name, thread.key)
    await _save(runtime, thread, here)
    bound = {name for contract in here for name in (contract.proposer, contract.partner)}
    team = runtime.roster.team
    givers = {team.name_of(r.pubkey) for r in requests if not marks_of(r, team).routed}
    unbound = [name for name in partners if name in givers - bound]
    said = [notes.section({}, mine)] if mine else []
    return said + [prompts.render("contracts/crossing", name=name) for name in unbound]


async def propose(context: ToolContext, call: Proposal) -> Result:
    runtime = context.runtime
    across = {
        a.name.casefold(): a.name
        for a in runtime.roster.agents.values()
        if work_apart(runtime.agent, a)
    }
    if (partner := across.get(call.partner.removeprefix("@").casefold())) is None:
        return tool_result("no_such_partner", failed=True, names=", ".join(across.values()))
    if len(context.sent) >= MAX_SENDS:
        return tool_result("too_many", failed=True, limit=MAX_SENDS)
    terms = runtime.redact(visible(call.terms)).strip()[: contracts.MOST_CHARS]
    wanted = Contract(
        name=call.name, version=1, proposer=runtime.name, partner=partner, terms=terms
    )
    result, sent = await runtime.ledger.write(_propose, context, wanted)
    context.sent += sent
    if not result.failed:
        context.turn.on_sent(call.terms, clock.monotonic())
    return result


def _propose(db: Connection, context: ToolContext, wanted: Contract) -> tuple[Result, list[str]]:
    if last := contracts.latest(db, wanted.name):
        if {last.proposer, last.partner} != {wanted.proposer, wanted.partner}:
            return tool_result("name_taken", failed=True), []
        if last == wanted.model_copy(update={"version": last.version}):
            return tool_result("proposed_before", version=last.version), []
        wanted = wanted.model_copy(update={"version": last.version + 1})
    contracts.propose(db, wanted, context.replier.thread.key)
    text = prompts.render("contracts/proposal", **wanted.model_dump(), shown=fenced(wanted.terms))
    posts = context.replier.message(text)
    outbox.add(db, posts, clock.now())
    sent = [post.event.content for post in posts]
    return tool_result("proposed", version=wanted.version, partner=wanted.partner), sent


async def accept(context: ToolContext, call: Acceptance) -> Result:
    runtime = context.runtime
    if (contract := await runtime.ledger.write(_accept, context, call)) is None:
        return tool_result("not_on_offer", failed=True)
    await _save(runtime, context.replier.thread, [contract])
    return tool_result("accepted", version=contract.version, path=contract.path)


def _accept(db: Connection, context: ToolContext, call: Acceptance) -> Contract | None:
    last = contracts.latest(db, call.name)
    if last is None or (last.version, last.partner) != (call.version, context.runtime.name):
        return None
    contracts.accept(db, last, clock.now())
    text = f"🤝 {last.proposer} and {last.partner} agree on `{last.name}`, version {last.version}."
    (post,) = context.replier.quietly().notice(
        ReviewNotice.CONTRACT, f"{text} It is kept as `{last.path}`."
    )
    outbox.add(db, [replace(post, once=f"contract/{last.name}/{last.version}")], clock.now())
    return last


async def _save(runtime: AgentRuntime, thread: Thread, agreed: Sequence[Contract]) -> None:
    for contract in agreed:
        async with thread_workdir(runtime, thread) as folder:
            command = ["/bin/sh", "-c", _SAVE, "sh", contract.path, contract.text]
            launch = launcher.launch_of(
                runtime.roster, runtime.agent, folder=folder, command=command
            )
            if not (await process.run(launch, MINUTE / 2)).ok:
                log.warning("contract.not_saved", agent=runtime.name, contract=contract.name)


TOOLS: Sequence[AnyTool] = (
    Tool("propose_contract", Proposal, propose),
    Tool("accept_contract", Acceptance, accept),
)
