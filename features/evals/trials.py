"""Runs trials, and keeps a journal by which none is paid for twice."""

import json
import time
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from ... import prompts
from ...common.errors import OperatorError
from ...common.spend import Spend
from ...common.stored_keys import stored_key
from ...common.text import digest
from ...owners.graph.git import Git

PRODUCT = Path(__file__).resolve().parents[2]
COSTS = ("tokens", "dollars", "tool_calls", "seconds")

_ERRORS_IN_A_ROW = 5
_USED_BY_CONTROLS = ("features/evals", "features/review")
_MEASURED = (*_USED_BY_CONTROLS, "owners")


@dataclass(frozen=True)
class Finding:
    scores: Mapping[str, float | None]
    """A measure that does not apply, or that the agent did not report, is None."""
    commits: Mapping[str, str] = field(default_factory=dict)
    detail: str = ""
    void: bool = False
    """It broke its arm's terms, and counts neither way."""


@dataclass(frozen=True)
class Trial:
    task: str
    split: str
    arm: str
    agents: Mapping[str, str]
    prompts: Mapping[str, str]
    perform: Callable[[], Awaitable[Finding]]
    is_control: bool = False
    """It uses no index, zone or pack, so a change to those leaves its record good."""
    settings: str = ""


class Record(BaseModel):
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


def hashes(*names: str) -> dict[str, str]:
    return {name: digest(prompts.text(name)) for name in names}


def costs(spend: Spend) -> dict[str, float | None]:
    return dict(zip(COSTS, (spend.tokens, spend.cost, spend.tool_calls, spend.time), strict=True))


class Journal:
    """One JSON record a line. A line that a crash cut short is passed over."""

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
            mend = b"" if file.read(1) in (b"", b"\n") else b"\n"
            file.write(mend + json.dumps(record.model_dump()).encode() + b"\n")


@dataclass(frozen=True)
class Harness:
    journal: Journal
    set_hash: str
    runs: int
    sealed: bool
    on_record: Callable[[Record, bool], None]
    """Also told whether the record is from an earlier run."""

    async def run(self, trials: Iterable[Trial]) -> Sequence[Record]:
        records, errors = [], 0
        for trial, run in ((trial, run) for trial in trials for run in range(1, self.runs + 1)):
            key = self._key(trial, run)
            kept = self.journal.records.get(key)
            record = kept if kept and kept.status != "error" else await self._try(trial, run, key)
            self.on_record(record, record is kept)
            records.append(record)
            errors = errors + 1 if record.status == "error" else 0
            if errors == _ERRORS_IN_A_ROW:
                break
        return records

    def _key(self, trial: Trial, run: int) -> str:
        code = _code_hash(PRODUCT, _USED_BY_CONTROLS if trial.is_control else _MEASURED)
        made_by = (trial.agents, trial.prompts, trial.settings, code, self.sealed)
        return stored_key(self.set_hash, trial.task, trial.arm, run, made_by)

    async def _try(self, trial: Trial, run: int, key: str) -> Record:
        status: Literal["scored", "void", "error"]
        try:
            found = await trial.perform()
            status = "void" if found.void else "scored"
        except (OperatorError, OSError) as error:
            found, status = Finding({}, detail=str(error)), "error"
        record = Record(
            key=key,
            set=self.set_hash,
            task=trial.task,
            split=trial.split,
            arm=trial.arm,
            run=run,
            status=status,
            scores={name: score for name, score in found.scores.items() if score is not None},
            detail=found.detail,
            agents=dict(trial.agents),
            prompts=dict(trial.prompts),
            commits={**_own_commits(), **found.commits},
            sealed=self.sealed,
            at=int(time.time()),
        )
        self.journal.add(record)
        return record


@cache
def _own_commits() -> dict[str, str]:
    """An installed copy has no commit, and a clone may have been edited: so hash the code too."""
    commit = Git(PRODUCT).commit("HEAD") if (PRODUCT / ".git").exists() else None
    return {"beekeep": commit or version("beekeep"), "code": _code_hash(PRODUCT, _MEASURED)}


@cache
def _code_hash(root: Path, folders: tuple[str, ...]) -> str:
    paths = (path for folder in folders for path in (root / folder).rglob("*"))
    sources = sorted(p for p in paths if p.suffix in (".py", ".json", ".scm", ".sql"))
    return digest("".join(path.read_text("utf-8") for path in sources))
