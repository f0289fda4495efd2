"""`beekeep task` and `beekeep tasks`, and `beekeep result` for a task."""

import json
import sys
from dataclasses import replace
from pathlib import Path
from typing import Literal, NoReturn

import anyio

from ..app.roster_check import unpriced_warning
from ..app.transcript_reader import Target, TranscriptReader
from ..common import clock
from ..common.errors import OperatorError
from ..common.text import one_line
from ..features.tasks import task
from ..kube import workloads
from ..ledger import tasks
from ..ledger.database import Ledger
from ..ledger.tasks import Task
from ..roster.loading import Roster
from ..runner import launcher, task_spec
from ..runner.command_workers import open_factory
from ..runner.task_spec import TaskSpec
from ..runner.workers import Halted
from . import kube
from .common import load_roster, print_json, print_stderr, printable
from .log import record_of
from .workers import run_interruptible

Style = Literal["text", "json", "jsonl"]

_EXIT_STATUS = {"succeeded": 0, "over budget": 3}
_FOLLOW_EVERY_S = 1  # as often as a transcript is stored


def style_of(*, as_json: bool, as_lines: bool) -> Style:
    return "jsonl" if as_lines else "json" if as_json else "text"


def run_task(roster_path: Path | None, spec: TaskSpec, style: Style) -> int:
    roster = load_roster(roster_path)
    agent, task_id = task_spec.agent_for(roster, spec), task.new_id(spec)
    launcher.check(roster, agent)
    if warning := unpriced_warning(roster, agent):
        print_stderr(f"warning: {warning}")
    transcript = TranscriptReader(roster, Target(task_id))

    async def work() -> Task:
        async with open_factory(roster, print_stderr, allow=spec.allow) as factory:
            async with anyio.create_task_group() as beside:
                if style == "jsonl":
                    beside.start_soon(_keep_printing, factory.ledger, transcript)
                done = await task.run(factory, agent, spec, task_id)
                beside.cancel_scope.cancel()
            await _print(factory.ledger, transcript, done, style)
        return done

    try:
        done = run_interruptible(work)
    except Halted as halted:  # Halted exits 3, which for a task means "over budget"
        raise OperatorError(halted.problem, remedy=halted.remedy) from None
    return _EXIT_STATUS.get(done.state, 1)


def find(roster: Roster, task_id: str) -> Task | None:
    async def read() -> Task | None:
        async with Ledger.open(roster, read_only=True) as ledger:
            return await ledger.read(tasks.find, task_id)

    return anyio.run(read)


def show(roster: Roster, found: Task, style: Style) -> None:
    async def main() -> None:
        async with Ledger.open(roster, read_only=True) as ledger:
            await _print(ledger, TranscriptReader(roster, Target(found.id)), found, style)

    anyio.run(main)


def print_patch(found: Task) -> None:
    if found.patch is None:
        why = "it has not ended" if found.state == "unfinished" else "it ran in no repository"
        problem = f"Task {found.id} has no patch: {found.patch_problem or why}"
        raise OperatorError(problem, remedy=f"See what it did with `beekeep log {found.id}`")
    sys.stdout.buffer.write(found.patch.encode())
    if found.patch_problem:
        print_stderr(f"The patch may not apply: {found.patch_problem}.")


def list_tasks(roster_path: Path | None, *, as_json: bool) -> None:
    async def read() -> list[Task]:
        async with Ledger.open(load_roster(roster_path), read_only=True) as ledger:
            return await ledger.read(tasks.everything)

    found = anyio.run(read)
    if as_json:
        print_json({"tasks": [each.model_dump(mode="json") for each in found]})
        return
    lines = (f"{t.id}  {t.state:<11}  {t.agent}: {one_line(t.goal, 60)} ({t.spend})" for t in found)
    print("\n".join(lines) or "No task has been run.")


def print_kubernetes_job(
    roster_path: Path | None, spec: TaskSpec, image: str, style: Style
) -> None:
    roster = load_roster(roster_path)
    team = kube.team_of(roster, image)
    task_spec.agent_for(roster, spec)  # its errors then name this roster, and not the pods'
    spec = replace(spec, goal=launcher.redactor_of(roster)(spec.goal))
    template = workloads.job_template(team, spec, "--jsonl" if style == "jsonl" else "--json")
    print_json(workloads.job(template, generateName=f"{workloads.TASK}-"))


async def _print(ledger: Ledger, transcript: TranscriptReader, done: Task, style: Style) -> None:
    if style == "jsonl":
        await _print_news(ledger, transcript)
        _print_line({"type": "result", **done.model_dump(mode="json")})
    elif style == "json":
        print_json(done.model_dump(mode="json"))
    else:
        print(printable(_in_words(done)))


def _in_words(done: Task) -> str:
    lines = [done.result, "", f"Task {done.id}: {done.state}. Spent: {done.spend}."]
    if done.denied:
        lines.append(f"Tool calls denied: {done.denied}.")
    if done.patch:
        lines.append(f"It changed files. For the patch: beekeep result {done.id} --patch")
    if done.patch_problem:
        what = "The patch may not apply" if done.patch else "There is no patch"
        lines.append(f"{what}: {done.patch_problem}.")
    return "\n".join(lines).strip()


async def _keep_printing(ledger: Ledger, transcript: TranscriptReader) -> NoReturn:
    while True:
        await clock.sleep(_FOLLOW_EVERY_S)
        await _print_news(ledger, transcript)


async def _print_news(ledger: Ledger, transcript: TranscriptReader) -> None:
    for turn in await ledger.read(transcript.turns):
        for news in transcript.take(turn, await ledger.read(transcript.news, turn)):
            _print_line(record_of(transcript.roster, news))


def _print_line(record: dict[str, object]) -> None:
    print(json.dumps(record, ensure_ascii=False), flush=True)
