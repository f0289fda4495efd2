"""Contracts in chat: two agents agree on one, and each then has it in its prompt and its code."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import replace

from pydantic import BaseModel
from sqlalchemy import Connection

from ... import prompts
from ...bridge import prompt_writer
from ...bridge.runtime import AgentRuntime
from ...bridge.tools.context import ToolContext
from ...bridge.tools.messages import MAX_SENDS
from ...bridge.tools.protocol import Result, Tool, tool_result
from ...bridge.workdirs import thread_workdir
from ...chat.marks import marks_of
from ...chat.markup import fenced
from ...chat.threads import Thread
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

# As the agent, since the path may be a link of its making.
_SAVE = 'mkdir -p "${1%/*}" && printf %s "$2" > "$1"'


class Proposal(BaseModel):
    name: Name
    partner: str
    terms: Terms


class Acceptance(BaseModel):
    name: Name
    version: int


def has_repository(agent: Agent) -> bool:
    folders = (agent.workdir, *agent.table.workdirs.values())
    return bool(agent.table.owns) or any((folder / ".git").exists() for folder in folders)


def crosses(one: Agent, other: Agent) -> bool:
    """Say whether they work in different repositories, or own different zones of one."""
    if one.workdir != other.workdir:
        return has_repository(one) and has_repository(other)
    return bool(one.table.owns and other.table.owns) and one.table.owns != other.table.owns


async def remarks(runtime: AgentRuntime, thread: Thread, requests: Sequence[Event]) -> list[str]:
    """Bring the thread's contracts into the agent's folder, and say what its prompt should add."""
    others = runtime.roster.agents.values() if has_repository(runtime.agent) else ()
    partners = [agent.name for agent in others if crosses(runtime.agent, agent)]
    if not partners:
        return []
    mine = await runtime.ledger.read(contracts.in_force, runtime.name)
    here = await runtime.ledger.read(contracts.in_force, runtime.name, thread.key)
    await _save(runtime, thread, here)
    bound = {name for contract in here for name in (contract.proposer, contract.partner)}
    team = runtime.roster.team
    givers = {team.name_of(r.pubkey) for r in requests if not marks_of(r, team).routed}
    unbound = [name for name in partners if name in givers - bound]
    said = [prompt_writer.escape_elements(notes.section({}, mine))] if mine else []
    return said + [prompts.render("contracts/crossing", name=name) for name in unbound]


async def propose(context: ToolContext, call: Proposal) -> Result:
    runtime = context.runtime
    across = {
        a.name.casefold(): a.name
        for a in runtime.roster.agents.values()
        if crosses(runtime.agent, a)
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
    runtime.posts_waiting.ring()
    if not result.failed:
        context.turn.on_sent(call.terms, time.monotonic())
    return result


def _propose(db: Connection, context: ToolContext, wanted: Contract) -> tuple[Result, list[str]]:
    if last := contracts.latest(db, wanted.name):
        if {last.proposer, last.partner} != {wanted.proposer, wanted.partner}:
            return tool_result("name_taken", failed=True), []
        if last == wanted.model_copy(update={"version": last.version}):
            return tool_result("proposed_before", version=last.version), []
        wanted = wanted.model_copy(update={"version": last.version + 1})
    contracts.propose(db, wanted, context.replier.composer.thread.key)
    text = prompts.render("contracts/proposal", **wanted.model_dump(), shown=fenced(wanted.terms))
    posts = context.replier.message(text)
    outbox.add(db, posts, time.time())
    sent = [post.event.content for post in posts]
    return tool_result("proposed", version=wanted.version, partner=wanted.partner), sent


async def accept(context: ToolContext, call: Acceptance) -> Result:
    runtime = context.runtime
    if (contract := await runtime.ledger.write(_accept, context, call)) is None:
        return tool_result("not_on_offer", failed=True)
    runtime.posts_waiting.ring()
    await _save(runtime, context.replier.composer.thread, [contract])
    return tool_result("accepted", version=contract.version, path=contract.path)


def _accept(db: Connection, context: ToolContext, call: Acceptance) -> Contract | None:
    last = contracts.latest(db, call.name)
    if last is None or (last.version, last.partner) != (call.version, context.runtime.name):
        return None
    contracts.accept(db, last, time.time())
    text = f"🤝 {last.proposer} and {last.partner} agree on `{last.name}`, version {last.version}."
    (post,) = context.replier.but(quiet=True).notice(
        "contract", f"{text} It is kept as `{last.path}`."
    )
    outbox.add(db, [replace(post, once=f"contract/{last.name}/{last.version}")], time.time())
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


TOOLS: Mapping[str, Tool[ToolContext]] = {
    "propose_contract": Tool(Proposal, propose),
    "accept_contract": Tool(Acceptance, accept),
}
