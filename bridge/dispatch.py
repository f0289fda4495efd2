"""Decides which threads get a turn now: one at a time in each, and at most `sessions` in all."""

import time
from typing import NoReturn

import anyio
from anyio.abc import TaskGroup
from sqlalchemy import Connection

from ..chat.threads import Thread
from ..common.logs import log
from ..common.waiting import Bell, backoff
from ..ledger import pauses, requests
from ..ledger.pauses import Pause
from ..ledger.requests import Waiting
from ..proxy.guards.classify import Outcome
from ..relay.dialects import Dialect
from . import admission, settlement
from .outbox import Outbox
from .seat import Seat
from .sessions import SessionPool
from .turns import TurnRun

_PAUSE_POLL_S = 5  # another process may find the account working before our own wait is over

# After any other outcome the process goes: a cancelled shell command may still be running in it,
# and a renewed login is read at the start.
_KEEPS_SESSION = frozenset(
    {Outcome.ANSWERED, Outcome.SILENT, Outcome.EMPTY, Outcome.TOOLS_ONLY, Outcome.REFUSED}
    | {Outcome.CUT_OFF, Outcome.PROVIDER_ERROR}
)


class Dispatcher:
    def __init__(self, seat: Seat, outbox: Outbox, pool: SessionPool, workers: TaskGroup) -> None:
        self._seat = seat
        self._outbox = outbox
        self._pool = pool
        self._workers = workers
        self._busy: set[str] = set()
        self._freed = Bell()

    async def run(self) -> NoReturn:
        seat = self._seat
        while True:
            # No turn starts while the relay is away: it could read no history and post nothing.
            dialect = (await seat.connection.link()).dialect
            waiting, pause = await seat.ledger.read(_waiting, seat)
            waiting = [each for each in waiting if each.thread not in self._busy]
            room, wait = seat.limits.sessions, None
            if pause and waiting:
                await self._hold(dialect, waiting, pause)
                left = pause.until - time.time()
                room, wait = (0, min(left, _PAUSE_POLL_S)) if left > 0 else (1, _PAUSE_POLL_S)
            for each in waiting[: max(0, room - len(self._busy))]:
                self._busy.add(each.thread)
                self._workers.start_soon(self._work, dialect, Thread.from_key(each.thread))
            await seat.work_waiting.wait(wait)

    async def drained(self) -> None:
        while self._busy:
            await self._freed.wait()

    async def _hold(self, dialect: Dialect, waiting: list[Waiting], pause: Pause) -> None:
        for each in waiting:
            if not each.all_held:
                thread, seat = Thread.from_key(each.thread), self._seat
                await seat.ledger.write(admission.hold, seat, dialect, thread, pause, time.time())
                seat.posts_waiting.ring()

    async def _work(self, dialect: Dialect, thread: Thread) -> None:
        seat = self._seat
        job = await seat.ledger.write(admission.admit, seat, dialect, thread, time.time())
        if job:
            fields = {"agent": seat.name, "turn": job.turn}
            log.info("turn.started", **fields, requests=len(job.batch), event_id=job.batch[-1].id)
            report = await TurnRun(seat, self._outbox, self._pool, job).run()
            ending = report.ending
            await seat.ledger.write(settlement.settle, seat, job, report, time.time())
            log.info("turn.ended", **fields, outcome=str(ending.outcome), spent=str(report.spend))
            seat.posts_waiting.ring()
            if ending.outcome not in _KEEPS_SESSION or report.was_cancelled:
                await self._pool.close(thread.key)
            if ending.outcome is Outcome.CRASHED:
                await anyio.sleep(backoff(job.batch[0].crashes + 1))
        self._busy.remove(thread.key)
        for bell in (seat.posts_waiting, seat.work_waiting, self._freed):
            bell.ring()


def _waiting(db: Connection, seat: Seat) -> tuple[list[Waiting], Pause | None]:
    return requests.waiting_threads(db, seat.pubkey), pauses.current(db, seat.agent.account)
