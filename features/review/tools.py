"""The chat tools that ask for a review or a build. Each only stores a job, and so is quick."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import anyio
from pydantic import BaseModel, StringConstraints
from sqlalchemy import Connection

from ...bridge.tools.tool import AnyTool, Result, Tool, ToolContext, tool_result
from ...bridge.workdirs import folder_for, thread_workdir
from ...common import clock
from ...common.errors import OperatorError
from ...ledger import jobs
from ...ledger.jobs import Job, JobSpec
from ...roster.loading import Agent, Roster
from . import contract_tools

MOST_JOBS = 5
"""How many one agent may ask for, in the whole chain that a person's message starts."""

Text = Annotated[str, StringConstraints(pattern=r"\S", max_length=20_000)]
Revision = Annotated[str, StringConstraints(min_length=1, max_length=300)]


class ReviewCall(BaseModel):
    base: Revision
    goal: Text
    head: Revision = "HEAD"


class BuildCall(BaseModel):
    request: Text
    base: Revision = "HEAD"


def tools_for(roster: Roster, agent: Agent) -> list[AnyTool]:
    tools: list[AnyTool] = []
    if agent.has_repository:
        tools.append(Tool("request_review", ReviewCall, request_review))
        tools.append(Tool("request_build", BuildCall, request_build))
    if any(contract_tools.work_apart(agent, other) for other in roster.agents.values()):
        tools += contract_tools.TOOLS
    return tools


async def request_review(context: ToolContext, call: ReviewCall) -> Result:
    def spec_in(folder: Path) -> JobSpec:
        from .changes import change_since

        change = change_since(folder, call.base, call.head, call.goal)
        root = str(change.repo.root)
        return JobSpec(kind="review", repo=root, base=change.base, head=change.head, text=call.goal)

    return await _start(context, spec_in)


async def request_build(context: ToolContext, call: BuildCall) -> Result:
    def spec_in(folder: Path) -> JobSpec:
        from .checkouts import Repository

        base = (repo := Repository.at(folder)).commit(call.base)
        return JobSpec(kind="build", repo=str(repo.root), base=base, head=base, text=call.request)

    return await _start(context, spec_in)


async def _start(context: ToolContext, spec_in: Callable[[Path], JobSpec]) -> Result:
    from .checkouts import Repository

    runtime, composer = context.runtime, context.replier.composer
    async with thread_workdir(runtime, composer.thread) as folder:
        try:
            spec = await anyio.to_thread.run_sync(spec_in, folder)
            # Use the main clone: a thread's worktree may be removed before the branch is made.
            clone = await anyio.to_thread.run_sync(
                Repository.at, folder_for(runtime, composer.thread)
            )
        except OperatorError as error:
            return tool_result("job_refused", failed=True, problem=error)
    spec.repo = str(clone.root)
    spec.text = runtime.redact(spec.text).replace("\0", "")
    job = Job(
        spec.job_id(runtime.pubkey, composer.requests[0].id),
        runtime.pubkey,
        composer.thread.key,
        composer.requests[-1],
        composer.origin,
        spec.model_dump_json(),
        clock.now(),
    )
    return await runtime.ledger.write(_store, job)


def _store(db: Connection, job: Job) -> Result:
    earlier = [each.id for each in jobs.descending_from(db, job.agent, job.origin)]
    if job.id not in earlier:
        if len(earlier) >= MOST_JOBS:
            return tool_result("too_many_jobs", failed=True, limit=MOST_JOBS)
        jobs.add(db, job)
    return tool_result("job_started")
