"""Decides which threads get a turn now: one at a time in each, and at most `sessions` in all."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple, NoReturn

import anyio
from anyio.abc import TaskGroup
from sqlalchemy import Connection

from ...chat.threads import Thread
from ...common import clock
from ...common.waiting import Bell
from ...ledger import orders, pauses, requests, thread_holds, waits
from ...ledger.handoffs import next_due
from ...ledger.pauses import Pause
from ...ledger.requests import Waiting
from ...ledger.thread_holds import Hold
from ...ledger.wakeups import Topic
from ...roster.loading import Agent
from .. import handoffs
from ..control import execute_orders
from ..runtime import AgentRuntime
from . import admission
from .fair_queue import FairQueue
from .prompted_turn import PromptedTurn
from .session_pool import SessionPool

TakeTurn = Callable[[Thread, Callable[[PromptedTurn], None]], Awaitable[None]]

_TOPICS = (Topic.REQUESTS, Topic.ORDERS, Topic.PAUSES, Topic.HANDOFFS, Topic.APPROVALS)


class _Backlog(NamedTuple):
    waiting: list[Waiting]
    """Without the threads that wait for a person to decide."""
    attached: list[Hold]
    pause: Pause | None
    on_fallback: bool
    has_orders: bool
    handoff_due_at: float | None


class Dispatcher:
    """Starts an agent's turns. It also carries out control orders, and times out hand-offs."""

    def __init__(
        self,
        runtime: AgentRuntime,
        sessions: SessionPool,
        take_turn: TakeTurn,
        tasks: TaskGroup,
        shut_down: Callable[[], None],
    ) -> None:
        self.starts_turns = True
        self._runtime = runtime
        self._sessions = sessions
        self._take_turn = take_turn
        self._tasks = tasks
        self._shut_down = shut_down
        self._busy: dict[str, PromptedTurn | None] = {}
        """The turn in each thread, which is None during admission."""
        self._queue = FairQueue()
        self._orders_wait_for: set[str] = set()
        self._channels_read: set[str] = set()
        self._began = clock.monotonic()
        self._changed = Bell()
        self._turn_ended = Bell()

    @property
    def is_busy(self) -> bool:
        return bool(self._busy)

    def on_relay_read(self) -> None:
        """Look again, since requests may have waited for the relay to come back."""
        self._changed.ring()

    def on_channel_read(self, channel: str) -> None:
        if channel not in self._channels_read:
            self._channels_read.add(channel)
            self._changed.ring()

    async def run(self) -> NoReturn:
        runtime = self._runtime
        with (
            runtime.ledger.watch(*_TOPICS, agent=runtime.pubkey, bell=self._changed),
            runtime.handle.on_change(self._changed.ring),
        ):
            while True:
                await self._changed.wait(await self._dispatch())

    async def drained(self) -> None:
        while self._busy:
            await self._turn_ended.wait()

    async def _dispatch(self) -> float | None:
        """Return how soon to look again if nothing changes."""
        runtime, now = self._runtime, clock.now()
        backlog = await runtime.ledger.glance(_read_backlog, runtime.agent, runtime.pubkey, now)
        waiting, give_up_at = self._in_channels_read(backlog.waiting, now)
        due_at = backlog.handoff_due_at
        if backlog.pause or backlog.on_fallback:
            self._sessions.spares.drop()
        if backlog.has_orders:
            unsettled = await self._carry_out_orders()
            waiting = [each for each in waiting if each.thread not in unsettled]
        if backlog.attached:
            waiting = await self._hand_over(backlog.attached, waiting)
        # Without the relay, a turn could read no history, and a hand-off's result may be unread.
        if (link := runtime.connection.current) is None:
            return None
        due = {each.thread for each in waiting if not (backlog.pause and each.all_held)}
        link.quota.posts_due = len(self._busy.keys() | due)
        if due_at is not None and due_at <= now:
            await runtime.ledger.write(handoffs.time_out, runtime.author, now)
            self._changed.ring()
        try_at = await self._start_turns(waiting, backlog.pause)
        times = (at for at in (due_at, try_at, give_up_at) if at is not None)
        return min((at - clock.now() for at in times), default=None)

    def _in_channels_read(
        self, waiting: list[Waiting], now: float
    ) -> tuple[list[Waiting], float | None]:
        """Leave out the threads of unread channels, and say until when.

        Such a channel may hold endings that a restored ledger lacks. The agent may never be added
        to it again, so the wait ends after `catch_up`.
        """
        left = self._began + self._runtime.limits.catch_up - clock.monotonic()
        read = [w for w in waiting if Thread.from_key(w.thread).channel in self._channels_read]
        return (read, now + left) if left > 0 and len(read) < len(waiting) else (waiting, None)

    async def _carry_out_orders(self) -> set[str]:
        """Return the threads in which no turn may start yet."""
        runtime = self._runtime
        busy = {key: turn.admitted.batch if turn else None for key, turn in self._busy.items()}
        effects = await runtime.ledger.write(
            execute_orders.carry_out, runtime.author, busy, clock.now()
        )
        for turn in filter(None, map(self._busy.get, effects.stop)):
            turn.stop()
        for order in effects.reset:
            self._sessions.spares.drop()
            for thread in filter(order.reaches, self._sessions.threads - busy.keys()):
                await self._sessions.close(thread)
        if effects.shut_down:
            self._shut_down()
            await anyio.sleep_forever()
        # A turn that was in admission could not be stopped, and may have been admitted since.
        self._orders_wait_for = {thread for thread in effects.unsettled if not busy.get(thread)}
        if any(map(self._busy.get, self._orders_wait_for)):
            self._changed.ring()
        return effects.unsettled

    async def _hand_over(self, holds: list[Hold], waiting: list[Waiting]) -> list[Waiting]:
        """Give up the sessions that people attach to. Return the threads that may have turns."""
        runtime, fresh = self._runtime, {each.thread for each in waiting if not each.all_held}
        for hold in (each for each in holds if each.thread not in self._busy):
            if not hold.granted:
                await self._sessions.close(hold.thread)
                await runtime.ledger.write(thread_holds.grant, hold)
            if hold.thread in fresh and runtime.connection.dialect:
                author = runtime.author
                await runtime.ledger.write(admission.hold_while_attached, author, hold, clock.now())
        held = {hold.thread for hold in holds}
        return [each for each in waiting if each.thread not in held]

    async def _start_turns(self, waiting: list[Waiting], pause: Pause | None) -> float | None:
        """Return when a pause that holds requests up may be tried again."""
        for each in waiting:
            if (turn := self._busy.get(each.thread)) and not pause:
                turn.offer_follow_ups()
        waiting = [each for each in waiting if each.thread not in self._busy]
        room, try_at = self._runtime.limits.sessions, None
        if pause and waiting:
            await self._hold(waiting, pause)
            # Once the pause is over, one turn finds out whether the account works again.
            room, try_at = (0, pause.until) if clock.now() < pause.until else (1, None)
        may_start = self.starts_turns and not self._runtime.is_removed
        for each in self._queue.take(waiting, room - len(self._busy)) if may_start else ():
            self._busy[each.thread] = None
            self._tasks.start_soon(self._run_turn, Thread.from_key(each.thread))
        return try_at

    async def _hold(self, waiting: list[Waiting], pause: Pause) -> None:
        ledger, author = self._runtime.ledger, self._runtime.author
        for each in waiting:
            if not each.all_held:
                thread = Thread.from_key(each.thread)
                await ledger.write(admission.hold, author, thread, pause, clock.now())

    async def _run_turn(self, thread: Thread) -> None:
        def on_start(turn: PromptedTurn) -> None:
            self._busy[thread.key] = turn
            if thread.key in self._orders_wait_for:
                self._changed.ring()

        await self._take_turn(thread, on_start)
        del self._busy[thread.key]
        self._changed.ring()
        self._turn_ended.ring()


def _read_backlog(db: Connection, agent: Agent, pubkey: str, now: float) -> _Backlog:
    waiting = requests.waiting_threads(db, pubkey)
    parked = waits.parked_among(db, pubkey, (each.thread for each in waiting if each.all_held))
    chosen, pause = pauses.choose(db, agent, pubkey, now)
    return _Backlog(
        [each for each in waiting if each.thread not in parked],
        thread_holds.current(db, pubkey, now),
        pause,
        chosen is not agent,
        pubkey in orders.agents_with_orders(db),
        next_due(db, pubkey),
    )
