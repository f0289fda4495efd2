"""Controls: workers with no model, whose scores are known. They test the harness and the set."""

import json
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path

from ...runner.workers import Ask, Reply, Worker, Workspace
from ..review import file_blocks
from ..review.file_blocks import Files

MakeWorker = Callable[[Files], Worker]
"""Makes the worker for one trial. It is given the task's solution, which only a control uses."""

_DEFECT = {"defect": "This blocks everything.", "file": "(any)", "input": "(any)"}

REVIEWERS = {
    "block-all": json.dumps({"verdict": "block", "defects": [_DEFECT]}),
    "pass-all": json.dumps({"verdict": "pass"}),
    "garbled": '{"verdict": "pass',
}
BUILDERS = {
    "reference": json.dumps(
        {"contract": "One JSON object, in the sender's terms.", "accept": True}
    ),
    "no-patch": "Nothing was changed.",
}


def control(name: str, workspace: Workspace) -> MakeWorker:
    def make_worker(answer: Files) -> Worker:
        known = answer if name == "reference" else {}

        @asynccontextmanager
        async def session(folder: Path, *, tools_allowed: bool = True) -> AsyncIterator[Ask]:
            async def ask(prompt: str) -> Reply:
                file_blocks.write(folder, known if tools_allowed else {})
                shown = "" if tools_allowed else file_blocks.show(known)
                return Reply(f"{shown}\n\n{(REVIEWERS | BUILDERS)[name]}")

            yield ask

        return Worker(f"control:{name}", name, workspace, session)

    return make_worker


def worker_label(make_worker: MakeWorker) -> str:
    worker = make_worker({})
    return f"{worker.name} {worker.identity}"
