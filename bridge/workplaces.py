"""Where an agent works on a thread: its folder, the channel's, or the thread's own worktree."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext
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
    worktree = worktree_for(seat, thread)
    async with worktree.in_use() if worktree else nullcontext(folder_for(seat, thread)) as folder:
        yield folder


def worktree_for(seat: Seat, thread: Thread) -> Worktree | None:
    if not seat.agent.table.worktrees:
        return None
    folder = folder_for(seat, thread)
    name = f"{(thread.root or 'dm')[:8]}-{digest(f'{folder.resolve()} {thread.key}')[:8]}"
    return Worktree(seat.roster, seat.agent, folder, name)
