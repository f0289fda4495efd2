"""`!diff`: shows what an agent has changed for a thread, also while it is still working.

In a worktree, git says so. In a folder that other threads share, git cannot tell whose a change is,
so the reply has the edits in the thread's transcripts instead.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import NoReturn

from sqlalchemy import Connection

from ...chat import marks
from ...chat.marks import NoticeReason
from ...chat.markup import code, fenced
from ...chat.threads import Thread
from ...common import clock
from ...common.text import visible
from ...ledger import orders, outbox, transcripts
from ...ledger.orders import Order
from ...ledger.wakeups import Topic
from ...relay.events import Event, Tag
from ...relay.media import NotUploaded
from ...roster.loading import Agent, Roster
from ...runner import git_changes
from ...runner.activity import ToolUse
from ...runner.own_files import MAX_BYTES
from ...runner.transcript import item_of
from ..posts.replier import Replier
from ..runtime import AgentRuntime
from ..workdirs import worktree_for

_SHOWN_CHARS = 8000


def ask(
    db: Connection, roster: Roster, replier: Replier, agents: Sequence[Agent], *, is_owner: bool
) -> str | None:
    """Order a reply from each agent that has worked here. Return the reply if none will come."""
    (message,), thread, now = replier.requests, replier.thread.key, clock.now()
    turns = transcripts.turns_in(db, thread)
    if not is_owner and message.pubkey not in {turn.asker for turn in turns}:
        return "🚫 Only owners, and those who asked for work in this thread, may use `!diff`."
    workers = {turn.agent for turn in turns} & set(map(roster.pubkey_of, agents))
    if not workers:
        return "ℹ️ No agent has worked in this thread. Say `!diff` in the thread of the work."
    by, stored = roster.team.name_of(message.pubkey), message.to_json()
    for key in sorted(workers):
        if not orders.was_given(db, key, stored):  # every bridge here sees the command
            orders.add(db, Order(key, "diff", thread, None, by, now, now, message=stored))
    return None


async def keep_answering(runtime: AgentRuntime) -> NoReturn:
    with runtime.ledger.watch(Topic.ORDERS, agent=runtime.pubkey) as changed:
        while True:
            for order in await runtime.ledger.glance(orders.pending, runtime.pubkey):
                if order.verb == "diff":
                    await runtime.connection.link()
                    await _answer(runtime, order)
            await changed.wait()


async def _answer(runtime: AgentRuntime, order: Order) -> None:
    assert order.thread
    assert order.message
    message, thread = Event.from_stored(order.message), Thread.from_key(order.thread)
    text, diff = await _changes(runtime, thread)
    tags: list[Tag] = [*marks.message([message.id])]
    if diff := runtime.redact(diff).rstrip("\n"):
        shown = diff if len(diff) <= _SHOWN_CHARS else diff[:_SHOWN_CHARS].rpartition("\n")[0]
        text += f"\n\n{fenced(visible(shown)[:_SHOWN_CHARS], 'diff')}"
        if shown != diff:
            rest = f"That is the first {len(shown):,} of {len(diff):,} characters."
            with suppress(NotUploaded):
                data = f"{diff}\n".encode()[:MAX_BYTES]
                file = await runtime.file_store.put(runtime.author.dialect, "changes.diff", data)
                rest, tags = f"{rest} {file.markdown}", [*tags, file.tag]
            text += f"\n\n{rest}"

    def commit(db: Connection) -> None:
        once = f"command/{message.id}/{runtime.pubkey}"
        replier = runtime.author.replying(thread, [message])
        outbox.add(
            db, replier.notice(NoticeReason.COMMAND, text, once=once, also=tags), clock.now()
        )
        orders.finish(db, order)

    await runtime.ledger.write(commit)


async def _changes(runtime: AgentRuntime, thread: Thread) -> tuple[str, str]:
    """Return what to say, and the diff."""
    name, worktree = runtime.name, worktree_for(runtime, thread)
    if worktree and worktree.path.exists():
        if (diff := await git_changes.diff_of(worktree)) is None:
            return f"⚠️ git could not compare {name}'s worktree with its base.", ""
        what = "has changed this" if diff else "has changed nothing"
        return f"ℹ️ {name} {what} in the worktree of {code(worktree.branch)}.", diff
    diff = await runtime.ledger.read(_reported_edits, runtime.pubkey, thread)
    what = "made these edits" if diff else "made no edit"
    return (
        f"ℹ️ {name} {what} in this thread. What its commands changed is not shown, since the thread "
        "has no worktree of its own (`worktrees`)."
    ), diff


def _reported_edits(db: Connection, agent: str, thread: Thread) -> str:
    done = []
    for turn in (each for each in transcripts.turns_in(db, thread.key) if each.agent == agent):
        proposed: dict[int, str] = {}
        for call in map(item_of, transcripts.entries(db, turn.id, kind="call")):
            assert isinstance(call, ToolUse)
            proposed |= {call.number: call.diff} if call.diff else {}
            if call.outcome == "ok":
                done.append((turn.id, call.number, proposed.get(call.number, "")))
    latest = {(turn_id, number): diff for turn_id, number, diff in done}
    return "\n".join(filter(None, latest.values()))
