"""`!diff`: shows what an agent has changed for a thread, also while it is still working.

In a worktree, git says so. In a folder that other threads share, git cannot tell whose a change is,
so the reply has the edits in the thread's transcripts instead.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from sqlalchemy import Connection

from ...chat import marks
from ...chat.marks import NoticeReason
from ...chat.markup import code, fenced
from ...chat.threads import Thread
from ...common import clock
from ...common.text import visible
from ...ledger import orders, outbox, requests, transcripts
from ...ledger.orders import Order
from ...ledger.transcripts import StoredTurn
from ...ledger.wakeups import Topic
from ...relay.events import Event, Tag
from ...relay.media import NotUploaded
from ...roster.loading import Agent, Roster
from ...runner import git_changes
from ...runner.activity import ToolUse
from ...runner.own_files import MAX_BYTES, is_own_and_visible
from ...runner.transcript import item_of
from ..posts.replier import Replier
from ..runtime import AgentRuntime
from ..workdirs import folder_for, worktree_for

_SHOWN_CHARS = 8000


def ask(
    db: Connection, roster: Roster, replier: Replier, agents: Sequence[Agent], *, is_owner: bool
) -> str | None:
    """Order a reply from each agent that has worked here. Return the reply if none will come."""
    (message,), thread, now = replier.requests, replier.thread.key, clock.now()
    turns = transcripts.turns_in(db, thread)
    if not is_owner and message.pubkey not in _askers(db, turns):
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
        what = "has changed this" if diff.strip() else "has changed nothing"
        return f"ℹ️ {name} {what} in the worktree of {code(worktree.branch)}.", diff
    folder = worktree.path if worktree else folder_for(runtime, thread)
    diff, is_whole = await runtime.ledger.read(_reported_edits, runtime.pubkey, thread, folder)
    what = "reported these edits" if diff else "reported no edit"
    why = "'s worktree has been removed" if worktree else " has no worktree (`worktrees`)"
    gap = "" if is_whole else " Some may be missing, as a turn was too long to be stored whole."
    return (
        f"ℹ️ {name} {what} in this thread.{gap} What its commands changed is not shown, since the "
        f"thread{why}."
    ), diff


def _reported_edits(db: Connection, agent: str, thread: Thread, folder: Path) -> tuple[str, bool]:
    """Return the diffs of the edits that were made, and whether the transcripts have no gap."""
    done, is_whole = dict[tuple[int, int], str](), True
    for turn in (each for each in transcripts.turns_in(db, thread.key) if each.agent == agent):
        proposed, entries = dict[int, str](), transcripts.entries(db, turn.id)
        is_whole &= not entries or entries[-1].number == len(entries)
        for call in (item for item in map(item_of, entries) if isinstance(item, ToolUse)):
            proposed |= {call.number: call.diff} if call.diff else {}
            if call.outcome == "ok" and (diff := proposed.get(call.number)):
                may_show = all(is_own_and_visible(path, folder) for path in call.paths)
                named = f"(not shown, as hidden or outside its folder: {', '.join(call.paths)})"
                done[turn.id, call.number] = diff if call.paths and may_show else named
    return "\n".join(done.values()), is_whole


def _askers(db: Connection, turns: Sequence[StoredTurn]) -> Iterator[str]:
    """A turn is charged to one asker, but may answer the requests of several people."""
    for turn in turns:
        yield turn.asker
        for subject in transcripts.subjects_of(db, turn.id):
            if found := requests.find(db, turn.agent, subject):
                yield found[0].pubkey
