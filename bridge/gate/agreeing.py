"""Contracts in chat: two agents agree on one, and each then has it in its prompt and its code."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import replace

from pydantic import BaseModel
from sqlalchemy import Connection

from ... import prompts
from ...chat.marks import marks_of
from ...chat.markup import fenced
from ...chat.threads import Thread
from ...common.logs import log
from ...common.text import visible
from ...common.units import MINUTE
from ...ledger import contracts, outbox
from ...owners import contracts as notes
from ...owners.contracts import Contract, Name, Terms
from ...proxy import process
from ...relay.events import Event
from ...roster.loading import Agent
from ...runner import launcher
from .. import context
from ..mcp.desk import Desk
from ..mcp.protocol import Result, Tool, says
from ..mcp.tools import MAX_SENDS
from ..seat import Seat
from ..workplaces import workplace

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


async def remarks(seat: Seat, thread: Thread, requests: Sequence[Event]) -> list[str]:
    """Bring the thread's contracts into the agent's folder, and say what its prompt should add."""
    others = seat.roster.agents.values() if has_repository(seat.agent) else ()
    partners = [agent.name for agent in others if crosses(seat.agent, agent)]
    if not partners:
        return []
    mine = await seat.ledger.read(contracts.in_force, seat.name)
    here = await seat.ledger.read(contracts.in_force, seat.name, thread.key)
    await _save(seat, thread, here)
    bound = {name for contract in here for name in (contract.proposer, contract.partner)}
    team = seat.roster.team
    givers = {team.name_of(r.pubkey) for r in requests if not marks_of(r, team).routed}
    unbound = [name for name in partners if name in givers - bound]
    said = [context.inert(notes.section({}, mine))] if mine else []
    return said + [prompts.render("contracts/crossing", name=name) for name in unbound]


async def propose(desk: Desk, call: Proposal) -> Result:
    seat = desk.seat
    across = {
        a.name.casefold(): a.name for a in seat.roster.agents.values() if crosses(seat.agent, a)
    }
    if (partner := across.get(call.partner.removeprefix("@").casefold())) is None:
        return says("no_such_partner", failed=True, names=", ".join(across.values()))
    if len(desk.sent) >= MAX_SENDS:
        return says("too_many", failed=True, limit=MAX_SENDS)
    terms = seat.redact(visible(call.terms)).strip()[: notes.MOST_CHARS]
    wanted = Contract(name=call.name, version=1, proposer=seat.name, partner=partner, terms=terms)
    result, sent = await seat.ledger.write(_propose, desk, wanted)
    desk.sent += sent
    seat.posts_waiting.ring()
    if not result.failed:
        desk.turn.on_sent(call.terms, time.monotonic())
    return result


def _propose(db: Connection, desk: Desk, wanted: Contract) -> tuple[Result, list[str]]:
    if last := contracts.latest(db, wanted.name):
        if {last.proposer, last.partner} != {wanted.proposer, wanted.partner}:
            return says("name_taken", failed=True), []
        if last == wanted.model_copy(update={"version": last.version}):
            return says("proposed_before", version=last.version), []
        wanted = wanted.model_copy(update={"version": last.version + 1})
    contracts.propose(db, wanted, desk.voice.composer.thread.key)
    text = prompts.render("contracts/proposal", **wanted.model_dump(), shown=fenced(wanted.terms))
    posts = desk.voice.message(text)
    outbox.add(db, posts, time.time())
    sent = [post.event.content for post in posts]
    return says("proposed", version=wanted.version, partner=wanted.partner), sent


async def accept(desk: Desk, call: Acceptance) -> Result:
    seat = desk.seat
    if (contract := await seat.ledger.write(_accept, desk, call)) is None:
        return says("not_on_offer", failed=True)
    seat.posts_waiting.ring()
    await _save(seat, desk.voice.composer.thread, [contract])
    return says("accepted", version=contract.version, path=contract.path)


def _accept(db: Connection, desk: Desk, call: Acceptance) -> Contract | None:
    last = contracts.latest(db, call.name)
    if last is None or (last.version, last.partner) != (call.version, desk.seat.name):
        return None
    contracts.accept(db, last, time.time())
    text = f"🤝 {last.proposer} and {last.partner} agree on `{last.name}`, version {last.version}."
    (post,) = desk.voice.but(quiet=True).remark("contract", f"{text} It is kept as `{last.path}`.")
    outbox.add(db, [replace(post, once=f"contract/{last.name}/{last.version}")], time.time())
    return last


async def _save(seat: Seat, thread: Thread, agreed: Sequence[Contract]) -> None:
    for contract in agreed:
        async with workplace(seat, thread) as folder:
            command = ["/bin/sh", "-c", _SAVE, "sh", contract.path, contract.text]
            launch = launcher.launch_of(seat.roster, seat.agent, folder=folder, command=command)
            if not (await process.run(launch, MINUTE / 2)).ok:
                log.warning("contract.not_saved", agent=seat.name, contract=contract.name)


TOOLS: Mapping[str, Tool[Desk]] = {
    "propose_contract": Tool(Proposal, propose),
    "accept_contract": Tool(Acceptance, accept),
}
