"""The experiment `build`: make a change that hidden tests then judge.

A task replays a real fix from its parent commit, or asks for a feature like one that exists.
"""

from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Literal, Self

import anyio
from pydantic import Field, model_validator

from ... import prompts
from ...common.errors import ConfigError
from ...common.text import fenced, one_line
from ...common.units import MINUTE
from ...owners.graph.git import decode
from ...owners.graph.listing import role_of
from ...runner.workers import CommandResult, Halted, Reply, Worker, Workspace
from ..review import file_blocks, snapshots
from ..review.checkouts import SETUP_S, Refused, Repository, checked_out, insist, scratch
from ..review.file_blocks import Files
from . import contexts, repositories
from .controls import MakeWorker, label
from .task_sets import Edit, FileName, Task, TaskSet, edited
from .trials import COSTS, Finding, Trial, costs, hashes

_CONTEXTS = {
    "A0": contexts.nothing,
    "A1": contexts.pack,
    "B0": contexts.naive_files,
    "B1": contexts.owners_files,
}
ARMS = tuple(_CONTEXTS)
MEASURES = ("passed", *COSTS)

_OWNERS_PROMPTS = ("owners/knowledge", "owners/lines", "owners/pack")
_TEST_S = 20 * MINUTE


class BuildTask(Task):
    kind: Literal["replay", "analogy"]
    repository: str | None = None
    commit: str | None = None
    """The fix to replay, or the commit to add a feature to."""
    request: str = ""
    setup: str = ""
    test: str
    tests: tuple[FileName, ...] = ()
    """The fix's files that are tests, if their names do not show it."""
    hidden: dict[FileName, str] = Field(default_factory=dict)
    """Tests that were written beforehand."""
    reference: tuple[Edit, ...] = ()

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if bool(self.repository) != bool(self.commit) or not (self.commit or self.hidden):
            raise ValueError("it needs a repository with a commit, or else hidden tests")
        if not (self.repository if self.kind == "replay" else self.request):
            raise ValueError("a replay needs a repository, and an analogy a request")
        return self


class BuildSet(TaskSet[BuildTask]):
    experiment: Literal["build"]


@dataclass(frozen=True)
class Ground:
    repo: Repository
    base: str
    request: str
    tests: Files
    reference: Files


@dataclass
class BuildExperiment:
    tasks: BuildSet
    make_worker: MakeWorker
    sources: Mapping[str, Repository]
    budget: int
    _faults: dict[str, str] = field(default_factory=dict)
    """What is wrong with each task that has been tried, if anything."""

    def trials(self, chosen: Sequence[BuildTask], arms: Sequence[str]) -> Iterator[Trial]:
        if absent := {task.repository or "" for task in chosen} - {"", *self.sources}:
            remedy = f"Clone it and pass --repo {min(absent)}=FOLDER, or choose others with --task"
            raise ConfigError(f"A task needs the repository {min(absent)}", remedy=remedy)
        for task in chosen:
            for arm in arms:
                is_control = arm.endswith("0")
                used = hashes(
                    "review/system", _brief(arm), *(() if is_control else _OWNERS_PROMPTS)
                )
                yield Trial(
                    *(task.id, task.split, arm, {"builder": label(self.make_worker)}, used),
                    partial(self._perform, task, arm),
                    is_control,
                    f"budget={self.budget}" if arm.startswith("B") else "",
                )

    async def _perform(self, task: BuildTask, arm: str) -> Finding:
        workspace = self.make_worker({}).workspace
        async with self._ground(workspace, task) as ground:
            if task.id not in self._faults:
                self._faults[task.id] = await _fault(workspace, task, ground)
            if fault := self._faults[task.id]:
                raise Halted(f"The tests of {task.id} {fault}", remedy="Mend the task")
            reply, diff, why = await self._build(
                self.make_worker(ground.reference), task, ground, arm
            )
            is_void = arm.startswith("B") and reply.spend.tool_calls > 0
            ran = await _judge(workspace, task, ground, diff) if diff and not is_void else None
        return Finding(
            {"passed": bool(ran and ran.ok), **costs(reply.spend)},
            {"base": ground.base, "task": task.commit or ground.base},
            one_line(ran.how, 500) if ran else why or reply.problem or "no patch was judged",
            is_void,
        )

    async def _build(
        self, worker: Worker, task: BuildTask, ground: Ground, arm: str
    ) -> tuple[Reply, bytes, str]:
        """Return what it said, its patch, and why there is none."""
        workspace, tools_allowed = worker.workspace, arm.startswith("A")
        async with (
            checked_out(workspace, ground.repo, ground.base) as work,
            scratch(workspace) as empty,
        ):
            told = await anyio.to_thread.run_sync(_CONTEXTS[arm], ground.request, work, self.budget)
            if tools_allowed and task.setup:
                await insist(workspace, "The task's setup", _shell(task.setup), work.path, SETUP_S)
            await snapshots.begin(workspace, ground.repo, ground.base, work)
            async with worker.session(
                work.path if tools_allowed else empty, tools_allowed=tools_allowed
            ) as ask:
                request = fenced(ground.request)
                reply = await ask(prompts.render(_brief(arm), request=request, context=told))
            try:
                file_blocks.write(work.path, {} if tools_allowed else file_blocks.read(reply.text))
                return reply, await snapshots.take(workspace, ground.repo, ground.base, work), ""
            except Refused as refusal:
                return reply, b"", str(refusal)

    @asynccontextmanager
    async def _ground(self, workspace: Workspace, task: BuildTask) -> AsyncIterator[Ground]:
        if task.repository is None:
            async with repositories.planted(workspace, self.tasks.project) as (repo, base):
                yield Ground(
                    repo, base, task.request, task.hidden, _edited(self.tasks.project, task)
                )
            return
        source = self.sources[task.repository]
        base, request, tests, reference = await anyio.to_thread.run_sync(_read, source, task)
        async with repositories.cut_at(workspace, source, base) as repo:
            yield Ground(repo, base, request, tests, reference)


def _read(source: Repository, task: BuildTask) -> tuple[str, str, Files, Files]:
    git, commit = source.git, source.commit(task.commit or "")

    def content(path: str) -> bytes | None:
        blob = git.maybe("rev-parse", "--verify", f"{commit}:{path}")
        return git.run("cat-file", "blob", blob) if blob else None

    if task.kind == "analogy":
        before = {edit[0]: decode(content(edit[0]) or b"") for edit in task.reference}
        return commit, task.request, task.hidden, _edited(before, task)
    base = source.commit(f"{commit}^")
    names = git.diff("--name-only", "-z", "--no-renames", base, commit).split(b"\0")[:-1]
    changed = {path: content(path) for path in map(decode, names)}
    tests = task.tests or [path for path in changed if role_of(path) == "test"]
    return (
        base,
        task.request or git.text("log", "-1", "--format=%B", commit),
        {**{path: content(path) for path in tests}, **task.hidden},
        {path: data for path, data in changed.items() if path not in tests},
    )


def _edited(project: Mapping[str, str], task: BuildTask) -> Files:
    try:
        return edited(project, task.reference)
    except ValueError as error:
        raise Halted(f"The reference of {task.id}: {error}", remedy="Mend the task") from None


async def _fault(workspace: Workspace, task: BuildTask, ground: Ground) -> str:
    """Tests that pass untouched or fail on the reference would score the task, not the agent."""
    if (await _judge(workspace, task, ground, b"")).ok:
        return "pass before any change"
    if (
        ground.reference
        and not (ran := await _judge(workspace, task, ground, b"", ground.reference)).ok
    ):
        return f"fail on the reference: {one_line(f'{ran.output[-300:]} {ran.how}', 700)}"
    return ""


async def _judge(
    workspace: Workspace, task: BuildTask, ground: Ground, diff: bytes, written: Files | None = None
) -> CommandResult:
    """In a new checkout, set up before it is patched: so a failed setup is never the agent's."""
    async with checked_out(workspace, ground.repo, ground.base) as work:
        if task.setup:
            await insist(workspace, "The task's setup", _shell(task.setup), work.path, SETUP_S)
        if diff:
            await snapshots.lay_over(workspace, work, diff)
        try:
            file_blocks.write(work.path, {**(written or {}), **ground.tests})
        except Refused as refusal:
            return CommandResult(False, "", str(refusal))
        return await workspace.run(_shell(task.test), work.path, _TEST_S)


def _brief(arm: str) -> str:
    return "eval/agent" if arm.startswith("A") else "eval/one_call"


def _shell(line: str) -> list[str]:
    return ["/bin/sh", "-c", line]
