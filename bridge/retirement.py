"""Retires an agent: ends its open requests, and takes its name off the clients' lists."""

from contextlib import suppress

import anyio
from sqlalchemy import Connection as Transaction

from ..chat.marks import NoticeReason
from ..chat.threads import Thread
from ..common import clock
from ..common.errors import BusyError
from ..ledger import agents, approvals, leases, outbox, requests, turns
from ..ledger.database import Ledger
from ..relay import directory
from ..relay.connection import Connection
from ..relay.detection import Relay
from ..relay.errors import RelayError
from ..relay.link import Link
from ..roster.handle import RosterHandle
from ..roster.loading import Agent, Roster
from ..runner import launcher
from . import handoffs
from .approvals.votes import withdraw
from .lease import Lease
from .posts import notices
from .posts.delivery import Delivery, wait_for_delivery
from .posts.replier import Author
from .runtime import AgentRuntime

_PATIENCE_S = 15


def end_requests(db: Transaction, author: Author, now: float) -> None:
    """End the agent's open requests, and withdraw what it has put up for approval."""
    me, why = author.pubkey, "the agent was retired"
    turns.abandon(db, me, now)
    requests.requeue(db, me, requests.running(db, me), "interruptions", why, now)
    agents.stop(db, me, now)
    withdraw(db, author, [each.id for each in approvals.live(db, me)], f"{why}.")
    for waiting in requests.waiting_threads(db, me):
        for request in requests.queued(db, me, waiting.thread, None):
            replier = author.replying(Thread.from_key(waiting.thread), [request.event])
            requests.end(db, me, replier.ids, NoticeReason.STOPPED, why, now)
            returns = handoffs.give_up(db, replier)
            notice = replier.closing_notice(NoticeReason.STOPPED, notices.retired(author.name))
            outbox.add(db, [*returns, *notice], now)


async def end_all(runtime: AgentRuntime) -> None:
    """Return once the relay has the ending of every request, however long it is away."""
    ledger, pubkey = runtime.ledger, runtime.pubkey
    await runtime.connection.link()
    while True:
        await ledger.write(end_requests, runtime.author, clock.now())
        await wait_for_delivery(ledger, pubkey)
        if (link := await runtime.connection.link()).dialect.name == "buzz":
            with suppress(RelayError):  # the entry only makes clients suggest its name
                await directory.retire(link)
        if not await ledger.read(requests.waiting_threads, pubkey):  # more may have come in
            return


async def retire(roster: Roster, agent: Agent) -> str | None:
    """Retire an agent that is not running. Return why the relay could not be told, if so."""
    relay, pubkey = Relay(roster.relay_url, roster.file.relay_dialect), agent.slot.pubkey()
    connection = Connection(relay, agent.slot.identity())
    problem: str | None = "it did not answer in time"

    async def finish(why: str | None) -> None:
        nonlocal problem
        problem = why
        patience.cancel()

    async def serve(ledger: Ledger) -> None:
        runtime = AgentRuntime(
            RosterHandle(roster, launcher.redactor_of(roster)), ledger, connection
        )

        async def once_connected(link: Link) -> None:
            await end_all(runtime)
            await finish(None)

        async with anyio.create_task_group() as tasks:
            tasks.start_soon(Delivery(ledger, connection).run)
            await connection.run(once_connected, finish)

    async with Ledger.open(roster) as ledger:
        if await ledger.read(leases.is_held, roster.state_dir, leases.serving(pubkey)):
            remedy = f"Run `beekeep shutdown {agent.name}` first, or delete its table and reload"
            raise BusyError(f"{agent.name} is running", remedy=remedy)
        with anyio.move_on_after(_PATIENCE_S) as patience:
            await Lease.of_key(roster, ledger, agent.name, pubkey).hold(serve)
    return problem
