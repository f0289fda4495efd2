"""`beekeep task` and `beekeep tasks`."""

from pathlib import Path

import anyio

from ..common.errors import OperatorError
from ..common.text import one_line, well_formed
from ..features.tasks import task
from ..features.tasks.task import Task, TaskSpec
from ..ledger import jobs
from ..ledger.database import Ledger
from ..runner import launcher
from ..runner.command_workers import open_factory
from ..runner.workers import Halted
from .common import load_roster, print_json, print_stderr, printable
from .workers import run_interruptible

_EXIT_STATUS = {"succeeded": 0, "over budget": 3}


def run_task(roster_path: Path | None, spec: TaskSpec, *, as_json: bool) -> int:
    roster = load_roster(roster_path)
    agent = task.agent_with_budgets(roster, spec)
    launcher.check(roster, agent)

    async def work() -> Task:
        async with open_factory(roster, print_stderr, allow=spec.allow) as factory:
            return await task.run(factory, agent, well_formed(spec.goal))

    try:
        done = run_interruptible(work)
    except Halted as halted:  # Halted exits 3, which for a task means "over budget"
        raise OperatorError(halted.problem, remedy=halted.remedy) from None
    if as_json:
        print_json(done.model_dump(mode="json"))
    else:
        print(printable(f"{done.result}\n\nTask {done.id}: {done.state}. Spent: {done.spend}."))
    return _EXIT_STATUS.get(done.state, 1)


def list_tasks(roster_path: Path | None, *, as_json: bool) -> None:
    async def read() -> list[str]:
        async with Ledger.open(load_roster(roster_path), read_only=True) as ledger:
            return await ledger.read(jobs.results_of, "task")

    found = list(map(Task.model_validate_json, anyio.run(read)))
    if as_json:
        print_json({"tasks": [each.model_dump(mode="json") for each in found]})
        return
    lines = (f"{t.id}  {t.state:<11}  {t.agent}: {one_line(t.goal, 60)} ({t.spend})" for t in found)
    print("\n".join(lines) or "No task has been run.")


def print_kubernetes_job(roster_path: Path | None, spec: TaskSpec, image: str) -> None:
    print_json(task.kubernetes_job(load_roster(roster_path), spec, image))
