"""`beekeep task` and `beekeep tasks`."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import anyio

from ..common.errors import ConfigError, OperatorError
from ..common.limits import PARSERS
from ..common.text import one_line, well_formed
from ..features.tasks import task
from ..features.tasks.task import Task
from ..kube import fitness, objects
from ..ledger import jobs
from ..ledger.database import Ledger
from ..roster.loading import Agent, Roster
from ..runner import launcher
from ..runner.workers import Halted
from .common import load_roster, print_json, printable
from .gate import factory

_EXIT = {"succeeded": 0, "over budget": 3}
_PULL_S = 600  # for a pod to be placed, and its image fetched


@dataclass(frozen=True)
class Wanted:
    agent: str
    goal: str
    budgets: dict[str, str]
    allow: bool


def run(flag: Path | None, wanted: Wanted, *, as_json: bool) -> int:
    roster = load_roster(flag)
    agent = _bounded(roster, wanted)
    launcher.check(roster, agent)

    async def work() -> Task:
        async with factory.open_factory(roster, allow=wanted.allow) as opened:
            return await task.run(opened, agent, well_formed(wanted.goal))

    try:
        done = factory.run(work)
    except Halted as halted:  # whose exit status would say "over budget"
        raise OperatorError(halted.problem, remedy=halted.remedy) from None
    if as_json:
        print_json(done.model_dump(mode="json"))
    else:
        print(printable(f"{done.result}\n\nTask {done.id}: {done.state}. Spent: {done.spend}."))
    return _EXIT.get(done.state, 1)


def render(flag: Path | None, wanted: Wanted, image: str) -> int:
    roster = load_roster(flag)
    fitness.check(roster, image)
    agent, goal = _bounded(roster, wanted), launcher.redactor_of(roster)(wanted.goal)
    options = [f"--{name.replace('_', '-')}={value}" for name, value in wanted.budgets.items()]
    arguments = ["task", "--json", *options, *(["--allow"] * wanted.allow), "--", agent.name, goal]
    seconds = agent.limits.turn_timeout + agent.limits.start_timeout + _PULL_S
    print_json(objects.job(roster, image, agent, arguments, seconds))
    return 0


def show(flag: Path | None, *, as_json: bool) -> None:
    async def read() -> list[str]:
        async with Ledger.open(load_roster(flag), read_only=True) as ledger:
            return await ledger.read(jobs.results_of, "task")

    found = list(map(Task.model_validate_json, anyio.run(read)))
    if as_json:
        print_json({"tasks": [each.model_dump(mode="json") for each in found]})
        return
    lines = (f"{t.id}  {t.state:<11}  {t.agent}: {one_line(t.goal, 60)} ({t.spend})" for t in found)
    print("\n".join(lines) or "No task has been run.")


def _bounded(roster: Roster, wanted: Wanted) -> Agent:
    if not wanted.goal.strip() or len(wanted.goal) > task.MAX_GOAL_CHARS:
        raise ConfigError(
            "The goal is empty or too long", remedy=f"Write 1 to {task.MAX_GOAL_CHARS:,} characters"
        )
    (agent,), limits = roster.select([wanted.agent]), dict[str, Any]()
    for name, value in wanted.budgets.items():
        try:
            limits[f"thread_{name}"] = PARSERS[f"thread_{name}"](value)
        except ValueError as error:
            raise ConfigError(f"--{name.replace('_', '-')} is wrong", remedy=str(error)) from None
    limits["turn_timeout"] = max(agent.limits.turn_timeout, limits.get("thread_time") or 0)
    return replace(agent, limits=replace(agent.limits, **limits))
