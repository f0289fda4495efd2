"""One agent's bridge: its parts, its recovery after a crash, and its orderly stop."""

import random
import time
from functools import partial

import anyio
from sqlalchemy import Connection as Transaction

from ..common.errors import first_cause
from ..common.logs import log
from ..common.redaction import Redactor
from ..common.units import DAY, HOUR
from ..common.waiting import Bell
from ..ledger import agents, orders, outbox, requests, retention, turns
from ..ledger.database import Ledger
from ..ledger.requests import Strike
from ..proxy import tree
from ..proxy.process import CannotStart
from ..relay.connection import Connection
from ..relay.detection import Relay
from ..relay.link import Link
from ..roster.loading import Agent, Roster
from ..runner import launcher, worktrees
from . import asking
from .approvals import ApprovalWatch
from .attachments import Tray
from .dispatch import Dispatcher
from .gate.jobs import keep_working
from .jira.telling import keep_telling
from .listener import Listener
from .live_session import SessionStarter
from .mcp.server import ChatServer
from .outbox import Outbox
from .presence import stay_visible
from .seat import Seat
from .sessions import SessionPool
from .tenure import Tenure
from .voice import AHEAD_FOR_S

FLUSH_S = 5
"""How long a stopping bridge waits for the relay to take its last posts."""

_PRUNE_EVERY_S = HOUR


class AgentBridge:
    def __init__(
        self,
        roster: Roster,
        ledger: Ledger,
        relay: Relay,
        server: ChatServer,
        redact: Redactor,
        agent: Agent,
    ) -> None:
        connection = Connection(relay, agent.slot.identity(), roster.file.relay_quota)
        self.seat = Seat(roster, agent, ledger, connection, redact)
        self.started = anyio.Event()
        """It holds its key and has stored its first start: no later mention can be missed.
        On a shared ledger it may instead be standing by for the bridge that does."""
        self.listening = anyio.Event()
        self.was_shut_down = False
        """An owner has said that it is to stay down."""
        self._server = server
        self._standing_by, self._is_serving = anyio.CancelScope(), False
        self._stop = anyio.Event()
        self._draining = anyio.CancelScope()

    def stop(self, *, drain: bool = True) -> None:
        """Take no more turns. Running ones get `drain_timeout` to finish, or none at all."""
        self._stop.set()
        if not self._is_serving:
            self._standing_by.cancel()
        if not drain:
            self._draining.cancel()

    def _shut_down(self) -> None:
        self.was_shut_down = True
        self.stop()

    async def run(self) -> None:
        """Return when it is stopped, or another bridge has taken its lease."""
        seat = self.seat
        with self._standing_by:
            await Tenure.of_key(seat.roster, seat.ledger, seat.name, seat.pubkey).serve(
                self._serve, self.started.set
            )
        log.info("bridge.stopped", agent=seat.name)

    async def _serve(self, ledger: Ledger) -> None:
        seat, self._is_serving = self.seat, True
        seat.ledger, posts = ledger, Outbox(ledger, seat.connection, seat.posts_waiting)
        # An agent that outlived the last bridge would go on working beside its own rerun.
        family = launcher.family_of(seat.roster, seat.agent)
        await anyio.to_thread.run_sync(tree.end, family)
        Tray(family).clear_leftovers()
        first_start = await ledger.write(_start, seat, time.time())
        left_open = await ledger.read(asking.left_open, seat.pubkey)
        self.started.set()
        async with anyio.create_task_group() as tasks:
            listen = partial(self._while_connected, first_start, left_open)
            tasks.start_soon(seat.connection.run, listen, self._while_down)
            tasks.start_soon(posts.run)
            tasks.start_soon(self._keep_pruning)
            await self._take_turns(posts)
            await ledger.write(put_down, seat, time.time())
            with anyio.move_on_after(FLUSH_S if seat.connection.current else 0):
                await posts.wait_for()
            tasks.cancel_scope.cancel()

    async def _take_turns(self, posts: Outbox) -> None:
        seat = self.seat
        async with anyio.create_task_group() as work:
            work.start_soon(keep_working, seat)
            pool = SessionPool(seat, SessionStarter(seat, posts, self._server), work)
            dispatcher = Dispatcher(seat, posts, pool, work, self._shut_down)

            async def dispatch() -> None:
                await self.listening.wait()  # the relay may show that some are already answered
                await dispatcher.run()

            async with anyio.create_task_group() as dispatching:
                dispatching.start_soon(dispatch)
                await self._stop.wait()
                dispatching.cancel_scope.cancel()
            with self._draining, anyio.move_on_after(seat.limits.drain_timeout):
                await dispatcher.drained()
            work.cancel_scope.cancel()

    async def _while_connected(self, first_start: int, left_open: list[str], link: Link) -> None:
        round_done, self.seat.dialect = Bell(), link.dialect
        if left_open:  # not at the start, since the relay's dialect shapes the notice
            why = "the bridge was restarted"
            await self.seat.ledger.write(asking.withdraw, self.seat, link.dialect, left_open, why)
            self.seat.posts_waiting.ring()

        def on_round() -> None:
            round_done.ring()
            self.listening.set()
            self.seat.work_waiting.ring()

        async with anyio.create_task_group() as tasks:
            tasks.start_soon(stay_visible, self.seat, link, round_done)
            tasks.start_soon(ApprovalWatch(self.seat, link).run)
            tasks.start_soon(keep_telling, self.seat, link.dialect)
            tasks.start_soon(Listener(self.seat, link, first_start, on_round).run)

    async def _keep_pruning(self) -> None:
        seat = self.seat
        while True:
            await anyio.sleep(_PRUNE_EVERY_S * random.uniform(0.5, 1))
            kept = max(seat.roster.file.retention, seat.limits.catch_up + DAY)
            await seat.ledger.write(retention.prune, seat.pubkey, time.time() - kept)
            try:
                await worktrees.tidy(seat.roster, seat.agent)
            except* (CannotStart, OSError) as errors:
                log.warning("worktree.untidied", agent=seat.name, problem=str(first_cause(errors)))

    async def _while_down(self, problem: str) -> None:
        await self.seat.ledger.write(agents.set_problem, self.seat.pubkey, f"relay: {problem}")


def _start(db: Transaction, seat: Seat, now: float) -> int:
    seat.stamps.resume(outbox.recent(db, seat.pubkey, now - AHEAD_FOR_S))
    _requeue_running(db, seat, "crashes", "the bridge died during its turn", now)
    orders.forget_shutdowns(db, seat.pubkey)
    return agents.start(db, seat.pubkey, seat.name, now)


def put_down(db: Transaction, seat: Seat, now: float) -> None:
    _requeue_running(db, seat, "interruptions", "the bridge was stopped during its turn", now)
    agents.stop(db, seat.pubkey, now)


def _requeue_running(db: Transaction, seat: Seat, strike: Strike, why: str, now: float) -> None:
    turns.abandon(db, seat.pubkey, now)
    requests.requeue(db, seat.pubkey, requests.running(db, seat.pubkey), strike, why, now)
