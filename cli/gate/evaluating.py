"""`eval`: sets an experiment up, runs it, and writes its report."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, nullcontext
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, NamedTuple

from ...common import logs
from ...common.errors import BusyError, ConfigError
from ...common.locks import try_lock
from ...common.redaction import Redactor
from ...features.evals import boundaries_experiment as sweeping
from ...features.evals import build_experiment, rendering, reports, review_experiment, task_sets
from ...features.evals.task_sets import TaskSet
from ...features.evals.trials import Harness, Journal, Record, Trial
from ...features.review.changes import briefs_from
from ...features.review.checkouts import Repository
from ...features.review.verdicts import LENSES
from ...roster.loading import Roster
from ...runner.workers import Halted
from ..common import load_roster, print_json
from ..owners.terminal import show
from . import entering
from .entering import Field
from .factory import run, tell


class Experiment(NamedTuple):
    shape: type[TaskSet[Any]]
    arms: Sequence[str]
    measures: Sequence[str]


_EXPERIMENTS = {
    "review": Experiment(
        review_experiment.ReviewSet, review_experiment.ARMS, review_experiment.MEASURES
    ),
    "build": Experiment(
        build_experiment.BuildSet, build_experiment.ARMS, build_experiment.MEASURES
    ),
    "boundaries": Experiment(sweeping.BoundarySet, sweeping.ARMS, sweeping.MEASURES),
}

Trials = Callable[[Sequence[Any], Sequence[str]], Iterator[Trial]]


@dataclass(frozen=True)
class Plan:
    roster_flag: Path | None
    control: str | None
    task_set: str
    split: str
    tasks: Sequence[str]
    arms: Sequence[str]
    runs: int
    out: Path
    allow: bool
    as_json: bool

    @property
    def path(self) -> Path:
        return task_sets.path_of(self.task_set)

    def roster(self) -> Roster | None:
        return None if self.control else load_roster(self.roster_flag)


def review(plan: Plan, named: Mapping[str, str | None], briefs: Path | None, votes: int) -> int:
    cases, roster = task_sets.load(plan.path, review_experiment.ReviewSet), plan.roster()
    table = roster.file.review if roster else None
    texts = briefs_from(briefs or getattr(table, "briefs", None))

    def trials(field: Field) -> Trials:
        makers = {
            lens: field.enter(named[lens] or getattr(table, lens, None), "reviewer")
            for lens in LENSES
        }
        return review_experiment.Reviewing(cases, makers, texts, votes).trials

    return _conduct(plan, roster, cases, trials)


def build(plan: Plan, agent: str | None, repos: Sequence[str], budget: int) -> int:
    tasks, sources = task_sets.load(plan.path, build_experiment.BuildSet), dict(map(_source, repos))
    answers = [path for repo in sources.values() for path in (repo.root, repo.store)]

    def trials(field: Field) -> Trials:
        return build_experiment.Replaying(
            tasks, field.enter(agent, "builder"), sources, budget
        ).trials

    return _conduct(plan, plan.roster(), tasks, trials, answers)


def boundaries(plan: Plan, agent: str | None) -> int:
    sizes = task_sets.load(plan.path, sweeping.BoundarySet)

    def trials(field: Field) -> Trials:
        return sweeping.Boundaries(sizes, field.enter(agent, "builder")).trials

    return _conduct(plan, plan.roster(), sizes, trials)


def freeze(path: Path) -> None:
    logs.configure("error", "console", Redactor())
    if (experiment := str(task_sets.read(path).get("experiment"))) not in _EXPERIMENTS:
        remedy = f"Set `experiment` to one of {', '.join(_EXPERIMENTS)}"
        raise ConfigError(f"{path} names no experiment", remedy=remedy)
    shape, arms, measures = _EXPERIMENTS[experiment]
    found = task_sets.load(path, shape, frozen=False)
    _check("arm", [found.rule.arm, found.rule.against], arms)
    _check("measure", [found.rule.measure], measures)
    if isinstance(found, review_experiment.ReviewSet):
        run(lambda: review_experiment.prove(found, entering.plain_workspace()))
    task_sets.freeze(path, found)
    print(f"Froze {len(found.tasks)} tasks, the claim and its rule as {found.hash[:12]}.")


def _source(given: str) -> tuple[str, Repository]:
    name, _, folder = given.partition("=")
    if not folder:
        raise ConfigError(f"--repo {given} names no folder", remedy="Write it as NAME=FOLDER")
    return name, Repository.at(Path(folder).expanduser())


def _check(what: str, given: Sequence[str], known: Sequence[str]) -> None:
    if unknown := [name for name in given if name not in known]:
        raise ConfigError(
            f"There is no {what} {unknown[0]!r}", remedy=f"Choose from {', '.join(known)}"
        )


def _conduct(
    plan: Plan,
    roster: Roster | None,
    task_set: TaskSet[Any],
    trials: Callable[[Field], Trials],
    answers: Sequence[Path] = (),
) -> int:
    name, known = task_set.experiment, _EXPERIMENTS[task_set.experiment].arms
    _check("arm", plan.arms, known)
    chosen = task_set.chosen(plan.split, plan.tasks)
    arms = [arm for arm in known if arm in (plan.arms or known)]
    try:
        plan.out.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        problem = f"Cannot make {plan.out}: {error.strerror}"
        raise ConfigError(problem, remedy="Name another folder with --out") from None
    opening: AbstractAsyncContextManager[Field]
    if roster:
        opening = entering.roster_field(roster, [plan.path, plan.out, *answers], allow=plan.allow)
    else:
        logs.configure("error", "console", Redactor())
        opening = nullcontext(entering.control_field(plan.control or ""))

    async def main() -> Sequence[Record]:
        async with opening as field:
            planned = list(trials(field)(chosen, arms))
            journal = Journal(plan.out / f"{name}.jsonl")
            return await Harness(journal, task_set.hash, plan.runs, field.sealed, _tell).run(
                planned
            )

    if (lock := try_lock(plan.out / f".{name}.lock")) is None:
        raise BusyError(f"Another run is writing to {plan.out}", remedy="Name another --out")
    with lock:
        report = reports.report(task_set, run(main))
    (plan.out / f"{name}.json").write_text(json.dumps(asdict(report), indent=2) + "\n")
    (plan.out / f"{name}.svg").write_text(rendering.chart(report), "utf-8")
    if plan.as_json:
        print_json(asdict(report))
    else:
        show(f"{rendering.text(report)}\n\nThe records, this report and a chart are in {plan.out}.")
    return Halted.exit_code if "error" in report.counts else 0


def _tell(record: Record, is_kept: bool) -> None:
    kept = ", from an earlier run" if is_kept else ""
    tell(f"{record.task} {record.arm} run {record.run}: {record.status}{kept}")
