"""An agent's last acts: it ends what is still open, and takes its name off the clients' lists."""

import time

import anyio
from sqlalchemy import Connection as Transaction

from ..chat.threads import Thread
from ..common.errors import BusyError
from ..common.locks import is_locked
from ..ledger import outbox, requests
from ..ledger.agents import serving_lock
from ..ledger.database import Ledger
from ..relay import directory
from ..relay.connection import Connection
from ..relay.detection import Relay
from ..relay.dialects import Dialect
from ..relay.link import Link
from ..roster.loading import Agent, Roster
from . import claims, launcher
from .agent import put_down
from .outbox import Outbox
from .seat import Seat

_PATIENCE_S = 15


async def retire(roster: Roster, agent: Agent) -> str | None:
    """Return why the relay could not be told, if it could not."""
    connection = Connection(
        Relay(roster.relay_url, roster.file.relay_dialect), agent.slot.identity()
    )
    problem: str | None = "it did not answer in time"

    async def last_acts(link: Link) -> None:
        nonlocal problem
        await ledger.write(_end_all, seat, link.dialect, time.time())
        seat.posts_waiting.ring()
        await posts.wait_for()
        if link.dialect.name == "buzz":
            await directory.retire(link)
        problem = None
        tasks.cancel_scope.cancel()

    async def give_up(why: str) -> None:
        nonlocal problem
        problem = why
        tasks.cancel_scope.cancel()

    if is_locked(serving_lock(roster.state_dir, agent.slot.pubkey())):
        raise BusyError(
            f"{agent.name} is running", remedy=f"Run `beekeep shutdown {agent.name}` first"
        )
    async with (
        claims.serving(roster, agent.name, agent.slot.pubkey()),
        Ledger.open(roster.state_dir) as ledger,
    ):
        seat = Seat(roster, agent, ledger, connection, launcher.redactor_of(roster))
        posts = Outbox(ledger, connection, seat.posts_waiting)
        async with anyio.create_task_group() as tasks:
            tasks.cancel_scope.deadline = anyio.current_time() + _PATIENCE_S
            tasks.start_soon(posts.run)
            tasks.start_soon(connection.run, last_acts, give_up)
    return problem


def _end_all(db: Transaction, seat: Seat, dialect: Dialect, now: float) -> None:
    put_down(db, seat, now)
    for waiting in requests.waiting_threads(db, seat.pubkey):
        for request in requests.queued(db, seat.pubkey, waiting.thread, None):
            voice = seat.voice(dialect, Thread.from_key(waiting.thread), [request.event])
            requests.end(db, seat.pubkey, voice.ids, "stopped", "the agent was retired", now)
            text = f"⏹️ {seat.name} has been retired, and will not answer this."
            outbox.add(db, voice.closing_notice("stopped", text), now)
