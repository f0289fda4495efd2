"""Wakes the agent for what its pull request needs, or calls a person once it has tried enough."""

from collections.abc import Sequence

from sqlalchemy import Connection

from ....bridge.runtime import AgentRuntime
from ....chat import marks
from ....common import clock
from ....common.errors import OperatorError
from ....common.logs import log
from ....common.text import digest
from ....ledger import forge_calls, outbox, pull_request_events, turns
from ....ledger.pull_request_events import Stored
from ....ledger.pull_requests import Record
from .. import wording
from ..calls import CallFailed, Fetch, Fetched
from ..wording import ForgeNotice
from . import progress, serve_calls
from .places import clone_for, posts_in_thread, replier_for
from .progress import Progress

MOST_CAUSES = 100
"""In one batch, so that their tags fit its post."""


async def wake(runtime: AgentRuntime, before: Progress) -> None:
    head = await bring_clone_up_to_date(runtime, before.record)
    shown = await _causes_in_thread(runtime, before.record)

    def commit(db: Connection) -> None:
        now = progress.read(db, before.record.id)
        if now is None or now.next_step is not progress.Step.WAKE:
            return
        # What was found after the clone was brought up to date may be about a newer commit.
        known = [each for each in now.needing_work if each in before.events]
        outdated = [each for each in known if now.is_outdated(each, head)]
        past = [each for each in now.needing_work if each in outdated or now.cause(each) in shown]
        pull_request_events.change(db, now.record, (each.key for each in past), state="done")
        if batch := [each for each in now.needing_work if each not in past][:MOST_CAUSES]:
            _post(db, runtime, now, batch)

    await runtime.ledger.write(commit)


def _post(db: Connection, runtime: AgentRuntime, now: Progress, batch: Sequence[Stored]) -> None:
    record, team, settings = now.record, runtime.roster.team, runtime.roster.file.forge
    replier, text = replier_for(runtime, record), wording.needing_work(record, batch)
    causes = [now.cause(each) for each in batch]
    once, allowed = f"wake/{digest(' '.join(causes))}", settings.fix_attempts if settings else 0
    if now.attempts(team) < allowed:
        posts = replier.wake_up(text, causes, once=once)
    else:
        asker = team.get(turns.asker_of(db, record.origin))
        call = [asker] if asker and asker.kind == "person" else team.owners
        text, tags = wording.needs_person(runtime.name, allowed, text), [*map(marks.wake, causes)]
        posts = replier.notice(ForgeNotice.NEEDS_PERSON, text, once=once, call=call, also=tags)
    outbox.add(db, posts, clock.now())
    pull_request_events.change(db, record, (each.key for each in batch), state="told")


async def _causes_in_thread(runtime: AgentRuntime, record: Record) -> set[str]:
    """Return the events that the thread has heard of, which a restored ledger takes for new."""
    posts = await posts_in_thread(runtime, record)
    return {cause for post in posts for cause in marks.marks_of(post, runtime.roster.team).wakes}


async def bring_clone_up_to_date(runtime: AgentRuntime, record: Record) -> str | None:
    """Move `origin/BASE` and `origin/BRANCH`, since the agent may have no way to fetch them.

    Return the pull request's newest commit, or None if this could not be done.
    """
    if record.number is None:
        return None
    clone, ledger, call_id = clone_for(runtime, record.thread), runtime.ledger, f"{record.id}/fetch"
    await ledger.write(forge_calls.forget, call_id)
    try:
        have = await clone.known_on_forge(record.base, record.branch)
        call = Fetch(repository=record.repository, number=record.number, have=have)
        fetched = await serve_calls.ask(runtime, call_id, call, Fetched)
        found = fetched.pull_request
        refs = {found.base: fetched.base_commit, found.branch: found.commit}
        await clone.take(
            await ledger.read(forge_calls.bundle_of, call_id),
            {f"refs/remotes/origin/{name}": commit for name, commit in refs.items()},
        )
    except (CallFailed, OperatorError) as error:
        log.warning("pull_request.unfetched", id=record.id, problem=runtime.redact(str(error)))
        return None
    await ledger.write(forge_calls.forget, call_id)
    return found.commit
