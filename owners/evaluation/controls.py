"""Stand-ins with no model, whose scores are known beforehand. They test the harness and the set."""

import json
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path

from ..build import files
from ..build.files import Files
from ..workshop.workers import Ask, Reply, Shop, Worker

Entrant = Callable[[Files], Worker]
"""Makes the worker for one trial. Only a control looks at the answer that it is given."""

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


def control(name: str, shop: Shop) -> Entrant:
    def enter(answer: Files) -> Worker:
        known = answer if name == "reference" else {}

        @asynccontextmanager
        async def session(folder: Path, *, hands: bool = True) -> AsyncIterator[Ask]:
            async def ask(prompt: str) -> Reply:
                files.write(folder, known if hands else {})
                shown = "" if hands else files.show(known)
                return Reply(f"{shown}\n\n{(REVIEWERS | BUILDERS)[name]}")

            yield ask

        return Worker(f"control:{name}", name, shop, session)

    return enter


def label(entrant: Entrant) -> str:
    worker = entrant({})
    return f"{worker.name} {worker.identity}"
