"""The chat tools that ask for a review or a build. Each only stores a job, and so is quick."""

import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Annotated

import anyio
from pydantic import BaseModel, StringConstraints
from sqlalchemy import Connection

from ...bridge.runtime import AgentRuntime
from ...bridge.tools.context import ToolContext
from ...bridge.tools.protocol import Result, Tool, tool_result
from ...bridge.workdirs import folder_for, thread_workdir
from ...common.errors import OperatorError
from ...ledger import jobs
from ...ledger.jobs import Job
from . import contract_tools
from .changes import change_since
from .checkouts import Repository
from .job_spec import JobSpec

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


def tools_for(runtime: AgentRuntime) -> Mapping[str, Tool[ToolContext]]:
    tools: dict[str, Tool[ToolContext]] = {}
    if contract_tools.has_repository(runtime.agent):
        tools["request_review"] = Tool(ReviewCall, request_review)
        tools["request_build"] = Tool(BuildCall, request_build)
    if any(
        contract_tools.crosses(runtime.agent, other) for other in runtime.roster.agents.values()
    ):
        tools |= contract_tools.TOOLS
    return tools


async def request_review(context: ToolContext, call: ReviewCall) -> Result:
    def spec_in(folder: Path) -> JobSpec:
        change = change_since(folder, call.base, call.head, call.goal)
        root = str(change.repo.root)
        return JobSpec(kind="review", repo=root, base=change.base, head=change.head, text=call.goal)

    return await _start(context, spec_in)


async def request_build(context: ToolContext, call: BuildCall) -> Result:
    def spec_in(folder: Path) -> JobSpec:
        base = (repo := Repository.at(folder)).commit(call.base)
        return JobSpec(kind="build", repo=str(repo.root), base=base, head=base, text=call.request)

    return await _start(context, spec_in)


async def _start(context: ToolContext, spec_in: Callable[[Path], JobSpec]) -> Result:
    runtime, composer = context.runtime, context.replier.composer
    async with thread_workdir(runtime, composer.thread) as folder:
        try:
            spec = await anyio.to_thread.run_sync(spec_in, folder)
            # A thread's own worktree may be tidied away before the branch is asked for.
            clone = await anyio.to_thread.run_sync(
                Repository.at, folder_for(runtime, composer.thread)
            )
        except OperatorError as error:
            return tool_result("job_refused", failed=True, problem=error)
    spec.repo = str(clone.root)
    spec.text = runtime.redact(spec.text).replace("\0", "")
    request = composer.requests[-1]
    job = Job(
        spec.job_id(runtime.pubkey, composer.requests[0].id),
        runtime.pubkey,
        composer.thread.key,
        request,
        composer.chain.origin if composer.chain else request.id,
        spec.model_dump_json(),
        time.time(),
    )
    result = await runtime.ledger.write(_store, job)
    runtime.jobs_waiting.ring()
    return result


def _store(db: Connection, job: Job) -> Result:
    earlier = [each.id for each in jobs.descending_from(db, job.agent, job.origin)]
    if job.id not in earlier:
        if len(earlier) >= MOST_JOBS:
            return tool_result("too_many_jobs", failed=True, limit=MOST_JOBS)
        jobs.add(db, job)
    return tool_result("job_started")
