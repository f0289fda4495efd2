"""Starts the reviews and builds that an agent has asked for, beside its turns."""

import shutil

import anyio

from ...bridge.runtime import AgentRuntime
from ...ledger import jobs
from ...ledger.jobs import Job
from ...ledger.wakeups import Topic
from ...runner import launcher
from ...runner.worker_factory import scratch_dir_for


async def run_jobs(runtime: AgentRuntime) -> None:
    left_behind = scratch_dir_for(launcher.family_of(runtime.roster, runtime.agent))
    await anyio.to_thread.run_sync(shutil.rmtree, left_behind, True)
    started, one_at_a_time = set[tuple[str, str | None]](), anyio.Lock()
    with runtime.ledger.watch(Topic.JOBS, agent=runtime.pubkey) as changed:
        async with anyio.create_task_group() as tasks:
            while True:
                unfinished = await runtime.ledger.read(jobs.unfinished, runtime.pubkey)
                for job in (job for job in unfinished if _run_id(job) not in started):
                    from .job_run import JobRun

                    await runtime.connection.link()
                    tasks.start_soon(JobRun(runtime, job).run, one_at_a_time)
                started = set(map(_run_id, unfinished))
                await changed.wait()


def _run_id(job: Job) -> tuple[str, str | None]:
    """A job that was reopened needs another run, even if the loop never saw the first one end."""
    return job.id, job.outcome
