"""Opens a thread's next turn, or ends its requests with the reason why there will be none.

It all happens in one transaction, so two agents cannot both take a budget's or chain's last turn.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from sqlalchemy import Connection

from ...chat.addressing import Verdict
from ...chat.commands import slash_command_in
from ...chat.marks import Chain, is_alarm, marks_of
from ...chat.threads import Thread
from ...common import budgets
from ...common.budgets import Tally
from ...common.limits import Limits
from ...common.units import day_start
from ...ledger import counters, grants, outbox, pauses, requests, sightings, turns
from ...ledger.handoffs import drop_chain
from ...ledger.pauses import Pause
from ...ledger.requests import Request
from ...ledger.turns import ChainSoFar
from ...proxy.guards.classify import Outcome
from ...proxy.guards.loops import chain_stop
from ...proxy.guards.turn import Ending
from ...relay.dialects import Dialect
from ...relay.events import Event
from ...roster.loading import Agent
from ...roster.team import Team
from ...runner import charging
from ...runner.charging import Charge, Payer
from .. import handoffs
from ..control import execution
from ..control.execution import STOPPED
from ..posts import notices
from ..posts.replier import Replier
from ..runtime import AgentRuntime

MAX_BATCH = 20
MAX_INTERRUPTIONS = 10
"""Restarts spend no retries, but an agent that restarts its own bridge must not do so for ever."""


@dataclass(frozen=True)
class AdmittedTurn:
    charge: Charge
    batch: list[Request]
    replier: Replier
    chain_said: str
    already_sent: list[Event]
    is_all_of_its_thread: bool

    @property
    def thread(self) -> Thread:
        return self.charge.payer.thread

    @property
    def agent(self) -> Agent:
        """Return the agent itself, or its fallback."""
        return self.charge.payer.agent


class Refusal(NamedTuple):
    reason: str
    text: str
    once: str | None = None


def admit(
    db: Connection, runtime: AgentRuntime, dialect: Dialect, thread: Thread, now: float
) -> AdmittedTurn | None:
    queued = requests.queued(db, runtime.pubkey, thread.key, MAX_BATCH)
    batch = next_batch(_up_to_slash_command(queued, runtime.roster.team), runtime.limits, now)
    agent, pause = pauses.choose(db, runtime.agent, runtime.pubkey, now)
    if not batch or (pause and now < pause.until):
        return None
    chain, by_agent = _chain_of(db, runtime, thread, batch)
    so_far = turns.chain(db, chain.origin)
    # The count on the message also covers agents that keep another ledger.
    so_far = replace(so_far, hops=max(so_far.hops, chain.hops - 1))
    for_alarm = all(is_alarm(request.event, runtime.roster.team) for request in batch)
    payer = Payer(agent, runtime.pubkey, thread, chain.origin, for_alarm)
    if any(request.verdict is Verdict.CONTINUE for request in batch):
        spent = turns.tally(db, runtime.pubkey, thread, now)
        grants.make_room(db, runtime.limits, runtime.pubkey, thread, spent, now)
    limits, before = allowed = charging.allowance(db, payer, now)
    events = [request.event for request in batch]
    replier = runtime.replier(
        dialect, thread, events, Chain(chain.origin, so_far.hops + by_agent + 1)
    )
    if person := handoffs.origin_of(db, replier):
        replier = replier.but(on_behalf=person)

    refusal = _refusal(runtime.name, limits, batch[0], so_far if by_agent else None, before, now)
    if by_agent and (
        stop := execution.late_stop(db, runtime, thread, batch[-1], so_far.began_at or now)
    ):
        refusal = Refusal(STOPPED, notices.stopped(runtime.name, stop.by))
    if refusal:
        _refuse(db, runtime, replier, batch, refusal, now)
        return None
    charge = charging.begin(db, payer, allowed, now, by_agent=by_agent)
    requests.start(db, runtime.pubkey, replier.ids, charge.turn, now)
    if agent is not runtime.agent:
        once = f"fallback/{runtime.pubkey}/{thread.key}/{day_start(now)}"
        outbox.add(
            db, replier.notice("fallback", notices.on_fallback(runtime.name), once=once), now
        )
    replier = replier.but(
        waiting=handoffs.givers(db, replier, handoffs.waiting_for(db, runtime.pubkey, thread))
    )
    sent = _already_sent(db, runtime, thread, batch)
    alone = not sent and sightings.latest_in(db, runtime.pubkey, thread.key, 2) == [thread.root]
    return AdmittedTurn(charge, batch, replier, so_far.said, sent, alone)


def _refuse(
    db: Connection,
    runtime: AgentRuntime,
    replier: Replier,
    batch: list[Request],
    refusal: Refusal,
    now: float,
) -> None:
    reason, text, once = refusal
    requests.end(db, runtime.pubkey, replier.ids, reason, text, now)
    counters.add(db, runtime.pubkey, {("refusals", reason): 1})
    if reason in ("loop", STOPPED):
        handoffs.abandon(db, runtime.pubkey, replier.composer.thread)
    if reason == "loop" and replier.composer.chain:
        drop_chain(db, replier.composer.chain.origin)
    told = once is not None and outbox.was_posted(db, once)
    posts = handoffs.give_up(db, runtime, replier)
    posts += replier.finished() if told else replier.closing_notice(reason, text, once=once)
    outbox.add(db, posts, now)


def _refusal(
    name: str, limits: Limits, first: Request, chain: ChainSoFar | None, before: Tally, now: float
) -> Refusal | None:
    if is_stale(first, limits, now):
        return Refusal("too_old", notices.too_old(name, limits))
    if first.crashes >= limits.crashes or first.interruptions >= MAX_INTERRUPTIONS:
        return Refusal(
            "failed", notices.set_aside(name, first.crashes + first.interruptions, first.id)
        )
    if chain and (limit := chain_stop(chain.idle, chain.hops, limits)):
        return Refusal("loop", notices.loop(limit, limits), once=f"loop/{chain.origin}")
    if spent := budgets.exhausted(limits, before):
        return Refusal(
            "budget", notices.failed(name, Ending(Outcome.BUDGET, budget=spent), first.id)
        )
    return None


def next_batch(queued: Sequence[Request], limits: Limits, now: float) -> list[Request]:
    """Take follow-ups together, but keep apart the stale, and any that may be what crashes it."""

    def goes_alone(request: Request) -> bool:
        return request.crashes > 0 or request.interruptions >= MAX_INTERRUPTIONS

    if not queued or goes_alone(queued[0]):
        return list(queued[:1])
    stale = is_stale(queued[0], limits, now)
    return [r for r in queued if is_stale(r, limits, now) == stale and not goes_alone(r)]


def _up_to_slash_command(queued: Sequence[Request], team: Team) -> Sequence[Request]:
    """A slash command has to be the whole prompt, so it gets a turn of its own."""
    commands = (at for at, request in enumerate(queued) if slash_command_in(request.event, team))
    return queued[: max(1, next(commands, len(queued)))]


def is_stale(request: Request, limits: Limits, now: float) -> bool:
    """A request that waited out a pause was promised an answer, however long that took."""
    return not request.held and now - request.event.created_at > limits.catch_up


def hold(
    db: Connection,
    runtime: AgentRuntime,
    dialect: Dialect,
    thread: Thread,
    pause: Pause,
    now: float,
) -> None:
    """Keep a thread's requests through a pause, and say so unless the thread has been told."""
    queued = requests.queued(db, runtime.pubkey, thread.key, limit=None)
    fresh = [request for request in queued if not request.held]
    requests.hold(db, runtime.pubkey, [request.id for request in fresh], pause.reason, now)
    if fresh and len(fresh) == len(queued):
        first_word = not outbox.was_posted(db, once := f"paused/{pause.account}/{pause.since}")
        owners = (
            runtime.roster.team.owners if first_word and pause.reason == Outcome.LOGGED_OUT else ()
        )
        replier = runtime.replier(
            dialect, thread, [request.event for request in fresh[-MAX_BATCH:]]
        )
        text = notices.paused(runtime.name, pause)
        outbox.add(
            db, replier.notice("paused", text, once=once if first_word else None, call=owners), now
        )


def _chain_of(
    db: Connection, runtime: AgentRuntime, thread: Thread, batch: list[Request]
) -> tuple[Chain, bool]:
    """Return what the turn descends from, and whether only agents asked for it."""
    team = runtime.roster.team
    if origins := [r for r in batch if not team.is_a("agent", r.event.pubkey)]:
        return Chain(origins[-1].id, 0), False
    # An agent's message without a chain was posted by other means. Its thread is its chain.
    chain = marks_of(batch[-1].event, team).chain or Chain(thread.root or batch[-1].id, 1)
    spoke = sightings.person_since(db, runtime.pubkey, thread.key, chain.origin)
    return Chain(spoke, 1) if spoke else chain, True


def _already_sent(
    db: Connection, runtime: AgentRuntime, thread: Thread, batch: list[Request]
) -> list[Event]:
    again = [request for request in batch if request.ran_before]
    if not again:
        return []
    ids, since = {request.id for request in again}, min(r.received_at for r in again)
    sent = outbox.messages_since(db, runtime.pubkey, thread.key, since)
    return [event for event in sent if marks_of(event, runtime.roster.team).sent_during & ids]
