"""Who is measured: a roster's agents, with the answers hidden from them, or a control."""

import os
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from ...common.errors import ConfigError
from ...common.places import owners_cache
from ...features.evals import controls
from ...features.evals.controls import MakeWorker
from ...features.evals.task_sets import BUILT_IN
from ...features.evals.trials import PRODUCT
from ...features.review import reviewers
from ...features.review.file_blocks import Files
from ...proxy.process import Launch
from ...roster.loading import Agent, Roster
from ...runner import launcher
from ...runner.worker_factory import run_command, scratch_dir_for
from ...runner.workers import CommandResult, Worker, Workspace
from .factory import FAMILY, new_thread, open_factory


@dataclass
class Field:
    enter: Callable[[str | None, str], MakeWorker]
    """Takes an agent's name, and the usual name for its role."""
    sealed: bool = True
    """Every agent that has entered runs in the sandbox."""


def plain_workspace() -> Workspace:
    """For the user's own tasks, with no agent's code in them."""

    async def run(command: Sequence[str], folder: Path, at_most: float) -> CommandResult:
        env = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
        return await run_command(Launch(command, env, folder, FAMILY), at_most)

    return Workspace(scratch_dir_for(FAMILY), run)


def control_field(control: str) -> Field:
    def enter(name: str | None, usual: str) -> MakeWorker:
        if name:
            raise ConfigError("--control takes the place of an agent", remedy="Give one of them")
        return controls.control(control, plain_workspace())

    return Field(enter)


@asynccontextmanager
async def roster_field(
    roster: Roster, answers: Sequence[Path], *, allow: bool
) -> AsyncIterator[Field]:
    # A clone's history holds our sets too, and an index holds the words of later commits.
    ours = (BUILT_IN, PRODUCT / ".git", owners_cache())
    hidden = (*roster.file.hide, *ours, *(path.resolve() for path in answers))
    roster.file = roster.file.model_copy(update={"hide": hidden})
    async with open_factory(roster, allow=allow) as factory:
        if cover := launcher.sandbox_of(roster).hides(scratch_dir_for(FAMILY)):
            problem = f"{cover} has to be hidden from the agents, but holds their checkouts"
            raise ConfigError(problem, remedy="Name a folder of its own, or set XDG_CACHE_HOME")

        def worker(agent: Agent, answer: Files) -> Worker:
            # A fallback would put another model's work under this one's name.
            thread = new_thread()
            made = replace(factory, thread=thread, origin=thread.key, may_fall_back=False).worker(
                agent
            )
            return replace(made, workspace=replace(made.workspace, setup=()))

        def enter(name: str | None, usual: str) -> MakeWorker:
            agent = reviewers.agent_named(roster, name, usual, None)
            launcher.resolved(agent, "command", agent.table.command)
            field.sealed &= launcher.missing_boundary(agent) is None
            return lambda answer: worker(agent, answer)

        yield (field := Field(enter))
