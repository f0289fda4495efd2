"""One agent's bridge: its start, its recovery after a crash, and its orderly stop."""

import random
from dataclasses import replace
from functools import partial

import anyio
from sqlalchemy import Connection as Transaction

from ..chat import file_store
from ..chat.marks import NoticeReason
from ..chat.threads import Thread
from ..common import clock
from ..common.errors import first_cause
from ..common.logs import log
from ..common.units import DAY, HOUR
from ..common.waiting import Bell
from ..ledger import agents, orders, outbox, progress_posts, requests, retention, turns
from ..ledger.database import Ledger
from ..ledger.requests import Strike
from ..proxy import tree
from ..proxy.process import CannotStart
from ..relay.connection import Connection
from ..relay.link import Link
from ..roster.handle import RosterHandle
from ..runner import launcher, worktrees
from . import request_flow, retirement
from .approvals import asker
from .approvals.votes import VoteCounter, withdraw
from .control import diff_command
from .feature_hooks import Features
from .intake.listener import ListenerEvents
from .lease import Lease
from .posts import notices
from .posts.delivery import wait_for_delivery
from .posts.replier import RELOAD_DATES_S, Author
from .posts.seen_reactions import SeenReactions
from .presence import stay_visible
from .progress.progress_post import finish_interrupted
from .runtime import AgentRuntime
from .tools.server import ToolServer
from .turns.admission import MAX_BATCH
from .turns.attachments import AttachmentFolder
from .turns.dispatcher import Dispatcher
from .turns.live_session import SessionStarter
from .turns.session_pool import SessionPool

FLUSH_S = 5
"""How long a stopping bridge waits for the relay to take its last posts."""

_PRUNE_EVERY_S = HOUR
_IDLE_CHECK_S = 0.25


class AgentBridge:
    """Runs the steps of request_flow.py for one agent, while it holds the lease on its key."""

    def __init__(
        self,
        handle: RosterHandle,
        features: Features,
        ledger: Ledger,
        connection: Connection,
        server: ToolServer,
    ) -> None:
        self.runtime = AgentRuntime(handle, ledger, connection)
        self.started = anyio.Event()
        """Its start is stored, so no later mention is missed. Or it stands by for another host."""
        self.listening = anyio.Event()
        """It has read its channels once."""
        self.stopped = anyio.Event()
        self.was_shut_down = False
        """An owner has said that it is to stay down."""
        self._features = features
        self._server = server
        self._dispatcher: Dispatcher | None = None
        self._sessions: SessionPool | None = None
        self._is_serving = False
        self._open_work_read = anyio.Event()
        self._stop = anyio.Event()
        self._standing_by = anyio.CancelScope()
        self._draining = anyio.CancelScope()
        self._retiring = anyio.CancelScope()

    @property
    def has_outdated_work(self) -> bool:
        """Say whether a running turn or job uses settings from before the last reload."""
        return self._sessions is not None and self._sessions.has_outdated_work

    async def is_busy(self) -> bool:
        """Say whether stopping now would interrupt a turn, or work in the background."""
        for feature in self._features.in_use:
            if self._is_serving and await feature.is_busy(self.runtime):
                return True
        dispatcher, sessions = self._dispatcher, self._sessions
        return bool(
            dispatcher and sessions and (dispatcher.is_busy or sessions.has_background_work)
        )

    def stop(self, *, drain: bool = True) -> None:
        """Take no more turns. Running ones get `drain_timeout` to finish, or none at all."""
        self._stop_taking_turns()
        self._retiring.cancel()
        if not drain:
            self._draining.cancel()

    async def stop_when_idle(self) -> None:
        """Stop at the first moment when no work is under way, however long that takes."""
        await self.started.wait()
        while await self.is_busy() and not self._stop.is_set():
            await clock.sleep(_IDLE_CHECK_S)
        self._stop_taking_turns()

    def _stop_taking_turns(self) -> None:
        self._stop.set()
        if self._dispatcher:
            self._dispatcher.starts_turns = False
        if not self._is_serving:
            self._standing_by.cancel()

    async def run(self) -> None:
        """Return when it is stopped, or another bridge has taken its lease."""
        runtime = self.runtime
        lease = Lease.of_key(runtime.roster, runtime.ledger, runtime.name, runtime.pubkey)
        try:
            with self._standing_by:
                await lease.hold(self._serve, self.started.set)
        finally:
            self._stop.set()
            self.stopped.set()
            self._is_serving, self._dispatcher, self._sessions = False, None, None
        self.started.set()  # for whoever still waits, if it was stopped before that
        log.info("bridge.stopped", agent=runtime.name)

    def _shut_down(self) -> None:
        self.was_shut_down = True
        self.stop()

    async def _serve(self, ledger: Ledger) -> None:
        self._is_serving = True
        self.runtime = runtime = replace(self.runtime, ledger=ledger)
        # An agent that outlived the last bridge would go on working beside its own rerun.
        family = launcher.family_of(runtime.roster, runtime.agent)
        await anyio.to_thread.run_sync(tree.end, family)
        AttachmentFolder(family).clear_leftovers()
        now = clock.now()
        runtime.dates.resume(await ledger.read(outbox.recent, runtime.pubkey, now - RELOAD_DATES_S))
        first_start = await ledger.write(_record_start, runtime.pubkey, runtime.name, now)
        left_open = await ledger.read(asker.left_open, runtime.pubkey)
        unfinished = await ledger.read(progress_posts.of_agent, runtime.pubkey)
        self.started.set()
        async with anyio.create_task_group() as tasks:
            while_connected = partial(self._while_connected, first_start, left_open)
            tasks.start_soon(runtime.connection.run, while_connected, self._while_down)
            tasks.start_soon(request_flow.deliver, runtime)
            tasks.start_soon(self._keep_pruning)
            tasks.start_soon(self._sum_up_interrupted, [each.turn for each in unfinished])
            tasks.start_soon(diff_command.keep_answering, runtime)
            await self._take_turns()
            await self._finish()
            tasks.cancel_scope.cancel()

    async def _take_turns(self) -> None:
        runtime, features = self.runtime, self._features
        async with anyio.create_task_group() as work:
            work.start_soon(features.run_each, lambda feature: feature.agent_task(runtime))
            sessions = SessionPool(runtime, SessionStarter(runtime, features, self._server), work)
            take_turn = partial(request_flow.take_turn, runtime, features, sessions)
            dispatcher = Dispatcher(runtime, sessions, take_turn, work, self._shut_down)
            self._sessions, self._dispatcher = sessions, dispatcher

            async def dispatch() -> None:
                await self._open_work_read.wait()  # the relay may show that some have ended
                await dispatcher.run()

            async with anyio.create_task_group() as dispatching:
                dispatching.start_soon(dispatch)
                await self._stop.wait()
                dispatching.cancel_scope.cancel()
            with self._draining, clock.move_on_after(runtime.limits.drain_timeout):
                await dispatcher.drained()
            work.cancel_scope.cancel()

    async def _finish(self) -> None:
        """Tell each thread whose work is cut short, and give the relay a moment to take that."""
        runtime, ledger = self.runtime, self.runtime.ledger

        def stay_if_added_again() -> None:
            if not runtime.is_removed:
                self._retiring.cancel()

        if runtime.is_removed:
            # Nothing will deliver this key's posts later, so only a stop ends the wait early.
            with self._retiring, runtime.handle.on_change(stay_if_added_again):
                await retirement.end_all(runtime)
        author = runtime.author if runtime.connection.dialect else None
        if author and runtime.is_removed:
            await ledger.write(retirement.end_requests, author, clock.now())
        else:
            await ledger.write(_record_stop, runtime.pubkey, author, clock.now())
        with anyio.move_on_after(FLUSH_S if runtime.connection.current else 0):
            await wait_for_delivery(ledger, runtime.pubkey)

    async def _while_connected(self, first_start: int, left_open: list[str], link: Link) -> None:
        runtime, round_done = self.runtime, Bell()
        if left_open:  # this waits for a link, since the relay's dialect shapes the notice
            why = notices.may_ask_again(runtime.name, "the bridge was restarted")
            await runtime.ledger.write(withdraw, runtime.author, left_open, why)

        def on_channel_read(channel: str) -> None:
            if self._dispatcher:
                self._dispatcher.on_channel_read(channel)

        def on_open_work_read() -> None:
            if not may_dispatch.is_set() and self._dispatcher:
                self._dispatcher.on_relay_read()
            may_dispatch.set()
            self._open_work_read.set()

        def on_round() -> None:
            round_done.ring()
            self.listening.set()

        async def remove_reactions() -> None:
            await self.listening.wait()  # until then, a new ledger may lack an open request
            await reactions.keep_removing()

        reactions = SeenReactions(runtime.ledger, runtime.connection, link)
        may_dispatch = anyio.Event()
        events = ListenerEvents(reactions.add, on_channel_read, on_open_work_read, on_round)
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(remove_reactions)
            tasks.start_soon(stay_visible, runtime, link, round_done)
            tasks.start_soon(runtime.frames.keep_sending, link)
            tasks.start_soon(VoteCounter(runtime, link, lambda: self._features.approval_kinds).run)
            tasks.start_soon(request_flow.receive, runtime, link, first_start, events)

    async def _sum_up_interrupted(self, turn_ids: list[int]) -> None:
        if turn_ids:
            await self.runtime.connection.link()
            await self.runtime.ledger.write(finish_interrupted, self.runtime.author, turn_ids)

    async def _keep_pruning(self) -> None:
        runtime = self.runtime
        while True:
            await clock.sleep(_PRUNE_EVERY_S * random.uniform(0.5, 1))
            kept = max(runtime.roster.file.retention, runtime.limits.catch_up + DAY)
            await runtime.ledger.write(retention.prune, runtime.pubkey, clock.now() - kept)
            before = await runtime.ledger.read(retention.vouched_for, clock.now() - kept)
            file_store.prune_kept(runtime.roster, before)
            try:
                await worktrees.tidy(runtime.roster, runtime.agent)
            except* (CannotStart, OSError) as errors:
                problem = str(first_cause(errors))
                log.warning("worktree.untidied", agent=runtime.name, problem=problem)

    async def _while_down(self, problem: str) -> None:
        runtime = self.runtime
        await runtime.ledger.write(agents.set_problem, runtime.pubkey, f"relay: {problem}")


def _record_start(db: Transaction, pubkey: str, name: str, now: float) -> int:
    """Return the time from which messages count as requests."""
    _requeue_running(db, pubkey, "crashes", "the bridge died during its turn", now)
    orders.forget_shutdowns(db, pubkey)
    return agents.start(db, pubkey, name, now)


def _record_stop(db: Transaction, pubkey: str, author: Author | None, now: float) -> None:
    """`author` is None if the bridge never reached the relay, and so ran no turn."""
    cut = _requeue_running(
        db, pubkey, "interruptions", "the bridge was stopped during its turn", now
    )
    for waiting in requests.waiting_threads(db, pubkey) if cut else ():
        queued = requests.queued(db, pubkey, waiting.thread, MAX_BATCH)
        if author and (events := [request.event for request in queued if request.id in cut]):
            replier = author.replying(Thread.from_key(waiting.thread), events).quietly()
            text = notices.interrupted(author.name)
            outbox.add(db, replier.notice(NoticeReason.RESTARTED, text), now)
    agents.stop(db, pubkey, now)


def _requeue_running(
    db: Transaction, pubkey: str, strike: Strike, why: str, now: float
) -> list[str]:
    turns.abandon(db, pubkey, now)
    running = requests.running(db, pubkey)
    requests.requeue(db, pubkey, running, strike, why, now)
    return running
