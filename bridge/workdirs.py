"""Where an agent works on a thread: its folder, the channel's, or the thread's own worktree."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext
from pathlib import Path

from ..chat.threads import Thread
from ..runner import worktrees
from ..runner.worktrees import Worktree
from .runtime import AgentRuntime


def folder_for(runtime: AgentRuntime, thread: Thread) -> Path:
    return worktrees.folder_for(runtime.agent, runtime.channels.get(thread.channel))


@asynccontextmanager
async def thread_workdir(runtime: AgentRuntime, thread: Thread) -> AsyncIterator[Path]:
    worktree = worktree_for(runtime, thread)
    async with (
        worktree.in_use() if worktree else nullcontext(folder_for(runtime, thread)) as folder
    ):
        yield folder


def worktree_for(runtime: AgentRuntime, thread: Thread) -> Worktree | None:
    return worktrees.of_thread(runtime.roster, runtime.agent, folder_for(runtime, thread), thread)
