"""Where a pull request's work is: the thread to post in, and the clone that has its branch."""

from ....bridge.posts import earlier_posts
from ....bridge.posts.replier import Replier
from ....bridge.runtime import AgentRuntime
from ....bridge.workdirs import folder_for
from ....chat.marks import Chain
from ....chat.threads import Thread
from ....ledger.pull_requests import Record
from ....relay.errors import Refused
from ....relay.events import Event
from ..clone import Clone


def replier_for(runtime: AgentRuntime, record: Record) -> Replier:
    """A turn that its posts start descends from the request for the pull request."""
    chain = Chain(record.origin, 1) if record.origin else None
    under = [record.request] if record.request else []
    return runtime.author.replying(Thread.from_key(record.thread), under, chain)


async def posts_in_thread(runtime: AgentRuntime, record: Record) -> list[Event]:
    """Return the agent's posts, which a restored ledger may not know.

    In a direct message, which is one long thread, they begin with the request.
    """
    thread, link = Thread.from_key(record.thread), await runtime.connection.link()
    since = record.request.created_at if record.request and not thread.root else 0
    try:
        return await earlier_posts.read(link, thread.channel, since, thread.root)
    except Refused as refusal:
        if refusal.passing:
            raise
        return []


def clone_for(runtime: AgentRuntime, thread: str) -> Clone:
    """Return the main clone. A thread's worktree shares its branches, but may be removed."""
    return Clone(runtime.roster, runtime.agent, folder_for(runtime, Thread.from_key(thread)))
