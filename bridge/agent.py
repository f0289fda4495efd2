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
from ..features.jira.outcomes import keep_telling
from ..features.review.job_loop import keep_working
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
from .approvals import asking
from .approvals.votes import ApprovalWatch
from .intake.listener import Listener
from .lease import Lease
from .posts.delivery import Outbox
from .posts.replier import RELOAD_DATES_S
from .presence import stay_visible
from .runtime import AgentRuntime
from .tools.server import ToolServer
from .turns.attachments import AttachmentFolder
from .turns.dispatcher import Dispatcher
from .turns.live_session import SessionStarter
from .turns.session_pool import SessionPool

FLUSH_S = 5
"""How long a stopping bridge waits for the relay to take its last posts."""

_PRUNE_EVERY_S = HOUR


class AgentBridge:
    def __init__(
        self,
        roster: Roster,
        ledger: Ledger,
        relay: Relay,
        server: ToolServer,
        redact: Redactor,
        agent: Agent,
    ) -> None:
        connection = Connection(relay, agent.slot.identity(), roster.file.relay_quota)
        self.runtime = AgentRuntime(roster, agent, ledger, connection, redact)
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
        runtime = self.runtime
        with self._standing_by:
            await Lease.of_key(runtime.roster, runtime.ledger, runtime.name, runtime.pubkey).serve(
                self._serve, self.started.set
            )
        log.info("bridge.stopped", agent=runtime.name)

    async def _serve(self, ledger: Ledger) -> None:
        runtime, self._is_serving = self.runtime, True
        runtime.ledger, posts = ledger, Outbox(ledger, runtime.connection, runtime.posts_waiting)
        # An agent that outlived the last bridge would go on working beside its own rerun.
        family = launcher.family_of(runtime.roster, runtime.agent)
        await anyio.to_thread.run_sync(tree.end, family)
        AttachmentFolder(family).clear_leftovers()
        first_start = await ledger.write(_start, runtime, time.time())
        left_open = await ledger.read(asking.left_open, runtime.pubkey)
        self.started.set()
        async with anyio.create_task_group() as tasks:
            listen = partial(self._while_connected, first_start, left_open)
            tasks.start_soon(runtime.connection.run, listen, self._while_down)
            tasks.start_soon(posts.run)
            tasks.start_soon(self._keep_pruning)
            await self._take_turns(posts)
            await ledger.write(record_stop, runtime, time.time())
            with anyio.move_on_after(FLUSH_S if runtime.connection.current else 0):
                await posts.wait_for()
            tasks.cancel_scope.cancel()

    async def _take_turns(self, posts: Outbox) -> None:
        runtime = self.runtime
        async with anyio.create_task_group() as work:
            work.start_soon(keep_working, runtime)
            pool = SessionPool(runtime, SessionStarter(runtime, posts, self._server), work)
            dispatcher = Dispatcher(runtime, posts, pool, work, self._shut_down)

            async def dispatch() -> None:
                await self.listening.wait()  # the relay may show that some are already answered
                await dispatcher.run()

            async with anyio.create_task_group() as dispatching:
                dispatching.start_soon(dispatch)
                await self._stop.wait()
                dispatching.cancel_scope.cancel()
            with self._draining, anyio.move_on_after(runtime.limits.drain_timeout):
                await dispatcher.drained()
            work.cancel_scope.cancel()

    async def _while_connected(self, first_start: int, left_open: list[str], link: Link) -> None:
        round_done, self.runtime.dialect = Bell(), link.dialect
        if left_open:  # not at the start, since the relay's dialect shapes the notice
            why = "the bridge was restarted"
            await self.runtime.ledger.write(
                asking.withdraw, self.runtime, link.dialect, left_open, why
            )
            self.runtime.posts_waiting.ring()

        def on_round() -> None:
            round_done.ring()
            self.listening.set()
            self.runtime.work_waiting.ring()

        async with anyio.create_task_group() as tasks:
            tasks.start_soon(stay_visible, self.runtime, link, round_done)
            tasks.start_soon(ApprovalWatch(self.runtime, link).run)
            tasks.start_soon(keep_telling, self.runtime, link.dialect)
            tasks.start_soon(Listener(self.runtime, link, first_start, on_round).run)

    async def _keep_pruning(self) -> None:
        runtime = self.runtime
        while True:
            await anyio.sleep(_PRUNE_EVERY_S * random.uniform(0.5, 1))
            kept = max(runtime.roster.file.retention, runtime.limits.catch_up + DAY)
            await runtime.ledger.write(retention.prune, runtime.pubkey, time.time() - kept)
            try:
                await worktrees.tidy(runtime.roster, runtime.agent)
            except* (CannotStart, OSError) as errors:
                log.warning(
                    "worktree.untidied", agent=runtime.name, problem=str(first_cause(errors))
                )

    async def _while_down(self, problem: str) -> None:
        await self.runtime.ledger.write(
            agents.set_problem, self.runtime.pubkey, f"relay: {problem}"
        )


def _start(db: Transaction, runtime: AgentRuntime, now: float) -> int:
    runtime.dates.resume(outbox.recent(db, runtime.pubkey, now - RELOAD_DATES_S))
    _requeue_running(db, runtime, "crashes", "the bridge died during its turn", now)
    orders.forget_shutdowns(db, runtime.pubkey)
    return agents.start(db, runtime.pubkey, runtime.name, now)


def record_stop(db: Transaction, runtime: AgentRuntime, now: float) -> None:
    _requeue_running(db, runtime, "interruptions", "the bridge was stopped during its turn", now)
    agents.stop(db, runtime.pubkey, now)


def _requeue_running(
    db: Transaction, runtime: AgentRuntime, strike: Strike, why: str, now: float
) -> None:
    turns.abandon(db, runtime.pubkey, now)
    requests.requeue(db, runtime.pubkey, requests.running(db, runtime.pubkey), strike, why, now)
