"""The chat tools that ask for a review or a build. Each only stores a job, and so is quick."""

import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Annotated

import anyio
from pydantic import BaseModel, StringConstraints
from sqlalchemy import Connection

from ...common.errors import OperatorError
from ...ledger import jobs
from ...ledger.jobs import Job
from ...owners.review.dossier import change_since
from ...owners.workshop.checkouts import Repository
from ..mcp.desk import Desk
from ..mcp.protocol import Result, Tool, says
from ..seat import Seat
from ..workplaces import folder_for, workplace
from . import agreeing
from .tasks import Task

MOST_JOBS = 5
"""For one agent, of all that descends from one message of a person's."""

Text = Annotated[str, StringConstraints(pattern=r"\S", max_length=20_000)]
Revision = Annotated[str, StringConstraints(min_length=1, max_length=300)]


class ReviewCall(BaseModel):
    base: Revision
    goal: Text
    head: Revision = "HEAD"


class BuildCall(BaseModel):
    request: Text
    base: Revision = "HEAD"


def tools_for(seat: Seat) -> Mapping[str, Tool[Desk]]:
    tools: dict[str, Tool[Desk]] = {}
    if agreeing.has_repository(seat.agent):
        tools["request_review"] = Tool(ReviewCall, request_review)
        tools["request_build"] = Tool(BuildCall, request_build)
    if any(agreeing.crosses(seat.agent, other) for other in seat.roster.agents.values()):
        tools |= agreeing.TOOLS
    return tools


async def request_review(desk: Desk, call: ReviewCall) -> Result:
    def task_in(folder: Path) -> Task:
        change = change_since(folder, call.base, call.head, call.goal)
        root = str(change.repo.root)
        return Task(kind="review", repo=root, base=change.base, head=change.head, text=call.goal)

    return await _start(desk, task_in)


async def request_build(desk: Desk, call: BuildCall) -> Result:
    def task_in(folder: Path) -> Task:
        base = (repo := Repository.at(folder)).commit(call.base)
        return Task(kind="build", repo=str(repo.root), base=base, head=base, text=call.request)

    return await _start(desk, task_in)


async def _start(desk: Desk, task_in: Callable[[Path], Task]) -> Result:
    seat, composer = desk.seat, desk.voice.composer
    async with workplace(seat, composer.thread) as folder:
        try:
            task = await anyio.to_thread.run_sync(task_in, folder)
            # A thread's own worktree may be tidied away before the branch is asked for.
            clone = await anyio.to_thread.run_sync(Repository.at, folder_for(seat, composer.thread))
        except OperatorError as error:
            return says("job_refused", failed=True, problem=error)
    task.repo = str(clone.root)
    task.text = seat.redact(task.text).replace("\0", "")
    request = composer.requests[-1]
    job = Job(
        task.job_id(seat.pubkey, composer.requests[0].id),
        seat.pubkey,
        composer.thread.key,
        request,
        composer.chain.origin if composer.chain else request.id,
        task.model_dump_json(),
        time.time(),
    )
    result = await seat.ledger.write(_store, job)
    seat.jobs_waiting.ring()
    return result


def _store(db: Connection, job: Job) -> Result:
    earlier = [each.id for each in jobs.descending_from(db, job.agent, job.origin)]
    if job.id not in earlier:
        if len(earlier) >= MOST_JOBS:
            return says("too_many_jobs", failed=True, limit=MOST_JOBS)
        jobs.add(db, job)
    return says("job_started")
