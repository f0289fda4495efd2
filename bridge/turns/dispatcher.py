"""Decides which threads get a turn now: one at a time in each, and at most `sessions` in all."""

import time
from collections.abc import Callable
from typing import NoReturn

import anyio
from anyio.abc import TaskGroup
from sqlalchemy import Connection

from ...chat.threads import Thread
from ...common.logs import log
from ...common.waiting import Bell, backoff
from ...ledger import pauses, requests
from ...ledger.handoffs import overdue
from ...ledger.orders import agents_with_orders
from ...ledger.pauses import Pause
from ...ledger.requests import Waiting
from ...proxy.guards.classify import Outcome
from ...relay.dialects import Dialect
from .. import handoffs
from ..control import execution
from ..posts.delivery import Outbox
from ..runtime import AgentRuntime
from . import admission, settlement
from .running import TurnRun
from .session_pool import SessionPool

_PAUSE_POLL_S = 5  # another process may find the account working before our own wait is over

# After any other outcome the process goes: a cancelled shell command may still be running in it,
# and a renewed login is read at the start.
_KEEPS_SESSION = frozenset(
    {Outcome.ANSWERED, Outcome.SILENT, Outcome.EMPTY, Outcome.TOOLS_ONLY, Outcome.REFUSED}
    | {Outcome.CUT_OFF, Outcome.PROVIDER_ERROR}
)


class Dispatcher:
    def __init__(
        self,
        runtime: AgentRuntime,
        outbox: Outbox,
        pool: SessionPool,
        workers: TaskGroup,
        shut_down: Callable[[], None],
    ) -> None:
        self._runtime = runtime
        self._outbox = outbox
        self._pool = pool
        self._workers = workers
        self._shut_down = shut_down
        self._busy: dict[str, TurnRun | None] = {}
        self._freed = Bell()

    async def run(self) -> NoReturn:
        runtime = self._runtime
        while True:
            waiting, pause, ordered = await runtime.ledger.glance(_waiting, runtime, time.time())
            if ordered and runtime.dialect:
                left = await self._obey(runtime.dialect)
                waiting = [each for each in waiting if each.thread not in left.unsettled]
                if left.shut_down:
                    self._shut_down()
                    await anyio.sleep_forever()
            # No turn starts while the relay is away: it could read no history and post nothing.
            link = runtime.connection.current
            wait = await self._start_turns(link.dialect, waiting, pause) if link else None
            await runtime.work_waiting.wait(wait)

    async def _obey(self, dialect: Dialect) -> execution.Consequences:
        runtime = self._runtime
        busy = {thread: run.admitted.batch if run else None for thread, run in self._busy.items()}
        left = await runtime.ledger.write(execution.obey, runtime, dialect, busy, time.time())
        if runtime.connection.current:  # or the result may be on the relay, unseen
            await runtime.ledger.write(handoffs.time_out, runtime, dialect, time.time())
        runtime.posts_waiting.ring()
        for run in filter(None, map(self._busy.get, left.stop)):
            run.stop()
        for order in left.reset:
            for thread in filter(order.reaches, self._pool.threads - busy.keys()):
                await self._pool.close(thread)
        return left

    async def _start_turns(
        self, dialect: Dialect, waiting: list[Waiting], pause: Pause | None
    ) -> float | None:
        """Return how soon to look again, if nothing happens."""
        for each in waiting:
            if (run := self._busy.get(each.thread)) and not pause:
                run.follow_up_waiting.ring()
        waiting = [each for each in waiting if each.thread not in self._busy]
        room, wait = self._runtime.limits.sessions, None
        if pause and waiting:
            await self._hold(dialect, waiting, pause)
            left = pause.until - time.time()
            room, wait = (0, min(left, _PAUSE_POLL_S)) if left > 0 else (1, _PAUSE_POLL_S)
        for each in waiting[: max(0, room - len(self._busy))]:
            self._busy[each.thread] = None
            self._workers.start_soon(self._work, dialect, Thread.from_key(each.thread))
        return wait

    async def drained(self) -> None:
        while self._busy:
            await self._freed.wait()

    async def _hold(self, dialect: Dialect, waiting: list[Waiting], pause: Pause) -> None:
        for each in waiting:
            if not each.all_held:
                thread, runtime = Thread.from_key(each.thread), self._runtime
                await runtime.ledger.write(
                    admission.hold, runtime, dialect, thread, pause, time.time()
                )
                runtime.posts_waiting.ring()

    async def _work(self, dialect: Dialect, thread: Thread) -> None:
        runtime = self._runtime
        admitted = await runtime.ledger.write(
            admission.admit, runtime, dialect, thread, time.time()
        )
        if admitted:
            fields = {"agent": runtime.name, "turn": admitted.charge.turn}
            log.info(
                "turn.started",
                **fields,
                requests=len(admitted.batch),
                event_id=admitted.batch[-1].id,
            )
            run = self._busy[thread.key] = TurnRun(runtime, self._outbox, self._pool, admitted)
            if admitted.agent is not runtime.agent:
                runtime.posts_waiting.ring()  # the thread is told of the fallback
            report = await run.run()
            ending = report.ending
            await runtime.ledger.write(settlement.settle, runtime, admitted, report, time.time())
            log.info("turn.ended", **fields, outcome=str(ending.outcome), spent=str(report.spend))
            runtime.posts_waiting.ring()
            if ending.outcome not in _KEEPS_SESSION or report.was_cancelled:
                await self._pool.close(thread.key)
            if ending.outcome is Outcome.CRASHED and not report.was_stopped:
                await anyio.sleep(backoff(admitted.batch[0].crashes + 1))
        del self._busy[thread.key]
        for bell in (runtime.posts_waiting, runtime.work_waiting, self._freed):
            bell.ring()


def has_orders(db: Connection, now: float) -> set[str]:
    """Return the agents that have something to do which no message tells them of."""
    return agents_with_orders(db) | {handoff.giver for handoff in overdue(db, now)}


def _waiting(
    db: Connection, runtime: AgentRuntime, now: float
) -> tuple[list[Waiting], Pause | None, bool]:
    pause = pauses.choose(db, runtime.agent, runtime.pubkey, now).pause
    return (
        requests.waiting_threads(db, runtime.pubkey),
        pause,
        runtime.pubkey in has_orders(db, now),
    )
