"""Runs trials, and records each in a journal so that a resumed run does not pay for it again."""

import json
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from ... import prompts
from ...common import clock
from ...common.errors import OperatorError
from ...common.spend import Spend
from ...common.stored_keys import stored_key
from ...common.text import digest
from ...owners.graph.git import Git

PRODUCT = Path(__file__).resolve().parents[2]
COSTS = ("tokens", "dollars", "tool_calls", "seconds")

_ERRORS_IN_A_ROW = 5
_CODE_OF_CONTROL_ARMS = ("features/evals", "features/review")
_CODE_OF_ALL_ARMS = (*_CODE_OF_CONTROL_ARMS, "owners")


@dataclass(frozen=True)
class TrialResult:
    """What one run of a trial measured."""

    scores: Mapping[str, float | None]
    """A measure that does not apply, or that the agent did not report, is None."""
    commits: Mapping[str, str] = field(default_factory=dict)
    detail: str = ""
    void: bool = False
    """The worker used a tool in an arm that allows none, so the trial is not scored."""


@dataclass(frozen=True)
class Trial:
    """One task in one arm, ready to run."""

    task: str
    split: str
    arm: str
    agents: Mapping[str, str]
    prompts: Mapping[str, str]
    perform: Callable[[], Awaitable[TrialResult]]
    is_control: bool = False
    """The arm does not use the owners' index, so its records survive a change to that code."""
    settings: str = ""


class Record(BaseModel):
    """One line of the journal: a run of a trial, its scores, and what produced them."""

    key: str
    set: str
    task: str
    split: str
    arm: str
    run: int
    status: Literal["scored", "void", "error"]
    scores: dict[str, float]
    detail: str
    agents: dict[str, str]
    prompts: dict[str, str]
    commits: dict[str, str]
    sealed: bool
    """A sandbox kept the answers from the agents."""
    at: int


def prompt_hashes(*names: str) -> dict[str, str]:
    return {name: digest(prompts.text(name)) for name in names}


def costs(spend: Spend) -> dict[str, float | None]:
    return dict(zip(COSTS, (spend.tokens, spend.cost, spend.tool_calls, spend.time), strict=True))


class Journal:
    """A file with one JSON record a line. A line that a crash cut short is skipped."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.records: dict[str, Record] = {}
        for line in path.read_bytes().splitlines() if path.exists() else ():
            try:
                record = Record.model_validate_json(line)
            except ValidationError:
                continue
            self.records[record.key] = record

    def add(self, record: Record) -> None:
        self.records[record.key] = record
        with self._path.open("ab+") as file:
            file.seek(max(0, file.tell() - 1))
            newline = b"" if file.read(1) in (b"", b"\n") else b"\n"
            file.write(newline + json.dumps(record.model_dump()).encode() + b"\n")


@dataclass(frozen=True)
class Harness:
    """Runs each trial `runs` times, and reuses the journal's records where nothing has changed."""

    journal: Journal
    set_hash: str
    runs: int
    sandboxed: bool
    on_record: Callable[[Record, bool], None]
    """Called with each record, and whether it was reused from an earlier run."""

    async def run(self, trials: Iterable[Trial]) -> Sequence[Record]:
        records, errors = [], 0
        for trial, run in ((trial, run) for trial in trials for run in range(1, self.runs + 1)):
            key = self._key(trial, run)
            earlier = self.journal.records.get(key)
            record = (
                earlier
                if earlier and earlier.status != "error"
                else await self._run_trial(trial, run, key)
            )
            self.on_record(record, record is earlier)
            records.append(record)
            errors = errors + 1 if record.status == "error" else 0
            if errors == _ERRORS_IN_A_ROW:
                break
        return records

    def _key(self, trial: Trial, run: int) -> str:
        code = _code_hash(PRODUCT, _CODE_OF_CONTROL_ARMS if trial.is_control else _CODE_OF_ALL_ARMS)
        made_by = (trial.agents, trial.prompts, trial.settings, code, self.sandboxed)
        return stored_key(self.set_hash, trial.task, trial.arm, run, made_by)

    async def _run_trial(self, trial: Trial, run: int, key: str) -> Record:
        status: Literal["scored", "void", "error"]
        try:
            result = await trial.perform()
            status = "void" if result.void else "scored"
        except (OperatorError, OSError) as error:
            result, status = TrialResult({}, detail=str(error)), "error"
        record = Record(
            key=key,
            set=self.set_hash,
            task=trial.task,
            split=trial.split,
            arm=trial.arm,
            run=run,
            status=status,
            scores={name: score for name, score in result.scores.items() if score is not None},
            detail=result.detail,
            agents=dict(trial.agents),
            prompts=dict(trial.prompts),
            commits={**_product_version(), **result.commits},
            sealed=self.sandboxed,
            at=int(clock.now()),
        )
        self.journal.add(record)
        return record


@cache
def _product_version() -> dict[str, str]:
    """Identify beekeep's own code. The hash covers edits that the commit or version would not."""
    commit = Git(PRODUCT).commit("HEAD") if (PRODUCT / ".git").exists() else None
    return {"beekeep": commit or version("beekeep"), "code": _code_hash(PRODUCT, _CODE_OF_ALL_ARMS)}


@cache
def _code_hash(root: Path, folders: tuple[str, ...]) -> str:
    paths = (path for folder in folders for path in (root / folder).rglob("*"))
    sources = sorted(p for p in paths if p.suffix in (".py", ".json", ".scm", ".sql"))
    return digest("".join(path.read_text("utf-8") for path in sources))
