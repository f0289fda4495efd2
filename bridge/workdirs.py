"""Where an agent works on a thread: its folder, the channel's, or the thread's own worktree."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext
from pathlib import Path

from ..chat.threads import Thread
from ..common.text import digest
from ..relay.channels import find_channel
from ..runner.worktrees import Worktree
from .runtime import AgentRuntime


def folder_for(runtime: AgentRuntime, thread: Thread) -> Path:
    here = [channel for channel in runtime.channels.values() if channel.id == thread.channel]
    named = (
        path for name, path in runtime.agent.table.workdirs.items() if find_channel(here, name)
    )
    return next(named, runtime.agent.workdir)


@asynccontextmanager
async def thread_workdir(runtime: AgentRuntime, thread: Thread) -> AsyncIterator[Path]:
    worktree = worktree_for(runtime, thread)
    async with (
        worktree.in_use() if worktree else nullcontext(folder_for(runtime, thread)) as folder
    ):
        yield folder


def worktree_for(runtime: AgentRuntime, thread: Thread) -> Worktree | None:
    if not runtime.agent.table.worktrees:
        return None
    folder = folder_for(runtime, thread)
    name = f"{(thread.root or 'dm')[:8]}-{digest(f'{folder.resolve()} {thread.key}')[:8]}"
    return Worktree(runtime.roster, runtime.agent, folder, name)
