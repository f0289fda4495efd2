"""The workers that an eval measures: a roster's agents, or a control."""

import os
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from ...common.errors import ConfigError
from ...common.places import owners_cache
from ...proxy.process import Launch
from ...roster.loading import Agent, Roster
from ...runner import launcher
from ...runner.command_workers import FAMILY, new_thread, open_factory
from ...runner.worker_factory import run_command, scratch_dir_for
from ...runner.workers import CommandResult, Worker, Workspace
from ..review import choose_agents
from ..review.file_blocks import Files
from . import controls
from .controls import MakeWorker
from .task_sets import BUILT_IN
from .trials import PRODUCT


@dataclass
class WorkerSource:
    """Gives an experiment its workers."""

    maker_for: Callable[[str | None, str], MakeWorker]
    """Takes the name of an agent, if one was chosen, and the name to look for otherwise."""
    sandboxed: bool = True
    """Whether every agent that `maker_for` has been asked for runs in the sandbox."""


def unsandboxed_workspace() -> Workspace:
    """Run commands as the user. That is safe only where no agent has written any of the code."""

    async def run(command: Sequence[str], folder: Path, timeout_s: float) -> CommandResult:
        env = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
        return await run_command(Launch(command, env, folder, FAMILY), timeout_s)

    return Workspace(scratch_dir_for(FAMILY), run)


def from_control(control: str) -> WorkerSource:
    def maker_for(name: str | None, default_name: str) -> MakeWorker:
        if name:
            raise ConfigError("--control takes the place of an agent", remedy="Give one of them")
        return controls.control(control, unsandboxed_workspace())

    return WorkerSource(maker_for)


@asynccontextmanager
async def from_roster(
    roster: Roster, answers: Sequence[Path], warn: Callable[[str], None], *, allow: bool
) -> AsyncIterator[WorkerSource]:
    """Use the roster's agents, and add the paths in `answers` to what its sandbox hides."""
    # A clone of beekeep has the built-in sets in its history, and the owners' cache may index
    # commits that are later than a task's base.
    our_answers = (BUILT_IN, PRODUCT / ".git", owners_cache())
    hidden = (*roster.file.hide, *our_answers, *(path.resolve() for path in answers))
    roster.file = roster.file.model_copy(update={"hide": hidden})
    async with open_factory(roster, warn, allow=allow) as factory:
        if hidden_folder := launcher.sandbox_of(roster).hides(scratch_dir_for(FAMILY)):
            problem = f"{hidden_folder} has to be hidden from the agents, but holds their checkouts"
            raise ConfigError(problem, remedy="Name a folder of its own, or set XDG_CACHE_HOME")

        def worker(agent: Agent, answer: Files) -> Worker:
            thread = new_thread()
            # No fallback, or another model's work would be scored under this agent's name.
            for_trial = replace(factory, thread=thread, origin=thread.key, may_fall_back=False)
            made = for_trial.worker(agent)
            return replace(made, workspace=replace(made.workspace, setup=()))

        def maker_for(name: str | None, default_name: str) -> MakeWorker:
            agent = choose_agents.agent_named(roster, name, default_name, None)
            launcher.resolved(agent, "command", agent.table.command)
            source.sandboxed &= launcher.missing_boundary(agent) is None
            return lambda answer: worker(agent, answer)

        yield (source := WorkerSource(maker_for))
