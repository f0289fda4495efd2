"""Backing a team's ledger up and putting it back, and a wall clock that jumps."""

import shutil
from contextlib import contextmanager

import pytest

from beekeep.app.ledger_maintenance import back_up
from beekeep.common import clock, steady_clock
from tests.support.tools import eventually


def backup(world):
    back_up(world.roster(), world.folder / "backup")


def copy_back(world):
    for file in (world.folder / "backup").iterdir():
        shutil.copy(file, world.folder / "state")


async def restore(world):
    """Stop the team, and copy the backup's files back as an operator would."""
    await world.stop(drain=False)
    await world.stop_serving()
    copy_back(world)
    clock.advance(5)  # within one second, a repeated post would be the same event


async def all_sent(world):
    await eventually(lambda: not world.sql("SELECT 1 FROM outbox WHERE state = 'pending'"))


@contextmanager
def wrong_clock(seconds):
    """Move the wall clock alone. Afterwards it is right again, and believed at once."""
    right = clock.now
    try:
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(clock, "now", lambda: right() + seconds)
            yield
    finally:
        steady_clock.reset()
