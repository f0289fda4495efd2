"""Follows one pull request in its thread, from its offer to its merge. `progress` decides."""

from dataclasses import replace

from sqlalchemy import Connection

from ....bridge.approvals.votes import outcome_key, withdraw
from ....bridge.posts import earlier_posts
from ....bridge.runtime import AgentRuntime
from ....bridge.workdirs import worktree_for
from ....chat.mentions import readable
from ....chat.threads import Thread
from ....common import clock
from ....common.text import digest
from ....ledger import forge_calls, orders, outbox, pull_request_events, pull_requests, turns
from ....ledger.orders import Order
from ....ledger.pull_request_events import Stored
from ....ledger.pull_requests import Record
from ....ledger.wakeups import Topic
from .. import forge_text, wording
from ..calls import CallFailed, Done, Reply
from ..events import details_of
from ..wording import ForgeNotice
from . import offers, progress, serve_calls, waking
from .places import clone_for, posts_in_thread, replier_for
from .progress import Progress, Step


async def follow(runtime: AgentRuntime, record_id: str) -> None:
    steps = {
        Step.TELL_NEWS: _tell_news,
        Step.TELL_ENDING: _tell_ending,
        Step.CHECK_BRANCH: _check_branch,
        Step.WAKE: waking.wake,
        Step.SEND_REPLIES: _send_replies,
    }
    topics = (Topic.PULL_REQUESTS, Topic.DELIVERIES, Topic.APPROVALS)
    with runtime.ledger.watch(*topics, agent=runtime.pubkey) as changed:
        while now := await runtime.ledger.read(progress.read, record_id):
            if step := steps.get(now.next_step):
                await step(runtime, now)
            await changed.wait()


async def _tell_news(runtime: AgentRuntime, now: Progress) -> None:
    def commit(db: Connection) -> None:
        for each in now.news:
            text, once = wording.news(now.record, each), f"news/{now.cause(each)}"
            outbox.add(db, replier.notice(ForgeNotice.NEWS, text, once=once), clock.now())
        pull_request_events.change(db, now.record, (each.key for each in now.news), state="done")

    replier = replier_for(runtime, now.record)
    await runtime.ledger.write(commit)


async def _check_branch(runtime: AgentRuntime, now: Progress) -> None:
    """After a turn, offer any new commits, and keep its answer for the comments that woke it."""
    record, last = now.record, now.requests[-1].event
    tip = await clone_for(runtime, record.thread).tip(record.local_branch)
    has_new_commit = tip not in (None, record.offered_commit, record.pushed_commit)
    if has_new_commit and await _push_is_already_done(runtime, record):
        return  # this step runs again once `pushing` has recorded that push

    def commit(db: Connection) -> None:
        if progress.read(db, record.id) != now:
            return
        if now.last_turn_went_well:
            for key, text in now.closing_replies(runtime.roster.team).items():
                pull_request_events.change(db, record, [key], reply=text)
            pull_request_events.change(db, record, (each.key for each in now.told), state="done")
            if tip and has_new_commit:
                wanted = offers.with_push(record, tip, last)
                if turns.is_unasked(
                    db, [last], Thread.from_key(record.thread), runtime.roster.team
                ):
                    wanted = replace(wanted, needs_approval=True)
                offers.start(db, runtime.author, wanted, record)
        elif has_new_commit and offers.asks_first(runtime.roster):
            pull_requests.change(db, record, needs_approval=True)  # the next push will include it
        pull_requests.change(db, record, checked_request=last.id)

    await runtime.ledger.write(commit)


async def _push_is_already_done(runtime: AgentRuntime, record: Record) -> bool:
    """A restored ledger may still wait for a push that the thread shows as done."""
    if record.push is None or record.is_blocked:  # a blocked push may never end by itself
        return False
    posts = await posts_in_thread(runtime, record)
    return earlier_posts.marked(posts, outcome_key(record.push, "done")) is not None


async def _send_replies(runtime: AgentRuntime, now: Progress) -> None:
    """Comments that have the same reply get one between them."""
    record, replier = now.record, replier_for(runtime, now.record)
    for text in dict.fromkeys(each.reply for each in now.events if each.reply):
        events = [each for each in now.events if each.reply == text]
        call = _reply_to(runtime, record, events, text)
        try:
            await serve_calls.ask(runtime, f"{record.id}/reply/{call.key}", call, Done, replier)
        except CallFailed as error:
            problem, once = wording.not_replied(record, str(error)), f"unreplied/{call.key}"
            await runtime.post(replier.notice(ForgeNotice.NEWS, problem, once=once))
        await runtime.ledger.write(_record_reply, record, events)


def _reply_to(runtime: AgentRuntime, record: Record, events: list[Stored], text: str) -> Reply:
    assert record.number is not None
    comments = [comment for each in events if (comment := details_of(each).comment)]
    places = {comment.reply_key for comment in comments if comment.reply_key}
    ids = [comment.id for comment in comments]
    body = forge_text.reply(runtime.name, readable(text, runtime.roster.team), record)
    return Reply(
        repository=record.repository,
        number=record.number,
        key=digest(f"{ids} {text}"),
        body=runtime.redact(body),
        answers=ids,
        reply_key=places.pop() if len(places) == 1 else "",
    )


def _record_reply(db: Connection, record: Record, events: list[Stored]) -> None:
    """A reply that the agent has changed meanwhile is still to be sent."""
    unchanged = {(each.key, each.reply) for each in events}
    keys = [e.key for e in pull_request_events.of(db, record) if (e.key, e.reply) in unchanged]
    pull_request_events.change(db, record, keys, reply="")
    forge_calls.forget(db, f"{record.id}/reply/")


async def _tell_ending(runtime: AgentRuntime, now: Progress) -> None:
    """Say so at once, but leave the worktree until no turn runs in it."""
    record, thread = now.record, Thread.from_key(now.record.thread)
    once = f"{record.state}/{record.id}"
    if record.push or not await runtime.ledger.read(outbox.was_posted, once):
        await runtime.ledger.write(_record_ending, runtime, record, once)
    if now.is_busy:
        return
    await waking.bring_clone_up_to_date(runtime, record)
    if (worktree := worktree_for(runtime, thread)) and worktree.path.exists():
        at = clock.now()
        reset = Order(runtime.pubkey, "reset", record.thread, None, "beekeep", at, at)
        await runtime.ledger.write(orders.add, reset)  # its session holds the worktree
        await worktree.remove_when_unused(record.pushed_commit if record.state == "merged" else "")
    await runtime.ledger.write(_finish, record)


def _record_ending(db: Connection, runtime: AgentRuntime, record: Record, once: str) -> None:
    if record.push:
        withdraw(db, runtime.author, [record.push], f"its pull request is {record.state}.")
        forge_calls.forget(db, f"{record.push}/")
        pull_requests.change(db, record, push=None)
    notice = replier_for(runtime, record).notice
    outbox.add(db, notice(ForgeNotice(record.state), wording.ended(record), once=once), clock.now())


def _finish(db: Connection, record: Record) -> None:
    forge_calls.forget(db, f"{record.id}/")
    pull_requests.change(db, record, ended_at=clock.now())
