"""Backs the ledger up, puts old backups in its place, and deletes it."""

import itertools
import math
import time
from contextlib import suppress

from tests.support.tools import eventually

from ..host import STOP_TIMEOUT_S, Part
from ..judge.history import Loss

BACKUPS_KEPT = 3


class LedgerFaults:
    def __init__(self, chooser, host, ledger):
        self.losses = []
        self._chooser, self._host, self._ledger = chooser, host, ledger
        self._backups, self._numbers = [], itertools.count()

    async def back_up(self):
        """This may fail, as when there is no ledger just now."""
        path, began = self._host.world.folder / f"backup-{next(self._numbers)}", time.monotonic()
        if await self._ledger.back_up(path):
            self._backups.append((path, began))
        return self._backups

    async def restore_a_backup(self):
        path, made = self._chooser.choice(self._backups[-BACKUPS_KEPT:])
        async with self._host.stopped(self._host.parts, Part.terminate):
            await self._ledger.restore(path)
            self.losses.append(Loss(made, time.monotonic()))

    async def delete_the_ledger(self):
        """Kill all but the watchdog first."""
        writers = [part for part in self._host.parts if part.arguments != ("watch",)]
        async with self._host.stopped(writers, Part.kill):
            await self._ledger.delete()
            self.losses.append(Loss(-math.inf, time.monotonic()))

    async def delete_the_ledger_in_use(self):
        """A process that had the ledger open may stop, and is then started again.

        This records two losses. A restarted process begins a new ledger at once, while another
        may still write to the deleted one until it stops.
        """
        processes = [part.process for part in self._host.bridges()]
        for part in self._host.parts:
            part.may_exit = True
        await self._ledger.delete_everything()
        self.losses.append(Loss(-math.inf, time.monotonic()))
        with suppress(AssertionError):
            await eventually(lambda: all(p.poll() is not None for p in processes), STOP_TIMEOUT_S)
        self.losses.append(Loss(-math.inf, time.monotonic()))
