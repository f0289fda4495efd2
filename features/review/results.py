"""A review, a build and its branch, each with its result in the ledger."""

import time
from collections.abc import Awaitable, Callable
from pathlib import Path

import anyio

from ...common.errors import ConfigError, OperatorError
from ...common.stored_keys import Fields, stored_key
from ...common.text import one_line
from ...ledger import jobs
from ...ledger.database import Ledger
from ...ledger.jobs import Stored
from ...runner.worker_factory import WorkerFactory
from . import builds, gate
from .builds import Build, BuildTeam
from .changes import Change
from .checkouts import Repository, make_branch
from .gate import Panel, Review


async def load(ledger: Ledger, name: str) -> Review | Build | None:
    stored = await ledger.read(jobs.result, name)
    if stored is None or stored.kind not in ("review", "build"):
        return None
    return (Review if stored.kind == "review" else Build).model_validate_json(stored.body)


async def has_patch(ledger: Ledger, name: str) -> bool:
    return isinstance(found := await load(ledger, name), Build) and bool(found.diff)


async def find(ledger: Ledger, name: str) -> Review | Build:
    if (found := await load(ledger, one_line(name, 100))) is None:
        remedy = "Give the whole id. Results are kept for `retention`"
        raise OperatorError(f"No result has the id {one_line(name, 100)!r}", remedy=remedy)
    return found


def review_id(change: Change, panel: Panel) -> str:
    agreed = [
        Fields(
            "Contract",
            name=each.name,
            version=each.version,
            proposer=each.proposer,
            partner=each.partner,
            terms=each.terms,
        )
        for each in change.agreed
    ]
    return stored_key(change.base, change.head, change.goal, agreed, panel.identity)[:12]


async def review(
    factory: WorkerFactory, change: Change, panel: Panel, *, again: bool = False
) -> tuple[str, Review]:
    """Also return its id. A verdict stands while the commit, the goal and the panel are the same.

    So asking once more is no way to roll for a pass.
    """
    name = review_id(change, panel)
    earlier = await load(factory.ledger, name)
    if isinstance(earlier, Review) and earlier.outcome != "no verdict" and not again:
        return name, earlier
    done = await gate.review(change, panel)
    done.goal = factory.redact(done.goal)
    stored = Stored("review", done.model_dump_json())
    await factory.ledger.write(jobs.store_result, name, stored, time.time())
    return name, done


async def build(
    factory: WorkerFactory,
    name: str,
    so_far: Build,
    panel: Panel,
    attempts: int,
    on_retry: Callable[[Build], Awaitable[None]],
) -> Build:
    async def keep(progress: Build) -> None:
        stored = Stored("build", progress.model_dump_json())
        await factory.ledger.write(jobs.store_result, name, stored, time.time())
        if progress.goes_on(attempts) and not progress.awaits_review:
            await on_retry(progress)

    owner = factory.worker(factory.roster.select([so_far.owner])[0])
    repo = await anyio.to_thread.run_sync(Repository.at, Path(so_far.repo))
    return await builds.build(so_far, repo, BuildTeam(owner, panel, attempts, factory.redact), keep)


def branch_for(name: str) -> str:
    return f"beekeep/build-{name}"


async def land(factory: WorkerFactory, done: Build, branch: str) -> str:
    """Make the branch of a build that has passed, and return its commit."""
    if (passed := done.passed) is None:
        raise OperatorError("That build has not passed the gate", remedy="Build it again")
    repo = await anyio.to_thread.run_sync(Repository.at, Path(done.repo))
    await anyio.to_thread.run_sync(check_branch, repo, branch)
    workspace = factory.workspace(factory.roster.select([done.owner])[0])
    await make_branch(workspace, repo, done.base, done.attempts[-1].patch, passed.commit, branch)
    return passed.commit


def check_branch(repo: Repository, branch: str) -> None:
    if not branch.isprintable() or repo.git.maybe("check-ref-format", "--branch", branch) != branch:
        problem = f"{one_line(branch, 100)!r} cannot be the name of a branch"
        raise ConfigError(problem, remedy="Choose one such as fix/late-fees")
