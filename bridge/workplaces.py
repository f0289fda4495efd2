"""Where an agent works on a thread: its folder, the channel's, or the thread's own worktree."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from ..chat.threads import Thread
from ..common.text import digest
from ..relay.channels import find_channel
from ..runner.worktrees import Worktree
from .seat import Seat


def folder_for(seat: Seat, thread: Thread) -> Path:
    here = [channel for channel in seat.channels.values() if channel.id == thread.channel]
    named = (path for name, path in seat.agent.table.workdirs.items() if find_channel(here, name))
    return next(named, seat.agent.workdir)


@asynccontextmanager
async def workplace(seat: Seat, thread: Thread) -> AsyncIterator[Path]:
    folder = folder_for(seat, thread)
    if not seat.agent.table.worktrees:
        yield folder
        return
    name = f"{(thread.root or 'dm')[:8]}-{digest(f'{folder.resolve()} {thread.key}')[:8]}"
    async with Worktree(seat.roster, seat.agent, folder, name).in_use() as path:
        yield path
