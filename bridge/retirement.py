"""An agent's last acts: it ends what is still open, and takes its name off the clients' lists."""

import time

import anyio
from sqlalchemy import Connection as Transaction

from ..chat.threads import Thread
from ..common.errors import BusyError
from ..ledger import leases, outbox, requests
from ..ledger.database import Ledger
from ..relay import directory
from ..relay.connection import Connection
from ..relay.detection import Relay
from ..relay.dialects import Dialect
from ..relay.link import Link
from ..roster.loading import Agent, Roster
from ..runner import launcher
from . import handoffs
from .agent import record_stop
from .lease import Lease
from .posts.delivery import Outbox
from .runtime import AgentRuntime

_PATIENCE_S = 15


async def retire(roster: Roster, agent: Agent) -> str | None:
    """Return why the relay could not be told, if it could not."""
    relay, pubkey = Relay(roster.relay_url, roster.file.relay_dialect), agent.slot.pubkey()
    connection = Connection(relay, agent.slot.identity())
    problem: str | None = "it did not answer in time"

    async def finish(why: str | None) -> None:
        nonlocal problem
        problem = why
        patience.cancel()

    async def serve(ledger: Ledger) -> None:
        runtime = AgentRuntime(roster, agent, ledger, connection, launcher.redactor_of(roster))
        posts = Outbox(ledger, connection, runtime.posts_waiting)

        async def last_acts(link: Link) -> None:
            await ledger.write(_end_all, runtime, link.dialect, time.time())
            runtime.posts_waiting.ring()
            await posts.wait_for()
            if link.dialect.name == "buzz":
                await directory.retire(link)
            await finish(None)

        async with anyio.create_task_group() as tasks:
            tasks.start_soon(posts.run)
            await connection.run(last_acts, finish)

    async with Ledger.open(roster) as ledger:
        if await ledger.read(leases.is_held, roster.state_dir, leases.serving(pubkey)):
            remedy = f"Run `beekeep shutdown {agent.name}` first"
            raise BusyError(f"{agent.name} is running", remedy=remedy)
        with anyio.move_on_after(_PATIENCE_S) as patience:
            await Lease.of_key(roster, ledger, agent.name, pubkey).serve(serve)
    return problem


def _end_all(db: Transaction, runtime: AgentRuntime, dialect: Dialect, now: float) -> None:
    record_stop(db, runtime, now)
    for waiting in requests.waiting_threads(db, runtime.pubkey):
        for request in requests.queued(db, runtime.pubkey, waiting.thread, None):
            replier = runtime.replier(dialect, Thread.from_key(waiting.thread), [request.event])
            requests.end(db, runtime.pubkey, replier.ids, "stopped", "the agent was retired", now)
            text = f"⏹️ {runtime.name} has been retired, and will not answer this."
            outbox.add(
                db,
                [*handoffs.give_up(db, runtime, replier), *replier.closing_notice("stopped", text)],
                now,
            )
